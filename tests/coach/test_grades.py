import json
import re

import msgspec
import numpy as np
import pytest
from typer.testing import CliRunner

from sidepot import Action, review_hand
from sidepot.bots import BOTS
from sidepot.cli import app
from sidepot.coach.advice import hint
from sidepot.coach.grades import grade
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.rating.rating import rated_loss
from sidepot.coach.results import Decision
from sidepot.coach.search.values import Values
from sidepot.history.phh.codec import read_hand, write_hand
from tests.coach.planted import action_of, view_of
from tests.coach.spots import Caller, heads_up, scripted
from tests.kit import draw, no_limit

RIVER = "Kd8c5s2h3d"
FACING_A_BET = "call, check, check, check, check, check, check, bet 20"
QUICK = {"effort": 0.01}


RAISED = "call, check, check, check, check, check, bet 20, raise 60"


@pytest.mark.slow
def test_a_sound_call_of_a_bot_that_never_bluffs_is_a_missed_read_and_no_error():
    view = heads_up("AhKh", "Kd8c5s2h8d", RAISED, stacks=(200, 200)).view

    decision = grade(view, [None, BOTS["weak"]()], Action.call())

    assert (decision.erred, decision.mark, decision.read, decision.cost_bb) == (False, "missed read", Action.fold(), 0)
    assert decision.tip == "Weak raises here only with three of a kind or better, so you could fold."
    assert (decision.against.best, decision.against.loss_bb) == (Action.fold(), pytest.approx(4))
    assert decision.against.why == (
        "Weak raises here only with three of a kind or better. You have top pair, and your chance to win is 0%. "
        "To call 40 for a pot of 100, you need to win 29% of the time. On average, calling loses 4.0 big blinds, and "
        "folding costs nothing more."
    )


def test_the_same_fold_is_an_exploit_of_that_bot_and_an_error_against_a_person():
    view = heads_up("8h7h", "Kd8c5s2h8d", RAISED, stacks=(200, 200)).view
    nuts_only = scripted(bets="KK", calls="KK")
    facing_a_bet = heads_up("8h7h", "Kd8c5s2h8d", FACING_A_BET, stacks=(200, 200)).view

    exploit, error = grade(facing_a_bet, [None, nuts_only], Action.fold()), grade(view, [None, None], Action.fold())

    assert (exploit.grade, exploit.mark, exploit.cost_bb) == ("good", "exploit", 0)
    assert rated_loss(exploit) == grade(facing_a_bet, [None, None], Action.fold()).cost_bb > 0
    assert exploit.best != Action.fold()
    assert "Sound players" in exploit.why
    assert (error.grade, error.mark, error.against, error.leak) == ("blunder", None, None, "tight_fold")


def on_the_button(hole, played, *blinds):
    view = no_limit(stacks=(1000, 1000, 1000), holes=["3c4c", "5c6c", hole]).view
    return grade(view, [*blinds, None], played, effort=0.05)


def test_stealing_with_junk_from_those_who_fold_is_an_exploit_that_names_them():
    stolen = on_the_button("7s2d", Action.raise_to(25), scripted("AA"), scripted("AA"))

    assert (stolen.grade, stolen.mark, stolen.best) == ("good", "exploit", Action.fold())
    assert stolen.why == (
        "This works against Scripted and Scripted, who both fold to it 99% of the time. Sound players fold."
    )


def test_junk_is_an_error_against_those_who_call_and_a_fold_of_it_never_is():
    assert on_the_button("7s2d", Action.raise_to(25), Caller(), BOTS["tight"]()).mark != "missed read"
    assert on_the_button("7s2d", Action.raise_to(25), None, None).erred
    assert on_the_button("7s2d", Action.fold(), scripted("AA"), scripted("AA")).grade == "best"


@pytest.mark.parametrize("bluffs", [0.125, 0.25, 0.5])
def test_the_second_voice_has_the_closed_form_of_a_river(bluffs):
    bettor, share = scripted("AA, QJ", bets=f"AA, QJ:{bluffs}", calls="AA"), 16 * bluffs / (6 + 16 * bluffs)

    decision = grade(heads_up("9h9d", RIVER, FACING_A_BET, stacks=(40, 40)).view, [None, bettor], Action.fold())

    assert decision.against.loss_bb == pytest.approx(max(6 * share - 2, 0))


def test_a_fold_where_a_check_is_free_is_an_error_that_says_so():
    decision = grade(heads_up("AhQh", RIVER, "call").view, [None, None], Action.fold())

    assert decision.erred
    assert "checking is free" in decision.why


@pytest.mark.parametrize(
    ("size", "right"),
    [(20, True), (30, True), (400, False)],
)
def test_a_size_near_the_usual_one_is_as_good_and_a_huge_one_is_too_large(size, right):
    decision = on_the_button("AsAd", Action.raise_to(size), None, None)

    assert (not decision.erred, decision.idea == "size") == (right, not right)


def test_the_luckiest_of_several_equal_choices_is_seldom_held_against_the_others():
    random, actions = np.random.default_rng(0), [Action.raise_to(total) for total in range(10, 60, 10)]

    def losses(edge):
        tables = random.normal(size=(300, 12, 5)) * 5 + [0, 0, 0, 0, edge]
        found = [Values(actions, table, np.full(12, 1 / 12)) for table in tables]
        return np.array([max(each.lead(other, 0) for other in range(5)) for each in found])

    assert (losses(0) > 0).mean() < 0.1
    assert losses(0).mean() < 0.2  # at face value it would be 1.7
    assert losses(30).mean() == pytest.approx(30, abs=1.5)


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
    assert re.search("15% if you throw A[♥♦] A[♥♦]", thrown.why)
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
    position = heads_up("AhKh", "Kd8c5s2h8d", RAISED + ", call", stacks=(200, 200))
    (tmp_path / "hand.phh").write_text(write_hand(position.hand.view(0)))
    return lambda *options: CliRunner().invoke(app, ["review", str(tmp_path / "hand.phh"), "--effort=0.01", *options])


def test_the_command_gives_one_line_a_hand(run):
    result = run("--against", "weak", "--json")

    line = json.loads(result.stdout)
    last = line["decisions"][-1]
    assert (result.exit_code, line["hand"], len(line["decisions"])) == (0, 1, 5)
    assert (last["played"], last["mark"], sum(last["strategy"].values())) == ("cc", "missed read", pytest.approx(1))
    assert (last["against"]["best"], last["against"]["loss_bb"], last["against"]["ev_bb"]["cc"]) == ("f", 4, -4)


def test_the_command_shows_the_costliest_first(run):
    lost = re.findall(r"([0-9.]+) big blinds lost", run("--hero", "P1", "--against", "?").stdout)

    assert lost
    assert lost == sorted(lost, key=float, reverse=True)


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


@pytest.mark.parametrize("hole", ["Ad9c", "8s4c"])
def test_a_choice_that_the_hint_lacks_is_never_best_and_leaves_its_odds_and_words_alone(hole):
    view = view_of("6, 100:", hole)
    told, limp = hint(view, [None] * 6), grade(view, [None] * 6, Action.call())

    assert limp.grade != "best"
    assert [choice for choice in limp.choices if choice.action != Action.call()] == told.choices
    assert limp.why.endswith(told.why)


def test_junk_that_has_limped_is_not_asked_to_bluff():
    view = view_of("6, 100: f f c f f 4", "8c4s")

    assert hint(view, [None] * 6).strategy == {"f": 1}
    assert grade(view, [None] * 6, Action.raise_to(1500)).grade != "best"


@pytest.mark.parametrize(("line", "hole"), [("f f f", "3s2d"), ("f f c f f 4", "8c4s")])
def test_calling_with_junk_is_no_exploit_of_bots_that_can_be_outplayed_later(line, hole):
    decision = grade(view_of(f"6, 100: {line}", hole), [BOTS["grinder"]()] * 6, Action.call(), effort=0.3)

    assert (decision.erred, decision.mark) == (True, None)


def test_a_tip_gives_the_fact_that_speaks_for_it_and_following_it_misses_no_read():
    view = heads_up("7h4c", RIVER, "call" + ", check" * 5, stacks=(40, 40)).view
    bluff, bots = Action.raise_to(15), [None, scripted(calls="random")]

    decision = grade(view, bots, bluff)

    assert decision.tip == "You could check against Scripted, who folds to that bet 0% of the time."
    assert grade(view, bots, decision.read).mark != "missed read"


@pytest.mark.parametrize(
    ("spot", "hole", "played", "words"),
    [
        ("2, 100:", "7s4d", "a", "Going all in with 74 offsuit risks 100 big blinds"),
        ("6, 100: 2.5 f f", "9s3d", "8", "93 offsuit is too weak to re-raise"),
    ],
)
def test_a_reason_speaks_of_the_hand_held_and_the_choice_played(spot, hole, played, words):
    view = view_of(spot, hole)

    assert words in grade(view, [None] * len(view.players), action_of(played, view)).why


def test_a_small_pair_goes_by_its_rank():
    view = heads_up("4s4h", RIVER, FACING_A_BET, stacks=(40, 40)).view

    assert "a pair of fours" in hint(view, [None, None]).why
