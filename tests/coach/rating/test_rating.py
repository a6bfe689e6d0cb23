import numpy as np
import pytest

from sidepot.bots import BOTS, DEFAULT_LINEUP
from sidepot.coach.rating.rating import (
    FEWEST_HANDS,
    DecisionRating,
    bot_ratings,
    comparison,
    rating_by_rounds,
    rating_of,
)


def test_equal_losses_have_the_exact_interval_of_a_poisson_count():
    """Garwood's limits for a count of 10 are 4.795 and 18.39."""
    rated = rating_of([20] * 10 + [0] * 190)

    assert rated == pytest.approx((200, 100, 47.95, 183.9), rel=0.005)


@pytest.mark.parametrize("hands", [FEWEST_HANDS, 500])
def test_the_interval_holds_though_a_few_blunders_outweigh_the_rest(hands):
    """One hand in seven has an error. Half of them cost under a big blind, and one in a hundred over twenty."""
    random, true = np.random.default_rng(1), 100 / 7 * np.exp(1.3**2 / 2)
    samples = (random.random((1000, hands)) < 1 / 7) * random.lognormal(0, 1.3, (1000, hands))

    held = [rated.low <= true <= rated.high for rated in map(rating_of, samples.tolist())]

    assert np.mean(held) >= 0.95


def test_no_mistake_yet_is_not_proof_of_perfect_play():
    rated = rating_of([0] * 100)

    assert (rated.lost, rated.low) == (0, 0)
    assert rated.high > 30


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (DecisionRating(500, 50, 30, 120), "You play about as well as Tight."),
        (DecisionRating(500, 110, 50, 200), "You play about as well as Sticky."),
        (DecisionRating(500, 5, 2, 12), "You play better than Tight."),
        (DecisionRating(500, 300, 250, 360), "You play better than Chump."),
        (DecisionRating(500, 3000, 2000, 4000), "You have some way to go to catch the bots."),
    ],
)
def test_a_player_is_likened_only_to_a_bot_that_they_may_equal(own, words):
    bots = {
        "Tight": DecisionRating(600, 40, 25, 60),
        "Sticky": DecisionRating(300, 130, 90, 180),
        "Chump": DecisionRating(60, 900, 600, 1300),
    }

    assert comparison(own, bots) == words


def test_a_bots_interval_is_students_and_stops_at_zero():
    """The standard error of 1, 2 and 3 is 0.577, and t is 4.303."""
    assert rating_by_rounds([1, 2, 3]) == pytest.approx((18, 200, 0, 448.4), abs=0.1)


def test_the_bots_that_people_meet_first_are_rated():
    assert set(DEFAULT_LINEUP) <= set(bot_ratings()) <= set(BOTS)
