"""The multiway solve after the flop, against closed forms, brute force and the quick solve."""

from itertools import permutations

import numpy as np
import pytest

from sidepot.cards.card import mask_of, parse_cards, write_cards
from sidepot.cards.equity.symmetry import renamed_cards, renamed_holdings
from sidepot.cards.holdings import HOLDINGS, MASKS
from sidepot.solver.core.rake import Rake
from sidepot.solver.multiway.buckets import buckets_on
from sidepot.solver.quick.runouts import Runouts
from tests.solver.multiway.spots import BLIND, CALLER, OPENER, after, row, share, spot
from tests.solver.multiway.yardstick import value_lost


def test_the_nuts_or_air_against_two_bluff_catchers_is_played_as_theory_says():
    # A bet of the pot is a third bluffs, and a bluff works half of the time.
    point = spot("Ks9d7c4h2s", ["AA, 65s, 53o", "QQ", "JJ"], stacks=750)
    shove = point.actions[-1]
    shoved = point.ranges[0] * point.strategy[:, -1]
    aces = sum(shoved[row(pair)] for pair in ("AsAh", "AsAd", "AsAc", "AhAd", "AhAc", "AdAc"))
    assert shove.to == 750
    assert aces == pytest.approx(6, abs=0.2)
    assert 1 - aces / shoved.sum() == pytest.approx(1 / 3, abs=0.03)
    facing = point.after(shove)
    assert share(facing, "fold") * share(after(facing, "f"), "fold") == pytest.approx(1 / 2, abs=0.04)
    assert share(after(facing, "x"), "fold") == 1


def dealt_out_shares(point, holding):
    """The last seat's share of a pot among three, and of one against the second seat, over every deal and runout."""
    first, second = (np.flatnonzero(weights * (MASKS & MASKS[row(holding)] == 0)) for weights in point.ranges[:2])
    hands = np.array([row(holding), *first, *second])
    ranks = Runouts.of(mask_of(point.board), hands, np.ones(len(hands))).ranks
    own, one, two = ranks[:, :1, None], ranks[:, 1 : len(first) + 1, None], ranks[:, None, len(first) + 1 :]
    weights = np.outer(point.ranges[0, first], point.ranges[1, second]) * (MASKS[first, None] & MASKS[second] == 0)
    weights = weights * (own >= 0) * (one >= 0) * (two >= 0)
    main, side = (own >= one) * (own >= two) / (1 + (own == one) + (own == two)), (own >= two) / (1 + (own == two))
    return [(weights * won).sum() / weights.sum() for won in (main, side)]


@pytest.mark.parametrize(
    ("board", "holdings"),
    [
        ("Jh9h4c2sKd", "QsTs 4s4d KsJc AsKs AsJd 8s8d"),
        ("KhQdJsTc2h", "As3d 9s8s KsKd"),  # where most pots are split
        ("Jh9h4c2s", "JsJd Js9s AsJd AhKh QsTs 7s7d"),
        ("Jh9h4c", "Ah2h"),
    ],
)
def test_calling_two_all_ins_is_worth_what_dealing_every_hand_gives(board, holdings):
    start = spot(board, [CALLER, OPENER, BLIND], stacks=[0, 600, 600], rake=Rake(5))
    point = after(start, 600)
    for holding in holdings.split():
        main, side = dealt_out_shares(point, holding)
        worth = 0.95 * (750 * main + 1200 * side) - 600
        assert 100 * point.values[row(holding), 1] == pytest.approx(worth, abs=0.04 * 1950), holding


@pytest.mark.parametrize("players", [2, 3, 9])
def test_a_royal_flush_on_the_board_is_split_evenly_and_never_folded(players):
    point = after(spot("AsKsQsJsTs", ["random"] * players, stacks=100), 100, *"x" * (players - 2))
    assert share(point, "fold") == 0
    assert point.values[row("7d2c"), 1] == pytest.approx(2.5, abs=0.01)


@pytest.mark.parametrize("board", ["Jh9h4h", "Jh9h4c4s", "Jh9h4c2h2d"])
def test_the_names_of_the_suits_change_no_digit(board):
    ranges = np.random.default_rng(1).random((3, len(HOLDINGS))) ** 4
    point = after(spot(board, ranges, stacks=600), "x", 300)
    possible = MASKS & mask_of(point.board) == 0
    for order in list(permutations(range(4)))[9::14]:
        rows, moved = renamed_holdings(order), np.empty_like(ranges)
        moved[:, rows] = ranges
        cards = write_cards(renamed_cards(order)[list(point.board)][::-1].tolist())
        renamed = after(spot(cards, moved, stacks=600), "x", 300)
        assert np.array_equal(renamed.strategy[rows][possible], point.strategy[possible])
        assert np.array_equal(renamed.values[rows][possible], point.values[possible])


def test_buckets_keep_kickers_draws_and_the_nuts_apart():
    buckets = buckets_on(parse_cards("Jh9h4c"))
    holdings = "JsJd 4s4d Js9s AsJd Js2d Ah2h 6h5h QhTh QsTs Ks8s As2s 3s2d"
    assert len({buckets.of_holding[row(holding)] for holding in holdings.split()}) == 12
    assert buckets.sizes[buckets.of_holding[row("JsJd")]] == 3


@pytest.mark.parametrize(("board", "most"), [("Jh9h4c2s", 0.02), ("Ks7d2c8h8s", 0.01)])
def test_heads_up_play_gives_little_away_by_the_quick_solves_values(board, most):
    assert 0 <= value_lost(spot(board, [BLIND, OPENER], stacks=4000, paid=500)) < most
