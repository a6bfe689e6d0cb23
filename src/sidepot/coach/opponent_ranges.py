"""Every opponent's range, by Bayes' rule from what one seat has seen."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from sidepot.cards.card import UNKNOWN, mask_of
from sidepot.cards.holdings import Weights
from sidepot.coach.opponents import Opponent, ask
from sidepot.coach.phrases import listed
from sidepot.coach.turns import Turn, turns_of
from sidepot.errors import InvalidError
from sidepot.ranges import draw
from sidepot.ranges.deals import unblocked_odds
from sidepot.ranges.tracker import RangeTracker
from sidepot.ranges.weighted import HoldingRows, WeightedRange, dealt
from sidepot.rules import Act, Action, DealHole, State, View
from sidepot.rules.games import Phase

_SAMPLE = {4: 1000, 5: 4000}  # holdings, by their size
_ENOUGH = 600  # of them, at the end of a line
_LARGER = {4: 2, 5: 6}  # the most times larger that the samples become, shared among the seats


@dataclass(frozen=True)
class OpponentRanges:
    """The hero's beliefs at one point in a hand."""

    view: View
    state: State  # as `turns_of` gives it
    seen: int  # a mask of the hero's cards, discards included, and the board
    ranges: dict[int, WeightedRange]  # by seat, for those still in
    likelihoods: dict[int, WeightedRange]  # the same, weighted only by the odds that each holding plays as the seat has
    opponents: dict[int, Opponent]
    turns: dict[int, list[Turn]]  # by seat
    telling: frozenset[int]  # seats whose play has said anything of their cards
    surprising: frozenset[int]  # seats that did what their bots never would

    @property
    def sampled(self) -> bool:
        return self.state.game.hole_cards > 2

    @property
    def guessed(self) -> list[int]:
        return [seat for seat in self.ranges if self.opponents[seat].guessed or seat in self.surprising]

    def random(self, *purpose: int) -> Generator:
        return _random(self.view, *purpose)

    def shares(self, seat: int) -> Weights:
        """The chance of each of the seat's holdings, allowing for the blockers in the others' ranges."""
        weights = self.ranges[seat].weights * unblocked_odds(seat, self.ranges)
        return np.asarray(weights / weights.sum())

    @property
    def caveats(self) -> tuple[str, ...]:
        notes = []
        if unknown := [self.opponents[seat].name for seat in self.ranges if self.opponents[seat].guessed]:
            notes.append(f"The coach can't know the odds of {listed(unknown)}, and uses Pro's model of a player.")
        for seat in sorted(self.surprising):
            known = "none of the sampled hands would make" if self.sampled else "it never makes"
            notes.append(f"{self.opponents[seat].name} made a play that {known}, so its range is partly a guess.")
        if self.sampled:
            notes.append("Ranges are a sample of the possible hands.")
        return tuple(notes)


def read_ranges(view: View, opponents: dict[int, Opponent], scale: float = 1) -> OpponentRanges:
    """`scale` enlarges the samples."""
    require_cards(view)
    own = [
        card for event in view.events if isinstance(event, DealHole) and event.seat == view.seat for card in event.cards
    ]
    seen = mask_of({*own, *view.hole, *view.board} - {UNKNOWN})
    others = [seat for seat in view.live if seat != view.seat and seat not in view.state.mucked]
    gone = seen | mask_of(card for seat in others for card in view.shown[seat])

    everyones, state = turns_of(view)
    turns = {seat: [turn for turn in everyones if turn[0].actor == seat] for seat in range(len(view.players))}
    every = HoldingRows.every(gone) if state.game.hole_cards == 2 else None

    def track(seat: int) -> RangeTracker:
        if seat in view.live and view.shown[seat]:
            shown = HoldingRows.of(np.array([view.shown[seat]], np.uint8))
            return RangeTracker(partial(ask, opponents[seat].bot), WeightedRange.even(shown), telling=True)
        made = turns[seat]
        if every:  # a copy, since a search counts its work by the rows' identity
            return _follow(replace(every), made, opponents[seat])
        random, size = _random(view, seat, 0), state.game.hole_cards
        deal = draw.fresh_rows if size == 5 else _omaha_rows
        count = round(scale * _SAMPLE[size])
        first = _follow(deal(gone, count, random), made, opponents[seat], random)
        # A rare line leaves little of a sample, and so it gets a larger one.
        wanted = _ENOUGH * scale / (1 if first.surprising else first.range.effective)
        if (more := min(wanted, _LARGER[size] / len(others))) < 2:
            return first
        return _follow(deal(gone, round(more * count), random), made, opponents[seat], random)

    tracks = {seat: track(seat) for seat in others}
    likelihoods = {seat: own.range for seat, own in tracks.items()}
    # What a player folded says something of the cards that are left. Only hold'em has the whole ranges to tell.
    folded = {seat: track(seat).range for seat in opponents if seat not in view.live and state.game.hole_cards == 2}
    live = {
        seat: WeightedRange(own.rows, own.weights * unblocked_odds(seat, folded | {seat: own}))
        for seat, own in likelihoods.items()
    }
    telling = frozenset(seat for seat in others if tracks[seat].telling)
    surprising = frozenset(seat for seat in others if tracks[seat].surprising)
    ranges = _forecast(state, live, opponents)
    return OpponentRanges(view, state, seen, ranges, likelihoods, opponents, turns, telling, surprising)


def require_cards(view: View) -> None:
    if not view.hole or UNKNOWN in view.hole + view.board:
        raise InvalidError(f"the coach needs to know p{view.seat + 1}'s cards and the board")


def _follow(
    rows: HoldingRows, turns: Sequence[Turn], opponent: Opponent, random: Generator | None = None
) -> RangeTracker:
    """`random` is for rows that are a sample, which is thinned on the way."""
    tracker = RangeTracker(partial(ask, opponent.bot), WeightedRange.even(rows), opponent.guessed)
    for state, action in turns:
        tracker = tracker.after(state, action)
        if random:
            tracker = replace(tracker, range=tracker.range.thinned(round(3 * tracker.range.effective), random))
    return tracker


def _omaha_rows(seen: int, count: int, random: Generator) -> HoldingRows:
    return HoldingRows.of(dealt(seen, count, 4, random))


def _random(view: View, *purpose: int) -> Generator:
    """Seeded by the view alone."""
    return np.random.default_rng([zlib.crc32(repr((sorted(view.hole), view.board, view.history)).encode()), *purpose])


def _forecast(
    state: State, ranges: dict[int, WeightedRange], opponents: dict[int, Opponent]
) -> dict[int, WeightedRange]:
    """Those yet to draw are asked what they would throw away, if everyone called."""
    ranges = dict(ranges)
    while state.game.draws and (seat := state.actor) is not None and (not state.street or state.phase is Phase.DISCARD):
        action = Action.face("straight") if state.phase is Phase.FACE else Action.call()
        if state.phase is Phase.DISCARD:
            action = Action.discard("??" * 3)
            if seat in ranges:
                hands = ranges[seat]
                ranges[seat] = draw.forecast(hands, ask(opponents[seat].quick, state, hands.rows.cards[hands.held]))
        state = state.apply(Act(seat, action))
    return ranges
