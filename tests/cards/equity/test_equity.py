from random import Random

import numpy as np
import pytest
from numba import njit
from scipy.stats import chi2

from sidepot import Range, SidepotError, equity
from sidepot.cards.card import mask_of, parse_cards
from sidepot.cards.equity.exact import heads_up, matchups
from sidepot.cards.equity.monte_carlo import dealing, sampling
from sidepot.cards.equity.spot import EquitySpot
from sidepot.cards.equity.symmetry import symmetries
from tests.cards.brute_force import brute_equity, random_range

WIDE = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"


def each_exact_way(ranges, board, dead):
    spot = EquitySpot.read(ranges, board, dead)
    orders = symmetries([mask_of(board), spot.gone], [seat.by_holding for seat in spot.seats])
    yield matchups.count_matchups(spot, orders, seconds=0.03, threads=1)
    if len(ranges) == 2:
        yield heads_up.sweep_ranges(spot, orders, threads=1)


def random_spot(seed):
    """The emptier the board, the more dead cards: that keeps brute force quick."""
    random = Random(seed)
    board_size, players = seed % 6, random.choice([2, 2, 3, 4])
    ranks = random.sample(range(13), 6) if seed % 4 else [12, 0, 1, 2, 3, 4]
    cards = [suit * 13 + rank for suit in range(4) for rank in ranks] if seed % 5 else [*range(13), *range(13, 24)]
    random.shuffle(cards)
    board, others = cards[:board_size], [card for card in range(52) if card not in cards]
    dead = others + cards[-4:] if board_size < 3 else random.sample(others, random.choice([0, 3, 20]))
    size = 2 if board_size < 3 else 10 - 2 * players + 1
    return [random_range(random, cards[board_size:-3], size) for _ in range(players)], board, dead


@pytest.mark.parametrize("seed", range(48))
def test_every_way_agrees_with_brute_force_on_a_random_spot(seed):
    ranges, board, dead = random_spot(seed)
    if (expected := brute_equity(ranges, board, dead)) is None:
        with pytest.raises(SidepotError, match=r"dealt together|is empty"):
            equity(ranges, board, dead)
        return

    result = equity(ranges, board, dead)
    assert result.exact
    assert np.allclose([result.equity, result.win, result.tie], expected, rtol=0, atol=1e-10)
    for totals in each_exact_way(ranges, board, dead):
        assert np.allclose(totals.T / totals[:, 0].sum(), expected, rtol=0, atol=1e-10)
    for in_turn in (False, True):
        totals, errors = sampling.sample(EquitySpot.read(ranges, board, dead), 20_000, in_turn, seed, threads=1)
        assert (abs(totals[:, 0] / totals[:, 0].sum() - expected[0]) <= 4.5 * errors + 1e-3 * (errors < 1e-4)).all()


@pytest.mark.parametrize(("hands", "board"), [(["AK", "QQ:0.5, AKs"], "2c7c9c"), (["AA", "AKs", "KK"], "2c2d5h5s")])
def test_folding_suits_together_changes_nothing(hands, board):
    ranges, cards = [Range.parse(hand) for hand in hands], parse_cards(board)
    expected = brute_equity(ranges, cards)

    for totals in each_exact_way(ranges, cards, ()):
        assert np.allclose(totals.T / totals[:, 0].sum(), expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize(
    ("hands", "board", "share", "digits"),
    [
        (["AhKh", "QsQd"], "", 0.462145, 6),
        (["22", "random"], "", 0.5033, 4),
        (["QQ+,AKs,AKo", WIDE], "", 0.672414, 6),
        (["QQ+,AKs,AKo", WIDE], "Td9d6h", 0.606526, 6),
    ],
)
def test_well_known_spots_have_their_published_equity(hands, board, share, digits):
    result = equity(hands, board)

    assert (round(result.equity[0], digits), result.exact, result.stderr) == (share, True, 0)


def test_a_large_spot_is_sampled_and_says_so():
    result = equity(["AsAd"] + ["random"] * 5, seed=1)

    assert not result.exact
    assert result.equity[0] == pytest.approx(0.4919, abs=3 * result.stderr + 1e-4)


@pytest.mark.parametrize("in_turn", [False, True])
def test_sampling_overlapping_ranges_is_unbiased_and_its_error_is_honest(in_turn):
    # Dealing these in turn with no correction gives the first player aces far too often.
    hands, board = ["AA, 33", "AA, AKs", "random", "AK, KK:0.3"], "Kd7s2h9c"
    truth = np.array(equity(hands, board, exact=True).equity)

    runs = [sampling.sample(EquitySpot.read(hands, board, ""), 3000, in_turn, seed, 1) for seed in range(200)]

    misses = np.array([(totals[:, 0] / totals[:, 0].sum() - truth) / errors for totals, errors in runs])
    assert (abs(misses.mean(axis=0)) < 4 / np.sqrt(200)).all()
    assert (abs(misses.std(axis=0) - 1) < 0.2).all()


@pytest.mark.parametrize("options", [{"trials": 300_001, "seed": 7}, {"exact": True}])
def test_the_answer_is_the_same_on_any_number_of_threads(options):
    for hands in ([WIDE, "random"], ["QQ+", "AK", "TT-88"]):
        assert len({repr(equity(hands, "Td9d6h", threads=count, **options).equity) for count in (1, 2, 5)}) == 1


def test_the_random_stream_is_sfc64():
    state = np.random.SeedSequence(0).generate_state(4 * dealing.STREAMS, np.uint64)
    reference, drawn = np.random.SFC64(), np.empty(10 * 2 * dealing.STREAMS, np.uint32)
    reference.state = reference.state | {"state": {"state": state[3 :: dealing.STREAMS].copy()}}

    fill(state, drawn)

    assert drawn.view(np.uint64)[3 :: dealing.STREAMS].tolist() == reference.random_raw(10).tolist()


def test_the_vector_dealer_gives_every_free_card_the_same_chance_in_every_place():
    state, blocks = np.random.SeedSequence(1).generate_state(4 * dealing.STREAMS, np.uint64), 200
    deals = np.zeros((blocks, 25, dealing.BLOCK), np.uint8)
    deals[:, :4] = np.array([51, 7, 0, 30])[:, None]  # two fixed cards, and a holding from a range

    deal_blocks(state, deals)

    dealt = deals[:, 4:].transpose(1, 0, 2).reshape(21, -1)
    assert (np.diff(np.sort(dealt, axis=0).astype(int), axis=0) > 0).all()
    counts = np.array([np.bincount(place, minlength=52) for place in dealt])
    assert not counts[:, [51, 7, 0, 30]].any()
    expected = blocks * dealing.BLOCK / 48
    assert chi2.sf(((counts[counts > 0] - expected) ** 2 / expected).sum(), 21 * 47) > 0.001


@njit
def fill(state, drawn):
    dealing.refill(state, drawn)


@njit
def deal_blocks(state, deals):
    for block in range(len(deals)):
        dealing.deal_rest(state, np.empty(dealing.BLOCK, np.uint32), deals[block], 2, 4)


@pytest.mark.parametrize(
    ("hands", "options", "reason"),
    [
        (["AhKh", "AhQd"], {}, "Ah is used twice"),
        (["AhKh", "QQ"], {"board": "Ah2c3d"}, "Ah is used twice"),
        (["AhKh", "QQ"], {"board": "2c3d4h", "dead": "2c"}, "2c is used twice"),
        (["AhAd", "AA"], {"dead": "Ac"}, "player 2's range is empty"),
        (["AhAd", "KK:0"], {}, "player 2's range is empty"),
        (["AhAd", ""], {}, "player 2: the range is empty"),
        (["AA", "random", "AA", "22", "AA"], {}, "ranges of players 1, 3 and 5 can't be dealt together"),
        (["A2+"] * 5, {}, "ranges of players 1, 2, 3, 4 and 5"),
        (["JJ+"] * 9, {}, "they need the same cards"),
        (["AhKhQh", "QQ"], {}, "player 1: a hand has 2 cards"),
        (["AsAdKsKd", "JhTh9c8c"], {}, "for Omaha"),
        (["AhKh"], {}, "2 to 10 players"),
        (["AK", "QQ"], {"board": "2c3c4c5c6c7c"}, "5 cards at most"),
        (["random"] * 4, {"exact": True}, "sample it instead"),
        (["AK", "QQ"], {"trials": 0}, "trials must be"),
    ],
)
def test_a_spot_that_cannot_be_is_refused_with_the_cause(hands, options, reason):
    with pytest.raises(SidepotError, match=reason):
        equity(hands, **options)


def test_ranges_that_only_just_fit_are_dealt():
    result = equity(["TT+"] * 10, trials=20_000, seed=0)

    assert result.equity == pytest.approx([0.1] * 10, abs=4 * result.stderr)


@pytest.mark.parametrize("weight", ["0.001", "1e-7", "1e-20"])
def test_tiny_weights_that_must_be_dealt_favour_no_seat(weight):
    hands = [f"AA, 72o:{weight}", f"AA, 83o:{weight}", "AA"]

    exact, sampled = (equity(hands, "Td9d6h", **way) for way in ({"exact": True}, {"trials": 100_000, "seed": 1}))

    assert sampled.stderr < 0.003
    assert sampled.equity == pytest.approx(exact.equity, abs=4 * sampled.stderr)
