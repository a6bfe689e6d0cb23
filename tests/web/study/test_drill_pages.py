import json
import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from sidepot.bots import BOTS
from sidepot.coach.drills.puzzle import Verdict
from sidepot.coach.results import VERSION, Choice, Decision
from sidepot.rules import Action
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.study.drills import practice
from sidepot.web.study.drills.forms import SpotForm
from sidepot.web.study.drills.models import Mistake, Question
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import Entry
from tests.web.coach_kit import TOP_PAIR, blunder, facing_the_bet, played
from tests.web.ranked_kit import assert_books_balance, balances, browser, player

pytestmark = pytest.mark.django_db

SPOT = {"game": "nlhe", "position": "BTN", "opponents": "weak", "stacks": "5", "hole": "AhKh"}


def points(user):
    return balances(user)[2]


def answer_quiz(client, right=True):
    path = client.post("/drills/start/odds").url
    puzzle = Question.objects.get(pk=path.split("/")[-1]).posed()
    client.post(path, {"answer": puzzle.right if right else int(not puzzle.right)})
    return path, puzzle


def due_mistake(user):
    entry, call, fold = blunder(user), Action.call(), Action.fold()
    event = len(facing_the_bet().hand.events)
    decisions = [Decision(event, 1, call, fold, [Choice(fold, 0, 0)], 7, "blunder", "", "loose_call", (), VERSION)]
    record_grades(entry, decisions)
    practice.on_hand_graded(entry, decisions)
    assert not practice.due_now(user)
    Mistake.objects.update(due=timezone.now())


def test_a_question_earns_once_and_only_by_its_first_answer():
    client = browser(user := player())
    assert client.post("/drills/start/odds").url == client.post("/drills/start/odds").url
    for right, earned in [(True, 1), (False, 1), (True, 2)]:
        path, puzzle = answer_quiz(client, right)
        client.post(path, {"answer": puzzle.right})
        # As a request would that had read the question before the first answer was stored.
        practice.settle(user, Question(pk=path.split("/")[-1], drill="odds"), Verdict(True))

        assert points(user) == earned
    assert_books_balance()
    assert "2 of 3 right" in client.get("/drills").text


def test_points_stop_at_the_days_limit_and_start_again_the_next_day(monkeypatch):
    monkeypatch.setattr(practice, "DAILY_POINTS", 2)
    client = browser(user := player())
    for _ in range(3):
        answer_quiz(client)
    assert points(user) == 2

    Question.objects.update(answered=timezone.now() - timedelta(days=1))
    answer_quiz(client)
    assert points(user) == 3


def test_a_mistake_asked_in_two_tabs_moves_on_and_pays_once():
    client = browser(user := player())
    due_mistake(user)
    for asked in [practice.pose_mistake(user), practice.pose_mistake(user)]:
        client.post(f"/drills/{asked.pk}", {"answer": "f"})

    mistake = Mistake.objects.get()
    assert (points(user), mistake.streak) == (2, 1)
    assert round((mistake.due - timezone.now()) / timedelta(hours=1)) == 24
    assert client.post("/drills/start/mistakes").url == "/drills"


@pytest.mark.slow
def test_a_missed_read_has_a_drill_of_its_own_where_the_read_is_the_right_answer(run_jobs):
    played(user := create_guest(), TOP_PAIR, Action.call())
    run_jobs()
    client = browser(user)
    for answer, headline, streak in [("cc", "Wrong", 0), ("f", "Good", 1)]:
        Mistake.objects.update(due=timezone.now())
        assert "Your missed reads" in client.get("/drills").text
        assert client.post("/drills/start/mistakes").url == "/drills"

        page = client.post(client.post("/drills/start/reads").url, {"answer": answer}, follow=True)

        assert (page.context["graded"]["verdict"], Mistake.objects.get().streak) == (headline, streak)


@pytest.mark.parametrize("answer", ["", "9", "-1", "f", "٠"])
def test_an_answer_that_is_none_is_refused_and_the_question_stays_open(client, answer):
    path = client.post("/drills/start/naming").url

    assert client.post(path, {"answer": answer}).status_code == 422
    assert Question.objects.get().right is None
    assert client.post(f"{path}/play").url == path
    assert browser(create_guest()).get(path).status_code == 404


def test_the_table_does_not_name_the_hand_that_is_asked_for(client):
    page = client.post("/drills/start/naming", follow=True)

    assert {frame["made"] for frame in page.context["display"]["scene"]["frames"]} == {""}


def test_a_hand_that_is_played_on_adds_no_mistake_again():
    due_mistake(user := create_guest())
    first = Mistake.objects.get()
    table_id = browser(user).post(f"/hands/{first.entry_id}/review/{first.event}/play").url.split("/")[-1]
    games.act(user, table_id, 1, Action.call())

    practice.on_hand_graded(Entry.objects.get(table_id=table_id), first.entry.decisions())

    assert Mistake.objects.get() == first


@pytest.mark.slow
def test_a_style_drill_grades_a_move_against_that_bot(client, monkeypatch):
    monkeypatch.setattr(practice, "chance", lambda _: Random(0))
    page = client.post("/drills/start/beat-weak", follow=True)
    asked = Question.objects.get()

    assert {rival and rival.bot for rival in asked.posed().spot.rivals} == {None, "weak"}
    assert "What each choice wins" not in page.text
    assert "What each choice wins" in client.post(f"/drills/{asked.pk}", {"answer": "cc"}, follow=True).text
    assert client.post("/drills/start/beat-nobody").status_code == 404


def test_the_examples_in_the_fields_make_a_spot_together(client):
    examples = dict(re.findall(r'name="(\w+)"[^>]* placeholder="([^"]*)"', client.get("/drills/spot").text))

    assert client.post("/drills/spot", {"game": "nlhe", "position": "BTN"} | examples).status_code == 302
    view = Question.objects.get().posed().spot.view()
    assert (view.players, view.pot, view.to_call) == (("Tight", "Loose raiser", "You"), 50 + 300 + 300 + 400, 400)


def test_every_opponent_can_be_seated_by_the_title_that_the_page_shows(client):
    def seated(opponents, **spot):
        form = SpotForm(SPOT | {"position": "first", "opponents": opponents} | spot)
        assert form.is_valid(), form.errors
        return sorted(rival.bot for rival in form.spot.rivals if rival)

    page = client.get("/drills/spot").text
    for name, bot in BOTS.items():
        assert bot.title in page
        draw = {} if "nlhe" in bot.games else {"game": "draw", "hole": "AhKhQhJh2c"}
        assert seated(bot.title, **draw) == seated(name, **draw) == [name]
    assert seated("tight  Tight raiser stranger,tight") == ["aggressive-tight", "tight", "tight"]


def test_a_mistake_that_is_due_in_seconds_comes_back_in_a_minute():
    due_mistake(user := create_guest())
    Mistake.objects.update(due=timezone.now() + timedelta(seconds=50))

    assert "1 will come back, in 1\xa0minute." in browser(user).get("/drills").text


def test_a_spot_of_ones_own_is_graded_earns_nothing_and_is_remembered():
    client = browser(user := player())
    refused = client.post("/drills/spot", SPOT | {"actions": "<b>"})
    assert (refused.status_code, "&lt;b&gt;" in refused.text, "<b>" in refused.text) == (422, True, False)

    path = client.post("/drills/spot", SPOT | {"position": "BB", "hole": "AhAd", "actions": "all-in"}).url
    client.post(path, {"answer": "cc"})

    assert (Question.objects.get().right, points(user)) == (True, 0)
    assert 'value="AhAd"' in client.get("/drills/spot").text
    assert client.post(f"{path}/play", follow=True).context["table"]["legal"]["to_call"] == 400


def test_drills_are_exported_follow_a_guest_to_an_account_and_go_with_it(client):
    assert client.get("/drills").status_code == 200
    assert not User.objects.exists()
    guest, user = create_guest(), player()
    due_mistake(guest)
    answer_quiz(browser(guest))

    belongings.adopt(guest, user)

    drills = json.loads(browser(user).get("/account/export").getvalue())["drills"]
    assert (len(drills["mistakes"]), [asked["verdict"]["right"] for asked in drills["questions"]]) == (1, [True])
    assert points(user) == 0
    belongings.erase(user)
    assert not Mistake.objects.exists()
    assert not Question.objects.exists()


@pytest.mark.slow
def test_the_bubble_drill_shows_the_prizes_and_offers_no_table_that_lacks_them():
    client = browser(player())
    path = client.post("/drills/start/bubble").url
    assert re.search(r"\d players are left, and \d prizes: \d+ / \d+", client.get(path).text)

    verdict = client.post(path, {"answer": "f"}, follow=True).text
    assert "by ICM" in verdict
    assert "Play on from here" not in verdict
