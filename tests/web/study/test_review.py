import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult as Job

from sidepot.cards.grid import CELL_NAMES
from sidepot.coach import grades as coach
from sidepot.coach.figures import percentages
from sidepot.coach.results import VERSION, Choice, Decision
from sidepot.coach.turns import view_at
from sidepot.history.reading import History
from sidepot.rules import Action
from sidepot.solver.preflop.point import PreflopPoint
from sidepot.web.core.jobs import QUICK, queue
from sidepot.web.core.limits.sweeping import sweep
from sidepot.web.people.accounts.guests import create_guest, owner_of
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable
from sidepot.web.study.drills import practice
from sidepot.web.study.drills.models import Mistake
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import BotRecord, Entry
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.review import grading, warming
from sidepot.web.study.review.card import graded
from tests.web import ranked_kit
from tests.web.coach_kit import TOP_PAIR, blunder, facing_the_bet, played
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db


def ask(program, table_id, route):
    return program.client.get(f"/api/tables/{table_id}/{route}")


def test_the_meter_and_the_hint_know_that_weak_never_bluffs(program):
    place = games.sit_down(owner_of(program.token), facing_the_bet(), 0)
    view = place.sitting.view(0)

    meter, hint = (ask(program, place.table_id, route).json() for route in ("meter", "hint"))

    assert meter["chance"] == pytest.approx(2 * 4 * 4 / 990)  # running straight cards: an ace or a six, and a five
    assert meter["price"] == pytest.approx(view.to_call / (view.pot + view.to_call))
    [weak] = meter["ranges"]
    grid = dict(zip(CELL_NAMES, weak["grid"], strict=True))
    assert (weak["seat"], grid["99"] > 0.1, grid["88"] < 0.01) == (1, True, True)
    assert hint["best"]["action"] == "fold"
    assert (hint["strategy"], hint["tip"], hint["display"]) == ({"f": 1}, "", None)
    values = {choice["move"]["action"]: choice["ev_bb"] for choice in hint["against"]["choices"]}
    assert values["call"] == pytest.approx((meter["chance"] * (view.pot + view.to_call) - view.to_call) / 100)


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
    assert (worst["street"], worst["best"]["action"]) == ("flop", "fold")
    assert worst["grade"] in ("inaccuracy", "mistake")
    assert (hand["decisions"][1]["mark"], losses[1] > 0) == ("exploit", True)
    assert (game["decisions"], game["loss_bb"], hand["loss_bb"]) == ([worst], losses[0], losses[0])


def test_grading_that_fails_says_so_and_can_be_asked_for_again(run_jobs, monkeypatch):
    user = create_guest()
    client, path = browser(user), f"/hands/{blunder(user).pk}/review"
    monkeypatch.setattr(queue, "PAUSES", (timedelta(0),) * 2)
    monkeypatch.setattr(coach, "review_hand", lambda *_, **__: 1 / 0)
    for _ in range(3):
        assert "working out" in client.get(path).text
        queue.tend()
        run_jobs(may_fail=True)
    assert "couldn’t grade" in client.get(path).text

    monkeypatch.setattr(coach, "review_hand", lambda *_, **__: [])
    client.post(path)
    run_jobs(may_fail=True)

    assert "no decision to make" in client.get(path).text


def test_a_backlog_is_capped_and_the_rest_is_graded_when_asked_for(run_jobs, monkeypatch):
    monkeypatch.setattr(grading, "MOST_WAITING", 2)
    monkeypatch.setattr(coach, "review_hand", lambda *_, **__: [])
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


def test_the_headline_the_bar_and_the_values_agree_to_the_last_digit():
    fold, call, shove = Action.fold(), Action.call(), Action.raise_to(1000)
    choices = [Choice(fold, 0, 0, top=False), Choice(call, 0.034, 0, top=False), Choice(shove, 0.236, 0, share=1)]
    decision = Decision(2, 0, call, shove, choices, 0.202, "inaccuracy", "", "", (), VERSION)

    shown = graded(view_at(facing_the_bet().view(0), 2), decision)

    assert shown["loss"] == "0.20"
    assert [(row["value"], row["mark"]) for row in shown["rows"]] == [("0.00", ""), ("+0.04", ""), ("+0.24", "best")]
    assert [(part.label, part.percent) for part in shown["mix"]] == [(shown["rows"][2]["label"], 100)]


def test_thirds_fill_the_bar():
    thirds = [Choice(action, 0, 0, share=1 / 3) for action in (Action.fold(), Action.call(), Action.raise_to(300))]

    assert sorted(percentages(thirds).values()) == [33, 33, 34]


def test_a_hint_says_when_it_would_wait_for_the_warm_up_and_gives_a_read_beside_sound_play(program, monkeypatch):
    monkeypatch.setattr(warming, "_ready", set())
    table_id = games.sit_down(owner_of(program.token), facing_the_bet(TOP_PAIR), 0).table_id

    early, hint, later = (ask(program, table_id, f"hint?wait={wait}") for wait in ("false", "true", "false"))

    assert (early.status_code, "warming up" in early.json()["detail"]) == (202, True)
    assert (later.status_code, later.json()) == (200, hint.json())
    assert [said["best"]["action"] for said in (hint.json(), hint.json()["against"])] == ["call", "fold"]
    assert "you could fold" in hint.json()["tip"]


def test_until_the_solver_is_warm_a_hint_before_the_flop_is_from_the_nearest_chart(program, monkeypatch):
    monkeypatch.setattr(warming, "_ready", set())
    monkeypatch.setattr(warming, "_under_way", threading.Event())
    monkeypatch.setattr(PreflopPoint, "start", None)
    warming.begin(lambda: None)
    table_id = program.client.post("/api/tables", {"bots": ["chump"]}, content_type="application/json").json()["id"]

    hint = ask(program, table_id, "hint?wait=false&display").json()

    assert "nearest chart" in hint["caveats"][0]
    assert len(hint["display"]["grid"]["odds"]) == 169
    assert not warming._ready


@pytest.mark.slow
def test_the_warm_up_readies_every_kind_of_hint(monkeypatch):
    monkeypatch.setattr(warming, "_ready", set())

    warming.warm_up()

    assert warming._ready == {(0, False), (1, False), (1, True), (2, False), (3, False)}


def test_a_review_leads_to_the_chart_of_that_table_with_the_hand_on_it(run_jobs):
    entry = blunder(user := create_guest())
    run_jobs()
    client = browser(user)

    flop, preflop = client.get(f"/hands/{entry.pk}/review").context["moments"]
    grid = client.get(f"/hands/{entry.pk}/review/2/chart").json()

    assert (flop["chart_url"], preflop["chart_url"]) == ("", "/charts?seats=2&stack=10&hand=32s")
    assert (grid["hand"], grid["odds"][CELL_NAMES.index("32s")][0]) == ("32s", 1)
    assert client.get(f"/hands/{entry.pk}/review/6/chart").status_code == 404


def test_reads_are_tallied_and_found_and_cost_nothing(run_jobs):
    user = create_guest()
    missed, exploit = (played(user, TOP_PAIR, action) for action in (Action.call(), Action.fold()))
    run_jobs()
    client = browser(user)

    def found(show):
        return [hand["id"] for hand in client.get(f"/api/hands?show={show}").json()["hands"]]

    statistics = client.get("/api/statistics").json()
    assert (statistics["reads"], statistics["leaks"]) == ({"exploits": 1, "missed": 1}, [])
    assert statistics["value_lost"]["bb_per_100"] == 0
    assert (found("reads"), found("exploits"), found("mistakes")) == ([missed.pk], [exploit.pk], [])
    assert "1 missed read:" in client.get("/progress").text
    assert "1 hand with a missed read" in client.get(f"/tables/{missed.table_id}/review").text

    keep_imported(twin := create_guest(), History(client.get("/hands/export").getvalue().decode()))
    assert browser(twin).get("/api/statistics").json()["reads"] == statistics["reads"]


def graded_by_0_1_0(user):
    """It called the sound call a blunder, and put it on the schedule."""
    entry, call, fold = played(user, TOP_PAIR, Action.call()), Action.call(), Action.fold()
    choices = [Choice(fold, 0, 0), Choice(call, -5, 0, top=False)]
    record_grades(entry, decisions := [Decision(6, 1, call, fold, choices, 5, "blunder", "", "loose_call", ())])
    practice.on_hand_graded(entry, decisions)
    Job.objects.all().delete()
    return entry


@pytest.mark.parametrize("occasion", ["/api/hands/{entry.pk}/review", "/api/tables/{entry.table_id}/review", "sweep"])
def test_an_earlier_coachs_grade_is_readable_until_it_is_given_again(occasion, run_jobs):
    entry = graded_by_0_1_0(user := create_guest())
    client = browser(user)
    if occasion == "sweep":
        sweep()
        sweep()
        assert (Job.objects.count(), queue.is_due(QUICK, busy=True)) == (1, False)
    else:
        review = client.get(occasion.format(entry=entry)).json()
        assert (review["status"], review["outdated"], review["decisions"][0]["grade"]) == ("done", 1, "blunder")
        assert "An earlier coach" in client.get(f"/hands/{entry.pk}/review").text

    run_jobs()

    review = client.get(f"/api/hands/{entry.pk}/review").json()
    grades = {made["street"]: made["grade"] for made in review["decisions"]}
    assert (review["outdated"], review["loss_bb"], grades["flop"]) == (0, 0, "best")
    assert client.get("/api/statistics").json()["leaks"] == []
    assert [mistake.read for mistake in Mistake.objects.all()] == [True]
    sweep()
    assert not queue.is_due(QUICK)


def test_a_drill_of_what_is_no_mistake_today_is_not_asked():
    graded_by_0_1_0(user := create_guest())
    Mistake.objects.update(due=timezone.now())

    assert browser(user).post("/drills/start/mistakes").url == "/drills"


def test_first_grades_are_completed_when_their_hand_is_opened_and_not_before(run_jobs):
    entry = blunder(user := create_guest())
    record_grades(entry, coach.first_grades(entry.view()))
    Job.objects.all().delete()
    client, path = browser(user), f"/api/hands/{entry.pk}/review"
    sweep()
    assert client.get(f"/api/tables/{entry.table_id}/review").json()["status"] == "done"
    assert not Job.objects.exists()

    before = client.get(path).json()
    run_jobs()

    assert [(one["status"], len(one["decisions"])) for one in (before, client.get(path).json())] == [
        ("waiting", 1),
        ("done", 2),
    ]


def test_the_room_thinks_ahead_only_for_whoever_asks_for_hints(monkeypatch):
    thought = []
    monkeypatch.setattr("sidepot.play.thinking.think_ahead", thought.append)
    user, other = create_guest(), create_guest()
    place = games.sit_down(user, facing_the_bet(), 0)
    assert thought == []

    browser(user).get(f"/api/tables/{place.table_id}/hint")
    for who, ranked in [(other, False), (user, True), (user, False)]:
        games.sit_down(who, facing_the_bet(), 0, ranked=ranked)

    assert thought == [place.sitting.hand.state]
