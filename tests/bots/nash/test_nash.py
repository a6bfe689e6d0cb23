import numpy as np
import pytest

import sidepot
from sidepot import Action
from sidepot.bots import BOTS, odds_of
from sidepot.bots.nash import Nash, NashFast, ranges
from sidepot.bots.nash.blueprints import book_for
from sidepot.bots.nash.translation import lower_odds
from sidepot.cards.card import mask_of
from sidepot.cards.holdings import HOLDINGS, MASKS
from sidepot.errors import SidepotError
from sidepot.rules import Act, Public, State
from tests.kit import limit, no_limit

FOLD, CALL = Action.fold(), Action.call()
BOARD = "Ks9d4c7h2s"


def duel(blinds=100, holes=(), game=no_limit, **table):
    """The big blind is seat 0."""
    return game(stacks=(int(100 * blinds),) * 2, blinds=(50, 100), holes=holes, board=BOARD, **table)


def stated_range(bot, position):
    """Of the seat to act, from nothing but the odds that it has stated."""
    state, weights = State.start(position.setup), 1.0 * (MASKS & mask_of(position.board) == 0)
    for event in position.events:
        if isinstance(event, Act) and event.seat == position.actor:
            actions, odds = bot.policy(Public(state, event.seat), HOLDINGS)
            weights *= odds[:, actions.index(event.action)]
        state = state.apply(event)
    return weights / weights.sum()


def folds(bot, position):
    actions, odds = bot.policy(position.view.public, HOLDINGS)
    return stated_range(bot, position) @ odds[:, actions.index(FOLD)]


def test_an_odd_bet_is_read_by_the_pseudo_harmonic_rule():
    assert (lower_odds(0.5, 0.5, 1), lower_odds(1, 0.5, 1)) == (1, 0)
    assert lower_odds(5 / 7, 0.5, 1) == pytest.approx(0.5)  # the rule's median is (A + B + 2AB) / (A + B + 2)


@pytest.mark.parametrize("blinds", [1.2, 4, 10, 27, 70, 100, 200, 450, 5000])
def test_at_any_depth_aces_call_a_shove_and_the_worst_hand_calls_only_for_next_to_nothing(blinds):
    aces, rags = (odds_of(Nash(), duel(blinds, [hole, "KcKd"]).play("all-in").view) for hole in ("AcAd", "3c2d"))

    assert aces == {CALL: 1}
    assert rags.get(FOLD, 0) == pytest.approx(float(blinds > 2), abs=0.05)


@pytest.mark.parametrize("bot", [Nash, NashFast])
@pytest.mark.parametrize("checks", [0, 2, 4])
@pytest.mark.parametrize("bet", [100, 170, 450, 600, 1900, 9700])
@pytest.mark.slow
def test_no_size_of_bet_makes_it_fold_the_best_hand_or_far_too_much_of_its_range(bot, checks, bet):
    def spot(*holes):
        return duel(holes=holes).play("raise 300, call" + ", check" * (checks + 1) + f", bet {bet}")

    assert FOLD not in odds_of(bot(), spot("KcKd", "8c3d").view)
    assert folds(bot(), spot()) < bet / (bet + 600) + 0.25  # the caller's range is the weaker, so it may overfold


def test_it_solves_from_the_range_that_it_really_played():
    position = duel().play("raise 260, call, check, bet 333, call, check, bet 777, call")
    book = book_for(position.setup)

    own = ranges.REPLAY.at(ranges.NashSeat(book, True, 0), position.setup, position.events).ranges[0]
    own = own * (MASKS & mask_of(position.board) == 0)

    assert own / own.sum() == pytest.approx(stated_range(Nash(), position), abs=1e-7)


def test_its_odds_follow_from_the_public_facts_and_are_mixed():
    def policy(*holes):
        ranges.REPLAY.forget()
        return Nash().policy(duel(holes=holes).play("raise 250, call, check, check, check, bet 410").view, HOLDINGS)

    (actions, odds), (again, same) = policy("AcAd", "8c3d"), policy("5c3h", "QcQd")

    assert actions == again
    assert np.array_equal(odds, same)
    assert (odds.max(axis=1) < 0.95).mean() > 0.05


@pytest.mark.parametrize("streets", [0, 2, 6])
@pytest.mark.slow
@pytest.mark.marathon
def test_it_keeps_answering_through_a_war_of_smallest_raises(streets):
    position = duel(40 if streets else 400, ["KcKd", "KhQd"])
    for _ in range(streets):
        position = position.act(CALL)
    while position.legal.can_raise:
        position = position.act(position.view.raise_near(0))

    assert sum(odds_of(Nash(), position.view).values()) == pytest.approx(1)


@pytest.mark.parametrize("blinds", [100, 2000])
def test_past_the_blueprints_last_raise_aces_play_on_and_rags_mostly_do_not_raise(blinds):
    def share(hole, kind):
        position = duel(blinds, ["KhQd", hole]).play("raise 200, raise 300, raise 400, raise 500, raise 600, raise 700")
        return sum(odds for action, odds in odds_of(Nash(), position.view).items() if action.kind == kind)

    assert share("AcAd", "fold") == 0
    assert share("3c2d", "raise") < 0.5


@pytest.mark.parametrize("cap", [1, 3, None])
def test_at_limit_it_bets_its_best_hands_whatever_the_cap(cap):
    position = duel(holes=["8c3d", "KcKd"], game=limit, rules={"max_raises": cap})

    odds = odds_of(NashFast(), position.play("raise 200, call" + ", check" * 5).view)

    assert odds.get(Action.raise_to(200), 0) > 0.9


@pytest.mark.parametrize("name", ["nash", "nash-fast"])
def test_at_a_larger_table_it_plays_the_charts(name):
    def odds(hole):
        return odds_of(BOTS[name](), no_limit(stacks=(10_000,) * 6, blinds=(50, 100), holes=["", "", hole]).view)

    assert odds("AcQc") == {Action.raise_to(230): 1}
    assert odds("7c2d") == {FOLD: 1}
    with pytest.raises(SidepotError, match="leave its side free"):
        sidepot.solve(BOARD, "AA", "KQ", 100, 100, lock_ip=name)
