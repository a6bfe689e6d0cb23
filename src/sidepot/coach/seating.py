"""Who is who in a hand from a file: whose play is reviewed, and which bots sat in the other seats."""

import re
from collections.abc import Sequence

from sidepot.bots import BOTS, Bot
from sidepot.bots.registry import require_plays
from sidepot.bots.turn import guarded
from sidepot.cards.card import UNKNOWN
from sidepot.errors import InvalidError, quoted
from sidepot.history.played import Played
from sidepot.rules import View


class NoHeroError(InvalidError):
    """The hand is sound, and has no seat to review."""


def hero_seat(played: Played, hero: str | None, number: int) -> int:
    """`hero` is a name, or a place such as `p2`. `number` is the hand's, for messages."""
    hand, players = played.hand, played.hand.state.setup.players
    if hero is None:
        # Not the holes, which a showdown fills in.
        known = [seat for seat, own in enumerate(hand.secrets) if own and UNKNOWN not in getattr(own[0], "cards", ())]
        seats = known if played.origin.hero is None else [played.origin.hero]
        if len(seats) != 1:
            raise NoHeroError(f"hand {number}: say whose play to review, with --hero and one of {_named(players)}")
    else:
        named = [seat for seat, name in enumerate(players) if name.casefold() == hero.strip().casefold()]
        place = re.fullmatch(r"p?([0-9]{1,2})", hero.strip().lower())
        seats = [int(place[1]) - 1] if place and 1 <= int(place[1]) <= len(players) else named
        if not seats:
            raise NoHeroError(f"hand {number}: there is no player {quoted(hero)}: they are {_named(players)}")
    if UNKNOWN in hand.holes[seats[0]]:
        raise InvalidError(f"hand {number}: the file doesn't show p{seats[0] + 1}'s cards")
    return seats[0]


def _named(players: Sequence[str]) -> str:
    names = [quoted(name) for seat, name in enumerate(players) if name != f"p{seat + 1}"]
    return f"{', '.join(names)}{', or ' * bool(names)}p1 to p{len(players)}"


def seat_opponents(view: View, bots: Sequence[type[Bot] | None] | None, number: int) -> list[Bot | None]:
    """By seat. `bots` has one for each other seat, or one for them all. Without it, they go by the players' names."""
    game = view.state.game
    others = [name for seat, name in enumerate(view.players) if seat != view.seat]
    if bots is None:
        # A table's files have titles and a match's have names, and either may end in a number.
        able = [bot for bot in BOTS.values() if game.key in bot.games and len(view.players) <= bot.max_seats]
        known = {name: bot for bot in able for name in (bot.name, bot.title)}
        bots = [known.get(re.sub(r" \d+$", "", name)) for name in others]
    if len(bots) not in (1, len(others)):
        seats = f"{len(others)} other seat{'s' * (len(others) > 1)}"
        raise InvalidError(f"hand {number}: --against names {len(bots)} bots, and the hand has {seats}")
    bots = [*bots] * (len(others) // len(bots))
    seated = [guarded(bot.name, require_plays(bot, game, len(view.players))) if bot else None for bot in bots]
    return [*seated[: view.seat], None, *seated[view.seat :]]
