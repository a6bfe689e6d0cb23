import numpy as np
import pytest

from sidepot import Action, Range
from sidepot.bots import BOTS, odds_of
from sidepot.cards.holdings import HOLDINGS
from tests.kit import draw, no_limit

PERSONAS = ["nasty", "bluffer", "mirror"]
NOTHING, PAIR, TWO_PAIR, STRAIGHT, ROYAL = "Kh9d7c4s2d", "9h9dKc4s2d", "9h9dKcKs2d", "9h8d7c6s5d", "AhKhQhJhTh"
HANDS = np.random.default_rng(0).random((2000, 52)).argsort(axis=1)[:, :5].astype(np.uint8)


def facing(hole, actions, **table):
    """The bot sits second."""
    return draw(holes=["", hole], faces=True, **table).play(actions)


def share(name, hand, kind):
    actions, odds = BOTS[name]().policy(hand.view.public, HANDS)
    return sum(column.mean() for action, column in zip(actions, odds.T, strict=True) if action.kind == kind)


@pytest.mark.parametrize(
    ("name", "hole", "stacks", "shown", "answer"),
    [
        ("nasty", TWO_PAIR, (100, 100), "frown", "frown"),
        ("nasty", STRAIGHT, (100, 100), "smile", "frown"),
        ("nasty", STRAIGHT, (100, 100), "frown", "straight"),
        ("bluffer", PAIR, (100, 100), "frown", "smile"),
        ("bluffer", TWO_PAIR, (200, 100), "frown", "frown"),
        ("bluffer", NOTHING, (100, 200), "smile", "frown"),
        ("mirror", ROYAL, (100, 100), "angry", "angry"),
        ("mirror", NOTHING, (100, 100), "smile", "smile"),
    ],
)
def test_each_persona_has_its_face(name, hole, stacks, shown, answer):
    assert odds_of(BOTS[name](), facing(hole, f"face {shown}", stacks=stacks).view) == {Action.face(answer): 1}


def test_the_other_is_the_nearest_on_the_right_who_is_still_in():
    hand = draw(stacks=[100] * 3, faces=True).play("face smile, face frown, face frown, check, fold, check")

    assert odds_of(BOTS["mirror"](), hand.play("discard, discard, face angry").view) == {Action.face("angry"): 1}


@pytest.mark.parametrize("name", PERSONAS)
def test_a_royal_flush_goes_all_in(name):
    assert odds_of(BOTS[name](), facing(ROYAL, "face smile, face smile, check").view) == {Action.raise_to(995): 1}


@pytest.mark.parametrize("name", PERSONAS)
def test_the_others_face_bet_and_stack_all_change_the_answer(name):
    def folds(face="straight", bet=20, stacks=(1000, 1000)):
        return share(name, facing("", f"face {face}, face straight, bet {bet}", stacks=stacks), "fold")

    assert folds("smile") > folds("frown") + 0.05
    assert folds(bet=200) > folds(bet=10) + 0.05
    assert folds(stacks=(5000, 1000)) > folds(stacks=(200, 1000)) + 0.01


def test_each_persona_bets_in_character():
    checked, bet = (facing("", f"face straight, face straight, {action}") for action in ("check", "bet 10"))

    assert share("nasty", checked, "raise") > 0.5
    assert share("mirror", checked, "raise") == 0
    assert share("mirror", bet, "raise") > 0.15
    assert Action.raise_to(70) in odds_of(BOTS["mirror"](), facing(STRAIGHT, "face smile, face smile, bet 35").view)
    for name, kinds in [("bluffer", {"raise"}), ("nasty", {"call"})]:
        odds = odds_of(BOTS[name](), facing(NOTHING, "face straight, face straight, check").view)
        assert {action.kind for action in odds} == kinds


@pytest.mark.parametrize("name", PERSONAS)
@pytest.mark.parametrize(
    ("hole", "thrown"),
    [
        (STRAIGHT, ""),
        ("As2d3c4h5s", ""),
        ("Kd9d7d4d2d", ""),
        ("9h9d9c2s2d", ""),
        ("Kd9d7d4dAs", "As"),
        ("Kd9d7d4d4s", "4s"),
        ("Kd9d7d4dKs", "9d7d4d"),
        ("Kc8d7c6s5d", "Kc"),
        ("9h9d9cKs2d", "Ks2d"),
        (TWO_PAIR, "2d"),
        (PAIR, "Kc4s2d"),
    ],
)
def test_a_draw_keeps_a_made_hand_and_takes_one_to_a_flush(name, hole, thrown):
    view = draw(holes=[hole]).play("check, check").view

    assert odds_of(BOTS[name](), view) == {Action.discard(thrown): 1}


def test_bluffer_often_stands_pat_on_nothing():
    view = draw(holes=[NOTHING]).play("check, check").view

    assert odds_of(BOTS["bluffer"](), view) == {Action.discard(): 0.5, Action.discard("7c4s2d"): 0.5}


@pytest.mark.parametrize(
    ("name", "honest"), [("weak", True), ("tight", True), ("conservative", True), ("aggressive", False)]
)
def test_timid_bots_give_their_hand_away_and_aggressive_ones_lie(name, honest):
    _, odds = BOTS[name]().policy(no_limit(rules={"faces": True}).view.public, HOLDINGS)
    good, bad = (odds[Range.parse(hands).weights > 0].mean(axis=0) for hands in ("QQ+", "72o"))

    assert min((good[0], bad[1]) if honest else (good[1], bad[0])) > 0.5
