import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import t
from typer.testing import CliRunner

from sidepot import SidepotError, match
from sidepot.arena.chunk import ALL_IN, LINES, RAW, Chunk, play_chunk
from sidepot.arena.match import run_match
from sidepot.arena.plan import Plan
from sidepot.arena.scoring import Scorekeeper
from sidepot.arena.workers import hire
from sidepot.cli import app
from sidepot.history.phh.codec import read_hands
from sidepot.rules import GAMES
from sidepot.stats.intervals import student_t
from sidepot.stats.unseen_pots import most_at_stake
from tests.kit import sidepot, sidepot_json

FILE = Path(__file__).with_name("simple_bots.py")


def simple(*names):
    return [f"{FILE}:{name}" for name in names]


def test_always_folding_loses_75_to_a_bot_that_always_raises():
    folder, raiser = match(simple("Folder", "Raiser"), hands=199, seed=1).bots

    assert (folder.bb_per_100, folder.raw_bb_per_100, raiser.bb_per_100) == pytest.approx((-75, -75, 75))
    # No hand differs, so all that is left is the room for a stack won and a stack lost in 200 hands.
    assert folder.ci95 == pytest.approx(t.ppf(0.975, 99) * np.hypot(50, 50))


@pytest.mark.parametrize(("game", "stack", "stake"), [("nlhe", 100, 100), ("lhe", 100, 4 + 4 + 8 + 8), ("lhe", 9, 9)])
def test_a_hand_puts_at_stake_the_stack_or_all_that_capped_bets_come_to(game, stack, stake):
    assert most_at_stake(Plan.make(["chump"] * 2, game, 2, stack, 1, 60).setup((0, 1))) == stake


def test_a_short_matchs_interval_holds_a_rate_that_comes_from_rare_big_pots():
    # One rotation in 100 wins a stack in one of its two hands, and the rest are level: 50 bb/100.
    plan, random, held = Plan.make(["chump"] * 2, "nlhe", 100, 100, 1, 60, raw=True), np.random.default_rng(1), 0
    for _ in range(200):
        won, keeper = 50.0 * (random.random(50) < 0.01), Scorekeeper(plan)
        keeper.add(Chunk(0, np.tile([won, -won], (3, 1, 1)), np.zeros((2, 50, 0)), np.zeros(2), None))
        held += abs((found := keeper.reduced()[0]).mean - 50) < found.ci()

    assert held >= 190


def test_a_raw_match_shows_no_column_with_luck_taken_out():
    shown = CliRunner().invoke(app, ["match", "chump", "chump", "--hands", "2", "--raw", "--workers", "1"]).stdout

    assert ("bb/100, raw" in shown, "luck" in shown) == (True, False)


@pytest.mark.parametrize("coin", ["Coin", "ShyCoin"])
@pytest.mark.slow
@pytest.mark.marathon
def test_the_interval_covers_a_known_rate_about_95_times_in_100(coin):
    # The coin loses half a big blind in a quarter of its hands, and every other hand is an even contest.
    scores = [match(simple(coin, "Caller"), hands=40, seed=seed).bots[0] for seed in range(40)]

    assert sum(abs(score.bb_per_100 + 12.5) < score.ci95 for score in scores) >= 34
    assert np.mean([score.bb_per_100 for score in scores]) == pytest.approx(-12.5, abs=5)


@pytest.mark.parametrize(
    ("game", "bots"),
    [("nlhe", ["conservative", "aggressive", "chump"]), ("plo", ["chump"] * 2), ("draw", ["nasty", "bluffer"])],
)
@pytest.mark.slow
def test_every_correction_has_a_mean_of_zero(game, bots):
    plan = Plan.make(bots, game, 240 * len(bots), stack=12, seed=1, clock=60)
    chunks = [play_chunk(plan, number) for number in range(plan.chunks)]
    results = np.concatenate([chunk.results for chunk in chunks], axis=2)
    variates = np.concatenate([chunk.variates[0] for chunk in chunks]).T

    # The sign of a rare event has no honest standard error in so few hands.
    common = variates[np.minimum((variates > 0.01).sum(axis=1), (variates < -0.01).sum(axis=1)) > 20]
    corrections = np.array([*common, *(results[ALL_IN] - results[RAW]), *(results[LINES] - results[RAW])])
    assert len(common) > 5
    assert (abs(corrections.mean(axis=1)) <= 4.5 * corrections.std(axis=1) / np.sqrt(plan.rotations)).all()
    assert np.allclose(results.sum(axis=1), 0)


def test_taking_luck_out_narrows_the_interval_around_the_same_rate():
    weak = match(["weak", "chump"], hands=2000, seed=1).bots[0]

    assert weak.ci95 < weak.ci95_by_step["plain"] / 1.5
    assert weak.bb_per_100 == pytest.approx(weak.raw_bb_per_100, abs=1.5 * weak.raw_ci95)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_game_seats_a_full_table_and_writes_hands_that_add_up(game):
    seats, written = GAMES[game].max_seats, []
    plan = Plan.make(["chump"] * seats, game, seats + 1, stack=6, seed=1, clock=60, keep_hands=True)

    with hire(1) as crew:
        result = run_match(plan, crew, on_chunk=lambda chunk: written.extend(chunk.hands))

    states = [record.replay().state for text in written for record in read_hands(text)]
    won = [sum(state.stacks[state.setup.players.index(bot.name)] - 600 for state in states) for bot in result.bots]
    assert result.hands == len(states) == 2 * seats
    assert [bot.raw_bb_per_100 for bot in result.bots] == pytest.approx([chips / result.hands for chips in won])
    assert len({state.setup.players.index("chump") for state in states[:seats]}) == seats


def test_the_clock_runs_while_a_bot_is_made():
    with pytest.raises(SidepotError, match="lazy overran its clock"):
        match(simple("Lazy", "Caller"), hands=2, raw=True, clock=0.3)


@pytest.mark.parametrize("name", ["Counter", "Hoarder"])
def test_a_bot_that_learns_never_meets_a_deal_twice(name):
    assert match(simple(name, "Caller"), hands=400, seed=1, raw=True).hands == 400


def test_the_sequential_test_stops_a_clear_match_and_not_an_even_one():
    clear, even = (
        match(bots, hands=4000, seed=1, raw=True, until_decided=True)
        for bots in (simple("Folder", "Raiser"), ["conservative"] * 2)
    )

    assert (clear.decided, clear.hands, even.decided, even.hands) == (True, 2000, False, 4000)


@pytest.mark.parametrize(
    ("name", "reason"), [("Cheat", 'cheat chose "cbr 101", but the smallest raise'), ("Sleeper", "overran its clock")]
)
def test_a_faulty_bot_stops_the_match_with_the_hand_the_seed_and_the_reason(name, reason):
    plan = Plan.make(simple("Caller", name), "nlhe", 10, stack=100, seed=7, clock=0.3, raw=True)

    with hire(1) as crew, pytest.raises(SidepotError, match=rf"(?s)hand 1 \(seed 7\).*{reason}.*d dh p1"):
        run_match(plan, crew)


@pytest.mark.slow
@pytest.mark.marathon
def test_the_command_gives_the_same_result_on_any_number_of_workers(tmp_path):
    arguments = "match", "tight", "chump", "--hands", 200, "--seed", 3, "--workers"

    alone, shared = sidepot_json(*arguments, 1), sidepot_json(*arguments, 2, "--out", tmp_path / "hands.phhs")

    assert alone["bots"] == shared["bots"]
    assert json.loads(sidepot("replay", tmp_path / "hands.phhs", "--json").stdout.splitlines()[-1])["hand"] == 200


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 19, 1000])
def test_students_t_agrees_with_scipy(freedom):
    assert student_t(0.975, freedom) == pytest.approx(t.ppf(0.975, freedom), rel=2e-3)
