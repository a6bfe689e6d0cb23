import json
import re
from datetime import timedelta

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from sidepot.coach.course import syllabus
from sidepot.coach.drills.puzzle import Verdict
from sidepot.coach.rating import rating
from sidepot.coach.rating.rating import DecisionRating
from sidepot.coach.results import VERSION, Choice, Decision
from sidepot.rules import Action
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import ledger
from sidepot.web.study.course import records
from sidepot.web.study.course.next_step import next_step
from sidepot.web.study.course.rating import latest_losses
from sidepot.web.study.drills.models import Mistake
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import Entry, Grades
from tests.web.coach_kit import blunder
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db

LESSONS = syllabus.syllabus()
CARDS = "/learn/cards/questions"
PASSWORD = "Made up 4 the tests"


def take_cards(client, misses=0):
    """The first lesson is all quizzes, so the coach need not solve anything."""
    for nth, exercise in enumerate(LESSONS["cards"].exercises):
        right = exercise.turn.choices.index(exercise.turn.answer)
        client.post(CARDS, {"number": nth + 1, "answer": (right + (nth < misses)) % len(exercise.turn.choices)})
    return client.get(CARDS).text


def pass_lessons(user, *keys):
    for key in keys:
        for at in range(len(LESSONS[key].exercises)):
            records.add_answer(user, LESSONS[key], at, Verdict(True, 0))


def passed(user):
    return [key for key, standing in records.standings(user.pk).items() if standing.passed]


def graded_error(user, leak="loose_call", idea="price"):
    entry, fold, call = blunder(user), Action.fold(), Action.call()
    event = max(
        at for at, made in enumerate(entry.view().events) if getattr(made, "action", None) and made.seat == entry.seat
    )
    choices = [Choice(fold, 0, 0), Choice(call, -5, 0)]
    why = "With a flush draw <b>the price</b> is too high."
    record_grades(
        entry, [Decision(event, 3, call, fold, choices, 5, "blunder", why, leak, (), VERSION, "solved", idea)]
    )
    return entry


def test_a_stranger_reads_every_page_without_becoming_a_guest(client):
    pages = [f"/learn/{key}?page={nth + 1}" for key, lesson in LESSONS.items() for nth in range(len(lesson.page))]

    for path in ["/learn", "/learn/words", CARDS, *pages]:
        answer = client.get(path)
        assert (answer.status_code, "*" in answer.text) == (200, False), path
    assert not User.objects.exists()


@pytest.mark.parametrize("path", ["/learn/omaha", "/learn/cards?page=0", "/learn/cards?page=6", f"{CARDS}?answered=x"])
def test_a_page_that_is_not_there_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_one_miss_passes_and_two_do_not(client):
    assert "Not yet" in take_cards(client, misses=2)
    assert passed(guest := User.objects.get()) == []

    client.post("/learn/cards/again")

    assert "<h1>Passed" in take_cards(client, misses=1)
    assert passed(guest) == ["cards"]


def test_a_pass_outlasts_a_worse_attempt_and_is_paid_for_once():
    client = browser(ada := player("ada"))
    for misses in (0, 3, 0):
        take_cards(client, misses)
        client.post("/learn/cards/again")

        assert (passed(ada), ledger.bankroll_of(ada).points) == (["cards"], records.POINTS)


def test_a_second_press_neither_changes_an_answer_nor_answers_the_next_question(client):
    for answer in (0, 1):
        assert client.post(CARDS, {"number": 1, "answer": answer}).url == f"{CARDS}?answered=1"
    client.post(CARDS, {"number": 5, "answer": 1})
    client.post("/learn/cards/again")

    assert records.standings(User.objects.get().pk)["cards"].verdicts == [Verdict(False, 0)]
    assert client.get(f"{CARDS}?answered=2").url == CARDS


def test_an_answer_that_is_no_choice_is_refused_and_costs_nothing(client):
    answer = client.post(CARDS, {"number": 1, "answer": "7"})

    assert (answer.status_code, "Choose one of the answers" in answer.text) == (422, True)
    assert not records.standings(User.objects.get().pk)["cards"].verdicts


def test_a_question_shows_neither_its_answer_nor_a_card_to_come(client):
    for number in range(1, 5):
        client.post(CARDS, {"number": number, "answer": 0})

    display = re.search(r'id="display"[^>]*>(.*?)</script>', client.get(CARDS).text)[1]

    assert set(re.findall(r'"([2-9TJQKA][shdc])"', display)) == {"Kh", "6h", "Kc", "8h", "7h"}
    assert "pair" not in display.lower()


def test_answers_lapse_when_the_questions_change_and_a_pass_does_not(monkeypatch):
    pass_lessons(ada := player("ada"), "cards")
    monkeypatch.setitem(LESSONS, "cards", msgspec.structs.replace(LESSONS["cards"], hand=LESSONS["cards"].hand[1:]))

    standing = records.standings(ada.pk)["cards"]

    assert (standing.verdicts, standing.passed) == ([], True)


def test_a_guests_points_are_paid_when_they_register(client):
    take_cards(client)
    details = {"first_name": "A", "last_name": "L", "email": "ada@example.org", "username": "ada"}

    client.post("/register", details | {"password": PASSWORD, "password_again": PASSWORD})

    ada = User.objects.get(username="ada")
    assert (passed(ada), ledger.bankroll_of(ada).points) == (["cards"], records.POINTS)


def test_a_guests_lessons_join_those_of_the_account_and_are_exported():
    ada, guest, client = player("ada"), create_guest(), Client()
    pass_lessons(ada, "cards", "odds")
    pass_lessons(guest, "cards", "position")
    records.add_answer(ada, LESSONS["position"], 0, Verdict(False, 0))

    belongings.adopt(guest, ada)
    client.force_login(ada)

    assert (passed(ada), ledger.bankroll_of(ada).points) == (["cards", "position", "odds"], 3 * records.POINTS)
    exported = json.loads(client.get("/account/export").getvalue())["course"]["lessons"]
    assert [(each["lesson"], bool(each["passed"]), len(each["verdicts"])) for each in exported] == [
        ("cards", True, 7),
        ("odds", True, 7),
        ("position", True, 1),
    ]


def test_the_test_passes_the_first_six_lessons():
    pass_lessons(ada := player("ada"), "test")

    assert ledger.bankroll_of(ada).points == 6 * records.POINTS
    assert next_step(ada).title == "Lesson 7: Betting for value"


def test_there_is_always_one_next_step(client):
    def step():
        return next_step(ada).why, next_step(ada).address

    ada = player("ada")
    assert "Lesson 1: The cards and the hands" in client.get("/").text
    assert step() == ("New to poker?", "/learn/cards")
    records.add_answer(ada, LESSONS["cards"], 0, Verdict(True, 1))
    assert step() == ("Carry on", CARDS)
    pass_lessons(ada, "cards")
    entry = graded_error(ada)
    Mistake.objects.create(user=ada, entry=entry, event=1, due=timezone.now() - timedelta(minutes=1))
    assert step() == ("Your next lesson", "/learn/one-hand")
    pass_lessons(ada, "test")
    assert step() == ("A drill is due", "/drills/start/mistakes")
    Mistake.objects.update(due=None)
    assert step() == ("For your biggest leak", "/learn/ranges")
    assert "For your biggest leak" in browser(ada).get(f"/tables/{entry.table_id}/review").text
    pass_lessons(ada, "ranges")
    assert step() == ("Your next lesson", "/learn/value")
    pass_lessons(ada, *LESSONS)
    assert step() == ("For your biggest leak", "/learn/ranges")
    assert next_step(ada).button == "Take it again"
    pass_lessons(grace := player("grace"), *LESSONS)
    assert next_step(grace).address == "/play"


def test_a_reason_links_to_its_lesson_and_explains_its_words():
    entry = graded_error(ada := player("ada"))

    page = browser(ada).get(f"/hands/{entry.pk}/review").text

    assert '<a class="idea" href="/learn/odds"' in page
    assert 'data-meaning="Four cards of one suit. Nine cards complete it.">flush draw</span> &lt;b&gt;' in page


def test_the_rating_is_of_six_handed_hands_graded_in_full_and_stands_among_the_bots(monkeypatch):
    bots = {"tight": DecisionRating(600, 45, 30, 70), "chump": DecisionRating(60, 900, 600, 1300)}
    monkeypatch.setattr(rating, "bot_ratings", lambda: bots)
    heads_up = graded_error(ada := player("ada"))
    assert "It has graded 0." in browser(ada).get("/progress").text

    def kept(number, **fields):
        usual = {"user": ada, "game": "nlhe", "seats": 6, "seat": 0, "source": "practice", "loss_bb": 100}
        usual["full_loss_bb"] = (usual | fields)["loss_bb"]
        return Entry.objects.create(fingerprint=number, **usual | fields)

    for number in range(60):
        Grades.objects.create(entry=kept(number, loss_bb=3 * (number % 6 == 0)), version=VERSION)
    for number, fields in enumerate([{"counted": False}, {"game": "plo"}, {"tournament": True}, {"loss_bb": None}], 60):
        kept(number, **fields)
    Grades.objects.create(entry=kept(70, full_loss_bb=None), version=VERSION, provisional=True)
    Grades.objects.create(entry=kept(71), version=1)

    page = browser(ada).get("/progress").text
    assert (heads_up.seats, len(latest_losses(ada.pk))) == (2, 60)
    assert "You play about as well as Tight." in page
    assert "<strong>50 big blinds</strong> per 100 hands" in page
    assert re.findall(r'alt="">(\w+)</th>', page) == ["Tight", "You", "Chump"]
    assert "Your exploits" not in page


def test_an_exploit_counts_in_the_rating_and_the_page_says_so():
    """In 50 hands, a mistake of 5 big blinds and an exploit of 2 make 14. A close choice adds nothing."""
    entry = graded_error(ada := player("ada"))
    (mistake,) = Grades.objects.get(entry=entry).decoded()
    close = msgspec.structs.replace(mistake, loss_bb=1, grade="good", leak="")
    record_grades(entry, [mistake, close, msgspec.structs.replace(close, loss_bb=2, mark="exploit")])
    Entry.objects.update(seats=6)
    usual = {"user": ada, "game": "nlhe", "seats": 6, "seat": 0, "source": "practice", "loss_bb": 0, "full_loss_bb": 0}
    for number in range(49):
        Grades.objects.create(entry=Entry.objects.create(fingerprint=number, **usual), version=VERSION)

    page = browser(ada).get("/progress").text

    assert "<strong>14 big blinds</strong> per 100 hands" in page
    assert "Your exploits make up 4 of that." in page
