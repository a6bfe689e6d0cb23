import pickle
import re
import zipfile
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from pokerkit import HandHistory

import sidepot
from sidepot import BOTS, Action, SidepotError, choose, deal, read_hands, to_rows, write_hands
from sidepot.rules import GAMES
from tests import kit

RAKED = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [1000, 1000, 400]
players = ["Ann", "Bo", "Cy"]
_rake = 6
actions = [
  "d dh p1 ????", "d dh p2 ????", "d dh p3 AhKh", "p3 cbr 30", "p1 f", "p2 cc", "d db Kd7s2c", "p2 cc", "p3 cbr 40",
  "p2 cc", "d db 3d", "p2 cc", "p3 cc", "d db 9c", "p2 cc", "p3 cc", "p2 sm 7c8c", "p3 sm AhKh",
]
"""
ILLEGAL = RAKED.replace("cbr 30", "cbr 15")


def played_at_random(game, seed):
    world, random, turns = deal(game, [30, 200, 90], faces=game == "draw", seed=seed), Random(seed), []
    while not world.over:
        view = world.view(world.actor)
        turns.append((view, kit.random_action(view, random)))
        world = world.play(turns[-1][1])
    return world, turns


@pytest.mark.parametrize("game", GAMES)
def test_a_written_hand_gives_back_each_view_as_the_seat_had_it(game, tmp_path):
    worlds, turns = zip(*(played_at_random(game, seed) for seed in range(6)), strict=True)

    assert write_hands(tmp_path / "hands.phhs", worlds) == 6
    hands = list(read_hands(tmp_path / "hands.phhs"))
    assert [list(hand.decisions()) for hand in hands] == list(turns)
    assert [list(hand.decisions()) for hand in read_hands(tmp_path / "hands.phhs")] == list(turns)  # while reading
    assert [hand.winnings for hand in hands] == [world.winnings for world in worlds]


def test_a_view_knows_its_own_cards_from_the_showdown_and_nothing_of_what_came_later():
    (hand,) = read_hands(RAKED)
    views = [view for view, _ in hand.decisions()]

    assert (hand.players, hand.winnings, hand.hero) == (("Ann", "Bo", "Cy"), (-5, -70, 69), 2)
    assert [str(view.hole) for view in views[:3]] == ["(Ah, Kh)", "(??, ??)", "(7c, 8c)"]
    assert {(view.state.setup.rake, view.shown) for view in views} == {(0, ((),) * 3)}
    assert [str(cards) for cards in hand.view(0).shown] == ["()", "(7c, 8c)", "(Ah, Kh)"]
    assert choose(BOTS["tight"](), views[0], Random(1)).kind == "raise"
    with pytest.raises(SidepotError, match="tight needs to know p1's cards"):
        choose(BOTS["tight"](), views[1], Random(1))


@pytest.mark.slow
def test_a_decision_goes_straight_to_the_coach():
    (hand,) = read_hands(RAKED)
    view, _ = [turn for turn in hand.decisions() if turn[0].seat == hand.hero][-1]

    assert sidepot.advise(view, [None] * 3).best.kind == "raise"  # top pair with the best kicker, checked to twice


def test_hands_compare_hash_pickle_and_print():
    (hand,), (other,) = read_hands(RAKED), read_hands(RAKED.replace("cbr 40", "cbr 41"))
    copies = [pickle.loads(pickle.dumps(hand)), *read_hands(hand.phh())]

    assert copies == [hand, hand]
    assert len({hand, other, *copies}) == 2
    assert repr(hand) == "<RecordedHand: 3 players, nlhe, river Kd7s2c3d9c, over>"
    assert "  Cy   AhKh   400  +69\npreflop: Cy cbr 30, Ann f, Bo cc\n" in str(hand)


def test_rows_have_each_decisions_pot_and_price():
    rows = to_rows(read_hands(RAKED))

    assert [(row["position"], row["pot"], row["to_call"], row["action"], row["to"]) for row in rows[:6]] == [
        ("BTN", 15, 10, "raise", 30),
        ("SB", 45, 25, "fold", 0),
        ("BB", 45, 20, "call", 0),
        ("BB", 65, 0, "check", 0),
        ("BTN", 65, 0, "bet", 40),
        ("BB", 105, 40, "call", 0),
    ]
    assert (rows[5]["pot_odds"], rows[5]["board"], rows[5]["stack"], rows[5]["live"]) == (40 / 145, "Kd7s2c", 970, 2)


def test_each_column_keeps_one_type_even_in_an_unfinished_hand():
    unfinished = deal().play(Action.call())
    for per, count in [("decision", 11), ("player", 5)]:
        rows = to_rows([*read_hands(RAKED), unfinished], per)

        assert (len(rows), rows[-1]["hand"], str(rows[-1]["winnings"])) == (count, 2, "nan")
        assert len({tuple((name, type(value)) for name, value in row.items()) for row in rows}) == 1


def test_a_bad_hand_raises_with_its_place_or_is_passed_over(tmp_path):
    (tmp_path / "hands.phhs").write_text(f"[1]{RAKED}[2]{ILLEGAL}[3]{RAKED}")
    hands, errors = read_hands(tmp_path / "hands.phhs"), []

    assert next(hands).players[0] == "Ann"
    with pytest.raises(SidepotError, match=r'hands.phhs: hand 2, action 4 "p3 cbr 15": the smallest raise is to 20'):
        next(hands)
    assert (len(list(read_hands(tmp_path, on_error=errors.append))), len(errors)) == (2, 1)


def test_files_and_zips_are_read_in_the_order_given(tmp_path):
    (tmp_path / "a.phh").write_text(RAKED.replace("Ann", "Zoë"), "utf-16")
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("b.phh", RAKED)

    assert [hand.players[0] for hand in read_hands([tmp_path / "b.zip", str(tmp_path / "a.phh")])] == ["Ann", "Zoë"]


def test_dealt_hands_written_as_pokerstars_text_read_back_as_different_hands(tmp_path):
    worlds = [played_at_random("nlhe", seed)[0] for seed in range(6)]
    write_hands(tmp_path / "hands.txt", worlds)
    hands = list(read_hands(tmp_path / "hands.txt"))

    assert [hand.winnings for hand in hands] == [world.winnings for world in worlds]
    assert len({hand.number for hand in hands}) == 6


def test_writing_loses_no_file(tmp_path):
    file = tmp_path / "hands.phhs"
    file.write_text(text := f"[1]{RAKED}[2]{ILLEGAL}")
    for hands, message in [
        (read_hands(file), "the smallest raise"),
        ([], "no hand to write"),
        ([1], "expected a hand"),
    ]:
        with pytest.raises(SidepotError, match=message):
            write_hands(file, hands)
    assert [each.read_text() for each in tmp_path.iterdir()] == [text]

    assert write_hands(file, read_hands(file, on_error=repr)) == 1
    assert (tmp_path / "hands.phhs.1.bak").read_text() == text


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: list(read_hands("missing.phhs")), "missing.phhs: .*No such file"),
        (lambda: read_hands(None), "expected the name of a file"),
        (lambda: read_hands(b"variant"), "expected the name of a file"),
        (lambda: read_hands(RAKED, on_error="skip"), "on_error is a function"),
        (lambda: write_hands([deal()], "hands.phhs"), "the name of the file comes first"),
        (lambda: write_hands("hands.csv", deal()), "must end in .phhs"),
        (lambda: write_hands("hand.phh", [deal(), deal()]), "a .phh file holds one hand"),
        (lambda: to_rows("hands.phhs"), "expected a hand from read_hands"),
        (lambda: to_rows(deal(), per="hand"), 'per "decision" or per "player"'),
        (lambda: sidepot.match(["chump", "chump"], out=True), "out is the name of a .phhs file"),
        (lambda: sidepot.match(["chump", "chump"], out="hands.csv"), "out is the name of a .phhs file"),
        (lambda: sidepot.choose("tight", deal().view(1), None), "expected a bot that has been made"),
    ],
)
def test_a_wrong_argument_is_named(mistake, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SidepotError, match=message):
        mistake()


def test_a_match_writes_the_hands_that_it_scored(tmp_path):
    result = sidepot.match(["chump", "weak"], hands=20, seed=1, raw=True, out=str(tmp_path / "match.phhs"))
    rows = to_rows(read_hands(tmp_path / "match.phhs"), per="player")
    won = [row["winnings"] / row["big_blind"] for row in rows if row["player"] == "chump"]

    assert (len(won), 100 * sum(won) / 20) == (20, pytest.approx(result.bots[0].raw_bb_per_100))


def test_the_pots_and_prices_of_real_hands_are_pokerkits():
    file, theirs = kit.real_hands("pluribus.phhs"), []
    for history in HandHistory.loads_all(file.read_text().partition("\n[41]\n")[0]):
        states = (state for state in history if state.actor_index is not None)
        theirs += [(state.actor_index, state.total_pot_amount, state.checking_or_calling_amount) for state in states]

    assert [(row["seat"], row["pot"], row["to_call"]) for row in to_rows(islice(read_hands(file), 40))] == theirs


@pytest.mark.slow
def test_the_manuals_lines_make_a_table_in_pandas(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "library" / "hands.md").read_text("utf-8")
    folded = RAKED.partition('"p2 cc", "d db 3d"')[0] + '"p2 f"]\n'
    (tmp_path / "pluribus.phhs").write_text(f"[1]{RAKED}[2]{folded}")
    monkeypatch.chdir(tmp_path)

    exec(re.search(r"```python\n(import pandas.*?)```", page, re.DOTALL)[1], names := {})

    assert (len(names["decisions"]), names["folds"].loc["Bo"].tolist()) == (16, [0.5])


def test_only_a_stream_with_no_hand_to_write_is_said_to_be_spent(tmp_path):
    for hands, message in [([], "no hand to write$"), (iter([]), "gone through only once")]:
        with pytest.raises(SidepotError, match=message):
            sidepot.write_hands(tmp_path / "hands.phhs", hands)
