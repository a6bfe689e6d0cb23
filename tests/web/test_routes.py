"""Every route, as a stranger, as another user and from another site. A new route fails here until it is classed."""

import json
import re
from uuid import UUID, uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from sidepot.web.people.accounts.guests import create_guest, issue_token
from tests.web.ranked_kit import player
from tests.web.routes_kit import COMMON, SECRET, SPOT, api_methods, owner, routes, undone

pytestmark = pytest.mark.django_db

# It answers a stranger.
OPEN = str.split("""
    / /about /account /appearance /appearance.css /art/{kind}/{key}.svg /continue /demo /drills /drills/spot
    /drills/start/{drill} /equity /equity/answer /equity/range /faces /faces/{face} /hands /healthz /imports
    /leaderboard /new /notes /opponents /play /progress /progress/bots /ranked /register /reset /reset/{uidb64}/{token}
    /rules /saves /sign-in /sign-out /solver /solver/estimate /solver/new /solver/range /solver/upload /study
    /solver/reports /solver/reports/estimate /solver/reports/new /charts
    /tracker /tracker/breakdown /tracker/grid /tracker/hands /tracker/sessions /tracker/statistics
    /drills/trainer /icm /learn /learn/words /learn/{lesson} /learn/{lesson}/again /learn/{lesson}/questions
    /friends /join/{code} /tournaments /tournaments/new /tournaments/results /ranked/sit-and-gos
    /api/ /api/guests /api/openapi.json /api/{rest}
""")
# It names nothing, and is about whoever asks.
SIGNED_IN = str.split("""
    /account/delete /account/export /account/password /account/token /camera /hands/export /notes/reset /ranked/buy-in
    /ranked/ledger /ranked/refill /shop /shop/buy /drills/leak/{leak} /leaks/{leak}/chart
    /tracker/export /tracker/grades /tracker/prizes
    /api/hands /api/hands/export /api/imports /api/notes /api/notes/practice /api/solves /api/solves/estimate
    /api/solves/upload /api/statistics /api/statistics/bots /api/tables
    /api/invites/{code} /api/tournaments /ranked/sit-and-gos/buy-in
""")
# It names something of one person's.
OWNED = str.split("""
    /drills/{question_id} /drills/{question_id}/play /opponents/{key} /ranked/{table_id}/cash-out /hands/{entry_id}
    /hands/{entry_id}/export /hands/{entry_id}/note /hands/{entry_id}/review /hands/{entry_id}/review/{event}
    /hands/{entry_id}/review/{event}/play /imports/{upload_id}/progress /imports/{upload_id}/refused
    /imports/{upload_id}/remove /saves/{save_id}/delete /saves/{save_id}/download /saves/{save_id}/load
    /saves/{save_id}/rename /solver/{solve_id} /solver/{solve_id}/delete /solver/{solve_id}/play /solver/{solve_id}/stop
    /solver/{solve_id}/exact /solver/{solve_id}/lock
    /solver/reports/{report_id} /solver/reports/{report_id}/delete /solver/reports/{report_id}/open
    /solver/reports/{report_id}/resume /solver/reports/{report_id}/stop
    /tables/{table_id} /tables/{table_id}/discard /tables/{table_id}/review /tables/{table_id}/review/{number}
    /drills/{question_id}/solve /hands/{entry_id}/review/{event}/chart /hands/{entry_id}/review/{event}/solve
    /tables/{table_id}/solve /tables/{table_id}/save /tables/{table_id}/statistics
    /api/hands/{hand_id} /api/hands/{hand_id}/note /api/hands/{hand_id}/review /api/hands/{hand_id}/spot
    /api/imports/{import_id} /api/solves/{solve_id} /api/solves/{solve_id}/file /api/solves/{solve_id}/node
    /api/solves/{solve_id}/play /api/solves/{solve_id}/play/actions /api/solves/{solve_id}/spot
    /api/solves/{solve_id}/stop /api/tables/{table_id} /api/tables/{table_id}/actions /api/tables/{table_id}/hands
    /api/tables/{table_id}/hands/{number}/review /api/tables/{table_id}/hint /api/tables/{table_id}/meter
    /api/tables/{table_id}/review /api/tournaments/{tournament_id} /api/tournaments/{tournament_id}/commands
    /tournaments/{tournament_id} /tournaments/{tournament_id}/commands
""")
# Its table is one with friends.
SHARED = str.split("""
    /tables/{table_id}/invitation /tables/{table_id}/sheet /api/tables/{table_id}/commands /api/tables/{table_id}/sheet
""")
OWNED += SHARED
IN_A_QUERY = ["/solver/new?like={solve_id}", "/hands?table={table_id}"]
IN_A_QUERY += ["/hands?opponent={key}", "/hands/export?table={table_id}", "/api/hands?table={table_id}"]
IN_A_QUERY += ["/solver/reports/new?like={report_id}", "/solver/reports/new?solve={solve_id}"]
# Well formed, so that the answer is about the owner and not about the body.
BODIES = {
    "/api/hands/{hand_id}/note": {"note": "mine now"},
    "/api/solves/{solve_id}/play/actions": {"version": 0, "action": "check"},
    "/api/tables/{table_id}/actions": {"version": 3, "action": "fold"},
    "/api/tables/{table_id}/commands": {"do": "sit_out"},
    "/api/tables/{table_id}/hands": {"version": 3},
    "/api/tournaments/{tournament_id}/commands": {"do": "invite", "on": False},
}
QUERIES = {"/api/hands/{hand_id}/spot": "?street=turn"}
QUERIES |= {f"/api/tables/{{table_id}}/{name}": "?version=1" for name in ("hint", "meter")}  # stale: no thinking


def calls(some):
    methods = api_methods()
    return [(method, route) for route in some for method in methods.get(route.partition("?")[0], ["GET", "POST"])]


def send(client, method, route, ids):
    ids = ids | {"table_id": ids["shared_id"]} if route in SHARED else ids
    path = route.format(**COMMON | ids | ({"key": "crimson"} if route.startswith("/art") else {}))
    if route.startswith("/api/"):
        body, kind = json.dumps(BODIES.get(route, {})), "application/json"
    else:
        body, kind = "name=mine+now&note=mine+now&answer=f&board=x", "application/x-www-form-urlencoded"
    return client.generic(method, path + QUERIES.get(route, ""), body * (method != "GET"), kind)


def browser(user=None, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


def everything():
    tables = [model._meta.db_table for model in apps.get_models() if model.__module__.startswith("sidepot.")]
    with connection.cursor() as cursor:
        return [[cursor.execute(f"SELECT * FROM {table}"), repr(cursor.fetchall())][1] for table in tables]


def outcome(client, method, route, ids):
    """The answer, without ids and CSRF tokens, and the database after it."""
    client.cookies.pop("messages", None)
    with undone():
        answer = send(client, method, route, ids)
        text = answer.getvalue().decode(errors="replace") + answer.get("Location", "")
        return answer.status_code, re.sub(r"\w{64}|[0-9a-f-]{36}|p[0-9a-f]{16}|\d+", "", text), everything()


def test_every_route_is_classed():
    assert sorted(OPEN + SIGNED_IN + OWNED) == [route for route in routes() if not route.startswith("/admin/")]
    assert set(api_methods()) <= set(OPEN + SIGNED_IN + OWNED)


@pytest.mark.slow
def test_to_anyone_else_what_is_owned_is_as_if_it_did_not_exist():
    ada, bob = owner(), player("bob")
    absent = {name: uuid4() if isinstance(value, UUID) else 10**6 for name, value in ada.ids.items()}
    absent["key"] = "p" + "0" * 16
    pages = [browser(), browser(bob)]
    programs = [*pages, Client(HTTP_AUTHORIZATION=f"Bearer {issue_token(create_guest())}")]
    herself, before, shown = browser(ada.user), everything(), set()

    for method, route in calls(OWNED) + [("GET", route) for route in IN_A_QUERY]:
        for client in programs if route.startswith("/api/") else pages:
            status, text, after = real = outcome(client, method, route, ada.ids)
            if status == 405:
                break
            assert real == outcome(client, method, route, absent), (method, route)
            assert (after, SECRET in text) == (before, False), (method, route)
        else:
            # The ids are good ones: their owner gets something else.
            assert outcome(herself, method, route, ada.ids) != outcome(herself, method, route, absent), (method, route)
            shown.add(route)

    assert shown == set(OWNED + IN_A_QUERY)


def test_no_page_or_list_shows_what_is_anothers():
    ada = owner()
    herself, bob, own = browser(ada.user), browser(player("bob")), set()
    for route in OPEN + SIGNED_IN:
        answer = send(bob, "GET", route, {})
        text = answer.getvalue().decode()
        assert not [word for word in (SECRET, str(ada.ids["table_id"])) if word in text], route
        assert "Content-Security-Policy" in answer, route
    for route in ("/saves", "/hands", "/solver", "/imports", "/opponents", "/account/export", "/api/solves"):
        own.add(SECRET in send(herself, "GET", route, {}).getvalue().decode())

    assert own == {True}


@pytest.mark.slow
def test_a_stranger_is_turned_away_from_all_but_the_open_routes():
    ids = owner().ids
    for method, route in calls(OPEN + SIGNED_IN + OWNED):
        with undone():
            answer = send(Client(), method, route, ids)
        to_sign_in = answer.get("Location", "").startswith("/sign-in")
        if route not in OPEN:
            assert to_sign_in or answer.status_code in ((401,) if "/api/" in route else (403, 404, 405)), route
        assert answer.status_code < 500, route
        policy = dict(rule.split(maxsplit=1) for rule in answer["Content-Security-Policy"].split("; "))
        assert policy["default-src"] in ("'self'", "'none'"), route
        assert "script-src" not in policy, route


def test_the_api_names_what_is_missing_and_lists_cards_as_a_table_does():
    ada = owner()
    client, nothing = browser(ada.user), {"tables": uuid4(), "solves": uuid4(), "imports": uuid4(), "hands": 10**30}

    for kind, key in nothing.items():
        assert client.get(f"/api/{kind}/{key}").json() == {"detail": f"you have no such {kind[:-1]}"}
    hand = client.get(f"/api/hands/{ada.ids['hand_id']}").json()
    assert (hand["cards"], hand["board"]) == (["3h", "2h"], ["Kd", "9d", "4s"])


def test_the_admin_is_for_hosts_alone():
    ada = player("ada")
    admin = [route for route in routes() if route.startswith("/admin/")]
    client = browser(ada)
    for route in admin:
        answer = send(client, "GET", route, {})
        assert answer.status_code == 403 or answer.url.startswith(("/admin/login/", "/admin/")), route
        assert not answer.content or route == "/admin/login/"
    assert browser().get("/admin/login/").url.startswith("/sign-in")

    ada.is_superuser = True
    ada.save()
    assert client.get("/admin/accounts/user/").status_code == 200


def test_no_other_site_can_post_in_a_users_name():
    ada = owner()
    victim, before = browser(ada.user, enforce_csrf_checks=True), everything()
    # These take no cookie, and act for nobody.
    anonymous = {"/api/", "/api/{rest}", "/api/guests", "/api/openapi.json"}
    every = [route for route in routes() if route not in anonymous and not route.startswith("/admin/")]
    for method, route in calls([*every, "/admin/accounts/user/add/", "/admin/logout/"]):
        if method != "GET":
            answer = send(victim, method, route, ada.ids)
            assert (answer.status_code, "Content-Security-Policy" in answer) == (403, True), (method, route)

    assert everything() == before
    token = victim.get("/new").cookies["sidepot_csrf"].value
    statuses = [
        victim.post("/notes/reset", headers={"X-CSRFToken": token, "Origin": origin}).status_code
        for origin in ("http://testserver", "http://elsewhere.example")
    ]
    assert statuses == [302, 403]


def test_static_files_and_refusals_have_the_policy_too(client):
    answers = [client.get("/static/art/backs/crimson.svg"), client.get("/nowhere"), client.get("/", HTTP_HOST="a b")]

    assert [answer.status_code for answer in answers] == [200, 404, 400]
    assert all("default-src 'self'" in answer["Content-Security-Policy"] for answer in answers)


def test_nothing_that_is_sent_can_name_a_python_file(tmp_path):
    ada, ran = owner(), tmp_path / "ran"
    (file := tmp_path / "b.py").write_text(f"open({str(ran)!r}, 'w')\nfrom sidepot import Bot\nclass B(Bot): pass")
    client, table = browser(ada.user), f"/api/tables/{ada.ids['table_id']}"
    saved = client.get(f"/saves/{ada.ids['save_id']}/download").text
    version = client.get(table).json()["version"]
    client.post(f"{table}/actions", {"version": version, "action": "fold"}, "application/json")
    version, spot = client.get(table).json()["version"], {"game": "nlhe", "position": "BTN", "stacks": "9"}

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        for bot in (f"{file.name}:B", "b:B", "b.B"):
            (tmp_path / "save").write_text(saved.replace('"weak"', json.dumps(bot)))
            with (tmp_path / "save").open("rb") as save:
                answers = [
                    client.post("/api/tables", {"bots": [bot]}, "application/json"),
                    client.post(f"{table}/hands", {"version": version, "bots": [bot]}, "application/json"),
                    client.post("/api/solves", SPOT | {"lock_ip": bot}, "application/json"),
                    client.post("/drills/spot", spot | {"opponents": bot, "hole": "AhKh"}),
                    client.post("/saves", {"file": save}),
                ]
            assert [answer.status_code for answer in answers] == [422] * 5
            assert all(bot.lower() in answer.text.lower() for answer in answers)

    assert not ran.exists()
