"""Each statistic on small made-up hands, and the best known three beside a count that knows no rules."""

import tomllib
from collections import Counter, defaultdict
from random import Random

import pytest

from sidepot.history.reading import History
from sidepot.stats.habits import COUNTS, habits_in
from sidepot.stats.hud import EVERY, count_habits
from tests.kit import deal, no_limit, random_action, real_hands

SEATS = ("SB", "BB", "UTG", "HJ", "CO", "BTN")
FOLDS = ", fold" * 5
BUTTON_AGAINST_BIG_BLIND = "fold, fold, fold, raise 25, fold, call"
CHECKS = ", check" * 18


def six_handed(line, **table):
    """The line is played as far as the hand goes."""
    position = no_limit(**{"stacks": [1000] * 6} | table)
    for action in line.split(","):
        position = position if position.over else position.play(action)
    assert position.over
    return position.hand.state


def scored(state, key):
    """Such as "BTN 1/1, BB 0/1": the times out of the chances, for each seat that had one."""
    statistic, seats = EVERY[key], zip(SEATS, count_habits(state), strict=True)
    return ", ".join(
        f"{seat} {own[statistic.counted]}/{own[statistic.out_of]}" for seat, own in seats if own[statistic.out_of]
    )


CASES = [
    ("vpip", "call, raise 40, fold, fold, fold, fold, fold", "SB 0/1, BB 0/1, UTG 1/1, HJ 1/1, CO 0/1, BTN 0/1"),
    (
        "pfr",
        "raise 30, raise 90" + ", fold" * 4 + ", raise 200, fold",
        "SB 0/1, BB 0/1, UTG 1/1, HJ 1/1, CO 0/1, BTN 0/1",
    ),
    ("open", "fold, raise 25" + FOLDS, "UTG 0/1, HJ 1/1"),
    ("open", "call, raise 40" + FOLDS, "UTG 0/1"),
    ("limp", "call, fold, call, raise 60" + FOLDS, "UTG 1/1, HJ 0/1, CO 1/1, BTN 0/1"),
    ("limp", "fold, fold, fold, fold, call" + CHECKS, "SB 1/1, UTG 0/1, HJ 0/1, CO 0/1, BTN 0/1"),
    ("steal", "fold, fold, fold, fold, raise 30, fold", "SB 1/1, CO 0/1, BTN 0/1"),
    ("steal", "fold, raise 25" + FOLDS, ""),
    ("steal", "fold, call, raise 40" + FOLDS, ""),
    ("fold_to_steal", BUTTON_AGAINST_BIG_BLIND + CHECKS, "SB 1/1, BB 0/1"),
    ("fold_to_steal", "fold, fold, fold, raise 25, call, fold" + CHECKS, "SB 0/1"),
    ("fold_to_steal", "fold, fold, raise 25, call, fold, fold" + CHECKS, ""),
    ("fold_to_steal", "fold, raise 25" + FOLDS, ""),
    ("resteal", "fold, fold, raise 25, fold, fold, raise 100, fold", "SB 0/1, BB 1/1"),
    ("resteal", "fold, fold, all-in, fold, fold, fold", ""),
    ("cold_call", "call, raise 40, call, fold, call, fold, call" + CHECKS, "CO 1/1, BTN 0/1"),
    ("three_bet", "raise 25, fold, raise 80" + FOLDS, "HJ 0/1, CO 1/1"),
    ("squeeze", "raise 25, fold, call, fold, raise 120" + FOLDS, "SB 1/1, BTN 0/1"),
    ("squeeze", "call, raise 40, raise 120" + FOLDS, ""),
    ("fold_to_three_bet", "raise 25, call, raise 100" + FOLDS, "UTG 1/1"),
    ("fold_to_three_bet", "fold, fold, fold, raise 25, fold, raise 100, call" + CHECKS, "BTN 0/1"),
    ("fold_to_three_bet", "raise 25, raise 80, raise 200" + FOLDS, ""),
    ("four_bet", "fold, fold, raise 25, raise 80, fold, fold, raise 200, fold", "SB 0/1, BB 0/1, CO 1/1"),
    ("four_bet", "fold, fold, fold, raise 25, fold, all-in, fold", ""),
    ("fold_to_four_bet", "fold, fold, raise 25, raise 80, raise 200, fold, fold, fold", "BTN 1/1"),
    ("fold_to_four_bet", "fold, fold, fold, raise 25, fold, raise 100, all-in, call", "BB 0/1"),
    ("cbet", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, fold", "BTN 1/1"),
    ("cbet", BUTTON_AGAINST_BIG_BLIND + ", bet 20, fold", ""),
    (
        "fold_to_cbet",
        "fold, fold, fold, raise 25, call, call, check, check, bet 30, fold, call" + CHECKS,
        "SB 1/1, BB 0/1",
    ),
    ("fold_to_cbet", "fold, fold, fold, raise 25, call, call, check, check, bet 30, raise 90" + FOLDS, "SB 0/1"),
    ("fold_to_cbet", BUTTON_AGAINST_BIG_BLIND + ", check, check, check, bet 20, fold", ""),
    ("turn_cbet", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, call, check, bet 50, fold", "BTN 1/1"),
    ("turn_cbet", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, call" + CHECKS, "BTN 0/1"),
    ("turn_cbet", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, raise 60, call" + CHECKS, ""),
    ("turn_cbet", BUTTON_AGAINST_BIG_BLIND + CHECKS, ""),
    ("fold_to_turn_cbet", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, call, check, bet 50, fold", "BB 1/1"),
    ("fold_to_turn_cbet", BUTTON_AGAINST_BIG_BLIND + ", check, check, check, bet 50, fold", ""),
    ("donk", "fold, fold, raise 25, call, call, call, check, bet 30" + FOLDS, "SB 0/1, BB 1/1"),
    ("donk", "fold, fold, raise 25, call, fold, fold, check, bet 30, fold", ""),
    ("check_raise", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, call, check, bet 50, raise 150, fold", "BB 1/2"),
    ("check_raise", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, raise 60, raise 150, raise 400, fold", "BB 1/1"),
    ("check_raise", BUTTON_AGAINST_BIG_BLIND + ", check, all-in, fold", ""),
    ("aggression", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, call, bet 50, fold", "BB 1/3, BTN 1/2"),
    ("fold_to_bet", BUTTON_AGAINST_BIG_BLIND + ", check, bet 20, call, bet 50, fold", "BB 0/1, BTN 1/1"),
    ("wwsf", BUTTON_AGAINST_BIG_BLIND + ", bet 20, fold", "BB 1/1, BTN 0/1"),
    ("wwsf", "raise 25" + FOLDS, ""),
    ("wtsd", "fold, fold, fold, raise 25, call, call, bet 30, fold, call" + CHECKS, "SB 1/1, BB 0/1, BTN 1/1"),
    ("wsd", BUTTON_AGAINST_BIG_BLIND + CHECKS, "BB 1/1, BTN 0/1"),
]


@pytest.mark.parametrize(("key", "line", "expected"), CASES)
def test_a_statistic_is_counted_as_it_is_by_hand(key, line, expected):
    state = six_handed(line, holes=["7c2d", "AsAd", "8c3d", "9c4d", "Tc5d", "KsKd"], board="2h 6s Jd Qc 3h")

    assert scored(state, key) == expected


def test_every_statistic_has_a_case_and_its_counts_are_stored():
    assert {key for key, _, _ in CASES} == set(EVERY)
    assert {name for one in EVERY.values() for name in (one.counted, one.out_of)} == set(COUNTS)


def test_heads_up_the_button_s_open_is_a_steal():
    big_blind, button = count_habits(no_limit(stacks=[1000] * 2).play("raise 25, fold").hand.state)

    assert (button["stole"], big_blind["folded to steal"], big_blind["could steal"]) == (1, 1, 0)


def test_a_raiser_who_is_all_in_cannot_be_led_into():
    state = six_handed("fold, fold, fold, all-in, call, call" + CHECKS, stacks=[1000] * 5 + [60])

    assert scored(state, "donk") == ""


@pytest.mark.parametrize("game", ["nlhe", "lhe", "plo"])
def test_nothing_is_done_more_often_than_it_could_be(game):
    random = Random(game)
    for _ in range(60):
        position = deal(game, [random.choice([8, 60, 1000]) for _ in range(random.randint(2, 6))])
        while not position.over:
            position = position.act(random_action(position.view, random))
        for own in map(Counter, habits_in(position.hand.state)):
            assert set(own) <= set(COUNTS)
            assert all(own[one.counted] <= own[one.out_of] for one in EVERY.values())


def counted_from_the_text(hand):
    """By player, from PHH's own words before the first board card."""
    counts = {name: Counter(hands=1) for name in hand["players"]}
    raises = 0
    for line in hand["actions"]:
        who, verb, *_ = line.split()
        if verb == "db":
            break
        if verb in ("f", "cc", "cbr"):
            own = counts[hand["players"][int(who[1:]) - 1]]
            own["vpip"] |= verb == "cbr" or (verb == "cc" and (raises > 0 or who != "p2"))
            own["pfr"] |= verb == "cbr"
            own["faced one raise"] |= raises == 1
            own["three_bet"] |= raises == 1 and verb == "cbr"
            raises += verb == "cbr"
    return counts


@pytest.mark.slow
def test_vpip_pfr_and_three_bet_match_an_independent_count_of_the_pluribus_hands():
    text = real_hands("pluribus.phhs").read_text("utf-8")
    theirs, ours = defaultdict(Counter), defaultdict(Counter)
    for hand in tomllib.loads(text).values():
        for name, own in counted_from_the_text(hand).items():
            theirs[name].update(own)
    for played in History(text):
        for name, own in zip(played.hand.state.setup.players, habits_in(played.hand.state), strict=True):
            ours[name].update(own)

    assert theirs["Pluribus"]["hands"] >= 1000
    assert {
        name: [own["hands"], own["entered"], own["raised"], own["could re-raise"], own["re-raised"]]
        for name, own in ours.items()
    } == {
        name: [own["hands"], own["vpip"], own["pfr"], own["faced one raise"], own["three_bet"]]
        for name, own in theirs.items()
    }
