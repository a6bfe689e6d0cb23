"""No request gets a 500. SIDEPOT_FUZZ_EXAMPLES makes the API's run longer, and unseeded."""

import os
from collections import defaultdict
from urllib.parse import quote

import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.test import Client
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as trying
from hypothesis import strategies as st

from sidepot.web.people.accounts.guests import create_guest, issue_token
from sidepot.web.study.solver.ordering import forms
from sidepot.web.study.solver.ordering.presets import PRESETS
from tests.web.play.tournaments.kit import seed, tick
from tests.web.routes_kit import COMMON, SPOT, owner, undone

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
seeded = seed()

LONGER = int(os.environ.get("SIDEPOT_FUZZ_EXAMPLES", 0))
ODD = ["", "\0", "-1", "9" * 30, "9" * 5000, "nan", "1e999", "²", "\u202e😀", "\r\nA: b", "%s{0}<'\"\\", "/" * 3000]

PASSWORD = "four unrelated words"
DETAILS = {"first_name": "Bo", "last_name": "Li", "email": "bo@example.org"}
ORDER = {name: str(value) for name, value in forms.fields_of(PRESETS["bluffs"].order).items() if "flop" not in name}
ORDER = {name: value for name, value in ORDER.items() if "turn" not in name} | {"big_blind": "2", "max_raises": "1"}
SEARCH = dict.fromkeys(["q", "game", "source", "position", "show", "order", "table", "opponent", "leak", "page"], "")
EQUITY = {"hand": "AhKh", "board": "Qh7h2c9s3d", "dead": "", "player": "1"}
AMOUNTS = dict.fromkeys(["small_blind", "big_blind", "ante", "max_raises", "stack", "stack-you", "rise_every"], "")
OWN_SPOT = {"game": "nlhe", "position": "BTN", "opponents": "weak", "stacks": "5", "hole": "AhKh"}
TERMS = {"name": "Ada", "game": "nlhe", "field": "locals", "people": "2", "bots": "0"}
EVERY_TERM = TERMS | {"buy_in": "1", "stack": "90", "length": "1", "unit": "hands", "break_minutes": "5", "clock": "30"}
EVERY_TERM |= dict.fromkeys(
    ["seats", "big_blind", "ante_from", "break_every", "late_levels", "re_entries", "payouts"], ""
)
FRIENDS = {"name": "Ada", "game": "nlhe", "seats": "6", "bots": "0", "big_blind": "2", "clock": "30"}
# Good values. Each is made odd in turn, so that the others get the request as far as it can go.
FORMS = {
    "POST /register": DETAILS | {"username": "bob", "password": PASSWORD, "password_again": PASSWORD, "next": "/"},
    "POST /sign-in": {"username": "ada", "password": PASSWORD, "next": "/"},
    "POST /reset": {"username": "ada"},
    "POST /account": DETAILS,
    "POST /account/password": {"password": PASSWORD, "new_password1": PASSWORD, "new_password2": PASSWORD},
    "POST /appearance": {"front": "", "back": "crimson", "icon": "fox", "felt": "#123456"},
    "GET /appearance.css": {"felt": "#123456", "back": "crimson"},
    "POST /new": {"game": "nlhe", "seats-weak": "1", "faces": "", "ending": ""} | AMOUNTS,
    "GET /equity": EQUITY,
    "POST /equity/answer": EQUITY,
    "POST /equity/range": {"hand": ""},
    "GET /charts": {"seats": "2", "stack": "10", "payouts": "", "line": "call", "raise": "3", "hand": "AKs"},
    "POST /charts": {"game": "nlhe", "seats": "2", "stacks": "7,9", "ante": "0.1", "rake": "5", "sizes": "shove"},
    "GET /icm": {"stacks": "5 3 2", "payouts": "50 30"},
    "GET /hands": SEARCH,
    "GET /opponents": {"q": "", "page": ""},
    "POST /opponents/{key}": {"note": ""},
    "POST /hands/{entry_id}/note": {"note": ""},
    "GET /hands/{entry_id}/review/2": {"answer": "cbr", "size": "1", "throw": ""},
    "POST /drills/{question_id}": {"answer": "sd", "throw": ""},
    "POST /drills/spot": OWN_SPOT | {"dealt": "", "actions": ""},
    "POST /drills/trainer": {"seats": "2", "stack": "30", "ante": "", "positions": "BB", "situations": "blind"},
    "GET /progress": {"game": "", "source": ""},
    "GET /progress/bots": {"game": ""},
    "GET /leaderboard": {"by": "", "lineup": "", "period": ""},
    "GET /ranked/ledger": {"page": ""},
    "POST /ranked/buy-in": {"lineup": ""},
    "POST /ranked/{table_id}/cash-out": {"version": ""},
    "POST /shop/buy": {"pack": "handful", "points": "0"},
    "POST /tables/{table_id}/save": {"name": "", "overwrite": ""},
    "POST /saves/{save_id}/rename": {"name": ""},
    "GET /imports/{upload_id}/refused": {"page": ""},
    "POST /solver": {"preset": ""},
    "POST /solver/estimate": ORDER,
    "POST /solver/range": {"hand": ""},
    "GET /solver/new": {"like": "", "line": "", "chart": ""},
    "POST /solver/{solve_id}/lock": {"line": "", "AA": "check"},
    "POST /solver/reports/estimate": {"flops": "1", "oop": "AA", "ip": "KK", "pot": "9", "stack": "9"},
    "GET /solver/reports/new": {"like": "", "solve": ""},
    "GET /solver/reports/{report_id}": {"seen": "", "show": "", "by": "", "order": "", "only": ""},
    "POST /solver/reports/{report_id}/open": {"flop": ""},
    "POST /friends": FRIENDS | {"small_blind": "", "stack": ""},
    "POST /tournaments": TERMS | {"hours": "2"},
    "POST /tournaments/new": EVERY_TERM,
    "GET /tournaments/{tournament_id}": {"page": "", "seen": "", "stage": ""},
    "POST /tournaments/{tournament_id}/commands": {"do": "watch 1"},
    "GET /tournaments/results": {"page": ""},
    "GET /ranked/sit-and-gos": {"by": "", "lineup": "", "period": ""},
    "POST /ranked/sit-and-gos/buy-in": {"lineup": ""},
    "GET /learn/cards": {"page": "1"},
    "GET /learn/cards/questions": {"answered": "1"},
    "POST /learn/cards/questions": {"number": "1", "answer": ""},
    "GET /tracker/hands": dict.fromkeys(["first", "since", "size", "site", "tournament", "leak", "page"], ""),
    "GET /tracker/export": {"as": "", "stakes": ""},
    "POST /tracker/prizes": {"site": "x", "tournament": "1", "prizes": "50 30"},
    "GET /admin/login/": {"next": ""},
}
PATHS = ["/faces/{}", "/art/{}/x.svg", "/reset/{}/x", "/reset/MQ/{}", "/hands/{}", "/tables/{}", "/api/hands/{}"]
PATHS += ["/tables/{table_id}/review/{}", "/api/tables/{table_id}/hands/{}/review", "/hands/{entry_id}/review/{}"]
PATHS += ["/api/solves/{solve_id}/node?line={}", "/api/tables/{table_id}/meter?version={}", "/static/{}"]
PATHS += ["/join/{}", "/learn/{}", "/leaks/{}/chart"]
HEADERS = ["Authorization", "Cookie", "Host", "Origin", "Referer", "Content-Type", "Accept", "HX-Current-URL"]


@pytest.fixture
def ada(run_jobs, settings):
    settings.SOLVER_MEMORY, settings.EMAIL_HOST = 50, "localhost"  # in tests Django keeps mail in memory
    ada = owner()
    ada.user.set_password(PASSWORD)
    ada.user.save()
    run_jobs()
    return ada


def test_odd_text_in_any_field_path_or_header_gets_no_500(ada):
    signed_in, faults = Client(raise_request_exception=False), {}
    signed_in.force_login(ada.user)
    cookies = str(signed_in.cookies["sidepot_session"].value)

    def send(about, method, path, *body, **more):
        signed_in.cookies.clear()
        if not path.startswith(("/register", "/sign-in", "/admin")):
            signed_in.cookies["sidepot_session"] = cookies
        with undone():
            answer = getattr(signed_in, method.lower())(path, *body, **more)
        if answer.status_code >= 500:
            faults[method, path[:60], about] = repr(answer.exc_info and answer.exc_info[1])[:200]

    for odd in ODD if LONGER else ODD[1:6:2]:
        for route, good in FORMS.items():
            method, path = route.format(**ada.ids).split()
            for name in good:
                send((name, odd[:9]), method, path, good | {name: odd})
        for path in PATHS:
            send(odd[:9], "GET", path.format(quote(odd, safe=""), **ada.ids))
        for header in HEADERS:
            on_the_wire = f"{'Bearer ' * (header == 'Authorization')}{odd}".encode().decode("latin-1")
            send((header, odd[:9]), "GET", "/api/notes", headers={header: on_the_wire})
    # utf-7 can spell a lone surrogate.
    for parameter in ("charset=utf-7", "charset=hex", "charset=undefined", "charset*=none''x"):
        send(parameter, "GET", "/opponents?q=%2B2AA-", headers={"Content-Type": f"text/plain; {parameter}"})

    assert faults == {}


def post(client, path, **body):
    return client.post(f"/api/{path}", body, "application/json").json()


def beside_a_friend(host, friend):
    opened = post(host, "tables", open_seats=1, study=True)
    joined = post(friend, f"invites/{opened['invite']}", name="Cy")
    return post(host, f"tables/{opened['id']}/hands", version=joined["version"])["id"]


def in_second_hand(table_id, *clients):
    """At the first one's turn."""
    while True:
        seen = {client: client.get(f"/api/tables/{table_id}").json() for client in clients}
        if (actor := next((client for client in clients if seen[client]["legal"]), None)) is None:
            assert tick()
        elif actor is clients[0] and seen[actor]["hand"] > 1:
            return seen[actor]
        else:
            post(actor, f"tables/{table_id}/actions", version=seen[actor]["version"], action="call")


# They would need a solution's file, a hand that reached the turn, and a hand that is over.
NEVER_SUCCEED = {"POST /api/solves/upload", "GET /api/hands/{hand_id}/spot", "POST /api/tables/{table_id}/hands"}
NOT_THERE = {("POST /api/tables/{table_id}/commands", "alone"), ("GET /api/tables/{table_id}/sheet", "alone")}


def test_schemathesis_finds_no_500_and_no_answer_that_the_schema_does_not_describe(ada):
    import schemathesis
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

    client = Client(HTTP_AUTHORIZATION=f"Bearer {ada.token}")
    post(client, f"solves/{ada.ids['solve_id']}/play")
    # A drawn body keeps only some of its own values, or hardly any would get past the first check.
    good = {"/api/solves": SPOT, "/api/solves/estimate": SPOT, "/api/tables": {"game": "nlhe", "bots": ["weak"]}}
    good["/api/solves/{solve_id}/play/actions"] = {"version": 1, "action": "check"}
    good["/api/invites/{code}"], good["/api/tournaments"] = {"name": "Ada"}, {"bots": ["chump"]}
    statuses, runs = defaultdict(set), {"max_examples": LONGER or 4, "derandomize": not LONGER}

    playing = post(client, "tournaments", bots=["weak"], stack=10_000, big_blind=2)
    friend = Client(HTTP_AUTHORIZATION=f"Bearer {issue_token(create_guest())}")
    at_a_table = {
        "alone": client.get(f"/api/tables/{ada.ids['table_id']}").json(),
        "in a tournament": in_second_hand(playing["table"], client),
        "with friends": in_second_hand(beside_a_friend(client, friend), client, friend),
    }
    # For each name in a path, every kind of thing that it can name.
    kinds = {
        "table_id": {kind: table["id"] for kind, table in at_a_table.items()},
        "tournament_id": {"waiting": ada.ids["tournament_id"], "under way": playing["id"]},
        "code": {kind: post(friend, kind, open_seats=1)["invite"] for kind in ("tables", "tournaments")},
    }

    def fuzz(operation, kind, named):
        ids, usual = COMMON | ada.ids | named, good.get(operation.path)
        if operation.path.endswith("{table_id}/actions"):
            usual = {"version": at_a_table[kind]["version"], "action": "raise", "to": 400}
        if operation.path.endswith("{table_id}/hands"):
            usual = {"version": at_a_table[kind]["version"]}
        if operation.path.endswith("/commands") and kind == "in a tournament":  # which takes few of them
            usual = {"do": "say", "text": "Hi"}
        modes = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

        @trying(**runs, database=None, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(modes, st.randoms(use_true_random=False))
        def run(case, random):
            for name in case.path_parameters or ():
                if random.random() < 0.8:
                    case.path_parameters[name] = str(ids[name])
            if usual and isinstance(case.body, dict):
                case.body = usual | {key: value for key, value in case.body.items() if random.random() > 0.7}
            with undone():
                answer = case.call(headers={"Authorization": f"Bearer {ada.token}"})
            statuses[operation.label, kind].add(answer.status_code)
            checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
            case.validate_response(answer, checks=checks)

        run()

    for signal in (request_started, request_finished):  # as Django's own test client does
        signal.disconnect(close_old_connections)
    try:
        schema = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
        for operation in (found.ok() for found in schema.get_all_operations()):
            name = next((name for name in kinds if f"{{{name}}}" in operation.path), None)
            for kind, value in kinds.get(name, {"": None}).items():
                fuzz(operation, kind, {name: value})
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)

    print(*(f"{label} {kind}: {sorted(seen)}" for (label, kind), seen in statuses.items()), sep="\n")
    succeeded = {label for (label, _), seen in statuses.items() if min(seen) < 300}
    assert {label for label, _ in statuses} - succeeded <= NEVER_SUCCEED
    assert {tried for tried, seen in statuses.items() if seen <= {401, 404}} <= NOT_THERE
