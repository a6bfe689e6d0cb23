"""In a room, the tables that no person plays at or watches. Each is played a whole hand at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from sidepot.bots import Bot, choose, find_bot
from sidepot.bots.turn import guarded
from sidepot.errors import SidepotError
from sidepot.play.live.dealing import least_action
from sidepot.play.live.house import new_deck
from sidepot.play.tournament import hands
from sidepot.play.tournament.simulation import play_hand
from sidepot.play.tournament.state import Entrant, TournamentState, TournamentTable
from sidepot.rules import Action, View


class _StandIn(Bot):
    """Plays one hand for an entrant: a slow bot as its quick likeness. One that fails sits out from then on."""

    def __init__(self, entrant: Entrant, random: Random) -> None:
        self._entrant, self._random = entrant, random
        self._bot: Bot | None = None

    def start_hand(self, view: View) -> None:
        if self._entrant.bot and not self._entrant.sitting_out:
            with self._sitting_out_on_failure():
                bot = guarded(self._entrant.bot, find_bot(self._entrant.bot))
                self._bot = guarded(bot.name, bot.stand_in) or bot
                guarded(bot.name, self._bot.start_hand, view)

    def decide(self, view: View) -> Action:
        if self._bot:
            with self._sitting_out_on_failure():
                return choose(self._bot, view, self._random)
        return least_action(view)

    @contextmanager
    def _sitting_out_on_failure(self) -> Iterator[None]:
        try:
            yield
        except SidepotError:
            self._bot, self._entrant.sitting_out = None, True


def due(tournament: TournamentState) -> list[TournamentTable]:
    live = {*tournament.live, *tournament.attended}
    return [table for table in hands.due_tables(tournament) if table.number not in live]


def play_next(tournament: TournamentState, random: Random) -> bool:
    """One hand, at the table that is furthest behind. False if none is due."""
    if not (tables := due(tournament)):
        return False
    deal = hands.next_hand(tournament, table := tables[0], new_deck(random))
    hands.begin(tournament, table, deal)
    bots = [_StandIn(tournament.entrants[number], random) for number in table.dealt]
    hands.finish(tournament, table, play_hand(deal, bots, random).state.stacks)
    return True
