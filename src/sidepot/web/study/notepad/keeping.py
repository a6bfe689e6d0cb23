"""Putting hands that were played here into a person's notepad."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from sidepot.cards.card import UNKNOWN, Cards, high_to_low, write_cards
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import INDEX
from sidepot.history.origin import Origin
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.play import Sitting
from sidepot.rules import Hand, State
from sidepot.rules.positions import seat_positions
from sidepot.stats.hud import count_habits
from sidepot.stats.winnings import deserved, won
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.hand_ended import HandEnded, Writing
from sidepot.web.study.notepad.memories import lineup_of
from sidepot.web.study.notepad.models import Entry, Source, spaced
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.sums import Sums, lock

SITE = "sidepot"


class Draft:
    """An entry and all that it adds to the sums, worked out before anything is locked."""

    def __init__(self, entry: Entry, hand: Hand, bots: Sequence[str | None] = ()) -> None:
        state, seat = hand.state, entry.seat
        self.entry, self.habits, self.rivals = entry, count_habits(state), rivals_in(state, seat, bots)
        self.deserved = deserved_for(state, seat)
        entry.game, entry.seats, entry.board = state.game.key, len(state.stacks), write_cards(state.board)
        entry.rivals = spaced(rival.key for rival in self.rivals.values())
        entry.names = "\n".join(dict.fromkeys(rival.title for rival in self.rivals.values()))
        entry.showdown = len(state.live) > 1 and (seat is None or seat in state.live)
        if seat is not None:
            entry.won_bb, entry.deserved_bb = won(state)[seat], self.deserved[seat]
            entry.position, entry.entered = seat_positions(state.setup)[seat], bool(self.habits[seat]["entered"])
            if UNKNOWN not in (hole := hand.holes[seat]):
                entry.hole, entry.start = write_cards(high_to_low(hole)), _starting_hand(hole)

    def add_to(self, sums: Sums) -> None:
        sums.add_hand(self.entry, self.habits, self.rivals, self.deserved)


class FinishedHand:
    """A hand that has just ended at a table. Make it before the table's transaction, and `write` it inside."""

    def __init__(self, user: User, sitting: Sitting, chair: int, *, ranked: bool, loaded: bool = False) -> None:
        """A `loaded` hand came from a save or was played on from a spot. It is kept, and counts in nothing."""
        view, players = sitting.view(chair), [sitting.players[at] for at in sitting.table.chairs]
        assert view
        source = Source.RANKED if ranked else Source.PRACTICE
        entry = Entry(user=user, source=source, number=sitting.table.number, seat=view.seat, counted=not loaded)
        self._entry, self._seen, self._sums = entry, Hand.start(view.state.setup, view.events), Sums()
        self._lineup = lineup_of(entry, players)
        Draft(entry, sitting.hand, self._lineup.bots).add_to(self._sums)

    def write(self, table_id: UUID) -> int:
        """Gives the id of its entry."""
        entry = self._entry
        origin = Origin(entry.seat, SITE, str(entry.number), entry.played.replace(microsecond=0), str(table_id))
        entry.table_id, entry.phh = table_id, write_played(Played(self._seen, origin))
        entry.fingerprint = table_fingerprint(origin)
        lock(entry.user_id)
        entry.save(force_insert=True)
        self._lineup.entry = entry  # which has its key now
        self._lineup.save(force_insert=True)
        self._sums.write(entry.user_id)
        return entry.pk


def on_hand_ended(ended: HandEnded) -> Writing | None:
    if not ended.dealt_in:
        return None
    place = ended.place
    hand = FinishedHand(ended.user, place.sitting, place.chair, ranked=place.ranked, loaded=ended.loaded)

    def write() -> None:
        ended.entry_id = hand.write(place.table_id)

    return write


def deserved_for(state: State, own: int | None) -> list[float]:
    """By seat. The luck of an all-in that the person had no part in changes nothing of theirs."""
    return deserved(state) if own in state.live else won(state)


def rivals_in(state: State, own: int | None, bots: Sequence[str | None] = ()) -> dict[int, Rival]:
    """By seat. A file that names nobody has no rivals: its p1 is someone else in each hand."""
    return {
        seat: Rival.of(player, bots[seat] if bots else None)
        for seat, player in enumerate(state.setup.players)
        if seat != own and (any(bots) or player != f"p{seat + 1}")
    }


def table_fingerprint(origin: Origin) -> str:
    """Of a hand played at a table here."""
    return sha256(repr((origin.table, origin.number, origin.hero)).encode()).hexdigest()[:32]


def _starting_hand(hole: Cards) -> str:
    return CELL_NAMES[CELL[INDEX[hole]]] if len(hole) == 2 else ""
