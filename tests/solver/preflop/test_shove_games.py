"""Shove or fold, where the answers can be had some other way."""

from itertools import permutations, product

import numpy as np
import pytest

from sidepot import equity, evaluate_many, solve_preflop
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import INDEX
from tests.solver.test_icm import by_every_order

STACKS, PRIZES, BLINDS = (12, 7, 18), (50, 30, 20), (0.5, 1, 0)
BUTTON, SMALL, BIG = 2, 0, 1


def test_heads_up_at_ten_big_blinds_it_finds_the_known_ranges():
    solution = solve_preflop(seats=2, stack=10, sizes="shove")
    assert solution.frequencies[1] == pytest.approx(0.583, abs=0.004)
    assert solution.after("allin").frequencies[1] == pytest.approx(0.374, abs=0.004)


def test_a_call_is_worth_its_equity_less_its_price():
    called = solve_preflop(seats=2, stack=10, sizes="shove", line="allin")
    share = equity(["Ah9d", called.range("BTN")]).equity[0]
    assert called.hands["A9o"]["ev"] == pytest.approx([0, 20 * share - 9], abs=0.01)


def test_a_call_three_ways_is_valued_on_one_board_with_a_side_pot():
    called = solve_preflop(stacks=[10, 10, 4], sizes="shove", line="allin, allin")
    short, covering = called.range("BTN"), called.range("SB")
    errors = []
    for name, cards in {"AA": "AhAd", "77": "7h7d", "AKo": "AhKd", "T9s": "Th9h", "72o": "7h2d"}.items():
        main = equity([cards, short, covering], trials=200_000, seed=1).equity[0]
        side = equity([cards, covering], trials=200_000, seed=1).equity[0]
        errors.append(called.hands[name]["ev"][1] - (12 * main + 12 * side - 9))
    assert np.abs(errors).max() < 0.015 * 24


def prizes_after(paid, order):
    """`order` has the seats that are in, best hand first."""
    stacks, left = np.subtract(STACKS, paid, dtype=float), np.array(paid, float)
    for seat in order:
        won = np.minimum(left, left[seat])
        stacks[seat] += won.sum()
        left -= won
    stacks += left
    # A crumb in proportion to the old stack would leave two who go out together to chance, so it is a steep one.
    return by_every_order((stacks + 1e-6 * 1e-3 ** np.argsort(np.argsort(STACKS)[::-1])).tolist(), PRIZES)


def test_three_players_with_prizes_gain_nothing_by_a_best_response_to_real_deals():
    solution, deals = solve_preflop(stacks=STACKS, payouts=PRIZES, sizes="shove"), 400_000
    cards = np.random.default_rng(3).random((deals, 52), np.float32).argpartition(range(11))[:, :11].astype(np.uint8)
    holes = [cards[:, 2 * seat : 2 * seat + 2] for seat in range(3)]
    hands = [CELL[INDEX[hole[:, 0], hole[:, 1]]] for hole in holes]
    strength = np.array([evaluate_many(np.hstack([hole, cards[:, 6:]])) for hole in holes]).astype(float)

    def payoffs(going):
        live = [seat for seat in range(3) if going[seat]] or [BIG]
        paid = [STACKS[seat] if going[seat] else BLINDS[seat] for seat in range(3)]
        orders = list(permutations(live))
        fits = np.array([np.all(np.diff(strength[list(order)], axis=0) <= 0, axis=0) for order in orders])
        return np.array([prizes_after(paid, order) for order in orders]).T @ (fits / fits.sum(axis=0))

    def value(point, going):
        """By seat and deal. It notes what the player to act gains by going on, at each decision."""
        if point.position is None:
            return table[going]
        mover = {"BTN": BUTTON, "SB": SMALL, "BB": BIG}[point.position]
        folding = value(point.after("fold"), going)
        joined = tuple(now or each == mover for each, now in enumerate(going))
        playing = value(point.after(point.actions[-1]), joined)
        odds = 1 - point.strategy[hands[mover], 0]
        decisions.append((point, mover, going, (playing - folding)[mover]))
        return folding + odds * (playing - folding)

    table, decisions = {going: payoffs(going) for going in product((False, True), repeat=3)}, []
    value(solution, (False,) * 3)
    assert len(decisions) == 6
    for point, mover, going, gain in decisions:
        earlier = {BUTTON: (), SMALL: (BUTTON,), BIG: (BUTTON, SMALL)}[mover]
        reach, before = np.ones(deals), solution
        for seat, step in zip(earlier, point.line, strict=True):
            folds = before.strategy[hands[seat], 0]
            reach, before = reach * (1 - folds if going[seat] else folds), before.after(step)
        # The reply is chosen on half of the deals and scored on the rest, so that luck is no gain.
        half, hand = slice(None, deals // 2), hands[mover]
        better = np.bincount(hand[half], (reach * gain)[half], 169) > 0
        change = (better - (1 - point.strategy[:, 0]))[hand]
        assert (reach * gain * change)[deals // 2 :].mean() < 0.002, point.line
        stated = point.ev[hand, -1]
        assert np.average(gain - stated, weights=reach) == pytest.approx(0, abs=0.12), point.line
        met = np.bincount(hand, reach, 169)
        errors = np.bincount(hand, reach * (gain - stated), 169) / met
        noise = np.sqrt(np.bincount(hand, (reach * (gain - stated)) ** 2, 169)) / met
        assert np.mean(errors**2 - noise**2) < 0.2**2, point.line


def test_calls_are_far_tighter_on_a_bubble():
    def calls(**prizes):
        return solve_preflop(stacks=[20, 15, 3, 15], sizes="shove", line="fold, fold, allin", **prizes).frequencies[1]

    assert calls(payouts=[50, 30, 20]) < 0.55 * calls()


def test_in_a_satellite_kings_fold_to_the_leader_while_a_short_stack_is_dying():
    called = solve_preflop(stacks=[40, 20, 1, 20], payouts=[1, 1, 1], sizes="shove", line="fold, fold, allin")
    assert called.strategy[CELL_NAMES.index("KK"), 0] == 1
