"""Limits on size, rate and work."""

import math
import threading
from contextlib import ExitStack, suppress
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import FileResponse, HttpResponse
from django.test import Client
from django_tasks_db.models import DBTaskResult as Job

from sidepot.errors import SidepotError
from sidepot.web.core import environment
from sidepot.web.core.limits import concurrency, quotas, sweeping
from sidepot.web.core.limits.models import Debt
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.guests import owner_of
from sidepot.web.play.table import games
from sidepot.web.study.notepad.pages.hands import phhs_file
from sidepot.web.study.review import grading
from sidepot.web.study.solver.models import Solve
from sidepot.web.study.solver.ordering import limits as solver_limits
from tests.web.coach_kit import blunder, facing_the_bet
from tests.web.routes_kit import SPOT, owner

pytestmark = pytest.mark.django_db

ELSEWHERE = {"REMOTE_ADDR": "192.0.2.9"}


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    settings.LIMITS, now = 1, [1e9]
    monkeypatch.setattr(quotas, "_buckets", {})
    monkeypatch.setattr(quotas, "time", lambda: now[0])
    return now


def guests_let_in(tries, **where):
    return [Client().post("/api/guests", **where).status_code for _ in range(tries)].count(200)


def test_guests_are_limited_by_address_and_the_quota_comes_back_evenly(settings, clock):
    settings.LIMITS = 0.004  # four an hour

    assert (guests_let_in(6), guests_let_in(1, **ELSEWHERE)) == (4, 1)
    page = Client().post("/play")
    assert (page.status_code, "Too many guests" in page.text, page["Retry-After"]) == (429, True, "1")
    clock[0] += 1800
    assert guests_let_in(6) == 2
    settings.LIMITS = math.inf
    assert guests_let_in(6) == 6


def test_an_ipv6_network_is_one_address(settings):
    settings.LIMITS = 0.001
    addresses = ["2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.1"]

    assert [guests_let_in(1, REMOTE_ADDR=address) for address in addresses] == [1, 0, 1, 1, 0]


def test_processes_share_a_quota_to_within_a_twentieth_each(rf, monkeypatch):
    processes, given, request = [{}, {}, {}, {}], 0, rf.get("/")
    for turn in range(4000):
        monkeypatch.setattr(quotas, "_buckets", processes[turn % 4])
        with suppress(TooMuchError):
            quotas.GUESTS.spend(request)
            given += 1

    assert 1000 <= given <= 1000 + 4 * 51
    assert "127.0.0.1" not in str(Debt.objects.values_list())


def test_new_guests_get_no_new_quota_of_tables(settings, new_program):
    guests = [new_program() for _ in range(3)]
    settings.LIMITS = 1 / 5000  # one for a person, two for an address

    statuses = [guest.post("tables", bots=["weak"]).status_code for guest in (guests[0], *guests)]

    assert statuses == [200, 429, 200, 429]


def test_every_way_to_a_new_table_counts(settings, client):
    ids = (ada := owner()).ids
    client.force_login(ada.user)
    settings.LIMITS = 1 / 5000
    client.post("/play")
    paths = ["/play", "/new", "/ranked/buy-in", "/saves/{save_id}/load", "/drills/{question_id}/play"]
    form = {"game": "nlhe", "seats-weak": 1, "lineup": "kitchen"}

    for path in [*paths, "/hands/{entry_id}/review/2/play"]:
        assert "too many tables" in client.post(path.format(**ids), form, follow=True).text, path
    assert ada.user.chairs.count() == 2


def test_uploads_are_limited_and_who_has_sent_little_goes_first(settings, new_program):
    def upload(guest, path="/api/imports", field="files", **where):
        return guest.client.post(path, {field: SimpleUploadedFile("a", b"x" * 600)}, **where).status_code

    first, second, third = (new_program() for _ in range(3))
    settings.LIMITS = 2**-20  # bytes for MB

    assert [upload(first), upload(first), upload(second), upload(third)] == [200, 429, 200, 429]
    assert upload(third, "/api/solves/upload", "file") == 429
    assert upload(third, **ELSEWHERE) == 200
    one, two, far = Job.objects.order_by("enqueued_at").values_list("priority", flat=True)
    assert far == one > two


def test_guests_at_one_address_get_half_of_the_solver(settings, new_program, monkeypatch):
    def ask(**where):
        return new_program().client.post("/api/solves", SPOT, "application/json", **where).json().get("detail", "")

    monkeypatch.setattr(solver_limits, "MOST_WAITING_IN_ROOM", 4)

    assert [ask(), ask(), ask(**ELSEWHERE)] == ["", "", ""]
    assert "too many spots waiting" in ask()
    one, two, far = Job.objects.order_by("enqueued_at").values_list("priority", flat=True)
    assert far == one > two
    Solve.objects.update(stage="done", size=settings.SOLVER_STORAGE * 10**6 // 4)
    assert ("no space" in ask(), ask(**ELSEWHERE)) == (True, "")


def test_a_person_cannot_fill_the_coachs_queue(program, monkeypatch):
    monkeypatch.setattr(grading, "MOST_WAITING", 1)
    hands = [blunder(owner_of(program.token)).pk for _ in range(3)]

    assert [program.client.get(f"/api/hands/{hand}/review").status_code for hand in hands * 2] == [200, 200, 429] * 2


def test_passwords_are_limited_whatever_names_they_are_tried_with(settings, client):
    settings.LIMITS = 1 / 100
    answers = [client.post("/sign-in", {"username": f"name{n}", "password": "x"}) for n in range(4)]

    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]


def test_study_runs_out_and_play_goes_on(program, rf, clock):
    table = games.sit_down(owner_of(program.token), facing_the_bet(), 0).table_id
    quotas.STUDY.charge(rf.get("/"), 300 + 120.5)

    refused = [program.client.get(f"/api/tables/{table}/{name}") for name in ("meter", "hint")]
    refused += [program.post("solves/estimate", **SPOT), Client().post("/equity/answer")]

    assert {(answer.status_code, answer["Retry-After"]) for answer in refused} == {(429, "121")}
    assert program.act({"id": table, "version": 1}, "fold").status_code == 200
    clock[0] += 121
    assert program.post("solves/estimate", **SPOT).status_code == 200


@pytest.mark.parametrize(("seconds_used", "places"), [(0, [4, 1, 0]), (30, [3, 1, 1])])
def test_nobody_gets_every_place_to_study_and_the_last_is_for_the_modest(rf, seconds_used, places):
    visitors = [rf.get("/", REMOTE_ADDR=f"192.0.2.{number}") for number in range(3)]
    for greedy in visitors[:2]:
        quotas.SLOW_WORK.charge(greedy, seconds_used)
    taken = [0, 0, 0]

    with ExitStack() as held:
        for number, visitor in enumerate(visitors):
            with suppress(TooMuchError):
                while taken[number] < 8:
                    held.enter_context(concurrency.allowance(visitor))
                    taken[number] += 1

    assert taken == places


@pytest.mark.parametrize(
    ("seconds", "new_guests", "served"), [(0.04, False, 8), (1, False, 3), (1, True, 5)], ids=["quick", "one", "many"]
)
def test_slow_requests_cannot_hold_every_thread(rf, monkeypatch, seconds, new_guests, served):
    ticks, tokens, waiting, statuses = count(), count(), [], []
    monkeypatch.setattr(concurrency, "thread_time", lambda: seconds * next(ticks))

    def ask(**where):
        token = next(tokens) if new_guests or where else "one"
        return room(rf.get("/api/x", HTTP_AUTHORIZATION=f"Bearer {token}", **where)).status_code

    @concurrency.fair_shares
    def room(request):
        """The requests that are waiting come while this one is under way."""
        while waiting:
            statuses.append(ask(**waiting.pop()))
        return HttpResponse()

    assert {ask() for _ in range(round(40 / seconds))} == {200}  # one at a time is never refused
    waiting += [ELSEWHERE] + [{}] * 7
    assert ask() == 200
    assert statuses.count(200) == served  # less the first, and with the one from elsewhere
    assert not concurrency._under_way


def test_quick_requests_cost_no_query(rf, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(concurrency, "thread_time", lambda: 0)
    with django_assert_num_queries(0):
        concurrency.fair_shares(lambda _: HttpResponse())(rf.get("/"))
        quotas.TABLES.spend(rf.get("/"))


def test_a_download_is_a_file_which_the_server_sends_without_a_thread():
    answer = phhs_file(iter(["é", "b"]))
    assert (type(answer), answer["Content-Length"], answer.getvalue()) == (FileResponse, "3", "éb".encode())


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'\xef\xbb\xbf{"bots": ["weak"]}\r\n', 200, "Weak"),
        (b"[" * 100_000, 400, "more than 8 deep"),
        (b"[" * 9 + b"]" * 9, 400, "more than 8 deep"),
        (b'{"stacks": [' + b"0," * 1000 + b"0]}", 400, "1,000 values"),
        (b'{"game": "\\ud800"}', 400, "can't be read as JSON"),
        (b'{"stack": NaN}', 400, "can't be read as JSON"),
        (b'{"stack": ' + b"9" * 5000 + b"}", 400, "can't be read as JSON"),
        (b'{"game": "\xff"}', 400, "can't be read as JSON"),
        (b" " * (2**20 + 1), 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_body_is_read_within_limits(program, body, status, words):
    answer = program.client.post("/api/tables", body, "application/json")

    assert (answer.status_code, words in answer.text) == (status, True)


def test_a_file_that_is_too_large_gets_a_page(client):
    page = client.post("/saves", {"file": SimpleUploadedFile("a", bytes(2**20))})

    assert (page.status_code, "over the limit of 1 MB" in page.text, "To the home page" in page.text) == (413, 1, 1)


def test_a_serving_process_sweeps_again_and_again_even_after_a_fault(settings, monkeypatch):
    sweeps = count(1)

    def sweep():
        if next(sweeps) < 3:
            raise OSError("no database")
        settings.SWEEP_SECONDS = 0

    monkeypatch.setattr(sweeping, "sweep", sweep)
    settings.SWEEP_SECONDS = 0.001
    Client().get("/healthz")

    for thread in threading.enumerate():
        if thread.name == "sweep":
            thread.join(60)
    assert next(sweeps) == 4


@pytest.mark.parametrize("word", ["0", "-1", "nan", "lots"])
def test_a_scale_that_makes_no_sense_stops_the_start(monkeypatch, word):
    monkeypatch.setenv("SIDEPOT_LIMITS", word)
    with pytest.raises(SidepotError, match="SIDEPOT_LIMITS must be off, or a number"):
        environment.read()
