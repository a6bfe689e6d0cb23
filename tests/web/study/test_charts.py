"""The preflop charts. Their odds change with the solver's model, so none is pinned here."""

import html
import json
import re
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from django.test import Client
from django_tasks_db.models import DBTaskResult as Job

from sidepot import Range
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.solver.preflop.chart_files import shipped_chart
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.solver.preflop.table import PreflopTable
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.study.charts import forms, limits, store, usual
from sidepot.web.study.charts.links import chart_url
from sidepot.web.study.charts.models import StoredChart
from sidepot.web.study.solver.ordering.forms import order_in
from tests.web.coach_kit import facing_the_bet
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db

THREE, HEADS_UP = PreflopTable.of(seats=3), PreflopTable.of(seats=2)


@pytest.fixture(autouse=True)
def nothing_loaded():
    store._loaded.clear()


def grid_of(page):
    return json.loads(re.search(r'id="grid-data"[^>]*>(.*?)</script>', page.text)[1])


def ask(client, stack):
    return client.post("/charts", {"seats": 2, "stack": stack, "sizes": "shove"})


def test_a_stranger_sees_the_librarys_odds_and_leaves_nothing_behind(client):
    line = ["raise 2.5", "fold"]
    grid = grid_of(client.get(chart_url(THREE, line)))
    solution = PreflopSolution.of(shipped_chart(THREE)).after(line)

    assert [action["key"] for action in grid["actions"]] == solution.actions
    assert grid["odds"] == pytest.approx(solution.strategy, abs=1e-4)
    assert grid["values"] == pytest.approx(solution.ev, abs=1e-4)
    assert Range.parse(grid["ranges"]["call"]["text"]).weights == pytest.approx(solution.strategy[CELL, 1], abs=0.0051)
    assert grid["odds"][CELL_NAMES.index("AA")][0] == 0
    assert (User.objects.count(), StoredChart.objects.count()) == (0, 0)


def test_a_later_seats_action_folds_those_between(client):
    turns = client.get("/charts?seats=4&line=limp").context["turns"]

    assert [(turn.position, turn.when) for turn in turns] == [
        ("UTG", "past"),
        ("BTN", "now"),
        ("SB", "later"),
        ("BB", "later"),
    ]
    assert [move.words for move in turns[0].moves if move.taken] == ["Limp"]
    assert turns[3].moves[0].address == "/charts?seats=4&stack=100&line=call,fold,fold,check"


def test_a_typed_raise_joins_the_line_and_one_too_small_says_why(client):
    raised, small = (client.get(f"/charts?seats=3&line=fold&raise={size}&hand=kdAD") for size in ("3.5", "1.5"))

    assert raised["HX-Push-Url"] == "/charts?seats=3&stack=100&line=fold,raise+3.5&hand=AKs"
    assert (small.status_code, small.context["position"]) == (422, "SB")
    assert "a raise here is to 2 at the least, and 100 at the most" in small.text


@pytest.mark.parametrize(
    "table",
    [
        PreflopTable.of("lhe", 9),
        PreflopTable.of(stacks=[12.5, 300, 7.25], ante=0.125, straddle=2, rake=4.5, rake_cap=0),
        PreflopTable.of(seats=4, big_blind_ante=1, payouts=[1_000_000, 500.5, 100], sizes="shove"),
    ],
)
def test_an_address_gives_its_table_back(table):
    assert forms.table_in(QueryDict(urlsplit(chart_url(table)).query)) == table


def test_a_seat_without_a_stack_of_its_own_has_the_usual_one():
    assert forms.table_in(QueryDict("seats=3&stack=40&stacks=&stacks=12bb&stacks=")).stacks == (40, 12, 40)


def test_every_usual_choice_leads_to_a_table_that_ships(monkeypatch):
    monkeypatch.setattr(usual, "chart_url", lambda table: table)
    ships = usual.shipped_tables()
    for table in (HEADS_UP, PreflopTable.of(stack=200), PreflopTable.of("lhe"), PreflopTable.of(seats=10, stack=33)):
        for option in (option for options in usual.pickers(table).values() for option in options):
            stacks = option.address.stacks
            assert usual.replace(option.address, stacks=stacks if len(stacks) == 2 else stacks[:1] * 9) in ships


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("seats=11", "from 2 to 10 seats"),
        ("stack=nan", "stack is a number"),
        ("stack=301", "from 1 to 300 big blinds"),
        ("seats=3&stacks=5,5", "3 seats but 2 stacks"),
        ("seats=2&payouts=50 30 20", "3 prizes for 2 players"),
        ("game=plo", "only hold'em"),
        ("seats=2&line=fold,fold", "is over by then"),
        ("seats=2&hand=AsAs", "written like AKs"),
        ("rake=" + "1" * 201, "200 characters at most"),
    ],
)
def test_a_wrong_address_says_why(client, query, why):
    page = client.get(f"/charts?{query}")

    assert (page.status_code, why in html.unescape(page.text)) == (422, True)


def test_what_is_typed_stays_text(client):
    for name in ("game", "seats", "stack", "stacks", "payouts", "sizes", "line", "raise", "hand"):
        for send in (client.get, client.post):
            page = send("/charts", {"seats": 2, name: '<i>"x'})
            assert (page.status_code, "<i>" in page.text, "&lt;i" in page.text) == (422, False, True), name


def test_a_heads_up_flop_opens_in_the_solver(client):
    table, line = PreflopTable.of(seats=3, rake=5, rake_cap=4), ["raise 2.3", "fold", "call"]
    end = PreflopSolution.of(shipped_chart(table)).after(line)

    fields = client.get(client.get(chart_url(table, line)).context["solver"]).context["fields"]
    order = order_in({name: str(value) for name, value in fields.items()})

    assert (order.pot, order.stack, order.big_blind) == (230 + 50 + 230, 10_000 - 230, 100)
    assert (order.rake, order.rake_cap, order.spot().pot) == (5, 400, 510)
    for text, position in ((order.oop, "BB"), (order.ip, "BTN")):
        weights = end.range(position).weights
        assert Range.parse(text).weights == pytest.approx(weights / weights.max(), abs=0.0051)


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("fold,fold", "BB wins the pot"),
        ("fold,allin,call", "SB and BB show down"),
        ("raise,call,call", "SB, BB and BTN see the flop"),
    ],
)
def test_other_endings_do_not(client, line, outcome):
    page = client.get(f"/charts?seats=3&line={line}")

    assert (page.context["outcome"], page.context["solver"]) == (outcome, "")
    assert client.get("/solver/new", {"chart": f"seats=3&line={line}"}).status_code == 422


def test_another_table_is_solved_once_on_a_press_and_then_anyone_sees_it(client, run_jobs):
    address = chart_url(PreflopTable.of(seats=2, stack=7, sizes="shove"))
    assert "no chart yet" in client.get(address).text
    assert not Job.objects.exists()

    assert [ask(each, 7).url for each in (client, Client())] == [address] * 2
    assert "Solving this table" in client.get(address).text
    run_jobs()

    assert grid_of(Client().get(address))["odds"][CELL_NAMES.index("AA")] == [0, 1]
    assert (ask(client, 7).url, Job.objects.count()) == (address, 1)
    assert StoredChart.objects.values_list("asker", "origin").get() == ("", "")


def test_a_chart_that_is_damaged_lost_or_late_can_be_solved_again(client, run_jobs, settings):
    address = ask(client, 7).url
    Job.objects.all().delete()
    assert "a fault in the room stopped it" in client.get(address).text

    seconds, settings.SOLVER_SECONDS = settings.SOLVER_SECONDS, -1
    ask(client, 7)
    run_jobs()
    assert "limit of -1 seconds" in client.get(address).text

    settings.SOLVER_SECONDS = seconds
    StoredChart.objects.update(data=b"not a chart")
    assert "no chart yet" in client.get(address).text
    ask(client, 7)
    run_jobs()
    assert grid_of(client.get(address))


def test_only_so_many_tables_wait_for_a_person_an_address_and_the_room(client, settings):
    settings.LIMITS, stacks = 1, iter(range(2, 50))

    assert [ask(client, next(stacks)).status_code for _ in range(3)] == [302, 302, 429]
    assert [ask(Client(), next(stacks)).status_code for _ in range(4)] == [302, 302, 302, 429]
    elsewhere = [ask(Client(REMOTE_ADDR=f"192.0.2.{number}"), next(stacks)) for number in range(6)]
    assert [answer.status_code for answer in elsewhere] == [302] * 5 + [429]
    assert Job.objects.count() == limits.MOST_WAITING_IN_ROOM


def test_the_oldest_chart_makes_room(client, run_jobs, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEPT", 2)
    for stack in (5, 6, 7):
        ask(client, stack)
        run_jobs()

    assert sorted(json.loads(row.table)["stacks"][0] for row in StoredChart.objects.all()) == [6, 7]


def test_a_request_stops_solving_its_line_when_its_time_is_up(client, monkeypatch):
    monkeypatch.setattr(limits, "LINE_SECONDS", -1)

    assert client.get(chart_url(HEADS_UP, ["raise 7"])).status_code == 429


def test_where_guests_are_off_a_stranger_must_sign_in_to_have_a_table_solved(client, settings):
    settings.GUESTS = False

    assert (ask(client, 7).url, Job.objects.count()) == ("/sign-in", 0)


def test_the_charts_are_closed_during_a_ranked_hand():
    games.sit_down(ada := player("ada"), facing_the_bet(), 0, ranked=True)
    client = browser(ada)

    answers = [client.get("/charts"), ask(client, 7), client.get("/solver/new", {"chart": "seats=2&line=raise,call"})]

    assert [answer.status_code for answer in answers] == [403] * 3
