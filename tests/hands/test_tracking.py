from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy.stats import chisquare

from sidepot import BOTS, HOLDINGS, Action, Bot, Range, SidepotError, deal, track_range


class Pairs(Bot):
    """Raises every pair, and a quarter of the rest. After the flop it checks only without an ace."""

    pure = True

    def decide(self, view):
        ranks, bet = [card.rank for card in view.hole], view.raise_by_pot(1)
        if view.street:
            return bet if 12 in ranks else Action.call()
        return bet if ranks[0] == ranks[1] else [(bet, 0.25), (Action.call(), 0.75)]


def names(cards):
    return "".join(sorted(map(str, cards)))


def test_a_holdings_weight_is_its_chance_of_playing_so_unless_the_view_blocks_it():
    raised = deal(holes=["AhKh", None], board="2c7d9s3h4h").play(Action.raise_to(6))
    checked = raised.play(Action.call()).play(Action.call()).play(Action.call())
    early, late = (track_range(Pairs, world.view(0), 1) for world in (raised, checked))

    assert [early[hole] for hole in ("AsAd", "AhAd", "2c2d", "QcJc")] == [1, 0, 1, 0.25]
    assert (len(early), len(track_range(Pairs(), raised.view(0).public, 1))) == (50 * 49 / 2, 1326)
    assert [late[hole] for hole in ("AsAd", "2c2d", "2h2d", "QcJc")] == [0, 0, 1, 0.25]


def test_a_built_in_bot_that_raises_has_the_range_of_its_chart():
    world = deal(stacks=[10_000] * 2, blinds=(50, 100), holes=[None, "AsAd"])
    world = world.play(next(iter(BOTS["tight"]().decide(world.view(1)))))

    assert track_range("tight", world.view(1), 1) == BOTS["tight"].raises


def test_an_action_that_the_bot_never_takes_leaves_it_a_range():
    hands = track_range(Pairs, deal(holes=[None, "7s8s"]).play(Action.raise_to(7)).view(1), 1)

    assert hands["2c2d"] > hands["AcKd"] > 0


def test_sampled_cards_follow_the_product_of_the_ranges_weights_without_clashes():
    view, random = deal(holes=[None, None, "AsKs", None]).view(2), Random(1)
    ranges = {0: "AhAd, KhKd:0.5, AsAc", 1: Range.parse("AhKh:0.5, AdQd:0.25, QhQs")}
    expected = {("AdAh", "QhQs"): 1, ("KdKh", "AdQd"): 0.125, ("KdKh", "QhQs"): 0.5}

    worlds = [view.sample(random, ranges) for _ in range(600)]
    counts = Counter((names(world.view(0).hole), names(world.view(1).hole)) for world in worlds)

    assert counts.keys() == expected.keys()
    assert chisquare([counts[deal] for deal in expected], 600 * np.array([*expected.values()]) / 1.625).pvalue > 0.001
    for world in worlds[:50]:
        while not world.over:
            world = world.play(Action.call())
        assert len({*world.view(0).board, *(card for seat in range(4) for card in world.view(seat).hole)}) == 13


class Moody(Bot):
    def decide(self, view):
        return Action.call()


VIEW = deal(holes=[None, None, "AsKs"]).view(2)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: VIEW.sample(1), "the first argument is a random.Random"),
        (lambda: VIEW.sample(ranges="QQ+"), "ranges go by seat"),
        (lambda: VIEW.sample(ranges={2: "QQ+"}), r"for another seat, one of \[0, 1\]"),
        (lambda: VIEW.sample(ranges={0: np.ones(len(HOLDINGS))}), "must be a Range"),
        (lambda: VIEW.sample(ranges={0: "AsAd"}), "no holding without a card that is already in view"),
        (lambda: VIEW.sample(ranges={0: "AA", 1: "AA"}), "the ranges need the same cards"),
        (lambda: deal("plo").view(1).sample(ranges={0: "AA"}), "a hand in plo has more"),
        (lambda: track_range(Moody, VIEW, 0), "moody is not pure"),
        (lambda: track_range("tight", deal(), 0), "expected a View"),
        (lambda: track_range("tight", VIEW, 3), "the seat must be a whole number from 0 to 2"),
        (lambda: track_range("chump", deal("plo").view(0), 1), "a hand in plo has more"),
    ],
)
def test_a_wrong_argument_is_named(mistake, message):
    with pytest.raises(SidepotError, match=message):
        mistake()
