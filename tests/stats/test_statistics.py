from itertools import combinations
from random import Random

import numpy as np
import pytest
from scipy import stats

from sidepot.cards.card import DECK, parse_cards
from sidepot.play.retelling import retell
from sidepot.rules import GAMES, DealBoard, Hand
from sidepot.rules.positions import seat_positions
from sidepot.stats.curves import recent_rate, running_total
from sidepot.stats.hud import count_habits, figures
from sidepot.stats.win_rate import rate
from sidepot.stats.winnings import deserved, taken, won
from tests.kit import deal, draw, no_limit

HOLES, BOARD = ["AsAd", "KhQh", "7c7d"], "2h 7h 9s 3c 4h"


def shares(holes, board, dead=()):
    """By dealing every ending."""
    holes, board = [parse_cards(hole) for hole in holes], parse_cards(board)
    gone = {*board, *parse_cards(dead), *(card for hole in holes for card in hole)}
    endings = list(combinations(set(DECK) - gone, 5 - len(board)))
    total = np.zeros(len(holes))
    for ending in endings:
        scores = np.array([GAMES["nlhe"].ranking.score(hole, board + ending) for hole in holes])
        total += (best := scores == scores.max()) / best.sum()
    return total / len(endings)


def test_each_pot_of_an_all_in_is_paid_by_equity_after_rake():
    table = no_limit(stacks=[1010, 1010, 210], holes=HOLES, board=BOARD, rake=223)
    hand = table.play("call, call, check, all-in, call, call")

    main, side = shares(HOLES, "2h7h9s"), shares(HOLES[:2], "2h7h9s", dead=HOLES[2])
    chips = 0.9 * (630 * main + 1600 * np.append(side, 0)) - [1010, 1010, 210]
    assert deserved(hand.hand.state) == pytest.approx(chips / 10)
    assert won(hand.hand.state) == pytest.approx([-101, 99.7, -21])


def test_cards_that_were_folded_unseen_have_no_part_in_luck():
    def adjusted(folded):
        hand = no_limit(holes=[*HOLES[:2], folded], board=BOARD).play("fold, call, check, check, check, all-in, call")
        return deserved(hand.hand.state)

    assert adjusted("5h6h") == adjusted("5c6c")
    assert adjusted("5h6h")[:2] == pytest.approx(200 * shares(HOLES[:2], "2h7h9s3c") - 100)


@pytest.mark.parametrize("line", ["fold, call" + ", check" * 5 + ", all-in, call", "all-in, fold, fold"])
def test_with_no_card_to_come_there_is_no_luck_to_take_out(line):
    state = no_limit(holes=HOLES, board=BOARD).play(line).hand.state

    assert deserved(state) == won(state)


def test_a_loss_is_shared_among_the_winners_and_both_sides_agree():
    results = [30.0, 10.0, -8.0, -32.0, 0.0]
    matrix = np.array([taken(results, seat) for seat in range(5)])

    assert matrix[2].tolist() == [-6, -2, 0, 0, 0]
    assert matrix.sum(axis=1).tolist() == results
    assert (matrix == -matrix.T).all()


def test_a_rate_has_students_interval_once_there_are_enough_hands():
    sample = np.random.default_rng(1).normal(0.3, 8, 40)
    low, high = stats.t.interval(0.95, 39, sample.mean(), stats.sem(sample))

    assert rate(40, sample.sum(), (sample**2).sum()) == pytest.approx(
        (40, 100 * sample.mean(), 50 * (high - low)), 1e-4
    )
    assert rate(2, -1, 0.5) == (2, -50, None)
    assert rate(0, 0, 0) is None


@pytest.mark.parametrize(
    ("flop", "percent", "chances"),
    [("check, bet 50, fold", 100, 1), ("check" + ", check" * 5, 0, 1), ("bet 50, raise 200, fold", None, 0)],
)
def test_a_continuation_bet_needs_the_chance_to_bet_first(flop, percent, chances):
    habits = count_habits(no_limit().play(f"raise 30, fold, call, {flop}").hand.state)
    big_blind, raiser = ({figure.name: figure for figure in figures(own)}["C-bet"] for own in habits[1:])

    assert (raiser.percent, raiser.chances, big_blind.chances) == (percent, chances, 0)


def test_a_newcomer_who_posts_and_checks_has_not_chosen_to_play():
    hand = no_limit(stacks=[1000] * 4, posts=(0, 0, 10, 0)).play("check, raise 50, fold, fold, fold")

    assert [own["entered"] for own in count_habits(hand.hand.state)] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("seats", "blinds", "names"),
    [
        (2, (5, 10), "BB BTN"),
        (3, (5, 10), "SB BB BTN"),
        (6, (5, 10), "SB BB UTG HJ CO BTN"),
        (5, (5, 10, 20), "SB BB UTG CO BTN"),
        (4, (10, 0), "BB UTG CO BTN"),
    ],
)
def test_positions_follow_from_the_blinds(seats, blinds, names):
    assert seat_positions(no_limit(stacks=[1000] * seats, blinds=blinds).setup) == names.split()
    assert seat_positions(draw().setup) == ["", "BTN"]


def test_curves_pass_through_the_true_totals():
    amounts = [Random(hand).gauss(0, 5) for hand in range(777)]
    totals, recent = running_total(np.array(amounts)), recent_rate(np.array(amounts))

    assert (totals[0], totals[-1][0], recent[-1][0], len(totals)) == ((0, 0), 777, 777, 200)
    assert [total for _, total in totals] == pytest.approx([sum(amounts[:hands]) for hands, _ in totals])
    assert [y for _, y in recent] == pytest.approx([100 * np.mean(amounts[:hands][-100:]) for hands, _ in recent])


def test_a_board_run_twice_is_retold_with_each_board_and_the_rake():
    once = deal("nlhe", [1000] * 2, holes=HOLES[:2], board=BOARD).play("call, check, check, check, all-in, call").hand
    setup = deal("nlhe", [1000] * 2, runs=2, rake=20).setup
    frames = retell(Hand.start(setup, [*once.events, DealBoard(parse_cards("8c"))]), 0, [None] * 2).frames

    paid = {frame.board[-1]: frame.chair for frame in frames if frame.kind == "award"}
    assert paid == {"4h": 1, "8c": 0}
    assert ([place.stack for place in frames[-1].places], frames[-1].pot) == ([990, 990], 0)
