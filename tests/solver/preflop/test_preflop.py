import io
from random import Random

import numpy as np
import pytest

from sidepot import Action, IllegalError, InvalidError, solve_preflop
from sidepot.cards.grid import CELL_NAMES
from sidepot.rules import GAMES, Rules, Setup
from sidepot.solver.core.terms import Terms
from sidepot.solver.preflop import chart_files, solution
from sidepot.solver.preflop.chart_files import chart_bytes, read_chart, shipped_chart, shipped_tables
from sidepot.solver.preflop.matchups import COMBOS
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.solver.preflop.table import PreflopTable

ACES = CELL_NAMES.index("AA")


def plays(line="", **table):
    return 1 - solve_preflop(line=line, **table).frequencies[0]


def test_ranges_widen_with_position_and_antes_and_tighten_with_rake():
    opens = [plays(["fold"] * folds) for folds in range(4)]
    assert opens == sorted(opens)
    assert opens[0] < 0.22 < 0.38 < opens[-1]
    assert plays(big_blind_ante=1) > opens[0] + 0.02
    defends = "fold, fold, fold, raise, fold"
    assert plays(defends, rake=5, rake_cap=4) < plays(defends) - 0.05


def test_a_small_change_of_size_or_stack_makes_a_small_change_of_answer():
    defends = [plays(f"raise {size}, fold", seats=3) for size in (2.3, 2.45, 2.6, 2.8, 3)]
    assert all(0 < change < 0.09 for change in -np.diff(defends))
    assert plays(stacks=[100, 94, 107]) == pytest.approx(plays(seats=3), abs=0.02)


@pytest.mark.parametrize("line", ["allin", "limp", "raise 30", "raise, allin", "limp, limp, raise 15"])
def test_an_action_that_sound_play_never_takes_has_a_range_and_a_sensible_reply(line):
    reply = solve_preflop(seats=5, line=line)
    first = reply.point.ranges[2]
    assert first @ COMBOS > 6
    assert reply.hands["KK"]["strategy"][0] == 0
    assert reply.hands["72o"]["strategy"][0] == 1


def test_at_limit_a_cheap_re_raise_is_not_made_with_junk():
    reply = solve_preflop("lhe", line="fold, fold, fold, raise, fold")
    assert [reply.hands[name]["strategy"][2] for name in ("72s", "83s", "AQs")] == [0, 0, 1]


@pytest.mark.parametrize("line", ["limp, fold, fold, fold, fold", "raise, call, call, call, call"])
def test_against_limpers_or_a_crowd_nothing_shoves_deep_or_plainly_loses(line):
    reply = solve_preflop(line=line)
    assert "allin" not in reply.actions
    assert ((reply.ev.max(axis=1, keepdims=True) - reply.ev) * (reply.strategy > 0)).max() < 0.4


def test_a_limper_is_raised_with_good_hands():
    reply = solve_preflop(line="limp, fold, fold")
    assert all(reply.hands[name]["strategy"][2] > 0.5 for name in ("AQo", "TT", "KQs"))


@pytest.mark.parametrize("seed", range(25))
def test_any_legal_line_has_odds_and_values_and_aces_never_fold(seed):
    random = Random(seed)
    game, seats, blind = (
        GAMES[random.choice(["nlhe"] * 3 + ["lhe", "plhe"])],
        random.randint(2, 4),
        random.choice([2, 100]),
    )
    stacks = tuple(round(10 ** random.uniform(0, random.choice([4, 9]))) for _ in range(seats))
    blinds = (blind, blind // 2) if seats == 2 else (blind // 2, blind, random.choice([0, 2 * blind]), 0)[:seats]
    antes = (random.choice([0, 0, 1]),) * seats
    point = PreflopPoint.start(Terms(Setup(Rules.usual(game, blind), stacks, blinds, antes, ("",) * seats)))
    for _ in range(8):
        if point.over:
            break
        assert point.strategy.sum(axis=1) == pytest.approx(1)
        assert np.isfinite(point.values).all()
        assert point.actions[0].kind != "fold" or point.strategy[ACES, 0] == 0
        odd = point.round.legal().raise_near(point.round.price * 10 ** random.uniform(0, 1.5))
        point = point.after(random.choice([Action.call(), odd, random.choice(point.actions)]))
    assert point.over or point.actions


def test_an_answer_does_not_depend_on_what_was_asked_before():
    terms = PreflopTable.of(stacks=[30, 41, 22, 17]).terms()
    asked, unasked = PreflopPoint.start(terms), PreflopPoint.start(terms)
    for action in (Action.fold(), Action.raise_to(270), Action.call()):
        assert asked.values.any()
        asked, unasked = asked.after(action), unasked.after(action)
    assert (asked.strategy == unasked.strategy).all()


def test_the_usual_table_ships_solved():
    assert 0 < shipped_chart(PreflopTable.of()).gap() < 1


@pytest.mark.slow
def test_no_seat_gains_a_big_blind_in_a_hundred_hands_in_any_shipped_chart():
    for table in shipped_tables():
        chart = shipped_chart(table)
        assert max(map(chart.gap, range(len(chart.rounds)))) < 1, table
    assert sum(file.stat().st_size for file in chart_files.SHIPPED.iterdir()) < 10_000_000


def test_another_table_is_solved_once_and_again_if_its_file_is_damaged(monkeypatch, tmp_path):
    monkeypatch.setattr(chart_files.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    shares = []
    first = solve_preflop(stacks=[9, 14], progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1

    (file,) = tmp_path.glob("charts/*")
    whole = file.read_bytes()
    version = whole.index(b"PK\1\2") + 6  # that a reader needs
    file.write_bytes(whole[:version] + b"\xff" + whole[version + 1 :])
    assert chart_files.cached_chart(first.chart.table) is None
    file.write_bytes(whole[:-40])
    assert solve_preflop(stacks=[9, 14]).hands == first.hands
    assert file.read_bytes() == whole

    monkeypatch.setattr(solution, "solve_chart", None)
    assert solve_preflop(stacks=[9.0, 14]).hands == first.hands


def test_a_chart_from_another_model_is_refused(monkeypatch):
    stored = chart_bytes(shipped_chart(PreflopTable.of(seats=2)))
    monkeypatch.setattr(chart_files, "FORMAT", 0)
    with pytest.raises(InvalidError, match="another version"):
        read_chart(io.BytesIO(stored))


def test_a_line_reads_as_people_type_it():
    assert solve_preflop(line="Folds > open 2.3bb; FOLD, 3-bet\n").line == ("fold", "raise 2.3", "fold", "raise 7.4")
    assert solve_preflop(seats=3, line="raise 2.3,3bet,4-bet 2.3x").line == ("raise 2.3", "raise 9.7", "raise 22.31")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seats": 11}, "from 2 to 10 seats"),
        ({"stack": 301}, "a stack is from 1 to 300"),
        ({"stack": float("nan")}, "a stack is from 1 to 300"),
        ({"seats": 3, "stacks": [5, 5]}, "3 seats but 2 stacks"),
        ({"game": "plo"}, "only hold'em"),
        ({"game": "lhe", "sizes": "shove"}, "no-limit"),
        ({"seats": 2, "straddle": 2}, "three players"),
        ({"rake_cap": 3}, "needs a rake"),
        ({"seats": 2, "payouts": [3, 2, 1]}, "3 prizes for 2 players"),
        ({"stack": 1, "ante": 1}, "nobody a decision"),
        ({"line": "raise 2,5"}, "write 2.5 with a point"),
        ({"line": "fold, bet"}, '"bet" is no action'),
        ({"line": "raise 1.5"}, 'action 1 "raise 1.5", by UTG: a raise here is to 2 at the least'),
        ({"line": "check"}, "there is 1 to call"),
        ({"line": ["fold"] * 6}, "over by then"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises((InvalidError, IllegalError), match=cause):
        solve_preflop(**settings)
