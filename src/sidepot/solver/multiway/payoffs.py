"""What each ending of a street's betting pays, in chips or in prizes.

Whoever wins a pot wins all the later side pots that they are in. So a seat's payoff is what it has if it wins nothing,
and a gain for each pot, times its share of that pot.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sidepot.cards.holdings import Weights
from sidepot.rules import State
from sidepot.rules.betting import Round
from sidepot.solver.core.leaves import Floats
from sidepot.solver.core.terms import Terms
from sidepot.solver.icm import prize_equities
from sidepot.solver.multiway.realisation import depth_of, expected_pot


class Payoffs(NamedTuple):
    """In big blinds, or in prizes at a big blind's mean worth, over each seat's `baseline`."""

    losing: Floats  # by leaf and seat
    watching: Floats  # by leaf, the main pot's winner and seat: what a seat that has folded gets
    tying: Floats  # by leaf and seat: what a split pot adds to half a win and half a loss. Only prizes make it more
    depths: Floats  # by leaf and seat: how much betting is to come, or 0
    raisers: NDArray[np.int32]  # by leaf: the last seat to raise, or -1
    pots: NDArray[np.int32]  # by leaf: its first pot, with one more for the end
    contenders: NDArray[np.int32]  # by pot: a bit for each seat
    gains: Floats  # by pot and seat


class _Ending(NamedTuple):
    round: Round
    pots: list[tuple[float, tuple[int, ...]]]  # the chips after rake, and who can win them


def payoffs_of(
    terms: Terms, board_cards: int, rounds: Sequence[Round], baseline: Weights, known: dict[int, Weights]
) -> Payoffs:
    """`known` has every seat's payoff at those leaves where the hand goes on in another tree."""
    start, seats = State.start(terms.setup), len(terms.setup.stacks)
    endings = [_Ending(round, []) if round.queue else _ending(terms, start, board_cards, round) for round in rounds]
    firsts = np.cumsum([0] + [len(ending.pots) for ending in endings])
    losing, watching, tying, gains = (_in_prizes if terms.prizes else _in_chips)(terms, endings, firsts)
    for leaf, worth in known.items():
        watching[leaf] = worth
    contenders = [sum([1 << seat for seat in pot]) for ending in endings for _, pot in ending.pots]
    stacks = np.array([ending.round.stacks for ending in endings], float)
    depths = depth_of(terms.setup.rules, stacks, np.array([[ending.round.pot or 1] for ending in endings]))
    raisers = [-1 if round.aggressor is None else round.aggressor for round in rounds]
    return Payoffs(
        (losing - baseline).astype(np.float32),
        (watching - baseline).astype(np.float32),
        tying.astype(np.float32),
        (np.zeros((len(rounds), seats)) if terms.shove or board_cards == 5 else depths).astype(np.float32),
        np.array(raisers, np.int32),
        np.array(firsts, np.int32),
        np.array(contenders, np.int32),
        gains.astype(np.float32),
    )


def worth_of(terms: Terms, stacks: Weights) -> Weights:
    """By row of final stacks and seat. Those who go out on one hand are placed by the stacks that they began with."""
    if not terms.prizes:
        return stacks / terms.big_blind
    distinct, rows = np.unique(stacks, axis=0, return_inverse=True)
    worth, out = prize_equities(distinct, terms.prizes, terms.field), distinct == 0
    began = np.array(terms.setup.stacks)
    paid = np.cumsum([0, *terms.prizes] + [0] * (len(began) + len(terms.field)))
    ahead = (~out).sum(axis=1, keepdims=True) + len(terms.field) + out @ (began[:, None] > began).astype(int)
    level = np.maximum(out @ (began[:, None] == began).astype(int), 1)
    worth += out * (paid[ahead + level] - paid[ahead]) / level
    return np.asarray(worth[rows.ravel()] / terms.big_blind_worth)


def _ending(terms: Terms, start: State, board_cards: int, round: Round) -> _Ending:
    closed = round.closed()
    if len(closed.live) == len(closed.active) or not closed.pot:
        pots = [(closed.pot, closed.live)]
    else:
        pots = [(pot.chips, pot.seats) for pot in replace(start, round=closed).pots]
    raked = terms.rake.percent and (board_cards or len(closed.live) > 1)
    kept = 1 - terms.rake.on(closed.pot if board_cards == 5 else expected_pot(closed)) / closed.pot if raked else 1
    return _Ending(closed, [(chips * kept, seats) for chips, seats in pots])


def _in_chips(terms: Terms, endings: list[_Ending], _: NDArray[np.int64]) -> tuple[Weights, Weights, Weights, Weights]:
    behind = worth_of(terms, np.array([ending.round.stacks for ending in endings], float))
    pots = np.array([chips for ending in endings for chips, _ in ending.pots]) / terms.big_blind
    seats = behind.shape[1]
    return behind, np.repeat(behind[:, None], seats, 1), np.zeros(behind.shape), np.repeat(pots[:, None], seats, 1)


def _in_prizes(
    terms: Terms, endings: list[_Ending], firsts: NDArray[np.int64]
) -> tuple[Weights, Weights, Weights, Weights]:
    """Where it matters which rival wins a pot that a seat loses, each is taken to be as likely."""
    finishes = [[(order, *_finish(ending, order)) for order in _orders(ending)] for ending in endings]
    worths = iter(worth_of(terms, np.array([stacks for each in finishes for _, _, stacks in each])))
    leaves, seats = len(endings), len(terms.setup.stacks)
    losing, tying = np.zeros((2, leaves, seats))
    watching, gains = np.zeros((leaves, seats, seats)), np.zeros((firsts[-1], seats))
    for leaf, ending in enumerate(endings):
        live, pots = ending.round.live, len(ending.pots)
        results = [(order, winners, next(worths)) for order, winners, _ in finishes[leaf]]
        for seat in live if pots else ():
            by_first_won: dict[int, list[float]] = {}
            for order, winners, worth in results:
                by_first_won.setdefault(winners.index(seat) if seat in winners else pots, []).append(worth[seat])
                if order[0] == seat:
                    watching[leaf, seat] += worth / max(len(live) - 1, 1)
            means = [(pot, sum(each) / len(each)) for pot, each in sorted(by_first_won.items())]
            losing[leaf, seat] = means[-1][1]
            for (pot, better), (_, worse) in pairwise(means):
                gains[firsts[leaf] + pot, seat] = better - worse

    splits = [leaf for leaf, ending in enumerate(endings) if _is_heads_up_all_in(ending)]
    if splits:
        halves = np.array([np.mean([stacks for _, _, stacks in finishes[leaf]], axis=0) for leaf in splits])
        tying[splits] = worth_of(terms, halves) - losing[splits] - gains[firsts[splits]] / 2
    return losing, watching, tying, gains


def _is_heads_up_all_in(ending: _Ending) -> bool:
    return bool(ending.pots) and len(ending.round.live) == 2 and not ending.round.contested


def _orders(ending: _Ending) -> Iterable[tuple[int, ...]]:
    """Of finishing, best first: each pair at the top."""
    live = ending.round.live if ending.pots else ()
    tops = permutations(live, min(len(live), 2)) if live else ()
    return [(*top, *(seat for seat in live if seat not in top)) for top in tops]


def _finish(ending: _Ending, order: tuple[int, ...]) -> tuple[list[int], list[float]]:
    """Each pot's winner, and the stacks then."""
    winners = [next(seat for seat in order if seat in seats) for _, seats in ending.pots]
    stacks: list[float] = list(ending.round.stacks)
    for winner, (chips, _) in zip(winners, ending.pots, strict=True):
        stacks[winner] += chips
    return winners, stacks
