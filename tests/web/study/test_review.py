from datetime import timedelta

import pytest
from django_tasks_db.models import DBTaskResult as Job

from sidepot.cards.grid import CELL_NAMES
from sidepot.coach import grades as coach
from sidepot.coach.results import Choice, Decision
from sidepot.rules import Action
from sidepot.web.core.jobs import QUICK, queue
from sidepot.web.people.accounts.guests import create_guest, owner_of
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable
from sidepot.web.study.notepad.keeping import record_grades
from sidepot.web.study.notepad.models import BotRecord, Entry
from sidepot.web.study.review import grading
from sidepot.web.study.review.showing import graded
from tests.web import ranked_kit
from tests.web.coach_kit import blunder, facing_the_bet
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db


def ask(program, table_id, route):
    return program.client.get(f"/api/tables/{table_id}/{route}")


def test_the_meter_and_the_hint_know_that_weak_never_bluffs(program):
    place = games.sit_down(owner_of(program.token), facing_the_bet(), 0)
    view = place.sitting.view(0)

    meter, hint = (ask(program, place.table_id, route).json() for route in ("meter", "hint"))

    assert meter["chance"] == pytest.approx(0, abs=0.01)
    assert meter["price"] == pytest.approx(view.to_call / (view.pot + view.to_call))
    [weak] = meter["ranges"]
    grid = dict(zip(CELL_NAMES, weak["grid"], strict=True))
    assert (weak["seat"], grid["99"] > 0.1, grid["88"] < 0.01) == (1, True, True)
    assert hint["best"]["action"] == "fold"
    values = {choice["move"]["action"]: choice["ev_bb"] for choice in hint["choices"]}
    assert values["call"] == pytest.approx(-view.to_call / 100, abs=0.1)


def test_the_coach_answers_only_the_player_and_only_on_their_turn(program, new_program):
    user = owner_of(program.token)
    place = games.sit_down(user, facing_the_bet(), 0)
    stranger = new_program()
    assert [ask(stranger, place.table_id, route).status_code for route in ("meter", "hint", "review")] == [404] * 3
    assert ask(program, place.table_id, "meter?version=7").status_code == 409
    assert ask(program, place.table_id, "hands/1/review").status_code == 404
    assert ask(program, place.table_id, "review").json()["hands"] == 0

    games.act(user, place.table_id, place.version, Action.fold())

    assert ask(program, place.table_id, "hint").status_code == 422
    assert stranger.client.get(f"/api/hands/{Entry.objects.get().pk}/review").status_code == 404


def test_nothing_advises_on_a_ranked_hand_or_on_a_copy_of_it(monkeypatch, run_jobs):
    user = player()
    client, entry = browser(user), blunder(user)
    twin = games.sit_down(user, facing_the_bet(), 0)
    spot = {"game": "nlhe", "position": "BTN", "opponents": "weak", "stacks": "100", "hole": "AhKh"}
    own = client.post("/drills/spot", spot).url
    ranked = games.sit_down(user, facing_the_bet(), 0, ranked=True)

    closed = [f"/api/tables/{place.table_id}/{route}" for place in (ranked, twin) for route in ("meter", "hint")]
    closed += [f"/hands/{entry.pk}/review", f"/api/hands/{entry.pk}/review", own]
    assert [client.get(path).status_code for path in closed] == [403] * len(closed)
    assert client.post("/drills/spot", spot).status_code == client.post(f"{own}/play").status_code == 403
    assert 'id="meter"' not in client.get(f"/tables/{ranked.table_id}").text
    assert Job.objects.ready().filter(args_kwargs__args__0=entry.pk).exists()
    run_jobs()
    assert entry.decisions() is None
    ranked_kit.seed_deals(monkeypatch, 3)
    assert client.get(f"/api/tables/{games.open_table(user, 'nlhe', ['weak']).table_id}/meter").status_code == 200

    StoredTable.objects.filter(id=ranked.table_id).update(sitting=ranked.sitting.act(0, Action.fold()).to_json())
    assert [client.get(path).status_code for path in closed[2:]] == [200] * 5


def test_a_hand_is_graded_after_the_action_and_once(program, run_jobs):
    entry = blunder(owner_of(program.token))
    assert (queue.is_due(QUICK), queue.is_due(QUICK, busy=True)) == (True, False)
    assert [ask(program, entry.table_id, route).json()["status"] for route in ("review", "hands/1/review")] == [
        "waiting"
    ] * 2
    assert queue.is_due(QUICK, busy=True)

    run_jobs()

    hand, game = (ask(program, entry.table_id, route).json() for route in ("hands/1/review", "review"))
    losses = [decision["loss_bb"] for decision in hand["decisions"]]
    assert (hand["status"], len(losses), losses) == ("done", 2, sorted(losses, reverse=True))
    worst = hand["decisions"][0]
    assert (worst["street"], worst["grade"], worst["best"]["action"]) == ("flop", "blunder", "fold")
    assert game["decisions"] == [decision for decision in hand["decisions"] if decision["loss_bb"]]


def test_grading_that_fails_says_so_and_can_be_asked_for_again(run_jobs, monkeypatch):
    user = create_guest()
    client, path = browser(user), f"/hands/{blunder(user).pk}/review"
    monkeypatch.setattr(queue, "PAUSES", (timedelta(0),) * 2)
    monkeypatch.setattr(coach, "review_hand", lambda *_: 1 / 0)
    for _ in range(3):
        assert "working out" in client.get(path).text
        queue.tend()
        run_jobs(may_fail=True)
    assert "couldn’t grade" in client.get(path).text

    monkeypatch.setattr(coach, "review_hand", lambda *_: [])
    client.post(path)
    run_jobs(may_fail=True)

    assert "no decision to make" in client.get(path).text


def test_a_backlog_is_capped_and_the_rest_is_graded_when_asked_for(run_jobs, monkeypatch):
    monkeypatch.setattr(grading, "MOST_WAITING", 2)
    monkeypatch.setattr(coach, "review_hand", lambda *_: [])
    user = create_guest()
    last = [blunder(user) for _ in range(3)][-1]
    assert Job.objects.count() == 2
    run_jobs()

    browser(user).get(f"/tables/{last.table_id}/review")
    run_jobs()

    assert not Entry.objects.filter(loss_bb=None).exists()


def test_playing_on_shows_no_card_that_was_hidden_and_counts_in_no_record():
    user = create_guest()
    place = games.sit_down(user, facing_the_bet(), 0)
    games.act(user, place.table_id, place.version, Action.fold())
    entry, client, choices = Entry.objects.get(), browser(user), [Choice(Action.fold(), 0, 0)]
    record_grades(entry, [Decision(2, 0, Action.fold(), Action.fold(), choices, 0, "best", "", "", ())])
    assert client.get(f"/hands/{entry.pk}/review/3").status_code == 404
    assert "Kd" not in client.get(f"/hands/{entry.pk}/review/2").text
    assert "smallest raise" in client.get(f"/hands/{entry.pk}/review/2?answer=cbr&size=101").text

    again = [games.look(user, client.post(f"/hands/{entry.pk}/review/2/play").url.split("/")[-1]) for _ in range(4)]

    assert {(place.ranked, place.sitting.view(place.chair).hole) for place in again} == {(False, entry.view().hole)}
    assert len({place.sitting.hand.holes[0] for place in again}) > 1
    assert len({place.sitting.deck.cards[5:8] for place in again}) > 1
    games.act(user, again[0].table_id, 1, Action.fold())
    assert BotRecord.objects.get().hands == 1


@pytest.mark.parametrize(
    ("clear", "grade", "marks"), [(True, "best", ["", "best"]), (False, "good", ["about equal", "about equal"])]
)
def test_a_page_says_best_only_of_a_clear_lead(clear, grade, marks):
    choices = [Choice(Action.fold(), 0, 0, top=not clear), Choice(Action.call(), 3.9, 3.7, top=True)]
    decision = Decision(2, 1, Action.call(), Action.call(), choices, 0, "best", "", "", ())

    shown = graded(facing_the_bet().view(0), decision)

    assert (shown["grade"], [row["mark"] for row in shown["rows"]]) == (grade, marks)
