"""Each action's value where there are prizes, from a chart's, which counts chips.

An open shove is valued afresh, in a small game of its own. For any other action a rough model is valued twice, by ICM
and in chips. Its errors are much the same in both, so the difference is good where neither value is.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.payoffs import worth_of
from sidepot.solver.preflop.lookup.estimate import best_first
from sidepot.solver.preflop.matchups import HANDS, equities, meetings
from sidepot.solver.prizes import LEAST_WORTH, ending_for

_GROWTH, _LIMITED_GROWTH = 8, 2  # a raise that is fought ends in a showdown for so many times its size
_TRIFLING = 0.25  # of a raise: a rival who is all-in for less is only dead money
_DEEPEST_SHOVE = 30  # pots
_ITERATIONS = 16
_BLUR = 0.03  # in equity: the width of the edge of a range
_TRACE, _BEST = 0.02, 20  # any raise may be made with so much of about so many of the best hands


class PrizeShift(NamedTuple):
    values: Weights  # by action and hand, in big blinds of the seat's own
    chip_worth: float  # of those, beside the mean of all chips


class _Duels(NamedTuple):
    """What a raise comes to against the first rival who doesn't fold. Arrays are by rival, and count from `taken`."""

    rivals: list[int]
    taken: float  # the seat's worth if they all fold
    win: Floats
    lose: Floats
    give_up: Floats
    rival_wins: Floats
    rival_loses: Floats

    @classmethod
    def of(cls, terms: Terms, round: Round, raising: Action) -> "_Duels":
        seat, rivals = round.queue[0], list(round.play(raising).queue)
        worths = worth_of(terms, _outcomes(round, raising, rivals))
        gains = (worths[1:] - worths[0]).astype(np.float32).reshape(3, len(rivals), -1)
        rival_loses, rival_wins, _ = gains[:, range(len(rivals)), rivals, None]
        win, lose, give_up = gains[..., seat, None]
        return cls(rivals, worths[0, seat], win, lose, give_up, rival_wins, rival_loses)

    @property
    def price(self) -> Floats:
        """The equity that the rival needs."""
        return np.asarray(-self.rival_loses / np.maximum(self.rival_wins - self.rival_loses, 1e-9))

    def worth(self, going_on: Floats, dealt: Floats) -> Weights:
        """By hand, where these parts of the rivals' ranges go on."""
        won, met = _against(going_on)
        first = met / dealt
        first[1:] *= np.cumprod(1 - first[:-1], axis=0)
        showing = self.lose + won / met * (self.win - self.lose)
        return np.asarray(self.taken + (first * np.maximum(showing, self.give_up)).sum(axis=0, dtype=float))


def prize_shift(
    terms: Terms, round: Round, actions: Sequence[Action], ranges: Weights, values: Weights, odds: Weights
) -> PrizeShift:
    """`values` and `odds` are the chart's, by action and hand."""
    seat, chips = round.queue[0], Terms(terms.setup)
    folded, chips_folded = (ending_for(each, round.play(FOLD), seat).losing for each in (terms, chips))
    won, chips_won = (ending_for(each, round.play(CALL), seat).winning for each in (terms, chips))
    chip_worth = max((won - folded) / (chips_won - chips_folded), LEAST_WORTH)

    shifts = np.zeros((len(actions), HANDS))
    for nth, action in enumerate(actions):
        if action == FOLD:
            continue
        if action == CALL or _meets_an_all_in(round, action):
            worth, in_chips = (_shown_down(each, round.play(action), seat, ranges) for each in (terms, chips))
        elif _is_an_open_shove(round, action):
            worth = _shoved(_Duels.of(terms, round, action), ranges[seat], ranges, folded)
            in_chips = chips_folded + values[nth]
        else:
            raising = ranges[seat] * (odds[nth] + _trace())
            duels, chip_duels = (_Duels.of(each, round, action) for each in (terms, chips))
            worth, in_chips = _raised(duels, chip_duels, raising, ranges)
        shifts[nth] = (worth - folded) / chip_worth - (in_chips - chips_folded)
        # Of any other raise the model knows the risk, and not who yields to it.
        if action != CALL and not _is_an_open_shove(round, action):
            shifts[nth] = np.minimum(shifts[nth], 0)
    return PrizeShift(shifts, chip_worth)


def _meets_an_all_in(round: Round, raising: Action) -> bool:
    return any(round.bets[rival] > _TRIFLING * raising.to for rival in round.live if not round.stacks[rival])


def _is_an_open_shove(round: Round, raising: Action) -> bool:
    return round.aggressor is None and effective_stack(round) <= min(raising.to, _DEEPEST_SHOVE * round.pot)


def _shown_down(terms: Terms, round: Round, seat: int, ranges: Weights) -> Weights:
    """By hand, against those who need put in no more. Against several, the odds against winning add up."""
    ending, (beaten, met) = ending_for(terms, round, seat), _against(ranges)
    odds_against = met / beaten - 1
    shares = [pot.gain / (1 + odds_against[list(pot.rivals)].sum(axis=0, dtype=float)) for pot in ending.pots]
    return np.asarray(ending.losing + np.sum(shares, axis=0))


def _shoved(duels: _Duels, own: Weights, ranges: Weights, folded: float) -> Weights:
    """By hand. Who shoves and who calls are found by fictitious play."""
    theirs, price = ranges[duels.rivals].astype(np.float32), duels.price
    dealt, swing = _against(theirs)[1], max(duels.taken - folded, 1e-9)
    shoves, calls = own, np.zeros_like(theirs)
    for iteration in range(_ITERATIONS):
        won, met = _against(shoves)
        calls += 2 / (iteration + 2) * (theirs * _edge(won / met - price) - calls)
        worth = duels.worth(calls, dealt)
        shoves = shoves + 2 / (iteration + 3) * (own * _edge((worth - folded) / (3 * swing)) - shoves)
    return worth


def _raised(duels: _Duels, in_chips: _Duels, raising: Weights, ranges: Weights) -> tuple[Weights, Weights]:
    """By hand, by ICM and in chips. In both, the rivals fight as they would for chips."""
    (won, met), theirs = _against(raising), ranges[duels.rivals].astype(np.float32)
    fighting, dealt = theirs * _edge(won / met - in_chips.price), _against(theirs)[1]
    return duels.worth(fighting, dealt), in_chips.worth(fighting, dealt)


def _outcomes(round: Round, raising: Action, rivals: list[int]) -> Weights:
    """The stacks if all fold, and then by rival: if the seat wins a showdown, loses one, and gives up."""
    seat, bets = round.queue[0], np.array(round.bets)
    totals = bets + round.stacks
    growth = _LIMITED_GROWTH if round.rules.game.structure.limited else _GROWTH
    called = np.minimum(raising.to, totals[rivals])
    fought = np.minimum(min(growth * raising.to, totals[seat]), totals[rivals])
    # What goes from the rival to the seat, beside what each has if the seat takes the pot at once.
    moved = np.concatenate([fought - bets[rivals], bets[seat] - round.pot - np.concatenate([fought, called])])
    stacks = np.tile(np.array(round.stacks, float), (1 + len(moved), 1))
    stacks[:, seat] += round.pot
    stacks[1:, seat] += moved
    stacks[1 + np.arange(len(moved)), rivals * 3] -= moved
    return stacks


def _against(ranges: Weights | Floats) -> tuple[Floats, Floats]:
    """For each range and each hand: the weight that the hand beats, and the weight that it meets."""
    sums = ranges.astype(np.float32) @ _matchups()
    return sums[..., :HANDS] + 1e-12, sums[..., HANDS:] + 2e-12


def _edge(lead: Weights | Floats) -> Floats:
    """Rises from 0 to 1 as a lead in equity passes 0."""
    return np.asarray(np.minimum(np.maximum(0.5 + lead / _BLUR, 0), 1), np.float32)


@cache
def _matchups() -> Floats:
    """By rival's hand: for each hand of one's own the holdings that it beats, and then those that it meets."""
    return np.ascontiguousarray(np.vstack([equities() * meetings(), meetings()]).T, np.float32)


@cache
def _trace() -> Weights:
    return np.asarray(_TRACE * np.exp(-np.argsort(best_first()) / _BEST))
