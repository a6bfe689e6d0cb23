"""No request gets a 500. SIDEPOT_FUZZ_EXAMPLES makes the API's run longer, and unseeded."""

import json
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

from sidepot.play.live.table import HouseRules
from sidepot.rules import Stakes
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.friends import tables, visits
from sidepot.web.study.solver.ordering import forms
from sidepot.web.study.solver.ordering.presets import PRESETS
from tests.web.routes_kit import COMMON, SPOT, owner, undone

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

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
    "GET /admin/login/": {"next": ""},
}
PATHS = ["/faces/{}", "/art/{}/x.svg", "/reset/{}/x", "/reset/MQ/{}", "/hands/{}", "/tables/{}", "/api/hands/{}"]
PATHS += ["/tables/{table_id}/review/{}", "/api/tables/{table_id}/hands/{}/review", "/hands/{entry_id}/review/{}"]
PATHS += ["/api/solves/{solve_id}/node?line={}", "/api/tables/{table_id}/meter?version={}", "/static/{}"]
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


def test_schemathesis_finds_no_500_and_no_answer_that_the_schema_does_not_describe(ada):
    import schemathesis
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

    client = Client(HTTP_AUTHORIZATION=f"Bearer {ada.token}")
    client.post(f"/api/solves/{ada.ids['solve_id']}/play", {}, "application/json")
    table = client.get(f"/api/tables/{ada.ids['table_id']}").json()
    # A drawn body keeps only some of its own values, or hardly any would get past the first check.
    good = {"/api/solves": SPOT, "/api/solves/estimate": SPOT, "/api/tables": {"game": "nlhe", "bots": ["weak"]}}
    good["/api/tables/{table_id}/actions"] = {"version": table["version"], "action": "raise", "to": 400}
    good["/api/tables/{table_id}/hands"] = {"version": table["version"]}
    good["/api/solves/{solve_id}/play/actions"] = {"version": 1, "action": "check"}
    statuses, runs = defaultdict(set), {"max_examples": LONGER or 4, "derandomize": not LONGER}

    invite = tables.open_table(create_guest(), "Bob", HouseRules("nlhe", 2, Stakes(), 1000), []).invite

    tables.join(create_guest(), visits.look(ada.user, ada.ids["shared_id"]).invite, "Cy", watch=False)
    with_friends = f"/api/tables/{ada.ids['shared_id']}"
    client.post(f"{with_friends}/hands", {"version": client.get(with_friends).json()["version"]}, "application/json")
    good["/api/invites/{code}"] = {"name": "Ada"}

    def fuzz(operation, shared=False):
        ids = COMMON | ada.ids | {"code": invite, "table_id": ada.ids["shared_id" if shared else "table_id"]}
        modes = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

        @trying(**runs, database=None, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(modes, st.randoms(use_true_random=False))
        def run(case, random):
            for name in case.path_parameters or ():
                if random.random() < 0.8:
                    case.path_parameters[name] = str(ids[name])
            if operation.path in good and isinstance(case.body, dict):
                case.body = good[operation.path] | {
                    key: value for key, value in case.body.items() if random.random() > 0.7
                }
            with undone():
                answer = case.call(headers={"Authorization": f"Bearer {ada.token}"})
            statuses[operation.label].add(answer.status_code)
            checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
            case.validate_response(answer, checks=checks)

        run()

    for signal in (request_started, request_finished):  # as Django's own test client does
        signal.disconnect(close_old_connections)
    try:
        schema = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
        for operation in schema.get_all_operations():
            fuzz(operation.ok())
            if "{table_id}" in operation.ok().path:
                fuzz(operation.ok(), shared=True)
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)

    print(json.dumps({route: sorted(seen) for route, seen in statuses.items()}, indent=0))
    assert [route for route, seen in statuses.items() if seen <= {401, 404}] == []
