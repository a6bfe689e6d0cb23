"""Putting hands and their grades into a person's notepad."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import islice
from typing import TYPE_CHECKING
from uuid import UUID

import msgspec
from django.db import transaction
from django.dispatch import Signal

from sidepot.arena.style import count_habits
from sidepot.cards.card import UNKNOWN, Cards, high_to_low, write_cards
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import INDEX
from sidepot.coach.winnings import deserved, taken, won
from sidepot.errors import InvalidError
from sidepot.history.origin import Origin
from sidepot.history.phh import write_hand, write_played
from sidepot.history.record import Played
from sidepot.play import Sitting
from sidepot.play.scene import seat_positions
from sidepot.rules import Hand, State
from sidepot.web.accounts.models import User
from sidepot.web.notepad.models import Entry, Grades, Lineup, Record, Source
from sidepot.web.notepad.rivals import Rival
from sidepot.web.notepad.sums import BATCH, Sums, add_record, lock
from sidepot.web.statements import insert, select, update

if TYPE_CHECKING:
    from sidepot.coach.results import Decision

# Sent with `entry` inside the transaction that stores a hand played at a table.
hand_kept = Signal()

_SITE = "sidepot"


class _Draft:
    """An entry and all that it adds to the sums, worked out before anything is locked."""

    def __init__(self, entry: Entry, hand: Hand, bots: Sequence[str | None] = ()) -> None:
        state, seat = hand.state, entry.seat
        self.entry, self.habits, self.rivals = entry, count_habits(state), rivals_in(state, seat, bots)
        entry.game, entry.seats, entry.board = state.game.key, len(state.stacks), write_cards(state.board)
        entry.rivals = _spaced(rival.key for rival in self.rivals.values())
        entry.names = "\n".join(dict.fromkeys(rival.title for rival in self.rivals.values()))
        entry.showdown = len(state.live) > 1 and (seat is None or seat in state.live)
        if seat is not None:
            self.deserved = deserved(state) if seat in state.live else won(state)
            entry.won_bb, entry.deserved_bb = won(state)[seat], self.deserved[seat]
            entry.position, entry.entered = seat_positions(state.setup)[seat], bool(self.habits[seat]["entered"])
            if UNKNOWN not in (hole := hand.holes[seat]):
                entry.hole, entry.start = write_cards(high_to_low(hole)), _starting_hand(hole)


class Keepsake:
    """A hand that has just ended at a table. Make it before the table's transaction, and `write` it inside."""

    def __init__(self, user: User, sitting: Sitting, chair: int, *, ranked: bool, loaded: bool = False) -> None:
        """A `loaded` hand came from a save or was played on from a spot. It is kept, and counts in nothing."""
        view, players = sitting.view(chair), [sitting.players[at] for at in sitting.table.chairs]
        assert view
        source = Source.RANKED if ranked else Source.PRACTICE
        entry = Entry(user=user, source=source, number=sitting.table.number, seat=view.seat, counted=not loaded)
        self._lineup = Lineup(
            entry=entry,
            bots=[player.bot for player in players],
            versions=[player.version for player in players],
            memories=[player.memory for player in players],
        )
        draft = _Draft(entry, sitting.hand, self._lineup.bots)
        self._entry, self._view = entry, view
        self._sums, self._records = _summed([draft]), _records(draft) if entry.counted else []

    def write(self, table_id: UUID) -> None:
        entry = self._entry
        origin = Origin(entry.seat, _SITE, str(entry.number), entry.played.replace(microsecond=0), str(table_id))
        entry.table_id, entry.phh = table_id, write_hand(self._view, origin=origin)
        entry.fingerprint = _digest(origin.table, origin.number, origin.hero)
        lock(entry.user_id)
        insert(entry)
        self._lineup.entry = entry  # which has its key now
        insert(self._lineup)
        self._sums.write(entry.user_id)
        for record in self._records:
            add_record(record)
        hand_kept.send(Entry, entry=entry)


def keep_imported(user: User, hands: Iterable[Played], upload_id: UUID | None = None) -> tuple[int, int]:
    """Finished hands, each from its `origin.hero`'s seat. Gives how many were added, and how many were there.

    The upload stands as the entries' table, so that they can be listed and removed together.
    """
    added = offered = 0
    rest = iter(hands)
    while batch := list(islice(rest, BATCH)):
        by_print = {_fingerprint(played): played for played in batch}
        drafts = {mark: _imported(user, mark, by_print[mark], upload_id) for mark in _missing(user, by_print)}
        with transaction.atomic():
            lock(user.pk)
            new = [drafts[mark] for mark in _missing(user, drafts)]  # another import may have come between
            Entry.objects.bulk_create([draft.entry for draft in new])
            _summed(new).write(user.pk)
        added, offered = added + len(new), offered + len(batch)
    return added, offered - added


def record_grades(entry: Entry, decisions: "Sequence[Decision]") -> None:
    """They replace any earlier ones. An entry that has been deleted meanwhile is left so."""
    entry.loss_bb = sum(decision.loss_bb for decision in decisions)
    entry.leaks = _spaced(decision.leak for decision in decisions if decision.leak)
    stored = msgspec.json.encode(decisions, enc_hook=int).decode()
    row = {"id": entry.pk}
    with transaction.atomic():
        locked = None
        # A guest's entry may pass to an account while it is being graded.
        while (found := select(Entry, "user", row)) != [(locked,)]:
            if not found:
                return
            lock(locked := found[0][0])
        assert locked is not None
        sums = Sums()
        if select(Grades, "entry", {"entry": entry.pk}):
            sums.add_grades(entry, entry.decisions() or (), sign=-1)
            update(Grades, {"entry": entry.pk}, {"decisions": stored})
        else:
            Grades.objects.create(entry=entry, decisions=stored)
        sums.add_grades(entry, decisions)
        sums.write(locked)
        update(Entry, row, {"loss_bb": entry.loss_bb, "leaks": entry.leaks})


def rivals_in(state: State, own: int | None, bots: Sequence[str | None] = ()) -> dict[int, Rival]:
    """By seat. A file that names nobody has no rivals: its p1 is someone else in each hand."""
    return {
        seat: Rival.of(player, bots[seat] if bots else None)
        for seat, player in enumerate(state.setup.players)
        if seat != own and (bots or player != f"p{seat + 1}")
    }


def _fingerprint(played: Played) -> str:
    """A hand exported from here has the fingerprint that it had, so it is not kept twice."""
    origin = played.origin
    if origin.site == _SITE and origin.table and origin.number:
        return _digest(origin.table, origin.number, origin.hero)
    return played.fingerprint


def _imported(user: User, fingerprint: str, played: Played, upload_id: UUID | None) -> _Draft:
    hand, origin = played.hand, played.origin
    if not hand.state.over:
        raise InvalidError("only a finished hand can be kept")
    entry = Entry(user=user, source=Source.IMPORTED, fingerprint=fingerprint, seat=origin.hero, table_id=upload_id)
    entry.currency = "".join(filter(str.isprintable, origin.currency))[:8]
    entry.played = origin.played_at or entry.played
    draft = _Draft(entry, hand)
    if (seat := origin.hero) is not None:
        own = tuple(secrets if at == seat else () for at, secrets in enumerate(hand.secrets))
        played = played._replace(hand=msgspec.structs.replace(hand, secrets=own))
        setup = hand.state.setup
        if played.recorded_stacks and abs(paid := played.recorded_stacks[seat] - setup.stacks[seat]) <= sum(
            setup.stacks
        ):
            # The site paid otherwise, as after a cash-out.
            no_all_in = entry.deserved_bb == entry.won_bb
            entry.won_bb = paid / setup.rules.min_bet
            entry.deserved_bb = entry.won_bb if no_all_in else entry.deserved_bb
    entry.phh = write_played(played._replace(origin=msgspec.structs.replace(origin, kept_as=fingerprint)))
    return draft


def _missing(user: User, fingerprints: Iterable[str]) -> list[str]:
    asked = list(fingerprints)
    kept = set(Entry.objects.filter(user=user, fingerprint__in=asked).values_list("fingerprint", flat=True))
    return [mark for mark in asked if mark not in kept]


def _summed(drafts: Iterable[_Draft]) -> Sums:
    sums = Sums()
    for draft in drafts:
        sums.add_hand(draft.entry, draft.habits, draft.rivals)
    return sums


def _records(draft: _Draft) -> list[Record]:
    """A bot in several seats counts once, with all that was won from them."""
    entry, by_bot = draft.entry, defaultdict[str, float](float)
    assert entry.seat is not None
    for seat, amount in enumerate(taken(draft.deserved, entry.seat)):
        if seat != entry.seat and draft.rivals[seat].bot:
            by_bot[draft.rivals[seat].key] += amount
    subject = {"user_id": entry.user_id, "game": entry.game, "source": entry.source, "heads_up": entry.seats == 2}
    return [Record(rival=key, hands=1, won=amount, squares=amount**2, **subject) for key, amount in by_bot.items()]


def _starting_hand(hole: Cards) -> str:
    return CELL_NAMES[CELL[INDEX[hole]]] if len(hole) == 2 else ""


def _spaced(keys: Iterable[str]) -> str:
    return f" {' '.join(unique)} " if (unique := dict.fromkeys(keys)) else ""


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
