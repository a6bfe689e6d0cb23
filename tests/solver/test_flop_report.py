import json
from collections import Counter
from itertools import combinations
from math import comb

import msgspec
import numpy as np
import pytest
from typer.testing import CliRunner

import sidepot
from sidepot.cards.card import DECK, mask_of, parse_cards
from sidepot.cards.holdings import MASKS
from sidepot.cards.ranges import Range
from sidepot.cli import app
from sidepot.errors import IllegalError, InvalidError
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.study import flop_report
from sidepot.solver.study.flop_report import Figures, FlopReport, SolvedFlop, solve_flop
from sidepot.solver.study.flop_sample import WeightedFlop, sample_flops
from sidepot.solver.study.flops import distinct_flops
from sidepot.solver.study.textures import texture_of
from tests.arena.test_workers import LOOPBACK

ANY = np.ones(1326)
COMMAND = "flops --oop KK,87s --ip JJ,AQs --pot 100 --stack 100 --bets allin --flops 3 --iterations 3"


def weights(*ranges):
    return [Range.parse(hands).weights for hands in ranges]


def shares(sample):
    found = Counter()
    for flop, weight in sample:
        found.update(dict.fromkeys(texture_of(parse_cards(flop)), weight))
    return found


def by_brute_force(oop, ip):
    """Each of the 22,100 flops, and its chance: every pair of holdings is dealt in turn."""
    flops = list(combinations(DECK, 3))
    masks, deals = np.array([mask_of(flop) for flop in flops]), np.zeros(len(flops))
    for first in np.flatnonzero(oop):
        for second in np.flatnonzero(ip * (MASKS & MASKS[first] == 0)):
            deals += oop[first] * ip[second] * (masks & (MASKS[first] | MASKS[second]) == 0)
    return list(zip(flops, deals / deals.sum(), strict=True))


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def test_1755_flops_stand_for_all_22100():
    flops = distinct_flops(ANY, ANY)

    # Three ranks come in five patterns of suits, a pair and a kicker in two, and trips in one.
    assert len(flops.cards) == 5 * comb(13, 3) + 2 * 13 * 12 + 13 == 1755
    assert Counter(flops.counts.tolist()) == {24: comb(13, 3), 12: 3 * comb(13, 3) + 2 * 13 * 12, 4: comb(13, 3) + 13}
    assert flops.chances == pytest.approx(flops.counts / comb(52, 3))


def test_each_texture_has_the_share_that_counting_gives():
    found = shares(sample_flops(ANY, ANY, 1755))

    counts = {"ace": comb(52, 3) - comb(48, 3), "jack or ten": comb(40, 3) - comb(32, 3), "nine or lower": comb(32, 3)}
    counts |= {"unpaired": comb(13, 3) * 4**3, "monotone": 4 * comb(13, 3), "rainbow": 4 * 13**3}
    counts["connected"] = (10 + 9 * 6) * 4**3  # ten sets of ranks fit the lowest straight, and six more each higher one
    assert {kind: found[kind] * 22_100 for kind in counts} == pytest.approx(counts)


@pytest.mark.parametrize(
    ("flop", "texture"),
    [
        ("Ks7h2d", "king, unpaired, rainbow, disconnected"),
        ("As5s3s", "ace, unpaired, monotone, connected"),
        ("AsKh7h", "ace, unpaired, two-tone, disconnected"),
        ("KsQh2d", "king, unpaired, rainbow, semi-connected"),
        ("6s9h9s", "nine or lower, paired, two-tone, semi-connected"),
        ("TsThTd", "jack or ten, paired, rainbow, disconnected"),
    ],
)
def test_a_flop_has_the_texture_that_a_player_would_give_it(flop, texture):
    assert ", ".join(texture_of(parse_cards(flop))) == texture


@pytest.mark.parametrize(
    "ranges", [("AA, AKs, 76s:0.3", "AQs, KK:0.5"), ("AhKh, QQ:0.5", "Th9h, AsAd, AKs"), ("AA", "AA")]
)
def test_a_sample_gives_each_texture_its_share_of_the_flops_that_these_ranges_meet(ranges):
    oop, ip = weights(*ranges)
    true = {kind: share for kind, share in shares(by_brute_force(oop, ip)).items() if share}

    for size in (20, 22_100):
        sample = sample_flops(oop, ip, size)
        assert dict(shares(sample)) == pytest.approx(true)
        assert len(dict(sample)) == len(sample) == min(size, len(distinct_flops(oop, ip).cards))


def test_flops_differ_by_the_suits_that_a_range_names():
    oop, ip = weights("AhKh", "QQ")
    true, found = dict(by_brute_force(oop, ip)), dict(sample_flops(oop, ip, 22_100))

    assert found["9h5h2h"] == pytest.approx(true[tuple(sorted(parse_cards("9h5h2h")))])
    assert found["9s5s2s"] == pytest.approx(3 * true[tuple(sorted(parse_cards("9s5s2s")))])
    assert not [flop for flop in found if "Ah" in flop or "Kh" in flop]


@pytest.mark.parametrize("size", [1, 2, 7, 1500])
def test_a_sample_has_the_size_that_was_asked_for(size):
    sample = dict(sample_flops(ANY, ANY, size))

    assert (len(sample), sum(sample.values())) == (size, pytest.approx(1))
    assert min(sample.values()) > 0


def test_ordinary_ranges_get_the_same_flops_so_that_reports_can_be_compared():
    wide, narrow = dict(sample_flops(ANY, ANY, 25)), dict(sample_flops(*weights("TT+, AQ+", "77+, AT+"), 25))

    assert list(wide) == list(narrow)
    assert shares(narrow.items())["ace"] < shares(wide.items())["ace"] - 0.03


def test_a_sample_of_25_has_about_the_equity_that_the_ranges_have_before_the_flop():
    oop, ip = "99-22, AJs-A2s, K7s+, Q8s+, T8s+, 86s+, 65s, KTo+, QTo+", "22+, A2s+, K8s+, Q9s+, 98s, ATo+, KJo+"
    sample = sample_flops(*weights(oop, ip), 25)

    sampled = sum(weight * sidepot.equity([oop, ip], flop).equity[0] for flop, weight in sample)

    assert sampled == pytest.approx(sidepot.equity([oop, ip]).equity[0], abs=0.01)


def test_what_cannot_be_sampled_is_refused():
    for size in (0, 22_101):
        with pytest.raises(InvalidError, match="from 1 to 22,100 flops"):
            sample_flops(ANY, ANY, size)
    with pytest.raises(IllegalError, match="can't both be dealt"):
        sample_flops(*weights("AhKh", "AhQh"), 5)


def test_where_nobody_may_bet_each_player_realises_their_equity_less_the_rake():
    spot = Spot.of("2c2d2h", "AsAd", "KsKd", pot=1000, stack=100, bets="none", rake=5)

    figures = solve_flop(spot, WeightedFlop("9h7c2d", 1), iterations=3).figures

    kings_win = (comb(43, 2) - comb(41, 2)) / comb(45, 2)  # a king comes, and no ace
    assert figures.equity == pytest.approx((1 - kings_win, kings_win))
    assert sum(figures.value) == pytest.approx(950, abs=5)
    assert figures.realisation(1000)[0] == pytest.approx(0.95, abs=0.02)
    assert figures.first == figures.after_check == {"check": pytest.approx(1)}


def test_a_c_bet_counts_as_often_as_its_flop_is_checked_and_a_report_survives_storage():
    led = Figures(0.75, (0.6, 0.4), (80, 20), {"check": 1 / 3, "bet 50": 2 / 3}, {"check": 1, "bet 50": 0})
    checked = Figures(0.25, (0.2, 0.8), (0, 100), {"check": 1, "bet 50": 0}, {"check": 0, "bet 50": 1})
    sample = WeightedFlop("6s5h4d", 0.75), WeightedFlop("As7h2d", 0.25)
    report = FlopReport(pot=100, sample=sample, solved=(SolvedFlop("6s5h4d", led), SolvedFlop("As7h2d", checked)))

    overall, kinds = report.overall(), {mean.kind: mean for mean in report.by_texture()}

    assert overall.first == overall.after_check == pytest.approx({"check": 0.5, "bet 50": 0.5})
    assert overall.realisation(100) == pytest.approx([60 / 50, 40 / 50])
    assert (kinds["ace"].figures, kinds["rainbow"].flops, "paired" in kinds) == (checked, 2, False)
    stored = msgspec.json.encode(report)
    assert (json.loads(stored)["format"], msgspec.json.decode(stored, type=FlopReport)) == (1, report)


def test_the_command_reports_what_a_quick_solve_of_each_flop_gives():
    report = json.loads(run(f"{COMMAND} --rake 5 --rake-cap 6 --workers 1 --json"))

    last = report["flops"][-1]
    alone = sidepot.solve(
        last["flop"], "KK,87s", "JJ,AQs", 100, 100, bets="allin", rake=5, rake_cap=6, quick=True, iterations=3
    )
    assert last["value"] == [alone.ev_oop, alone.ev_ip]
    assert list(last["after_check"].values()) == alone.at("check").frequencies.tolist()
    assert (len(report["flops"]), report["overall"]["weight"]) == (3, pytest.approx(1))


def test_ctrl_c_shows_the_flops_that_are_done(monkeypatch):
    def interrupted(spot, sampled, **effort):
        if done:
            raise KeyboardInterrupt
        done.append(solve_flop(spot, sampled, **effort))
        return done[0]

    done = []
    monkeypatch.setattr(flop_report, "solve_flop", interrupted)
    shown = run(f"{COMMAND} --workers 1")

    assert "Stopped after 1 of 3 flops" in shown
    assert f"{done[0].figures.equity[0]:.1%}" in shown


@pytest.mark.slow
def test_a_report_is_the_same_here_in_a_pool_and_on_a_cluster():
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **LOOPBACK) as cluster:
        places = ["--workers 1", "--workers 2", f"--cluster {cluster.scheduler_address}"]
        here, pooled, clustered = (json.loads(run(f"{COMMAND} {place} --json")) for place in places)

    assert here == pooled == clustered
