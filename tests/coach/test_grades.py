import json

import msgspec
import numpy as np
import pytest
from typer.testing import CliRunner

from sidepot import Action, review_hand
from sidepot.bots import BOTS
from sidepot.cli import app
from sidepot.coach.grades import grade
from sidepot.coach.leaks import LEAKS
from sidepot.coach.results import Decision, top_choices
from sidepot.coach.search.values import Values
from sidepot.history.phh.codec import read_hand, write_hand
from tests.coach.spots import Caller, heads_up, scripted
from tests.kit import draw, no_limit

RIVER = "Kd8c5s2h3d"
FACING_A_BET = "call, check, check, check, check, check, check, bet 20"
QUICK = {"effort": 0.01}


def test_a_reason_gives_the_range_the_price_and_the_chance():
    view = heads_up("AhKh", "Kd8c5s2h8d", "call, check, check, check, check, check, bet 20, raise 60").view

    decision = grade(view, [None, BOTS["weak"]()], Action.call())

    assert (decision.grade, decision.best, decision.leak) == ("blunder", Action.fold(), "loose_call")
    assert decision.loss_bb == pytest.approx(4)
    assert top_choices(decision.choices) == [Action.fold()]
    assert decision.why == (
        "Weak raises here only with three of a kind or better. You have top pair, and your chance to win is 0%. "
        "To call 40 for a pot of 100, you need to win 29% of the time. On average, calling loses 4.0 big blinds, and "
        "folding costs nothing more."
    )


def on_the_button(hole, *blinds):
    view = no_limit(stacks=(200, 200, 200), holes=["3c4c", "5c6c", hole]).view
    return grade(view, [*blinds, None], Action.fold(), effort=0.05)


def test_advice_to_play_junk_says_that_it_is_a_fold_and_who_makes_it_pay():
    rock = scripted("AA")

    paid, stolen = on_the_button("Ks2d", rock, BOTS["chump"]()), on_the_button("7s2d", rock, scripted("22+"))

    assert paid.why.startswith("Against sound players, K♠ 2♦ is a fold here.")
    assert "because of Chump, who stays in with any hand" in paid.why
    assert "It pays at this table because of Scripted, who folds over 99% of the time" in stolen.why  # 6 in 1,225


def test_a_sound_hand_has_no_warning_and_its_raise_names_who_pays():
    why = on_the_button("AsAd", scripted("KK"), Caller()).why

    assert "sound" not in why
    assert "Caller is the likeliest to pay" in why


@pytest.mark.parametrize(
    ("bluffs", "expected"), [(0.125, "best"), (0.2, "good"), (0.25, "inaccuracy"), (0.5, "mistake")]
)
def test_a_grade_follows_the_value_lost(bluffs, expected):
    bettor, share = scripted("AA, QJ", bets=f"AA, QJ:{bluffs}", calls="AA"), 16 * bluffs / (6 + 16 * bluffs)

    decision = grade(heads_up("9h9d", RIVER, FACING_A_BET).view, [None, bettor], Action.fold())

    assert decision.loss_bb == pytest.approx(max(6 * share - 2, 0))
    assert decision.grade == expected
    assert decision.leak == ("" if expected in ("best", "good") else "tight_fold")


def test_the_luckiest_of_several_equal_choices_is_seldom_held_against_the_others():
    random, actions = np.random.default_rng(0), [Action.raise_to(total) for total in range(10, 60, 10)]

    def losses(edge):
        tables = random.normal(size=(300, 12, 5)) * 5 + [0, 0, 0, 0, edge]
        found = [Values(actions, table, np.full(12, 1 / 12)) for table in tables]
        return np.array([max(each.lead(other, 0) for other in range(5)) for each in found])

    assert (losses(0) > 0).mean() < 0.1
    assert losses(0).mean() < 0.2  # at face value it would be 1.7
    assert losses(30).mean() == pytest.approx(30, abs=1.5)


def test_against_a_stranger_a_thin_edge_in_a_large_pot_is_no_mistake():
    view = heads_up("5sJd", "2c3h9d8s5d", "raise 100, call, check, bet 100, call, check, check").view

    folded = grade(view, [None, None], Action.fold())

    best = max(choice.ev_bb for choice in folded.choices)
    close = next(choice for choice in folded.choices if 0.25 < best - choice.ev_bb < 2)
    assert grade(view, [None, None], close.action).loss_bb == 0
    assert folded.grade == "blunder"
    assert {close.action, folded.best} <= set(top_choices(folded.choices))
    assert Action.fold() not in top_choices(folded.choices)


def test_the_result_never_changes_a_review():
    deals = [no_limit(stacks=(40, 40), holes=["9h9d", cards], board=RIVER) for cards in ("AsAd", "QsJd")]
    hands = [position.play(FACING_A_BET + ", call") for position in deals]
    bots = [None, scripted("AA, QJ", bets="AA, QJ:0.25")]

    lost, won = (review_hand(position.hand.view(0), bots, **QUICK) for position in hands)

    assert hands[0].stacks[0] < 40 < hands[1].stacks[0]
    assert lost == won
    assert [(decision.street, decision.event) for decision in won] == [(0, 3), (1, 5), (2, 8), (3, 11), (3, 13)]


def test_a_discard_is_graded_and_goes_to_json_and_back():
    hand = draw(stacks=(15, 15), holes=["AhAd9c6s2h"]).play("all-in, call, discard Ah Ad, discard").hand

    decisions = review_hand(hand.view(0), [None, Caller()], effort=0.1)

    thrown = decisions[-1]
    assert thrown.played.with_cards(draw(holes=["AhAd9c6s2h"]).view.hole) == Action.discard("AhAd")
    assert (thrown.grade, thrown.leak) == ("mistake", "bad_draw")
    assert thrown.leak in LEAKS
    assert "if you throw A♥ A♦" in thrown.why
    assert msgspec.json.decode(msgspec.json.encode(decisions), type=list[Decision]) == decisions


IMPORTED = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [200, 300]
_rake = 30
actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 30", "p1 cbr 200", "p2 cc", "p1 sm AhKh", "p2 sm QsQd",
    "d db Kd8c5s", "d db 2h", "d db 3d"]
"""


def test_a_history_is_graded_without_its_rake_and_with_cards_shown_only_at_the_end():
    raked, plain = (read_hand(text).replay() for text in (IMPORTED, IMPORTED.replace("_rake = 30", "")))

    (first,), (second,) = (review_hand(hand.view(0), [None, None], **QUICK) for hand in (raked, plain))

    assert raked.state.setup.rake == 30
    assert first.choices == second.choices
    assert first.caveats == (*second.caveats, "Values are before the rake.")


def test_a_seat_whose_cards_are_unknown_has_nothing_to_grade():
    hand = read_hand(IMPORTED.replace('"p2 sm QsQd"', '"p2 sm"')).replay()

    assert review_hand(hand.view(1), [None, None]) == []


@pytest.fixture
def run(tmp_path):
    position = heads_up("AhKh", "Kd8c5s2h8d", "call, check, check, check, check, check, bet 20, raise 60, call")
    (tmp_path / "hand.phh").write_text(write_hand(position.hand.view(0)))
    return lambda *options: CliRunner().invoke(app, ["review", str(tmp_path / "hand.phh"), "--effort=0.01", *options])


def test_the_command_gives_one_line_a_hand(run):
    result = run("--against", "weak", "--json")

    line = json.loads(result.stdout)
    last = line["decisions"][-1]
    assert (result.exit_code, line["hand"], len(line["decisions"])) == (0, 1, 5)
    assert (last["played"], last["best"], last["loss_bb"], last["grade"]) == ("cc", "f", 4, "blunder")
    assert (last["ev_bb"]["f"], last["ev_bb"]["cc"]) == (0, -4)


def test_the_command_shows_the_costliest_first(run):
    assert "Call 40: blunder, 4.0 big blinds lost" in run("--hero", "P1", "--against", "weak").stdout.splitlines()[2]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        (["--hero", "p7"], 'there is no player "p7": they are p1 to p2'),
        (["--against", "weak,tight"], "--against names 2 bots, and the hand has 1 other seat"),
        (["--against", "mirror"], "mirror doesn't play nlhe"),
    ],
)
def test_the_command_names_what_is_wrong(run, options, error):
    result = run(*options, "--json")

    assert result.exit_code == 1
    assert error in json.loads(result.stdout)["error"]
