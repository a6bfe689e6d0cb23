from itertools import permutations
from random import Random

import numpy as np
import pytest

from sidepot import InvalidError, icm
from sidepot.solver.icm import prize_equities


def by_every_order(stacks, payouts):
    equities = [0.0] * len(stacks)
    for order in permutations(range(len(stacks)), len(payouts)):
        chance, left = 1.0, sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, prize in zip(order, payouts, strict=True):
            equities[player] += chance * prize
    return equities


def test_three_stacks_are_worth_what_a_hand_calculation_gives():
    # The leader is first half of the time, and second 0.3 * 5/7 + 0.2 * 5/8 of it.
    second = 0.3 * 5 / 7 + 0.2 * 5 / 8
    leader = 0.5 * 50 + second * 30 + (0.5 - second) * 20
    assert icm([5000, 3000, 2000], [50, 30, 20]) == pytest.approx([leader, 32.75, 100 - 32.75 - leader], abs=1e-9)


def test_one_prize_is_shared_as_the_chips_are():
    assert icm([1, 3, 4], [80]) == pytest.approx([10, 30, 40], abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_a_sum_over_every_order_of_finishing(seed):
    random = Random(seed)
    stacks = [round(10 ** random.uniform(0, 6)) for _ in range(random.randint(2, 7))]
    payouts = sorted((random.uniform(1, 100) for _ in range(random.randint(1, len(stacks)))), reverse=True)
    assert icm(stacks, payouts) == pytest.approx(by_every_order(stacks, payouts), abs=1e-7)


def test_a_large_field_agrees_with_simulated_tournaments():
    random = np.random.default_rng(1)
    stacks, payouts = random.lognormal(0, 0.7, 200), np.append(100 / np.arange(1, 31), np.zeros(170))
    places = (random.exponential(size=(20_000, 200)) / stacks).argsort(axis=1).argsort(axis=1)
    prizes, equities = payouts[places], icm(stacks.tolist(), payouts[:30].tolist())
    assert sum(equities) == pytest.approx(payouts.sum(), rel=1e-9)
    assert (abs(equities - prizes.mean(axis=0)) < 4.5 * prizes.std(axis=0) / len(prizes) ** 0.5).all()


def test_the_other_tables_count_as_players():
    (table,) = prize_equities(np.array([[10.0, 0, 25]]), [50, 30, 20], field=[5, 40])
    first, second, *_ = by_every_order([10, 25, 5, 40], [50, 30, 20])
    assert table == pytest.approx([first, 0, second], abs=1e-9)


@pytest.mark.parametrize(("seats", "players", "paid"), [(2, 5, 4), (6, 45, 7), (9, 80, 79), (10, 500, 75)])
def test_a_table_in_a_field_is_worth_what_it_is_with_every_player_listed(seats, players, paid):
    stacks, payouts = np.ceil(np.random.default_rng(seats).lognormal(8, 1.2, players)), 100 / np.arange(1, paid + 1)
    (table,) = prize_equities(stacks[None, :seats], payouts.tolist(), stacks[seats:].tolist())
    assert table == pytest.approx(icm(stacks.tolist(), payouts.tolist())[:seats], rel=1e-7)


def test_five_hundred_equal_stacks_share_the_prizes_equally():
    (table,) = prize_equities(np.full((1, 9), 3000.0), range(75, 0, -1), [3000] * 491)
    assert table == pytest.approx([75 * 76 / 2 / 500] * 9, rel=1e-8)


@pytest.mark.parametrize(
    ("stacks", "payouts", "cause"),
    [
        ([1, 0], [1], "a stack is a number above 0"),
        ([1, float("nan")], [1], "a stack is a number above 0"),
        ([1, 2], [3, 2, 1], "3 prizes for 2 players"),
        ([1, 2], [1, 2], "from first place down"),
        ([1, 2], [0], "at least one prize"),
        ([1] * 1001, [1], "from 1 to 1,000 stacks"),
    ],
)
def test_bad_input_is_refused_with_its_cause(stacks, payouts, cause):
    with pytest.raises(InvalidError, match=cause):
        icm(stacks, payouts)
