from collections import Counter, defaultdict

import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.coach.drills.trainer_plan import TrainerPlan, plan_for
from sidepot.coach.drills.usual_chart import usual_chart
from sidepot.coach.leaks.counting import LeakKey, counts_in
from sidepot.coach.leaks.habits import FAULTS, SITUATIONS
from sidepot.coach.leaks.naming import named_leaks, title_of
from sidepot.coach.leaks.situations import situation_of
from sidepot.coach.results import Choice, Decision
from sidepot.history.phh.codec import write_hand
from sidepot.rules import Action
from tests.kit import no_limit

FOLD, CALL, RAISE = Action.fold(), Action.call(), Action.raise_to(30)
BUTTON_OPENS = "fold, fold, fold, raise 25, fold"
FLOP = f"{BUTTON_OPENS}, call"


def six_handed(line, stack=1000):
    position = no_limit(stacks=[stack] * 6, board="Qh 9h 4d 5s Jc")
    return (position.play(line) if line else position).view


@pytest.mark.parametrize(
    ("line", "situation"),
    [
        ("", "open.UTG"),
        ("call, fold", "limpers"),
        ("fold, raise 25", "facing_open.HJ"),
        ("fold, fold, raise 25, call", "small_blind.CO"),
        (BUTTON_OPENS, "big_blind.BTN"),
        (f"{BUTTON_OPENS}, raise 100", "three_bet.BTN"),
        (f"{BUTTON_OPENS}, raise 100, raise 250", "four_bet"),
        ("raise 25, raise 80", "two_raises"),
        ("fold, fold, fold, fold, call, raise 40", "limped"),
        (FLOP, "lead.flop"),
        (f"{FLOP}, check", "cbet.ip"),
        (f"{FLOP}, check, bet 20", "facing_cbet.oop"),
        (f"{FLOP}, bet 20", "facing_bet.flop"),
        (f"{FLOP}, check, bet 20, raise 80", "raised.flop"),
        (f"{FLOP}, check, bet 20, call, check", "barrel.ip"),
        (f"{FLOP}, check, check", "stab.turn"),
        (f"{FLOP}, check, check, check, check", "river_value"),
        (f"{FLOP}, check, check, check, check, bet 20", "river_call"),
    ],
)
def test_a_decision_is_filed_under_the_situation_that_a_player_would_name(line, situation):
    name, _, place = situation.partition(".")

    assert situation_of(six_handed(line), ahead=True) == situation
    assert SITUATIONS[name].has(place)


def test_short_stacks_are_a_situation_of_their_own():
    assert [situation_of(six_handed(line, 150), False) for line in ("fold", "all-in")] == ["short", "short_raised"]


def made(situation, played, odds, loss=0.0):
    """`odds` are sound play's, for a fold, a call and a raise."""
    choices = [Choice(action, 0, 0, share=share) for action, share in zip((FOLD, CALL, RAISE), odds, strict=True)]
    best, grade = max(choices, key=lambda choice: choice.share).action, "mistake" if loss else "best"
    return Decision(6, 0, played, best, choices, loss, grade, "", "", (), situation=situation)


def leaks_in(decisions, hands, first_graded=0):
    counts = defaultdict(Counter)
    for nth in range(hands + first_graded):
        for situation, amounts in counts_in(decisions[nth : nth + 1], in_full=nth < hands).items():
            counts[situation].update(amounts)
    return named_leaks(counts)


def overfolds(situation, times, loss=1.0):
    return [made(situation, FOLD, (0, 1, 0), loss)] * times


def test_a_leak_sets_the_habit_beside_sound_plays_with_the_same_cards():
    spot = "big_blind.BTN"
    decisions = overfolds(spot, 29) + [made(spot, CALL, (0, 0.5, 0.5))] * 31 + [made(spot, FOLD, (1, 0, 0))] * 40

    (leak,) = leaks_in(decisions, 725)

    assert leak.sentence == (
        "You defend your big blind too little against the button: 31%, where sound play defends 60%. "
        "That costs 4.0 bb/100."
    )


def test_nothing_is_named_without_both_the_evidence_and_the_cost():
    spot = "big_blind.BTN"
    unlucky = [made(spot, FOLD, (1, 0, 0))] * 100
    both_ways = overfolds(spot, 12) + [made(spot, CALL, (1, 0, 0), 1)] * 10

    assert not leaks_in(unlucky, 100)
    assert not leaks_in(overfolds(spot, 6, loss=50), 100)
    assert not leaks_in(both_ways, 100)
    assert not leaks_in(overfolds(spot, 20, loss=0.2), 1000)
    assert leaks_in(overfolds(spot, 7), 100)


def test_a_habit_of_every_position_is_one_leak():
    limps = [made(f"open.{seat}", CALL, (1, 0, 0), 0.5) for seat in ("UTG", "HJ", "CO")] * 10

    assert [leak.title for leak in leaks_in(limps, 100)] == ["You limp too often"]


def test_a_cost_after_the_flop_is_shared_among_only_the_hands_graded_in_full():
    leaks = leaks_in(overfolds("river_call", 10) + overfolds("big_blind.CO", 10), 100, first_graded=900)

    assert [(str(leak.key), leak.bb_per_100) for leak in leaks] == [("river_call.tight", 10), ("big_blind.tight.CO", 1)]


def test_bets_that_are_too_big_are_a_leak_of_their_own():
    shoves = [made("open.BTN", Action.raise_to(1000), (0, 0, 1), 2)] * 8 + [made("open.BTN", RAISE, (0, 0, 1))] * 2

    assert leaks_in(shoves, 100)[0].sentence.startswith("You open too big from the button: 8 times in 10.")


def test_every_key_reads_back_and_fits_the_drills_column():
    keys = [LeakKey(situation, fault) for situation in SITUATIONS for fault in FAULTS]

    assert all(LeakKey.read(str(key)) == key and title_of(key).startswith("You ") for key in keys)
    assert max(len(f"leak-{key}.UTG+1") for key in keys) <= 50
    assert not any(map(LeakKey.read, ["", "open", "open.tight.", "open.tight.ip", "open.tight.CO.x", "no.tight"]))


def test_a_leak_at_an_odd_table_leads_to_the_usual_chart_and_the_trainer_at_its_spot():
    view = no_limit(stacks=[870, 1130, 940, 2000]).play("fold, raise 37, fold").view

    table, line = usual_chart(view)

    assert table.stacks == (100,) * 6
    assert [step.split()[0] for step in line] == ["fold", "fold", "fold", "raise", "fold"]
    assert plan_for(LeakKey("big_blind", "tight", "BTN"), view) == TrainerPlan(
        6, 100, False, ("BB",), ("blind",), "BTN"
    )


def test_the_command_ends_a_review_of_many_hands_with_their_leaks(tmp_path):
    hand = no_limit(stacks=[1000] * 6, holes=["3c3d", "AsKs"]).play(f"{BUTTON_OPENS}, fold").hand
    (path := tmp_path / "hands.phhs").write_text("".join(f"[{nth}]\n{write_hand(hand)}\n" for nth in range(1, 8)))

    said = " ".join(CliRunner().invoke(app, ["review", str(path), "--hero", "p2"]).output.split())

    assert "too little against the button: 0%, where sound play defends 100%. That costs" in said.split("Leaks")[-1]
