"""The quick solve, against the exact solver and closed forms."""

import json
import zipfile

import numpy as np
import pytest

from sidepot import HOLDINGS, InvalidError, Range, Solution, equity_by_holding, solve
from sidepot.cards.card import parse_cards
from sidepot.cards.equity.symmetry import renamed_holdings
from sidepot.cards.holdings import INDEX
from tests.kit import sidepot_json

SPOT = {"oop": "TT-66, AJs, KQs, 87s, 65s", "ip": "JJ+, 99, AK, QJs, A5s", "pot": 200, "stack": 500}
SIZES = {"bets": "60", "raises": "allin"}
FLOP = "Td9d6h"


def quick(board=FLOP, **settings):
    return solve(board, **SPOT | SIZES | settings, quick=True)


def row(holding):
    return INDEX[parse_cards(holding)]


@pytest.fixture(scope="module")
def flop():
    return quick()


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        (FLOP, {}),
        ("Td9d6hQc", {}),
        ("Td9d6hQc", {"rake": 10, "rake_cap": 40}),
        ("Td9d6hQc", {"game": "lhe", "big_blind": 30}),
        ("Td9d6hQc", {"bets": "60; ip river=none", "raises": "none"}),
        ("Td9d6hQc2s", {}),
    ],
)
@pytest.mark.slow
def test_its_values_are_close_to_the_exact_solvers(board, settings):
    rough, exact = quick(board, **settings), solve(board, **SPOT | SIZES | settings, target=0.2)

    assert (rough.ev_oop, rough.ev_ip) == pytest.approx((exact.ev_oop, exact.ev_ip), abs=0.01 * SPOT["pot"])
    gaps = [np.diff(solution.at().action_values[:, :2])[:, 0] for solution in (rough, exact)]
    assert np.nanmean(abs(gaps[0] - gaps[1])) < 0.025 * SPOT["pot"]


def test_an_all_in_is_worth_its_exact_equity(flop):
    node = flop.at("bet 120, allin")

    calls = node.action_values[:, node.names.index("call")]

    assert calls == pytest.approx(1200 * equity_by_holding(node.range("ip"), FLOP) - 380, abs=0.05, nan_ok=True)


def test_every_holding_has_odds_and_values_in_a_line_that_is_never_played():
    root = quick("AsKd4c", stack=4000, bets="flop=60, allin; 60").at()
    node, possible = root.after("allin"), ~np.isin(HOLDINGS, parse_cards("AsKd4c")).any(axis=1)

    assert root.frequencies[-1] < 0.01
    assert np.isfinite(node.action_values[possible]).all()
    assert np.isnan(node.action_values[~possible]).all()
    assert node.strategy[possible].sum(axis=1) == pytest.approx(1)
    assert node.strategy[row("4d4h")].round().tolist() == [0, 1]  # a set, which is outside the range, calls
    assert node.strategy[row("8c3d")].round().tolist() == [1, 0]
    losses = np.nan_to_num(root.action_values.max(axis=1) - root.action_values[:, -1])
    assert node.presence("oop") @ losses < root.presence("oop") @ losses  # it is made with hands that lose less


@pytest.mark.parametrize("line", ["", "check, bet 120, call, 2c, check", "check, check, Ad, check, check, 3s"])
def test_it_is_the_same_under_any_renaming_of_suits(flop, line):
    names = dict(zip("cdhs", "hscd", strict=True))

    def renamed(cards):
        return "".join(card[0] + names[card[1]] for card in map(str, parse_cards(cards)))

    steps = [renamed(step) if len(step) == 2 else step for step in line.split(", ")]
    node, other = flop.at(line), quick(renamed(FLOP)[2:] + renamed(FLOP)[:2]).at(", ".join(steps))

    rows = renamed_holdings((2, 3, 0, 1))
    assert np.array_equal(other.strategy[rows], node.strategy, equal_nan=True)
    assert np.array_equal(other.action_values[rows], node.action_values, equal_nan=True)


def test_holdings_that_differ_only_by_a_swap_of_idle_suits_play_alike(flop):
    node = flop.at("check")

    assert node.strategy[row("AcKc")].tolist() == node.strategy[row("AsKs")].tolist()
    assert node.action_values[row("AdKc")].tolist() == node.action_values[row("AdKs")].tolist()
    assert node.action_values[row("AdKd")].max() > node.action_values[row("AcKc")].max()


def test_a_later_street_is_solved_from_the_ranges_that_reach_it(flop):
    turn = flop.at("check, bet 120, call, 2c")
    exact = solve(turn.board, turn.range("oop"), turn.range("ip"), 440, 380, **SIZES, target=0.1)

    assert (turn.pot, turn.stacks, turn.names) == (440, (380, 380), ["check", "bet 264"])
    assert turn.presence("oop") @ np.nan_to_num(turn.values("oop")) == pytest.approx(exact.ev_oop, abs=4.4)


def test_after_an_all_in_the_cards_run_out(flop):
    river = flop.at("bet 120, allin, call, 2c, 3c")

    assert (river.player, river.cards) == (None, ())
    assert river.values("oop") == pytest.approx(1200 * river.equity("oop"), abs=0.1, nan_ok=True)


def test_a_lock_holds_on_its_first_street_and_is_refused_after_it():
    solution = quick("Td9d6hQc", locks={"": {"bet 120": "65s, 77"}})
    node = solution.at()

    assert node.strategy[row("6c5c")].tolist() == [0, 1]
    assert node.locked.tolist() == (Range.parse("65s, 77").weights > 0).tolist()
    assert not node.after("check").locked.any()
    with pytest.raises(InvalidError, match="first street"):
        quick(locks={"check, check, 2c": {"check": "rest"}})
    with pytest.raises(InvalidError, match="bot"):
        quick(lock_ip="weak")


def test_its_file_opens_with_the_same_answers_and_a_damaged_one_is_refused(flop, tmp_path):
    flop.save(path := tmp_path / "quick")
    loaded, line = Solution.load(path), "check, check, 2c"

    assert (loaded.quick, loaded.ev_oop) == (True, flop.ev_oop)
    assert np.array_equal(loaded.at(line).action_values, flop.at(line).action_values, equal_nan=True)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["solution.json"])
    header["spot"]["bets"] = "30,60"
    for change in ({"odds": b"\xff" * 8}, {"solution.json": json.dumps(header)}):
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in (members | change).items():
                archive.writestr(name, data)
        with pytest.raises(InvalidError, match="does not fit"):
            Solution.load(path)


@pytest.mark.slow
def test_the_command_solves_quickly_and_goes_on_to_the_turn(flop):
    options = [f"--{name}={value}" for name, value in (SPOT | SIZES).items()]

    answer = sidepot_json("solve", "--board", FLOP, *options, "--quick", "--line", "check, check, 2c")

    assert (answer["quick"], answer["ev_oop"]) == (True, flop.ev_oop)
    assert list(answer["strategy"].values()) == pytest.approx(flop.at("check, check, 2c").frequencies)
