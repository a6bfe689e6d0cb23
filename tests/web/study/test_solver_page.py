"""What the page adds to the API: choosing between the quick and the exact solve, money, rake and locks."""

import io
import json
import threading
import zipfile
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import sidepot
from sidepot.cards.grid import CELL_NAMES
from sidepot.errors import InvalidError
from sidepot.web.core import jobs
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.imports.tasks import read_upload
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.solver import files, practice, solves
from sidepot.web.study.solver.models import Piece, Solve
from sidepot.web.study.solver.ordering import forms, methods
from sidepot.web.study.solver.ordering.orders import Order
from sidepot.web.study.solver.ordering.presets import PRESETS
from tests.history.site_hands import CASH

pytestmark = pytest.mark.django_db

BUTTON, TEXTBOOK = PRESETS["button"].order, PRESETS["bluffs"].order
NARROW = {"board": "Kh9h5h2h", "oop": "AA, 43s", "ip": "QQ, JJ", "bets": "100", "raises": "none"}


def fields(order, **changes):
    return {name: str(value) for name, value in forms.fields_of(order.model_copy(update=changes)).items()}


@pytest.fixture
def solve(client, run_jobs):
    """Through the form. It gives the solve's id."""

    def solve(**changes):
        started = client.post("/solver/new", fields(TEXTBOOK, **{"target": 0.02} | changes))
        run_jobs()
        return started.url.removeprefix("/solver/")

    return solve


@pytest.fixture
def quickly(solve, monkeypatch):
    """A turn, with its river to solve later."""
    monkeypatch.setattr(methods, "_AS_QUICK", 0)
    return solve(**NARROW)


def api(client, path, **body):
    url = f"/api/solves/{path}"
    return (client.post(url, body, "application/json") if body else client.get(url)).json()


def by_cell(entries):
    return {name: entry for name, entry in zip(CELL_NAMES, entries, strict=True) if entry}


@pytest.mark.parametrize(
    ("changes", "quick"),
    [
        ({}, True),
        ({"bets": "33,75,150,allin", "raises": "2.5x,allin"}, True),
        ({"bets": "25,50,100,allin", "raises": "50,100,allin", "stack": 19_750}, True),
        ({"bets": "33,75,150,allin", "board": "Ks8h5h2d"}, True),
        ({"game": "lhe"}, True),
        ({"locks": ["[check] check=QQ+"]}, True),
        ({"bets": "33,75,150,allin", "board": "Ks8h5h2d2c"}, False),
        ({"board": "Ks8h5h2d", "lock_ip": "weak"}, False),
        ({"board": "Ks8h5h2d", "locks": ["[check, check, 2c] check=rest"]}, False),
    ],
)
def test_button_against_big_blind_is_never_refused(client, changes, quick):
    assert client.post("/solver/estimate", fields(BUTTON, **changes)).json()["quick"] is quick


def test_what_needs_an_exact_solve_that_does_not_fit_says_so(client):
    answer = client.post("/solver/estimate", fields(BUTTON, bets="50", locks=["[check, check, 2c] check=rest"]))

    assert "a lock on a later street needs the exact solve" in answer.json()["detail"]
    assert "this room allows 1,000 MB" in answer.json()["detail"]


def test_a_river_too_large_to_solve_while_a_request_waits_is_refused_at_the_start(program):
    order = BUTTON.model_dump() | {"quick": True, "bets": "50; river=20,40,60,80", "raises": "none; river=30,60,90"}

    assert "the river has" in program.post("solves", **order).json()["detail"]


def test_the_exact_solve_counts_16_bit_storage(settings):
    order = PRESETS["turn"].order
    full = order.memory() / 1e6

    settings.SOLVER_MEMORY = 0.9 * full
    assert methods.why_not_exact(order) == ""
    settings.SOLVER_MEMORY = 0.45 * full
    assert "this room allows" in methods.why_not_exact(order)


def test_a_quick_solve_does_not_wait_for_long_ones_and_programs_ask_for_it(program, run_jobs, monkeypatch):
    order = TEXTBOOK.model_dump(exclude={"quick"}) | NARROW
    program.post("solves", **order)
    program.post("solves", **order, quick=True)

    monkeypatch.setattr(jobs, "QUEUES", [jobs.QUICK])
    run_jobs()

    listed = program.client.get("/api/solves").json()
    assert {solve["quick"]: solve["stage"] for solve in listed} == {False: "waiting", True: "done"}


def test_a_quick_answer_stays_readable_while_its_exact_solve_runs(client, quickly, run_jobs):
    assert "Quick answer" in client.get(f"/solver/{quickly}").text
    assert client.get(f"/solver/{quickly}/exact").json() == {"id": None, "why_not": ""}

    exact, again = (client.post(f"/solver/{quickly}/exact").json()["id"] for _ in range(2))

    assert (exact, api(client, exact)["stage"]) == (again, "waiting")
    assert api(client, f"{quickly}/node?line=check,check,2c")["actions"] == ["check", "bet 1000"]
    run_jobs()
    assert api(client, exact)["ev_oop"] == pytest.approx(api(client, quickly)["ev_oop"], abs=20)
    assert "Quick answer" not in client.get(f"/solver/{exact}").text


def test_later_streets_are_solved_one_at_a_time_and_the_first_never_waits(client, quickly, monkeypatch):
    monkeypatch.setattr(solves, "_LONGEST_WAIT", 0)
    monkeypatch.setattr(solves, "_solving_a_street", busy := threading.Lock())
    paths = [f"/api/solves/{quickly}/{path}" for path in ("node?line=check", "node?line=check,check,2c", "play")]

    with busy:
        assert [client.get(path).status_code for path in paths] == [200, 429, 429]
    assert [client.get(path).status_code for path in paths] == [200, 200, 200]


def test_a_quick_solution_is_played_to_the_end_and_its_file_comes_back_quick(client, quickly):
    dealt = api(client, f"{quickly}/play", side="ip")
    while not dealt["hand"]["ending"]:
        passive = next(action for action in dealt["hand"]["actions"] if action in ("check", "call"))
        dealt = api(client, f"{quickly}/play/actions", version=dealt["version"], action=passive)
    file = io.BytesIO(b"".join(client.get(f"/api/solves/{quickly}/file").streaming_content))

    assert (len(dealt["hand"]["board"]), len(dealt["hand"]["ending"]["shown"])) == (5, 4)
    assert client.post("/api/solves/upload", {"file": file}).json()["quick"] is True


def test_a_later_street_becomes_a_spot_of_its_own(client, solve):
    held = solve(
        **NARROW | {"stack": 5000, "locks": ["bet 1000=AA, 43s:0.5; check=rest", "[bet 1000] call=QQ; fold=rest"]}
    )

    form = client.get("/solver/new", {"like": held, "line": "bet 1000,call,2c,check"}).context["fields"]

    assert [form[name] for name in ("board", "pot", "stack", "locks")] == ["Kh9h5h2h2c", "3000", "4000", ""]
    assert (form["oop"], form["ip"]) == ("AA, 43s:0.5", "QQ")


@pytest.mark.parametrize(("cap", "taken"), [(None, {1000: 50, 3000: 150}), (80, {1000: 50, 3000: 80})])
def test_the_rake_comes_out_of_what_is_won(client, solve, monkeypatch, cap, taken):
    random = Random(1)
    monkeypatch.setattr(practice, "chance", lambda _: random)
    for answer, pot in (("fold", 1000), ("call", 3000)):
        raked = solve(oop="AA", rake=5, rake_cap=cap, locks=["allin=rest", f"[allin] {answer}=rest"])
        dealt = api(client, f"{raked}/play", side="oop")

        hand = api(client, f"{raked}/play/actions", version=dealt["version"], action="bet 1000")["hand"]

        won = 1000 + 1000 * (answer == "call") - taken[pot]
        assert (hand["ending"]["won"], api(client, raked)["ev_oop"]) == pytest.approx((won, won), abs=0.1)


def test_money_is_typed_as_money_and_kept_in_cents():
    typed = fields(TEXTBOOK, currency="USD", pot=1234, big_blind=5)
    assert (typed["pot"], typed["stack"], typed["big_blind"]) == ("12.34", "10.00", "0.05")

    order = forms.order_in(typed | {"stack": "$1,000.1", "rake": "4.5 %", "rake_cap": "3"})

    assert (order.pot, order.stack, order.big_blind, order.rake, order.rake_cap) == (1234, 100_010, 5, 4.5, 300)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rake": "2,5"}, "the rake must be a number, like 2.5"),
        ({"pot": "5,50"}, "the pot must be a whole number"),
        ({"pot": ""}, "give the pot"),
        ({"pot": "5.505", "currency": "EUR"}, "the pot must be an amount"),
        ({"rake_cap": "30"}, "a cap on the rake needs a rake"),
    ],
)
def test_a_number_that_could_be_misread_is_refused(typed, cause):
    with pytest.raises(InvalidError, match=cause):
        forms.order_in(fields(TEXTBOOK) | typed).spot()


def test_locks_are_seen_and_changed_square_by_square(client, solve, run_jobs):
    held = solve(locks=["[allin] call=QsQc, JJ:0.25; fold=JJ:0.75"])
    node = api(client, f"{held}/node?line=allin")
    assert by_cell(node["locks"]) == {"QQ": [0, pytest.approx(1 / 6, abs=1e-3)], "JJ": [0.75, 0.25]}
    assert [one["name"] for one in by_cell(node["cells"])["QQ"]["holdings"] if one["locked"]] == ["QsQc"]
    assert node["overall"]["locked"] == pytest.approx(7 / 12, abs=1e-3)
    assert api(client, f"{held}/node?line=allin&player=oop")["overall"]["locked"] == 0

    changed = client.post(f"/solver/{held}/lock", {"line": "bet 1000", "QQ": "fold"}).json()["id"]
    run_jobs()
    freed = client.post(f"/solver/{changed}/lock", {"line": "bet 1000", "QQ": "", "JJ": ""}).json()["id"]

    assert by_cell(api(client, f"{changed}/node?line=allin")["locks"]) == {"QQ": [1, 0], "JJ": [0.75, 0.25]}
    assert (len(api(client, f"{changed}/spot")["locks"]), api(client, f"{freed}/spot")["locks"]) == (1, [])


def test_an_uploaded_file_brings_its_locks(client, tmp_path):
    spot = TEXTBOOK.model_dump(include={"board", "oop", "ip", "pot", "stack", "bets"})
    sidepot.solve(**spot, locks={"allin": {"fold": "JJ"}}, iterations=2).save(path := tmp_path / "held")

    with path.open("rb") as file:
        copy = client.post("/solver/upload", {"file": file}).url.removeprefix("/solver/")

    assert api(client, f"{copy}/spot")["locks"] == ["[allin] fold=JJ"]


@pytest.mark.parametrize("lock", [{"locks": ["check=AA"]}, {"lock_oop": "chump"}])
def test_a_solve_whose_file_has_no_locks_shows_its_order_s_and_play_names_them(client, solve, lock):
    held = solve(oop="AA", **lock)
    stored, first_format = b"".join(files.pieces(Solve.objects.get())), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(stored)) as new, zipfile.ZipFile(first_format, "w") as old:
        header = json.loads(new.read("solution.json"))
        del header["locks"], header["locked_sides"]
        old.writestr("solution.json", json.dumps(header | {"format": 1}))
        old.writestr("strategy", new.read("strategy"))
    Piece.objects.update(data=first_format.getvalue())

    dealt = api(client, f"{held}/play", side="oop")
    hand = api(client, f"{held}/play/actions", version=dealt["version"], action="check")["hand"]

    assert (api(client, f"{held}/node")["overall"]["locked"], hand["verdicts"][0]["locked"]) == (1, True)


def test_an_imported_hand_s_flop_opens_in_money_and_is_solved_quickly(client):
    client.post("/imports", {"files": SimpleUploadedFile("cash.txt", CASH.encode())})
    read_upload.call(str(Upload.objects.get().pk))

    spot = client.get(f"/api/hands/{Entry.objects.get().pk}/spot", {"street": "flop"}).json()
    client.post("/solver/new", typed := forms.fields_of(Order(**spot)))

    assert [typed[name] for name in ("pot", "stack", "big_blind", "rake")] == ["0.65", "9.70", "0.10", ""]
    order = Solve.objects.get().spot
    assert (order.pot, order.stack, order.currency, order.quick) == (65, 970, "USD", True)
