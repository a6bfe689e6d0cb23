"""Putting hands that were played here into a person's notepad."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN, high_to_low, write_cards
from sidepot.cards.grid import CELL_NAMES
from sidepot.history.origin import Origin, Tournament
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.play import Sitting
from sidepot.rules import Hand, State
from sidepot.stats.habits import VERSION, Habits, habits_in
from sidepot.stats.report.facts import NO_CELL, cell_of, row_of, venue_of, write_venue
from sidepot.stats.winnings import as_paid, deserved_for
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.hand_ended import HandEnded, Writing
from sidepot.web.play.table.models import SeatedGame
from sidepot.web.study.notepad.memories import lineup_of
from sidepot.web.study.notepad.models import Entry, HandFacts, Source, spaced
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.search.words import folded
from sidepot.web.study.notepad.sums import Sums, lock

SITE = "sidepot"


class Draft:
    """An entry, its facts and all that it adds to the sums, worked out before anything is locked."""

    def __init__(self, entry: Entry, played: Played, bots: Sequence[str | None] = ()) -> None:
        state, seat = played.hand.state, entry.seat
        self.entry, self.habits, self.deserved = entry, habits_in(state, played.is_bomb_pot), deserved_for(state, seat)
        self.rivals = {} if played.origin.anonymous else _rivals_in(state, seat, bots)
        entry.game, entry.seats, entry.board = state.game.key, len(state.stacks), write_cards(state.board)
        entry.tournament = played.origin.tournament is not None
        entry.rivals = spaced(rival.key for rival in self.rivals.values())
        entry.names = folded("\n".join(dict.fromkeys(rival.title for rival in self.rivals.values())))
        entry.showdown = len(state.live) > 1 and (seat is None or seat in state.live)
        if seat is not None:
            entry.won_bb, entry.deserved_bb = as_paid(played, seat, self.deserved[seat])
            entry.position, entry.entered = played.positions[seat], "entered" in self.habits[seat]
            if UNKNOWN not in (hole := played.hand.holes[seat]):
                entry.hole = write_cards(high_to_low(hole))
                entry.start = "" if (cell := cell_of(hole)) == NO_CELL else CELL_NAMES[cell]
        self.facts = _facts_of(entry, played, self.habits)  # to be given the entry's key

    def add_to(self, sums: Sums) -> None:
        sums.add_hand(self.entry, self.habits, self.rivals, self.deserved)


class Recount:
    """A kept hand, as it would be counted today."""

    def __init__(self, entry: Entry) -> None:
        played = entry.as_played()
        state = played.hand.state
        self.habits, self.rivals = habits_in(state, played.is_bomb_pot), rivals_of(entry, state)
        self.tournament = played.origin.tournament is not None
        self.facts = _facts_of(entry, played, self.habits)


def _facts_of(entry: Entry, played: Played, habits: list[Habits]) -> HandFacts:
    if entry.seat is None:
        return HandFacts(entry_id=entry.pk, version=VERSION, venue="", row=b"", situations=b"")
    venue = venue_of(played)
    if entry.source != Source.IMPORTED:
        venue = replace(venue, site=entry.source.capitalize())
    row = row_of(played, entry.seat, habits[entry.seat], entry.played, (entry.won_bb or 0, entry.deserved_bb or 0))
    return HandFacts(entry_id=entry.pk, version=VERSION, venue=write_venue(venue), row=row, situations=b"")


class FinishedHand:
    """A hand that has just ended at a table. Make it before the table's transaction, and `write` it inside."""

    def __init__(
        self, user: User, sitting: Sitting, chair: int, *, ranked: bool, loaded: bool = False, tournament: str = ""
    ) -> None:
        """A `loaded` hand came from a save or was played on from a spot. It is kept, and counts in nothing."""
        view, players = sitting.view(chair), [sitting.players[at] for at in sitting.table.chairs]
        assert view
        source = Source.RANKED if ranked else Source.PRACTICE
        entry = Entry(user=user, source=source, number=sitting.table.number, seat=view.seat, counted=not loaded)
        self._entry, self._seen, self._sums = entry, Hand.start(view.state.setup, view.events), Sums()
        self._lineup = lineup_of(entry, players)
        self._tournament = tournament
        origin = Origin(tournament=Tournament(tournament) if tournament else None)
        self._draft = Draft(entry, Played(sitting.hand, origin), self._lineup.bots)
        self._draft.add_to(self._sums)

    def write(self, table_id: UUID) -> int:
        """Gives the id of its entry."""
        entry = self._entry
        entry.table_id = table_id
        entry.phh = write_played(Played(self._seen, origin := _origin_of(entry, self._tournament)))
        entry.fingerprint = table_fingerprint(origin)
        lock(entry.user_id)
        entry.save(force_insert=True)
        self._lineup.entry = entry  # which has its key now
        self._lineup.save(force_insert=True)
        self._draft.facts.entry_id = entry.pk
        self._draft.facts.save(force_insert=True)
        self._sums.write(entry.user_id)
        return entry.pk


def on_hand_ended(ended: HandEnded) -> Writing | None:
    if not ended.dealt_in:
        return None
    place = ended.place
    hand = FinishedHand(
        ended.user, place.sitting, place.chair, ranked=place.ranked, loaded=ended.loaded, tournament=place.tournament
    )

    def write() -> None:
        ended.entry_id = hand.write(place.table_id)

    return write


def on_cards_shown(user: User, place: SeatedGame, **_: object) -> None:
    """They change no result and no statistic, so the hand's text alone is written again."""
    view = place.sitting.view(place.chair)
    assert view
    lock(user.pk)
    for entry in Entry.objects.filter(user=user, table_id=place.table_id, number=place.sitting.table.number):
        entry.phh = write_played(Played(Hand.start(view.state.setup, view.events), _origin_of(entry, place.tournament)))
        entry.save(update_fields=["phh"])


def _origin_of(entry: Entry, tournament: str) -> Origin:
    origin = Origin(entry.seat, SITE, str(entry.number), entry.played.replace(microsecond=0), str(entry.table_id))
    return replace(origin, tournament=Tournament(tournament)) if tournament else origin


def rivals_of(entry: Entry, state: State) -> dict[int, Rival]:
    """By seat, of a kept hand. One from a site that hides its players' names has none."""
    return _rivals_in(state, entry.seat, entry.bots()) if entry.rivals else {}


def _rivals_in(state: State, own: int | None, bots: Sequence[str | None] = ()) -> dict[int, Rival]:
    """By seat. A file that names nobody has no rivals: its p1 is someone else in each hand."""
    return {
        seat: Rival.of(player, bots[seat] if bots else None)
        for seat, player in enumerate(state.setup.players)
        if seat != own and (any(bots) or player != f"p{seat + 1}")
    }


def table_fingerprint(origin: Origin) -> str:
    """Of a hand played at a table here."""
    return sha256(repr((origin.table, origin.number, origin.hero)).encode()).hexdigest()[:32]
