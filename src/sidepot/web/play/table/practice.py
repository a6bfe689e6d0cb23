"""Opening a practice table on terms that the player chose. The new-game form and the API both call this."""

from collections.abc import Sequence

from sidepot.errors import InvalidError
from sidepot.play import Player, Sitting
from sidepot.play.live import host
from sidepot.rules import Game, Stakes
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.play.table.models import SeatedGame

MOST_CHIPS = host.MOST_CHIPS
MOST_RAISES = 99


def usual_stack(big_blind: int) -> int:
    return min(MOST_CHIPS, 100 * big_blind)


def open_practice(
    user: User, game: Game, bots: Sequence[str], stakes: Stakes, stacks: Sequence[int] | None, rebuys: bool
) -> SeatedGame:
    """`stacks` has the person's first. None gives everyone the usual stack."""
    if not 1 <= len(bots) < game.max_seats:
        raise InvalidError(f"{game.name} takes 1 to {game.max_seats - 1} bots, not {len(bots)}")
    if stacks is not None and len(stacks) != len(bots) + 1:
        raise InvalidError(f"give {len(bots) + 1} stacks, not {len(stacks)}: yours, then one for each bot")
    players = [Player("You"), *map(Player.of_bot, bots)]
    stacks = stacks or [usual_stack(stakes.big_blind)] * len(players)
    reputations = {0: games.reputation(user, ranked=False)}
    sitting = Sitting.start(players, game.key, stakes, stacks, rebuys, reputations=reputations)
    return games.sit_down(user, sitting, chair=0)
