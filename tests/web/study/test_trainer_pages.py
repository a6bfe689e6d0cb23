import json
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from sidepot.coach.drills.custom_spot import set_up
from sidepot.rules import GAMES
from sidepot.web.play.table import games
from sidepot.web.study.drills.models import Mistake, Question
from tests.web.coach_kit import facing_the_bet
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db

PLAN = {"seats": "2", "stack": "100", "positions": ["BB"], "situations": ["blind"]}


def answer(client, path, right):
    key = Question.objects.get(pk=path.split("/")[-1]).posed().chart
    picked = next(nth for nth in range(len(key.odds)) if key.allows(nth) == right)
    return client.post(path, {"answer": picked}, follow=True), key, picked


def test_the_chart_and_the_loss_come_only_after_the_answer(client):
    path = client.post("/drills/trainer", PLAN).url
    assert "chart-data" not in client.get(path).text

    page, key, picked = answer(client, path, right=False)

    assert "chart-data" in page.text
    assert f"−{key.losses[picked]:.2f}" in page.text
    assert f"hand={key.spot.hand}" in page.context["judged"]["chart_url"]


def test_a_miss_comes_back_on_the_schedule_and_is_exported():
    client = browser(player())
    answer(client, client.post("/drills/trainer", PLAN).url, right=True)
    assert not Mistake.objects.exists()
    page, key, _ = answer(client, client.post("/drills/start/starting").url, right=False)
    assert "comes back in 10\xa0minutes" in page.text
    assert client.post("/drills/start/mistakes").url == "/drills"

    Mistake.objects.update(due=timezone.now())
    _, again, _ = answer(client, client.post("/drills/start/mistakes").url, right=True)

    assert again == key
    assert round((Mistake.objects.get().due - timezone.now()) / timedelta(hours=1)) == 24
    (exported,) = json.loads(client.get("/account/export").getvalue())["drills"]["mistakes"]
    assert (exported["chart_spot"]["hand"], exported["streak"]) == (key.spot.hand, 1)


def test_a_spot_that_is_missed_again_starts_again_and_is_listed_once(client):
    answer(client, client.post("/drills/trainer", PLAN).url, right=False)
    Mistake.objects.update(streak=5, due=None)
    first = Question.objects.get()
    twin = Question.objects.create(user=first.user, drill=first.drill, puzzle=first.puzzle)

    answer(client, f"/drills/{twin.pk}", right=False)

    assert [(mistake.streak, mistake.due is None) for mistake in Mistake.objects.all()] == [(0, False)]


def test_the_choices_are_remembered_and_only_new_ones_bring_a_new_question(client):
    path = client.post("/drills/trainer", PLAN).url
    assert client.post("/drills/trainer", PLAN).url == client.post("/drills/start/starting").url == path

    client.post("/drills/trainer", PLAN | {"situations": ["shove"]})

    assert Question.objects.get().posed().chart.spot.shove
    assert client.get("/drills/trainer").context["form"].initial["situations"] == ("shove",)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"situations": ["open"]}, "the big blind never opens"), ({"positions": []}, "Choose a position")],
)
def test_choices_with_no_spot_in_them_are_refused(client, change, cause):
    page = client.post("/drills/trainer", PLAN | change)

    assert (page.status_code, cause in page.text) == (422, True)


def test_a_question_of_0_1_0_s_starting_hands_is_still_asked_and_counted():
    client = browser(user := player())
    spot = set_up(GAMES["nlhe"], ["pro"] * 5, "first", "AhKh")
    quiz = {"question": "What does a sound player do?", "answers": ["Fold", "Call", "Raise"], "right": 2}
    stored = msgspec.json.encode({"spot": spot, **quiz, "why": "It raises A♥ K♥.", "sizes": [], "version": 1})
    old = Question.objects.create(user=user, drill="starting", puzzle=stored.decode())

    assert client.post("/drills/start/starting").url == f"/drills/{old.pk}"
    assert "It raises A♥ K♥." in client.post(f"/drills/{old.pk}", {"answer": "2"}, follow=True).text
    assert "1 of 1 right" in client.get("/drills").text


def test_no_chart_is_shown_in_the_middle_of_a_ranked_hand():
    client = browser(user := player())
    answer(client, path := client.post("/drills/trainer", PLAN).url, right=True)

    games.sit_down(user, facing_the_bet(), 0, ranked=True)

    assert client.get(path).status_code == 403
