"""Every lesson is held to the engine and the coach, so that the course and the verdicts can't drift apart."""

import re
from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks._graduate import Graduate
from sidepot import Range
from sidepot.bots import BOTS
from sidepot.bots.turn import odds_of
from sidepot.cards.grid import CELL_NAMES
from sidepot.cards.value import evaluate
from sidepot.coach.course.deal import StackedDeal
from sidepot.coach.course.glossary import marked, passages, terms
from sidepot.coach.course.judging import is_passed, judge_answer
from sidepot.coach.course.lesson import MISSES_ALLOWED
from sidepot.coach.course.syllabus import FOLDER, entrance_test, lessons, read_lesson, syllabus
from sidepot.coach.drills.custom_spot import read_action
from sidepot.coach.drills.puzzle import Verdict
from sidepot.coach.explain.ideas import IDEAS
from sidepot.coach.leaks.habits import SITUATIONS
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.verdict.measure import by_sound_play
from sidepot.errors import InvalidError
from sidepot.rules import Act, Hand
from sidepot.solver.sound.hand import sound_point
from tests.coach.course.facts import Facts, percentages

each_lesson = pytest.mark.parametrize("lesson", syllabus().values(), ids=syllabus())


def texts(lesson):
    """In the order in which a learner meets them."""
    for page in lesson.page:
        yield from (page.text, *(label for label, _ in page.ladder))
    for exercise in lesson.exercises:
        yield from (exercise.turn.ask, *exercise.labels(), exercise.turn.why)
        yield exercise.deal.moral * exercise.ends_its_hand
    yield from lesson.rules


def claims(lesson):
    """The facts of a moment, what is claimed of it, and the words beside it."""
    for page in lesson.page:
        yield page.you and Facts(page, page.play(page.line), lesson.read), page.claims, page.text
    for exercise in lesson.exercises:
        turn, deal = exercise.turn, exercise.deal
        yield Facts(deal, exercise.hand(), lesson.read), turn.claims, f"{turn.ask} {turn.why}"
        if exercise.ends_its_hand:
            yield Facts(deal, exercise.finished_hand()), deal.claims, deal.moral


def accepted(exercise):
    return [choice in (exercise.turn.answer, *exercise.turn.fine) for choice in exercise.turn.choices]


@pytest.mark.slow
@each_lesson
def test_the_coach_accepts_a_lessons_answers_and_no_others(lesson):
    disputed = []
    for exercise in lesson.exercises:
        turn = exercise.turn
        if exercise.is_a_move:
            found = [judge_answer(lesson, exercise, str(nth)).right for nth in range(len(turn.choices))]
        else:
            facts = Facts(exercise.deal, exercise.hand(), choices=turn.choices)
            found = [facts.holds(turn.fact, choice) for choice in turn.choices]
        if found != accepted(exercise):
            disputed.append((turn.ask, dict(zip(turn.choices, found, strict=True))))

    assert not disputed


@pytest.mark.slow
@each_lesson
def test_what_a_lesson_claims_is_true(lesson):
    made = [(facts, claim, said) for facts, claimed, _ in claims(lesson) for claim, said in claimed.items()]

    assert not [(claim, said, facts.value(claim)) for facts, claim, said in made if not facts.holds(claim, said)]


@each_lesson
def test_no_percentage_goes_unchecked(lesson):
    assert not [text for _, claimed, text in claims(lesson) if percentages(text) - percentages(*claimed.values())]


@pytest.mark.slow
@each_lesson
def test_a_rival_does_only_what_its_bot_would_with_those_cards(lesson):
    """Where the lesson is about that bot, the sizes are its own too."""
    strange = []
    for exercise in lesson.exercises:
        deal = exercise.deal
        if not (exercise.ends_its_hand and len(deal.rival.split()) > 2 and deal.seats > 2):
            continue
        played, bot = exercise.finished_hand(), BOTS[deal.bots()[deal.rival_seat]]()
        hand = Hand.start(played.state.setup)
        for event in played.events:
            if isinstance(event, Act) and event.seat == deal.rival_seat:
                usual = [action for action, odds in odds_of(bot, hand.view(event.seat)).items() if odds]
                if not any(each == event.action if lesson.read else each.kind == event.action.kind for each in usual):
                    strange.append((deal.rival, hand.state.street, str(event.action), [*map(str, usual)]))
            hand = hand.apply(event)

    assert not strange


@each_lesson
def test_the_learner_comes_to_the_flop_only_as_the_course_teaches(lesson):
    """A hand that the lists fold, shown as the learner's own call, would undo them."""
    shown = [(page, page.play(page.line)) for page in lesson.page if page.you]
    shown += [(exercise.deal, exercise.hand()) for exercise in lesson.exercises]
    strays = set()
    for deal, played in shown:
        hand = Hand.start(played.state.setup)
        for event in played.events:
            own = isinstance(event, Act) and event.seat == deal.seat and deal.seats == 6 and not hand.state.board
            if own and Graduate().decide(hand.view(deal.seat)).kind != event.action.kind:
                strays.add((deal.you, str(event.action)))
            hand = hand.apply(event)

    assert not strays


OPEN, RAISED, RERAISED = "opening", "facing-a-raise", "fold, fold, raise 300, raise 900, fold, fold"
LISTS = [  # seat, stack, what has happened, and for each move the lesson and the name of its list. The rest is folded.
    ("UTG", 100, "", {"raise 300": (OPEN, "early")}),
    ("HJ", 100, "fold", {"raise 300": (OPEN, "early")}),
    ("CO", 100, "fold, fold", {"raise 300": (OPEN, "late")}),
    ("BTN", 100, "fold, fold, fold", {"raise 300": (OPEN, "late")}),
    ("SB", 100, "fold, fold, fold, fold", {"raise 300": (OPEN, "late")}),
    ("BTN", 100, "call, fold, fold", {"raise 400": (OPEN, "late")}),
    ("BTN", 100, "raise 300, fold, fold", {"raise 900": (RAISED, "reraise"), "call": (RAISED, "call")}),
    ("BB", 100, "fold, fold, fold, raise 300, fold", {"raise 900": (RAISED, "blind_reraise"), "call": (OPEN, "late")}),
    ("CO", 100, RERAISED, {"raise 2700": (RAISED, "raise_again"), "call": (RAISED, "call_reraise")}),
    ("UTG", 10, "", {"raise 200": (RAISED, "raise_again"), "all-in": (OPEN, "early")}),
    ("BTN", 10, "fold, fold, fold", {"raise 200": (RAISED, "raise_again"), "all-in": (OPEN, "late")}),
    ("BB", 10, "fold, fold, fold, all-in, fold", {"call": ("short-stacks", "call_late")}),
    ("BB", 10, "all-in, fold, fold, fold, fold", {"call": ("short-stacks", "call_early")}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("seat", "stack", "line", "lists"), LISTS)
def test_the_lists_of_starting_hands_lead_to_no_mistake(seat, stack, line, lists):
    """They are short enough to learn, so a hand at their edge may be an inaccuracy."""
    ranges = {move: Range.parse(syllabus()[lesson].ranges[name]) for move, (lesson, name) in lists.items()}
    mistakes = []
    for name in CELL_NAMES:
        cards = f"{name[0]}s{name[1]}{'s' if name.endswith('s') else 'h'}"
        deal = StackedDeal(you=f"{seat} {cards}", stack=stack)
        view = deal.play(line).view(deal.seat)
        move = read_action(next((move for move, hands in ranges.items() if cards in hands), "fold"), view, own=True)
        if by_sound_play(view, sound_point(view.state), move).grade(move) in ("mistake", "blunder"):
            mistakes.append(f"{name} {move}")

    assert not mistakes


@each_lesson
def test_each_hand_is_legal_and_waits_for_the_learner_or_is_over(lesson):
    for exercise in lesson.exercises:
        if exercise.is_a_move:
            view = exercise.view()
            assert view.state.actor == view.seat, exercise.turn.ask
            for move in exercise.moves():
                view.require_legal(move)
        if exercise.ends_its_hand:
            assert exercise.finished_hand().state.over, exercise.deal.moral


@each_lesson
def test_a_lesson_is_not_passed_by_guessing_or_by_pressing_one_button(lesson):
    rights = [accepted(exercise) for exercise in lesson.exercises]
    by_misses = np.ones(1)
    for right in rights:
        by_misses = np.convolve(by_misses, [np.mean(right), 1 - np.mean(right)])

    assert by_misses[: MISSES_ALLOWED + 1].sum() < 0.06
    for button in (0, 1, -1):
        assert not is_passed(lesson, [Verdict(right[button]) for right in rights])


def test_no_lesson_uses_a_word_before_it_is_taught():
    taught, early = set(), []
    for lesson in lessons():
        for text in texts(lesson):
            used = [passage for passage in passages(text) if passage.term]
            taught |= {passage.term for passage in used if passage.taught}
            early += [(lesson.key, passage.text) for passage in used if passage.term not in taught]
            assert "*" not in "".join(passage.text for passage in passages(text)), f"no such word: {text}"

    assert not early


def test_the_ladders_of_hands_are_named_and_ordered_as_the_evaluator_has_them():
    _, _, everyday, big, _ = syllabus()["cards"].page
    rungs = [(label, evaluate(cards)) for label, cards in (*big.ladder, *everyday.ladder)]

    assert [label.lower() for label, _ in rungs] == [value.category for _, value in rungs]
    assert all(higher > lower for (_, higher), (_, lower) in pairwise(rungs))
    assert len(rungs) == 9


def test_every_idea_and_every_leak_of_holdem_has_one_lesson():
    assert sorted(idea for lesson in lessons() for idea in lesson.ideas) == sorted(IDEAS)
    leaks = {*SITUATIONS, *LEAKS} - {"bad_draw", "bad_face"}
    assert sorted(leak for lesson in lessons() for leak in lesson.leaks) == sorted(leaks)
    assert entrance_test().tests_out == tuple(lesson.key for lesson in lessons()[:6])


@each_lesson
def test_a_lesson_is_short(lesson):
    """At 200 words a minute, reading it takes under four."""
    assert len(" ".join(texts(lesson)).split()) < 800
    assert max(len(text.split()) for text in texts(lesson)) <= 65


@pytest.mark.slow
def test_the_same_sound_call_is_right_by_sound_play_and_wrong_in_a_lesson_on_a_style():
    timid = syllabus()["timid"]
    raised = next(exercise for exercise in timid.exercises if "best kicker" in exercise.turn.ask)
    call = str(raised.turn.choices.index("call"))

    verdict = judge_answer(timid, raised, call)
    assert (verdict.right, verdict.decision.erred, verdict.decision.mark) == (False, False, "missed read")
    assert judge_answer(replace(timid, read=False), raised, call).right


def test_a_word_is_pressable_where_it_is_taught_and_once_in_a_text():
    parts = marked("A *pot* is no flush draw. The pot goes to a Flush, or flushes; a re-raise is no draw.")

    assert [(part.text, part.term.word) for part in parts if part.term] == [
        ("pot", "pot"),
        ("flush draw", "flush draw"),
        ("Flush", "flush"),
        ("re-raise", "re-raise"),
        ("draw", "draw"),
    ]
    assert len({term.word for term in terms()}) == len(terms())


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("title =", "titel =", "unknown field `titel`"),
        ('answer = "Two pair"', 'answer = "Two pairs"', "'Two pairs' is not among the choices"),
        ("[[page]]", "[[page]", "line 7"),
    ],
)
def test_a_fault_in_a_lessons_file_is_named(tmp_path, old, new, fault):
    (path := tmp_path / "14-new.toml").write_text(
        (FOLDER / "01-cards.toml").read_text("utf-8").replace(old, new, 1), "utf-8"
    )

    with pytest.raises(InvalidError, match=f"14-new.toml: .*{re.escape(fault)}"):
        read_lesson(path)


def test_a_line_that_cannot_be_played_says_why():
    deal = StackedDeal(you="BTN Ah Kh")

    with pytest.raises(InvalidError, match=r"raise 150.* by .*200"):
        deal.play("raise 150")
    with pytest.raises(InvalidError, match="the board has no flop"):
        deal.play("fold, fold, fold, call, fold, check")
    with pytest.raises(InvalidError, match="there is no seat"):
        StackedDeal(you="MP Ah Kh").play("")
