import numpy as np
import pytest

from sidepot import Action, Range
from sidepot.cards.card import mask_of
from sidepot.cards.holdings import MASKS
from sidepot.coach.results import Decision
from sidepot.coach.second_opinion import with_second_opinions
from sidepot.coach.solver_spot import HeadsUp
from sidepot.rules import Act, DealBoard
from sidepot.solver.postflop.solving import solve_spot
from tests.coach.spots import Caller, scripted
from tests.kit import deal

BOARD = "Kh Kd 8c 5s 2h"
TO_THE_RIVER = "call, check, check, check, check, check"


def seen(betting, game="nlhe", holes=("Qs Qc", "As Ac"), board=BOARD, stacks=(1000, 1000)):
    """By the first seat."""
    return deal(game, stacks=stacks, holes=holes, board=board).play(betting).hand.view(0)


def opinions(view, rival, best=None, streets=range(4)):
    """For each of the seat's decisions on those streets. The coach's own choice is `best`, or what was played."""
    acts = [(at, event) for at, event in enumerate(view.events) if isinstance(event, Act)]
    decisions = [
        Decision(at, street, act.action, best or act.action, [], 0, "best", "", "", ())
        for (at, act), street in zip(acts, _streets(view), strict=True)
        if act.seat == 0 and street in streets
    ]
    opponents = [None, *[rival] * (len(view.players) - 1)]
    return [made.second_opinion for made in with_second_opinions(view, opponents, decisions)]


def _streets(view):
    street = 0
    for event in view.events:
        street += isinstance(event, DealBoard)
        if isinstance(event, Act):
            yield street


def by_action(opinion):
    return {str(mix.action): mix for mix in opinion.choices}


def test_against_a_range_that_always_wins_a_call_loses_its_price():
    view = seen(f"{TO_THE_RIVER}, check, bet 17, call")

    _, facing = opinions(view, scripted(plays="KK", bets="KK"), Action.fold(), [3])

    mixes = by_action(facing)
    assert (mixes["f"].share, mixes["f"].ev_bb, mixes["cc"].ev_bb) == pytest.approx((1, 0, -1.7), abs=0.01)
    assert facing.says == "Against a perfect opponent the play is the same as against Scripted: fold."


def test_a_perfect_opponent_bluffs_where_this_one_never_does():
    view = seen(f"{TO_THE_RIVER}, check, bet 20, fold", stacks=(30, 30))

    _, facing = opinions(view, scripted(plays="AA, 43s, 43o", bets="AA"), streets=[3])

    # Against this bot a call loses 2 big blinds. A range with bluffs to spare makes a bluff-catcher break even.
    assert by_action(facing)["cc"].ev_bb == pytest.approx(0, abs=0.15)
    assert "Pro would put you on" in facing.assumed


def test_the_ranges_are_by_bayes_and_only_the_player_s_own_knows_their_cards():
    view = seen("raise 30, raise 300, call, check, check, check, check, check", holes=("7c 2d", "As Ac"))
    street, free = HeadsUp.on(view, 3), MASKS & mask_of(view.board) == 0

    own, other = street.spot([None, Caller()]).ranges
    narrow = HeadsUp.on(seen(f"{TO_THE_RIVER}, check"), 3).spot([None, scripted(plays="QQ, JJ:0.5")]).ranges[1]

    assert 0.05 <= Range(own)["7c2d"] < own.max()
    assert np.array_equal(other > 0, free)
    assert np.array_equal(narrow, Range.parse("QQ, JJ:0.5").weights)


@pytest.mark.parametrize(
    ("game", "stacks", "river"),
    [
        ("nlhe", (1000, 1000), "bet 13, raise 47, raise 211, raise 501, call"),
        ("nlhe", (10**9, 10**9), "bet 1234567, raise 7654321, fold"),
        ("nlhe", (1000, 200), "bet 990, call"),
        ("nlhe", (200, 1000), "bet 10, raise 990, call"),
        ("plhe", (1000, 1000), "check, bet 20, raise 80, call"),
        ("lhe", (1000, 1000), "bet 20, raise 40, raise 60, raise 80, call"),
        ("spread", (1000, 1000), "bet 20, raise 70, call"),
    ],
)
def test_every_size_that_was_played_is_in_the_tree(game, stacks, river):
    view = seen(f"{TO_THE_RIVER}, {river}", game, stacks=stacks)
    street = HeadsUp.on(view, 3)
    node = solve_spot(street.spot([None, Caller()]), iterations=1).at()

    for state, action in street.turns:
        assert node.player == ("oop", "ip")[state.actor]
        node = node.after([street.in_tree(action)])

    assert node.player is None
    assert None not in opinions(view, Caller(), streets=[3])


def test_a_turn_s_opinion_knows_neither_the_other_cards_nor_the_river():
    betting, rival = f"{TO_THE_RIVER}, check, check", scripted(plays="AA, JJ, 76s")
    one, other = seen(betting), seen(betting, holes=("Qs Qc", "7h 6h"), board="Kh Kd 8c 5s 9d")

    [preflop, flop, turn] = opinions(one, rival, Action.raise_to(37), range(3))

    assert (preflop, flop, [turn]) == (None, None, opinions(other, rival, Action.raise_to(37), [2]))
    assert "cbr 37" in by_action(turn)


def test_there_is_none_among_three_players_or_in_omaha():
    three = seen("call, call, check" + ", check" * 9, stacks=(1000,) * 3)
    omaha = seen(f"{TO_THE_RIVER}, check", "plo", holes=())

    assert set(opinions(three, Caller()) + opinions(omaha, Caller())) == {None}


def test_there_is_no_strategy_after_a_play_that_no_hand_would_make():
    view = seen(f"{TO_THE_RIVER}, check, bet 990, fold")

    # Aces alone, against a range that often has a king, would not bet fifty pots.
    first, facing = opinions(view, scripted(plays="AA", bets="AA"), streets=[3])

    assert (bool(first.choices), facing.choices) == (True, [])
    assert "almost never bet 990 as Scripted did" in facing.says
