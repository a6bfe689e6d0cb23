"""What holds of every verdict, and the hands that a coach must get right."""

import re
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from sidepot import Action, advise, review_hand
from sidepot.bots import BOTS
from sidepot.cards.card import SUITS
from sidepot.cards.deck import shuffled
from sidepot.coach.advice import hint
from sidepot.coach.explain.ideas import IDEAS, sentences
from sidepot.coach.explain.postflop import PostflopExplainer
from sidepot.coach.explain.preflop import PreflopExplainer
from sidepot.coach.grades import first_grades, grade
from sidepot.coach.results import GRADES
from sidepot.coach.seating import seat_opponents
from sidepot.history.phh.codec import read_hand
from sidepot.rules import GAMES
from sidepot.solver.sound import hand, heads_up
from tests.coach.spots import scripted, six_handed
from tests.kit import deal

FAULTS = Path(__file__).parents[1] / "faults" / "coach"


def reviewed(name, seat, against=None):
    view = read_hand((FAULTS / f"{name}.phh").read_text()).replay().view(seat)
    return review_hand(view, seat_opponents(view, against, 1), effort=0.1)


@pytest.mark.parametrize(
    ("name", "seat", "errors"),
    [
        ("fold-42o-at-the-default-table", 2, [False]),
        ("open-AQs", 2, [False]),
        ("limp-J4o", 2, [True, False]),
        ("open-72o", 2, [True]),
        ("cold-call-Q7o", 3, [True, False]),
        ("fold-A9o-to-a-short-shove", 1, [True]),
    ],
)
def test_plain_errors_are_marked_down_and_plain_right_plays_are_not(name, seat, errors):
    assert [decision.erred for decision in reviewed(name, seat)] == errors


def test_calling_a_3_bet_with_a_weak_king_is_the_error_and_the_fold_on_the_flop_is_right():
    _, call, fold = reviewed("call-a-3-bet-with-K4o", 5)

    assert (call.erred, call.idea, fold.grade) == (True, "domination", "best")
    assert call.why == "K4 offsuit is too weak to go on against a 3-bet: it is often up against a better king."


def test_folding_eights_on_a_board_of_kings_and_a_queen_is_right():
    players = read_hand((FAULTS / "fold-88-on-KK6Q.phh").read_text()).replay().holes
    seat = next(seat for seat, hole in enumerate(players) if [card % 13 for card in hole] == [6, 6])

    assert not reviewed("fold-88-on-KK6Q", seat, [BOTS["pro"]])[-1].erred


def random_decision(random, game, streets):
    """A spot, and any legal action in it."""
    seats = random.randint(2, 4)
    stacks = [random.choice([60, 150, 200])] * seats
    cards, size = shuffled(random), GAMES[game].hole_cards
    holes = [cards[5 + size * seat :][:size] for seat in range(seats)]
    position = deal(game, stacks=stacks, holes=holes, board=cards[:5])
    while True:
        view = position.view
        action = random.choice([Action.fold(), Action.call(), view.raise_by_pot(random.choice([0.3, 0.7, 4]))])
        following = position.act(random.choice([Action.call()] * 3 + [view.raise_by_pot(0.5)]))
        if following.over or following.street >= streets or random.random() < 0.15:
            return view, action
        position = following


def assert_consistent(decision):
    by_action = {choice.action: choice for choice in decision.choices}
    best, played = by_action[decision.best], by_action[decision.played]
    assert best.ev_bb == max(choice.ev_bb for choice in decision.choices)
    assert decision.loss_bb == pytest.approx(best.ev_bb - played.ev_bb)
    assert sum(decision.strategy.values()) == pytest.approx(1)
    assert all(choice.top and choice.ev_bb == best.ev_bb for choice in decision.choices if choice.share)
    tops, others = ([choice.ev_bb for choice in decision.choices if choice.top == top] for top in (True, False))
    assert min(tops) > max(others, default=-1e18)
    assert decision.erred == (not played.top and decision.mark != "exploit")
    assert (decision.grade == "best") == (decision.played == decision.best)
    assert bool(decision.leak) == decision.erred
    assert bool(decision.tip) == (decision.mark == "missed read")
    assert decision.grade in GRADES
    assert 0 < len(decision.why.split()) <= 40
    assert len(decision.tip.split()) <= 40
    assert "{" not in decision.why
    if "checking is free" not in decision.why:
        assert decision.why.startswith("That is close") == (decision.grade == "good" and played.top)


@pytest.mark.parametrize(
    ("game", "streets", "count"),
    [
        ("nlhe", 1, 25),
        ("lhe", 1, 5),
        ("nlhe", 4, 4),
        ("plo", 4, 2),
        pytest.param("nlhe", 4, 30, marks=[pytest.mark.slow, pytest.mark.marathon]),
        pytest.param("lhe", 4, 6, marks=pytest.mark.slow),
    ],
)
def test_the_grade_the_values_the_marks_and_the_words_agree(game, streets, count):
    random = Random(f"{game} {count}")
    for _ in range(count):
        view, action = random_decision(random, game, streets)
        opponents = [random.choice([None, BOTS["odds"]()]) for _ in view.players]
        assert_consistent(grade(view, opponents, action, effort=0.03))


@pytest.mark.parametrize(
    ("game", "hole", "board", "betting"),
    [
        ("nlhe", "Kh4d", "", "raise 25"),
        ("nlhe", "QhJh", "Th9h2c", "raise 25, call, fold, bet 20"),
        ("nlhe", "Ah5d", "Kh8h5c", "call, call, check, check, bet 20, call"),
        ("plo", "AhKdQd4h", "Th9h2c", "call, call, check, check, bet 20, call"),
    ],
)
@pytest.mark.slow
def test_a_verdict_is_the_same_whatever_the_suits_are_called(game, hole, board, betting):
    def verdict(suits):
        renamed = str.maketrans(SUITS, "".join(suits))
        seat = deal(game, stacks=(100,) * 3).play(betting).actor
        holes = ["" if each != seat else hole.translate(renamed) for each in range(seat + 1)]
        view = deal(game, stacks=(100,) * 3, holes=holes, board=board.translate(renamed)).play(betting).view
        decision = grade(view, [BOTS["odds"]()] * 3, Action.call(), effort=0.03)
        return replace(decision, against=replace(decision.against, why=re.sub("[♣♦♥♠]", "", decision.against.why)))

    first, *others = map(verdict, list(permutations(SUITS))[::11])
    assert others == [first] * 2


@pytest.mark.slow
def test_a_verdict_does_not_depend_on_what_was_asked_before():
    view = deal("nlhe", stacks=(90, 90), holes=["AhTd"], board="Ts7c2d").play("call, check, check, bet 13").view
    first = grade(view, [None, None], Action.call())

    hand._REPLAY.forget()
    heads_up._solve.cache_clear()
    hint(view, [None, None])

    assert grade(view, [None, None], Action.call()) == first


def test_a_hint_is_sound_play_which_advice_also_offers():
    view = deal("nlhe", stacks=(1000,) * 6, holes=["", "", "5s4d"]).view
    chumps = [BOTS["chump"]()] * 6

    assert hint(view, chumps).strategy == advise(view, chumps, effort=0.01).sound.strategy == {"f": 1}


def test_first_grades_are_for_before_the_flop_and_agree_on_a_plain_error():
    view = read_hand((FAULTS / "call-a-3-bet-with-K4o.phh").read_text()).replay().view(5)

    _, call = first_grades(view)

    assert (call.basis, call.erred, call.best) == ("chart", True, Action.fold())
    assert_consistent(call)


def test_every_sentence_is_short_and_has_its_facts():
    for name, (words, idea, _) in sentences().items():
        facts = {word.split("}")[0].lower() for word in words.split("{")[1:]}
        assert any(
            all(hasattr(explainer, f"say_{fact}") for fact in facts)
            for explainer in (PreflopExplainer, PostflopExplainer)
        )
        assert idea in IDEAS, name
        assert len(words.split()) <= 25, name


@pytest.mark.slow
def test_a_war_of_a_hundred_raises_is_reviewed_and_the_nuts_never_fold():
    position = deal("nlhe", stacks=(10**9, 10**9), holes=["KsJs"], board="Td9d6hQc").play("call" + ", check" * 3)
    for _ in range(100):
        position = position.act(position.view.raise_near(0))

    decisions = review_hand(position.hand.view(0), [None, BOTS["chump"]()])

    assert len(decisions) == 52
    assert not any("f" in decision.strategy for decision in decisions)


@pytest.mark.parametrize("hole", ["AhAd", "KhKd", "QhQd", "AhKd", "AsQh"])
@pytest.mark.parametrize("betting", ["call, call", "fold, call, call", "fold, call, fold, fold"])
def test_a_premium_hand_is_told_to_raise_limpers(hole, betting):
    assert hint(six_handed(hole, betting), [None] * 6).best.kind == "raise"


def test_a_read_widens_a_range_and_never_asks_for_junk():
    folders = [scripted(plays="")] * 6
    junk, dominated, playable = (six_handed(hole, "raise 40") for hole in ("9h2d", "Ah9d", "AhJd"))

    assert grade(junk, folders, Action.fold(), effort=0.05).mark is None
    assert grade(dominated, folders, Action.fold(), effort=0.05).mark is None
    assert grade(playable, folders, Action.fold(), effort=0.05).mark == "missed read"


@pytest.mark.slow
def test_a_weak_pair_may_fold_to_a_bet_and_a_call_though_it_is_ahead_of_the_bettor():
    betting = "raise 30, fold, call, fold, fold, call, bet 71, call"
    view = six_handed("8c6h", betting, board="JcJd8s")

    assert not grade(view, [None] * 6, Action.fold()).erred


def test_a_shove_of_many_pots_with_junk_is_a_mistake_though_a_limper_would_mostly_fold():
    view = six_handed("8d3c", "fold, fold, fold, call, fold")

    decision = grade(view, [None] * 6, Action.raise_to(1000))

    assert decision.grade in ("mistake", "blunder")
    assert_consistent(decision)


def test_no_read_asks_for_a_limp():
    bots = [BOTS["grinder"](), BOTS["timid"](), *[None] * 4]

    decision = grade(six_handed("AdTs", "fold, fold, fold"), bots, Action.raise_to(30))

    assert decision.read != Action.call()


def test_opening_a_hand_far_outside_the_range_is_an_error():
    assert grade(six_handed("Jh3h", "fold"), [None] * 6, Action.raise_to(20)).erred


@pytest.mark.parametrize("size", [45, 60, 100])
def test_an_odd_size_does_not_excuse_opening_junk(size):
    assert grade(six_handed("Qh4d", "fold, fold"), [None] * 6, Action.raise_to(size)).erred


@pytest.mark.slow
def test_top_pair_in_a_crowd_bets_when_checked_to_and_calls_at_six_to_one():
    crowd = "call, raise 40, call, fold, call, fold, call"
    checked_to, bet_into = (
        hint(six_handed("TdKc", f"{crowd}, {flop}", "4dTh6d"), [None] * 6)
        for flop in ("check, check, check", "bet 56, call, call")
    )

    assert checked_to.best.kind == "raise"
    assert bet_into.best.kind != "fold"


def test_no_read_asks_for_aces_to_be_slow_played_in_a_crowd():
    view = six_handed("AdAh", "fold, call, call, raise 50")
    opponents = [None, *(BOTS[name]() for name in ("timid", "gambler", "tourist", "sticky", "grinder"))]

    assert "could call" not in grade(view, opponents, hint(view, [None] * 6).best).tip


def test_a_hint_to_put_in_the_whole_stack_says_so():
    view = deal("nlhe", stacks=(1000, 300, 1000), holes=["", "KcKs"]).play("raise 40, call").view

    assert hint(view, [None] * 3).choices[-1].label == "All-in 300"


def test_opening_junk_for_six_blinds_is_no_exploit_of_players_who_fold_too_seldom_to_pay_for_it():
    opponents = [BOTS[name]() if name else None for name in ("sticky", "tourist", "grinder", "", "timid", "gambler")]

    assert grade(six_handed("Qs2h", "fold"), opponents, Action.raise_to(60)).erred


@pytest.mark.slow
def test_a_stray_bottom_pair_is_not_told_to_raise_all_in():
    view = six_handed("3d5c", "raise 40, fold, fold, call, fold, raise 115, call, fold, check, bet 247", "Qs3c6h")

    assert hint(view, [None] * 6).best.kind != "raise"


@pytest.mark.slow
def test_a_bluff_that_has_several_sizes_is_advised_at_no_more_than_the_pot():
    betting = "fold, fold, call, fold, fold, check, bet 12, raise 42, call, check, bet 110, call, check"
    view = six_handed("7h8d", betting, "9d4c6sAsKh")

    assert hint(view, [None] * 6).best.to <= view.pot


@pytest.mark.slow
def test_bluffing_three_players_with_next_to_nothing_is_an_error():
    view = six_handed("Ts3c", "fold, call, raise 40, raise 128, call, fold, call, call", "2s5c6h")

    assert grade(view, [None] * 6, Action.raise_to(313)).erred


@pytest.mark.slow
def test_the_nut_flush_on_a_paired_board_is_no_fold_to_one_bet():
    betting = "raise 23, call, fold, fold, call, call" + ", check" * 5 + ", bet 83, call, fold, fold, bet 232"
    decision = grade(six_handed("AsKs", betting, "5c3s9d5sQs"), [None] * 6, Action.fold())

    assert decision.erred
    assert "bluffs" not in decision.why
