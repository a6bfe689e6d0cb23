import re
from functools import partial

import pytest
from django.test import Client
from django_tasks_db.models import DBTaskResult

import sidepot
from sidepot.cards.ranges import Range
from sidepot.solver.postflop.solving import solve_spot
from sidepot.solver.study import flop_report
from sidepot.web.core import jobs
from sidepot.web.core.jobs.worker import work_off
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.study.reports import limits, reports, tasks
from sidepot.web.study.reports.models import Report
from sidepot.web.study.solver import solves
from sidepot.web.study.solver.models import Solve
from sidepot.web.study.solver.ordering import forms
from tests.web.ranked_kit import browser, player, sit
from tests.web.reports_kit import NARROW, solve_roughly

pytestmark = pytest.mark.django_db

FORM = forms.fields_of(NARROW) | {"flops": 3}


@pytest.fixture(autouse=True)
def _roughly(monkeypatch):
    solve_roughly(monkeypatch)


@pytest.fixture
def one_job(run_jobs):
    return partial(work_off, jobs.LONG, "test", most=1)


def start(client, **changes):
    answer = client.post("/solver/reports/new", FORM | changes)
    return answer.url if answer.status_code == 302 else answer.text


def flops_on(page):
    return re.findall(r'name="flop" value="(\w+)"', page.text)


def test_a_report_fills_a_flop_at_a_time_with_what_the_quick_solve_gives(client, one_job, run_jobs):
    url = start(client, rake="5")
    assert client.get(url, {"seen": 0}).status_code == 204

    one_job()
    assert "1 of 3 flops solved" in client.get(url, {"seen": 0}).text
    run_jobs()

    report = Report.objects.get()
    last = report.so_far.solved[-1]
    spot = NARROW.model_dump(include={"oop", "ip", "pot", "stack", "bets", "raises"})
    alone = sidepot.solve(last.flop, **spot, rake=5, quick=True, iterations=3)
    assert (report.stage, last.figures.value) == ("done", (alone.ev_oop, alone.ev_ip))
    assert sorted(flops_on(client.get(url, {"seen": 3}))) == sorted(dict(report.so_far.sample))


def test_the_table_sorts_and_narrows(client, run_jobs):
    url = start(client)
    run_jobs()
    solved = Report.objects.get().so_far.solved

    by_equity = [each.flop for each in sorted(solved, key=lambda each: each.figures.equity[0])]
    assert flops_on(client.get(url, {"by": "equity-oop", "order": "rising"})) == by_equity
    assert flops_on(client.get(url, {"by": "equity-oop"})) == by_equity[::-1]
    assert flops_on(client.get(url, {"only": "ace"})) == [flop for flop in by_equity if "A" in flop] != []
    assert len(flops_on(client.get(url, {"by": "<b>", "only": "x", "show": "y"}))) == 3


def test_a_job_that_is_repeated_adds_nothing(client, one_job):
    start(client)
    one_job()
    before = Report.objects.values().get()

    tasks.solve_next_flop.call(str(before["id"]), 0)

    assert (Report.objects.values().get(), DBTaskResult.objects.ready().count()) == (before, 1)


def test_a_solve_goes_ahead_of_a_reports_next_flop(client, one_job):
    start(client)
    one_job()
    river = NARROW.model_copy(update={"board": "Kh9d5c2s7h", "quick": False})
    solves.start(player("ada"), river, river.memory())

    one_job()

    assert (Solve.objects.get().stage, Report.objects.get().done) == ("done", 1)


def test_a_flop_that_is_stopped_midway_is_solved_whole_when_the_report_goes_on(client, monkeypatch, one_job, run_jobs):
    def stopped_meanwhile(spot, **effort):
        client.post(f"{url}/stop")
        return solve_spot(spot, **effort)

    url = start(client, flops=2)
    one_job()
    with monkeypatch.context() as patch:
        patch.setattr(flop_report, "solve_spot", stopped_meanwhile)
        run_jobs()
    assert "Stopped after 1 of 2 flops:</strong> you stopped it" in client.get(url).text

    for _ in range(2):
        client.post(f"{url}/resume")
    assert DBTaskResult.objects.ready().count() == 1
    start(client, flops=2)
    run_jobs()

    resumed, unbroken = Report.objects.order_by("asked")
    assert (resumed.stage, resumed.so_far) == ("done", unbroken.so_far)


def test_a_report_stops_at_the_rooms_time_or_a_fault_and_can_go_on(client, settings, one_job, run_jobs):
    url = start(client, flops=2)
    one_job()
    Report.objects.update(seconds=settings.SOLVER_SECONDS)
    run_jobs()
    assert "Stopped after 1 of 2 flops:</strong> it reached this room&#x27;s limit of 600" in client.get(url).text

    client.post(f"{url}/resume")
    DBTaskResult.objects.all().delete()
    assert "a fault in the room" in client.get(url).text

    client.post(f"{url}/resume")
    run_jobs()
    assert Report.objects.get().done == 2


def test_a_deleted_report_leaves_no_work(client, run_jobs):
    client.post(f"{start(client)}/delete")
    run_jobs()

    assert (Report.objects.count(), DBTaskResult.objects.count()) == (0, 1)


def test_a_flop_opens_as_one_quick_solve_however_often_it_is_pressed(client, one_job):
    url = start(client, rake="5")
    one_job()
    (flop,) = flops_on(client.get(url))

    opened = {client.post(f"{url}/open", {"flop": flop}).url for _ in range(2)}

    solve = Solve.objects.get()
    assert opened == {f"/solver/{solve.pk}"}
    assert (solve.spot.board, solve.spot.quick, solve.spot.rake, solve.spot.ip) == (flop, True, 5, NARROW.ip)
    assert "is not a flop of this report" in client.post(f"{url}/open", {"flop": "2c2d2h"}, follow=True).text
    assert f'data-ip="{NARROW.ip}"' in client.get("/solver/reports/new", {"solve": solve.pk}).text


def test_ranges_that_were_read_on_one_flop_get_back_the_hands_that_it_blocked():
    read = NARROW.model_copy(update={"board": "Ks8h2d", "oop": "KcKd, KcKh, KdKh, 8s7s:0.5, 8d7d:0.5, 8c7c:0.5"})

    order = reports.for_any_flop(read.model_copy(update={"ip": "AhKh, JJ"}))

    assert Range.parse(order.oop).weights.tolist() == Range.parse("KK, 87s:0.5").weights.tolist()
    assert order.ip == "AhKh, JJ"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"flops": 201}, "from 1 to 200 flops"),
        ({"flops": "many"}, "must be a whole number"),
        ({"ip": "AA:0"}, "range in position has no hands"),
        ({"oop": "AhKh", "ip": "AhQh"}, "both be dealt"),
        ({"lock_ip": "weak"}, "have locks"),
    ],
)
def test_a_report_that_cannot_be_made_is_refused_at_once(client, change, why):
    assert why in start(client, **change)
    assert why in client.post("/solver/reports/estimate", FORM | change).json()["detail"]
    assert not Report.objects.exists()


def test_the_rooms_limits_hold(client, settings, monkeypatch):
    settings.LIMITS = 1
    monkeypatch.setattr(limits, "MOST_SOLVING_IN_ROOM", 4)
    first, _ = start(client), start(client)

    assert "2 reports of yours are under way" in start(client)
    assert "too many reports under way" in start(Client())  # another guest at the same address
    assert start(browser(player("ada"))).startswith("/solver/reports/")
    client.post(f"{first}/stop")
    monkeypatch.setattr(limits, "MOST_KEPT", 2)
    assert "can keep 2 reports" in start(client)
    settings.SOLVER_MEMORY = 1
    assert "the limit is 1.0 MB" in start(Client())


def test_reports_are_shut_during_a_ranked_hand():
    client = browser(ada := player("ada"))
    url = start(client)
    sit(ada)

    assert client.get(url).status_code == 403
    assert "ranked hand" in start(client)


def test_a_report_follows_a_guest_to_their_account_and_is_exported_and_erased_with_it(run_jobs):
    start(browser(guest := create_guest()), name="Mine", flops=1)
    run_jobs()

    belongings.adopt(guest, ada := player("ada"))

    (exported,) = belongings.export(ada)["reports"]["reports"]
    assert (exported["spot"]["name"], exported["format"], len(exported["flops"])) == ("Mine", 1, 1)
    belongings.erase(ada)
    assert not Report.objects.exists()
