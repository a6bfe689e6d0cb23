import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import t
from typer.testing import CliRunner

from sidepot import BotError, SidepotError, icm, tournament
from sidepot.arena.tournament.luck import all_in_luck
from sidepot.cli import app
from tests.kit import no_limit

FILE = Path(__file__).parents[1] / "simple_bots.py"
FOLDER, RAISER, CALLER, COIN, CHEAT = (f"{FILE}:{name}" for name in ("Folder", "Raiser", "Caller", "Coin", "Cheat"))
QUICK = {"preset": "turbo", "stack": 4, "level_hands": 2, "seed": 1}


def test_the_prizes_that_are_paid_add_up_to_the_buy_ins():
    series = tournament([COIN, CALLER, CALLER], entrants=7, payouts=[60, 40], tournaments=6, **QUICK)
    coin, caller = series.bots

    assert (series.prizes, coin.entries, caller.entries) == ([4.2, 2.8], 14, 28)
    assert (coin.wins + caller.wins, coin.raw_roi + 2 * caller.raw_roi) == (6, pytest.approx(0))


def test_a_bot_that_wins_every_time_still_has_room_for_one_more_win_and_loss():
    series = tournament([RAISER, FOLDER], preset="turbo", entrants=2, stack=20, level_hands=1000, tournaments=5, seed=1)
    raiser, folder = series.bots

    assert (raiser.raw_roi, folder.raw_roi, raiser.wins, folder.cashes) == (100, -100, 5, 0)
    assert raiser.raw_ci95 == pytest.approx(100 * t.ppf(0.975, 4) * 2 / (4 * 5) ** 0.5, rel=1e-3)


def test_the_luck_of_an_all_in_is_counted_in_prize_money():
    # All-in on the turn, against two pair. Nine hearts and three more tens win, of the 40 cards that nobody holds.
    table = {"stacks": (100, 100, 50, 150), "holes": ["AhKh", "QsJs", "7c2d", "9c4d"], "prizes": (50, 30, 20)}
    line = "fold, fold, call, check, check, check, all-in, call"
    hand = no_limit(board="Qh Jh 3c 8d 5h", **table).play(line).hand

    luck = np.mean([all_in_luck(hand, np.random.default_rng(seed)) for seed in range(40)], axis=0)

    doubled = icm([200, 50, 150], [50, 30, 20])[0]
    assert luck == pytest.approx(np.array([1, -1, 0, 0]) * doubled * (1 - 12 / 40), abs=0.5)
    assert not all_in_luck(no_limit(**table).play("fold, fold, fold").hand, np.random.default_rng(0)).any()


@pytest.mark.slow
def test_a_seed_gives_the_same_result_on_any_number_of_workers():
    def play(**settings):
        return tournament([COIN, RAISER], entrants=5, tournaments=8, **QUICK | settings)

    assert play(workers=2) == play() != play(seed=2)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["nlhe", "lhe", "plo", "draw"])
def test_pro_plays_for_the_prizes_across_tables_in_any_game(game):
    series = tournament(["pro", CALLER], game=game, entrants=7, tournaments=1, **QUICK)

    assert sum(bot.cashes for bot in series.bots) >= len(series.prizes) == 3


def test_the_command_prints_a_table_or_json():
    line = ["tournament", COIN, CALLER, "--preset", "turbo", "--stack", "4", "--tournaments", "1", "--workers", "1"]
    printed = json.loads(CliRunner().invoke(app, [*line, "--payouts", "65%, 35%", "--json"]).stdout)

    assert printed["prizes"] == [1.95, 1.05]
    assert [(bot["name"], bot["entries"], bot["ci95"]) for bot in printed["bots"]] == [
        ("coin", 2, None),
        ("caller", 1, None),
    ]
    assert "1 tournament of 3 players, 1 paid" in CliRunner().invoke(app, line).stdout


def test_a_bot_that_fails_is_named_with_its_tournament_and_hand():
    with pytest.raises(BotError, match=r"(?s)tournament 1, hand \d+ \(seed 1\): cheat chose.*starting_stacks"):
        tournament([CHEAT, CALLER], **QUICK)


@pytest.mark.parametrize(
    ("bots", "settings", "cause"),
    [
        ("tight", {}, "a list of bots"),
        ([CALLER, CALLER], {}, "two different bots"),
        (["tight", "weak"], {"preset": "hyper"}, "choose from turbo, sit-and-go, 45, 180"),
        (["tight", "weak"] * 2, {"preset": "turbo"}, "4 bots for 3 entrants"),
        (["tight", "weak"], {"entrants": 501}, "2 to 500 entrants"),
        (["tight", "weak"], {"tournaments": 0}, "tournaments must be a whole number"),
        (["tight", "weak"], {"stack": 1.5}, "the stack must be a whole number"),
        (["tight", "weak"], {"payouts": [50, 30]}, "add up to 100"),
        (["tight", "weak"], {"payouts": "50,50"}, "a list of percentages"),
        (["tight", "weak"], {"payouts": [25] * 4, "preset": "turbo"}, "4 payouts for 3 entrants"),
        (["nash", "pro"], {"game": "plo"}, "nash doesn't play plo"),
    ],
)
def test_a_series_that_cannot_be_played_is_refused_at_once(bots, settings, cause):
    with pytest.raises(SidepotError, match=cause):
        tournament(bots, **settings)
