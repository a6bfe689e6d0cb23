import json
import zipfile
from itertools import product

import numpy as np
import pytest

import sidepot
from sidepot import HOLDINGS, Action, Bot, IllegalError, InvalidError, SidepotError, Solution
from sidepot.cards.card import parse_cards
from sidepot.cards.holdings import INDEX
from sidepot.cli.study.solve import solve as solve_command
from sidepot.solver.core.sizes import read_shares
from sidepot.solver.postflop.locks import read_locks
from sidepot.solver.postflop.spot import Spot
from tests import kit

OOP = "66+,A8s+,A5s-A4s,AJo+,K9s+,KQo,QTs+,JTs,96s+,85s+,75s+,65s,54s"
IP = "QQ-22,AQs-A2s,ATo+,K5s+,KJo+,Q8s+,J8s+,T7s+,96s+,86s+,75s+,64s+,53s+"
# The first player has the nuts or nothing, and the second can beat only a bluff.
POLAR = {"board": "Ks9d6h3c2s", "oop": "KK, 87s:0.75", "ip": "JJ", "pot": 100, "raises": "none", "target": 0.01}
SMALL = {"oop": "AA, 99, KQs, 87s:0.5", "ip": "QQ, AKs, JTs", "pot": 100, "stack": 150, "bets": "50", "raises": "allin"}


def row(holding):
    return INDEX[parse_cards(holding)]


@pytest.fixture(scope="module")
def flop():
    return sidepot.solve("Td9d6d", **SMALL, iterations=12, threads=1)


@pytest.mark.parametrize(("board", "points", "value"), [("Td9d6hQc2s", 20, 91.11), ("Td9d6hQc", 104, 92.53)])
def test_it_matches_postflop_solver(board, points, value):
    solution = sidepot.solve(board, OOP, IP, 200, 900)

    assert solution._game.tree.decisions == points
    assert 0 < solution.exploitability <= 0.5
    assert solution.ev_oop == pytest.approx(value, abs=2 * solution.exploitability)
    assert solution.ev_oop + solution.ev_ip == pytest.approx(200)


@pytest.mark.parametrize("bet", [50, 100, 200])
def test_nuts_or_air_gives_the_textbook_rates(bet):
    solution = sidepot.solve(**POLAR, stack=bet, bets="allin")
    start, facing = solution.at(), solution.at("allin")

    assert start.strategy[row("KdKh"), 1] == pytest.approx(1, abs=0.01)
    assert start.strategy[[row(f"8{suit}7{suit}") for suit in "cdhs"], 1].mean() == pytest.approx(
        bet / (100 + bet), abs=0.01
    )
    assert facing.frequencies[1] == pytest.approx(100 / (100 + bet), abs=0.01)
    assert facing.action_values[row("JdJh")] == pytest.approx([0, 0], abs=0.5)
    assert solution.ev_oop == pytest.approx(50 + 50 * bet / (100 + bet), abs=0.05)


@pytest.mark.parametrize("board", ["Td9d6d", "Td9c6h", "Td9d6c6h"])
def test_with_no_bets_the_value_is_the_equity(board):
    solution = sidepot.solve(board, **SMALL | {"bets": "none"})

    assert solution.ev_oop == pytest.approx(
        100 * sidepot.equity([SMALL["oop"], SMALL["ip"]], board).equity[0], abs=1e-3
    )


def played_out(node, hands):
    """The first player's chips at the end, for one deal, by walking every action and card."""
    if node.player:
        odds = node.strategy[hands[node.player == "ip"]]
        return sum(
            chance * played_out(node.after([action]), hands)
            for action, chance in zip(node.actions, odds, strict=True)
            if chance
        )
    if cards := [card for card in node.cards if card not in HOLDINGS[list(hands)]]:
        return np.mean([played_out(node.after([card]), hands) for card in cards])
    if node.line[-1] == "fold":
        return node.stacks[0] + node.pot * (node.bets[0] > node.bets[1])
    own, other = (sidepot.evaluate([*HOLDINGS[hand].tolist(), *node.board]) for hand in hands)
    return node.stacks[0] + node.pot * ((own > other) + (own >= other)) / 2


def test_a_hands_value_is_what_playing_out_every_deal_gives(flop):
    node, own = flop.at("bet 50, call, 2s"), row("AsAh")  # on a board that is stored with clubs for spades
    rivals = [hand for hand in np.flatnonzero(node.range("ip")) if not set(HOLDINGS[hand]) & set(HOLDINGS[own])]
    ends = [played_out(node, (own, rival)) for rival in rivals]

    assert node.values("oop")[own] == pytest.approx(np.average(ends, weights=node.range("ip")[rivals]) - 100, abs=1e-3)
    assert node.values("oop")[own] == pytest.approx(node.action_values[own] @ node.strategy[own], abs=1e-3)


def test_folding_suits_together_changes_nothing(flop):
    spot = Spot.of("Td9d6d", **SMALL)
    folded, whole = spot.lay_out(), spot.lay_out(fold_suits=False)
    whole.allocate()
    for iteration in range(12):
        whole.iterate(iteration)

    assert (len(folded.boards.next[0]), len(whole.boards.next[0])) == (10 + 13, 49)
    assert 100 * whole.exploitability() == pytest.approx(flop.exploitability, rel=0.02)
    assert 100 * (0.5 + whole.finish()) == pytest.approx(flop.ev_oop, abs=0.02)


def test_a_range_that_favours_a_suit_keeps_it_apart():
    assert len(Spot.of("Td9d6d", **SMALL | {"ip": "QQ, AsKs"}).lay_out().boards.next[0]) == 10 + 13 + 13


def test_threads_agree(flop):
    assert sidepot.solve("Td9d6d", **SMALL, iterations=12, threads=3).ev_oop == flop.ev_oop


def test_a_holding_that_a_card_rules_out_has_no_numbers(flop):
    node = flop.at("check, check, As")

    assert np.isnan(
        [*node.strategy[row("AsAh")], node.values("oop")[row("AsAh")], node.equity("oop")[row("AsAh")]]
    ).all()
    assert node.strategy[row("AcAh")].sum() == pytest.approx(1)
    assert node.presence("oop")[row("AsAh")] == 0


def test_sizes_are_rounded_kept_legal_and_differ_by_street_and_player():
    bets = "50; river=1,5000; ip turn=12.5; oop turn=none"
    solution = sidepot.solve("Td9d6hQc", **SMALL | {"bets": bets, "raises": {"oop": "100"}}, big_blind=4, iterations=1)

    assert solution.at().names == ["check"]
    assert solution.at("check").names == ["check", "bet 13"]
    assert solution.at("check, bet 13").names == ["fold", "call", "raise 139"]
    assert solution.at("check, cbr 13, raise 139").names == ["fold", "call"]
    assert solution.at("check, check, 2s").names == ["check", "bet 4", "bet 150"]


def test_limit_has_small_bets_on_the_flop_and_big_ones_later_up_to_the_cap():
    solution = sidepot.solve("Td9d6d", "AA", "KK", 40, 1000, game="lhe", big_blind=10, max_raises=1, iterations=1)

    assert solution.at("bet 10").names == ["fold", "call", "raise 20"]
    assert solution.at("bet 10, raise 20").names == ["fold", "call"]
    assert solution.at("bet 10, call, 2s").names == ["check", "bet 20"]


class Caller(Bot):
    pure = True

    def decide(self, view):
        return Action.call()


@pytest.mark.parametrize(
    ("lock", "bluffs", "value"),
    [
        ({"lock_ip": Caller}, 0, 100),
        ({"locks": {"allin": {"call": "rest"}}}, 0, 100),
        ({"locks": read_locks(["[allin] call=JJ:0.25; fold=rest"])}, 1, (125 + 50) / 2),
        ({"lock_ip": "weak"}, 1, 100),  # it folds middle pair
    ],
)
def test_it_finds_the_best_answer_to_a_locked_player(lock, bluffs, value):
    solution = sidepot.solve(**POLAR, stack=100, bets="allin", **lock)

    assert solution.at().strategy[row("8s7s"), 1] == pytest.approx(bluffs, abs=0.01)
    assert solution.ev_oop == pytest.approx(value, abs=0.05)


def test_hands_that_a_lock_leaves_out_stay_free():
    solution = sidepot.solve(**POLAR, stack=100, bets="allin", locks={"": {"check": "8s7s"}})
    bets = solution.at().strategy[:, 1]

    assert bets[row("8s7s")] == 0
    assert sum(bets[row(f"8{suit}7{suit}")] for suit in "cdh") == pytest.approx(2, abs=0.05)


def test_a_bot_is_locked_on_every_later_board():
    solution = sidepot.solve("Td9d6hQc", **SMALL, lock_ip="tight", iterations=5)

    assert solution.at("check, bet 50, call, Ah, check").strategy[row("AsKs")].tolist() == [0, 1]  # top pair
    assert solution.at("check, bet 50, call, 2h, check").strategy[row("AsKs")].tolist() == [1, 0]


def test_it_states_its_memory_first_and_stops_when_told():
    seen = []
    solution = sidepot.solve("Td9d6hQc", **SMALL, progress=lambda now: seen.append(now) or now.iterations == 7)

    assert [now.iterations for now in seen] == list(range(8))
    assert seen[0].memory == solution.memory > 2 * solution._game.stores.strategy.nbytes
    assert solution.exploitability == sidepot.solve("Td9d6hQc", **SMALL, iterations=7).exploitability


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"board": "Td9d"}, "3, 4 or 5 cards"),
        ({"board": "Td9dTd"}, "Td"),
        ({"oop": "Td9d"}, "no hand that fits"),
        ({"oop": "AsAh", "ip": "AsKs"}, "can't both be dealt"),
        ({"pot": 0}, "the pot is a whole number"),
        ({"stack": 1.5}, "the stack is a whole number"),
        ({"bets": "half"}, "percentage of the pot"),
        ({"bets": "50; 100"}, "join sizes with commas"),
        ({"oop": [1e300] * 1326}, "a weight in a range can be"),
        ({"locks": {"": {"check": 1}}}, "its hands are text"),
        ({"bets": "preflop=50"}, "oop, ip, flop, turn or river"),
        ({"game": "plo"}, "only hold'em"),
        ({"game": "lhe"}, "big blind"),
        ({"target": float("nan")}, "the target"),
        ({"memory": 0.1}, r"needs [\d.]+ MB of memory, and the limit is 0.1 MB"),
        ({"bets": "1,2,3", "raises": "1,2,3", "stack": 10**6}, "over 100,000 nodes"),
        ({"locks": {"bet 60": {"fold": "rest"}}}, "choose from check, bet 50"),
        ({"locks": {"check, check": {"fold": "rest"}}}, "nobody is to act"),
        ({"locks": {"": {"bet 50": "QQ"}}}, "names no hand"),
        ({"locks": {"check": "QQ"}}, "by line and then by action"),
        ({"bets": [50, 100]}, "sizes are text"),
        ({"lock_ip": "mirror"}, "doesn't play nlhe"),
    ],
)
def test_a_bad_spot_is_refused_with_the_reason(change, reason):
    with pytest.raises(SidepotError, match=reason):
        sidepot.solve(**{"board": "Td9d6hQc", **SMALL} | change)


@pytest.mark.parametrize(("sizes", "meant"), [("0.5", "50"), ("33; river=75,1.5", "150"), (".33", "33")])
def test_a_size_typed_in_pots_is_refused_with_the_percentage(sizes, meant):
    with pytest.raises(InvalidError, match=f"times the pot write {meant},"):
        solve_command("Ks9d6h3c2s", "KK", "JJ", 100, 100, raises=sizes)


def test_a_tiny_size_is_taken_with_a_percent_sign():
    assert read_shares("0.5%, 1, 12.5") == (0.005, 0.01, 0.125)
    with pytest.raises(InvalidError, match="write 50,"):
        read_shares("0.5")


def test_a_lock_that_names_an_action_twice_is_refused():
    with pytest.raises(InvalidError, match='"check" twice'):
        read_locks(["check=AA", "check=KK"])


def test_a_bad_line_is_refused_with_the_reason(flop):
    for line, reason in [("check, check, Td", "already on the board"), ("bet 50, fold, check", "the hand is over")]:
        with pytest.raises(IllegalError, match=reason):
            flop.at(line)
    with pytest.raises(InvalidError, match="a card comes next"):
        flop.at("check, check, check")


def test_a_saved_solution_opens_whole(flop, tmp_path):
    flop.save(tmp_path / "flop")
    opened = Solution.load(tmp_path / "flop")

    assert (opened.ev_oop, opened.exploitability, opened.iterations) == (flop.ev_oop, flop.exploitability, 12)
    for line, name in product(["", "check, bet 50, call, 2s, check, check, Kh"], ["strategy", "action_values"]):
        np.testing.assert_allclose(getattr(opened.at(line), name), getattr(flop.at(line), name), atol=0.02)


def test_a_damaged_or_newer_file_is_refused(flop, tmp_path):
    flop.save(path := tmp_path / "flop")
    whole = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        header, strategy = json.loads(archive.read("solution.json")), archive.read("strategy")
    with pytest.raises(InvalidError, match="MB of memory"):
        Solution.load(path, memory=0.1)
    for change, reason in [({"format": 3}, "upgrade"), ({"locked": True}, "does not fit"), ({"spot": 1}, "damaged")]:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("solution.json", json.dumps(header | change))
            archive.writestr("strategy", strategy)
        with pytest.raises(InvalidError, match=reason):
            Solution.load(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_BZIP2) as archive:  # which can swell a millionfold in one read
        archive.writestr("solution.json", json.dumps(header))
    with pytest.raises(InvalidError, match="packed again"):
        Solution.load(path)
    for damaged in (b"", whole[:-30], whole[:2000] + bytes(50) + whole[2050:]):
        path.write_bytes(damaged)
        with pytest.raises(InvalidError, match="damaged"):
            Solution.load(path)


@pytest.mark.slow
def test_the_command_solves_saves_and_shows(tmp_path):
    spot = ["--board", "Td9d6hQc2s", "--oop", OOP, "--ip", IP, "--pot", "200", "--stack", "900"]
    answer = kit.sidepot_json("solve", *spot, "--out", tmp_path / "river")
    shown = kit.sidepot("solve", "--load", tmp_path / "river", "--line", "check").stdout

    assert answer["ev_oop"] == pytest.approx(91.11, abs=2 * answer["exploitability"])
    assert sum(answer["strategy"].values()) == pytest.approx(1)
    assert f"{answer['ev_ip']:.2f}" in shown
    assert "In position:  check" in shown
    assert "AQs" in shown


def test_without_colours_the_strategy_is_in_figures(monkeypatch, capsys):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    solve_command("Ks9d6h3c2s", "KK, 87s:0.75", "JJ", 100, 100, bets="allin", target=0.01)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]

    assert ["KK", "0%", "100%"] in rows
    assert ["87s", "50%", "50%"] in rows


def test_a_bad_line_is_refused_before_the_solve(monkeypatch):
    monkeypatch.setattr(sidepot, "solve", lambda **_: pytest.fail("it began to solve"))
    with pytest.raises(SidepotError, match="choose from check, bet 100"):
        solve_command("Td9d6h", "AA", "KK", 200, 900, line="bet 50")


def test_a_hand_that_never_comes_to_a_node_does_no_worse_there_than_by_folding():
    """Or the call that leads there would look far more costly than it is."""
    ranges = "JJ-55,AQs-A9s,KTs+,QTs+,87s", "TT+,ATs+,A5s-A3s,K9s+,AJo+,KQo"
    called = sidepot.solve("Jc9d6s2h", *ranges, 200, 1500, bets="60", raises="100", target=0.2).at(
        "check, bet 120, raise 560, call"
    )

    values = [called.after([card, "bet 792"]).values("ip") for card in parse_cards("2c 7d Qh Ks")]

    assert np.nanmean(np.minimum(values, 0)) > -3
