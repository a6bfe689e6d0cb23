"""Most of these use the textbook river: three value hands and many bluffs against bluff-catchers, for the pot."""

import io
import json
import zipfile
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import sidepot
from sidepot.cards.grid import CELL_NAMES
from sidepot.coach import grades
from sidepot.errors import SidepotError
from sidepot.play import Player, Sitting
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules import Dealer, Hand
from sidepot.web.core import environment
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import owner_of
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.study.notepad.models import Entry
from sidepot.web.study.solver import files, practice, tasks
from sidepot.web.study.solver.models import Piece, Solve
from sidepot.web.study.solver.ordering import forms, limits
from sidepot.web.study.solver.ordering.presets import PRESETS
from tests.kit import stacked_deck
from tests.web.coach_kit import facing_the_bet
from tests.web.ranked_kit import browser, finish, player

pytestmark = pytest.mark.django_db

TEXTBOOK = PRESETS["bluffs"].order.model_dump() | {"target": 0.02}


@pytest.fixture
def solve(program, run_jobs):
    def solve(**changes):
        started = program.post("solves", **TEXTBOOK | changes).json()
        run_jobs()
        return f"/api/solves/{started['id']}"

    return solve


def get(program, url, **query):
    return program.client.get(url, query).json()


def post(program, url, **body):
    return program.post(url.removeprefix("/api/"), **body)


def cell(node, name):
    return node["cells"][CELL_NAMES.index(name)]


def test_a_solve_can_be_walked_and_has_the_textbook_rates(program, solve):
    url = solve()

    root, facing = get(program, f"{url}/node"), get(program, f"{url}/node", line="allin")

    # Six aces and three bluffs bet, of 22 hands, and each of them is worth the pot on average.
    assert get(program, url)["ev_oop"] == pytest.approx(1000 * 9 / 22, abs=1)
    assert root["overall"]["strategy"] == pytest.approx([13 / 22, 9 / 22], abs=0.01)
    assert (cell(root, "AA")["value"], cell(root, "AA")["equity"]) == pytest.approx((1500, 1), rel=0.01)
    assert (len(cell(root, "43o")["holdings"]), cell(root, "KK")) == (12, None)
    assert facing["line"] == [{"name": "bet 1000", "player": "oop"}]
    assert facing["reach"] == pytest.approx(9 / 22, abs=0.01)
    assert facing["overall"]["strategy"] == pytest.approx([0.5, 0.5], abs=0.02)
    assert facing["overall"]["equity"] == pytest.approx(1 / 3, abs=0.01)
    assert get(program, f"{url}/node", line="allin", player="oop")["overall"]["equity"] == pytest.approx(
        2 / 3, abs=0.01
    )
    assert "choose from check, bet 1000" in get(program, f"{url}/node", line="bet 7")["detail"]


def test_a_player_who_is_locked_to_fold_is_always_bluffed(program, solve):
    url = solve(locks=["[allin] fold=rest"])

    assert get(program, url)["ev_oop"] == pytest.approx(1000, abs=1)
    assert get(program, f"{url}/node", line="allin, call")["reach"] == 0


def test_a_bot_is_locked_as_the_library_locks_it(program, solve):
    spot = {name: TEXTBOOK[name] for name in ("board", "oop", "ip", "pot", "stack", "bets", "big_blind", "target")}

    solved = get(program, solve(lock_ip="weak"))

    assert solved["ev_oop"] == pytest.approx(sidepot.solve(**spot, lock_ip="weak").ev_oop)
    assert solved["ev_oop"] > 1000 * 9 / 22 + 50


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"lock_ip": "bots/mine.py"}, "there is no bot"),
        ({"board": "KhKh2c"}, "Kh"),
        ({"ip": " "}, "give a range for the player in position"),
        ({"pot": 10**30}, "the pot is a whole number"),
        ({"game": "plo"}, "only hold'em"),
        ({"locks": ["[bet 3] fold=rest"]}, "the tree has no"),
        ({"bets": "1,2,3" * 500}, "bets"),
        ({"board": "Td9d6hQc", "oop": "random", "ip": "random", "bets": "50"}, "the limit is 2.0 MB"),
    ],
)
def test_a_bad_spot_is_refused_before_it_is_queued(program, settings, changes, cause):
    settings.SOLVER_MEMORY = 2

    answer = program.post("solves", **TEXTBOOK | changes)

    assert (answer.status_code, cause in answer.json()["detail"], Solve.objects.count()) == (422, True, 0)


def test_limits_on_waiting_keeping_and_storage(program, new_program, run_jobs, settings, monkeypatch):
    def refusal(asker=program, **changes):
        return asker.post("solves", **TEXTBOOK | changes).json().get("detail", "")

    assert [refusal(), refusal()] == ["", ""]
    assert "under way" in refusal()
    monkeypatch.setattr(limits, "MOST_WAITING_IN_ROOM", 2)
    assert "too many spots waiting" in refusal(new_program())
    run_jobs()
    settings.SOLVER_STORAGE = 1
    Solve.objects.update(size=125_000)
    assert "can take up 0.25 MB" in refusal()
    Solve.objects.update(size=500_000)
    assert "no space" in refusal(new_program())
    monkeypatch.setattr(limits, "MOST_KEPT", 2)
    assert "you can keep 2" in refusal()


def test_a_setting_that_is_no_number_stops_the_start(monkeypatch):
    monkeypatch.setenv("SIDEPOT_SOLVER_MEMORY", "2GB")

    with pytest.raises(SidepotError, match="SIDEPOT_SOLVER_MEMORY must be a whole number"):
        environment.read()


@pytest.mark.parametrize("how", ["stop", "delete", "time"])
def test_a_running_solve_ends_when_it_is_told_to(program, run_jobs, monkeypatch, how):
    url, watch = f"/api/solves/{program.post('solves', **TEXTBOOK).json()['id']}", tasks._Watch.__call__

    def interrupted(self, now):
        if now.iterations == 3 and how == "time":
            self.deadline = 0
        elif now.iterations == 3:
            post(program, f"{url}/stop") if how == "stop" else program.client.delete(url)
        return watch(self, now)

    monkeypatch.setattr(tasks, "REPORT_SECONDS", 0)
    monkeypatch.setattr(tasks._Watch, "__call__", interrupted)
    run_jobs()

    if how == "delete":
        assert (Solve.objects.count(), Piece.objects.count()) == (0, 0)
    else:
        kept = get(program, url)
        assert (kept["stage"], kept["iterations"]) == ("done", 3)
        assert {"stop": "you stopped it", "time": "limit of 600 seconds"}[how] in kept["note"]
        assert get(program, f"{url}/node")["actions"] == ["check", "bet 1000"]


def test_a_solve_that_is_stopped_while_it_waits_never_runs(program, run_jobs):
    url = f"/api/solves/{program.post('solves', **TEXTBOOK).json()['id']}"
    assert "not solved yet" in get(program, f"{url}/node")["detail"]

    post(program, f"{url}/stop")
    run_jobs()

    assert (get(program, url)["stage"], Piece.objects.count()) == ("failed", 0)


def test_a_file_goes_out_and_comes_back_and_a_damaged_one_is_refused(program, new_program, solve, monkeypatch):
    monkeypatch.setattr(files, "_PIECE_BYTES", 100)
    url, other = solve(), new_program()
    data = b"".join(program.client.get(f"{url}/file").streaming_content)

    def upload(content):
        return other.client.post("/api/solves/upload", {"file": io.BytesIO(content)}).json()

    copy = f"/api/solves/{upload(data)['id']}"
    assert get(other, f"{copy}/node", line="allin") == get(program, f"{url}/node", line="allin")
    assert get(other, f"{copy}/spot")["ip"] == "QQ-JJ"
    assert upload(data[:-30])["detail"] == "the file is not a solution, or is damaged"
    blank = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as good, zipfile.ZipFile(blank, "w") as bad:
        bad.writestr("solution.json", good.read("solution.json"))
        bad.writestr("strategy", bytes(len(good.read("strategy"))))
    text = other.client.get(f"/api/solves/{upload(blank.getvalue())['id']}/node").text
    assert "NaN" not in text


def test_only_a_few_solutions_stay_loaded(program, solve, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LOADED", 2)
    first, second, third = (solve(pot=pot) for pot in (100, 200, 300))

    pots = [get(program, f"{url}/node")["pot"] for url in (first, second, first, third)]

    assert pots == [100, 200, 100, 300]
    assert [f"/api/solves/{key}" for key in files._loaded] == [first, third]


def test_play_hides_the_cards_until_a_showdown_and_counts_the_value_lost(program, solve, monkeypatch):
    random, url, results = Random(1), f"{solve()}/play", set()
    monkeypatch.setattr(practice, "chance", lambda _: random)

    for _ in range(8):
        dealt = post(program, url, side="oop")
        hidden = json.loads(practice.Practice.objects.get().bout)["hidden"]
        aces = dealt.json()["hand"]["cards"][0] == "A"
        played = post(
            program, f"{url}/actions", version=dealt.json()["version"], action="check" if aces else "bet 1000"
        )
        hand = played.json()["hand"]
        folded = hand["line"][-1]["name"] == "fold"
        assert (hidden in dealt.text, hidden in played.text) == (False, not folded)
        assert hand["ending"]["won"] == (1000 if aces or folded else -1000)
        # Aces that check give up a call of 1,000 half of the time. A bluff breaks even.
        assert hand["verdicts"][0]["loss"] == pytest.approx(500 * aces, abs=15)
        assert hand["verdicts"][0]["sound"] != aces
        results.add((aces, folded))

    assert len(results) == 3
    assert post(program, f"{url}/actions", version=dealt.json()["version"], action="check").status_code == 409
    assert get(program, url)["choices"] == 8


def test_a_solve_is_its_owner_s_alone_and_goes_with_the_account(program, new_program, solve):
    url, stranger, account = solve(), new_program(), player()
    page = url.replace("/api/solves", "/solver")
    answers = [stranger.client.get(url + route) for route in ("", "/spot", "/node", "/file", "/play")]
    answers += [post(stranger, f"{url}/stop"), post(stranger, f"{url}/play"), stranger.client.delete(url)]
    answers += [browser(account).get(path) for path in (page, f"{page}/play", f"/solver/new?like={page[8:]}")]
    assert {answer.status_code for answer in answers} == {404}

    belongings.adopt(owner_of(program.token), account)

    [exported] = belongings.export(account)["solver"]["solves"]
    assert (exported["spot"], browser(account).get(exported["file"]).status_code) == (TEXTBOOK, 200)
    belongings.erase(account)
    assert (Solve.objects.count(), Piece.objects.count()) == (0, 0)


def test_the_solver_is_closed_during_a_ranked_hand(program, solve):
    url, user = solve(), owner_of(program.token)
    games.sit_down(user, facing_the_bet(), 0, ranked=True)

    answers = [program.client.get(url + route) for route in ("/node", "/file", "/play")]
    answers += [program.post("solves", **TEXTBOOK), post(program, f"{url}/play")]
    answers += [browser(user).get(url.replace("/api/solves", "/solver"))]

    assert {answer.status_code for answer in answers} == {403}


@pytest.mark.parametrize("key", PRESETS)
def test_the_form_gives_a_preset_back_with_the_same_tree(key):
    order = PRESETS[key].order.model_copy(update={"stack": 1800})  # a deep tree is slow to grow

    again = forms.order_in({name: str(value) for name, value in forms.fields_of(order).items()})

    assert again.spot().lay_out().tree.actions == order.spot().lay_out().tree.actions
    assert again.model_dump(exclude={"bets", "raises"}) == order.model_dump(exclude={"bets", "raises"})


def test_a_refused_form_keeps_what_was_typed_and_makes_no_guest(client):
    fields = forms.fields_of(PRESETS["river"].order)

    answer = client.post("/solver/new", fields | {"pot": "lots", "name": "<b>Mine"})

    assert (answer.status_code, "The pot must be a whole number." in answer.text) == (422, True)
    assert 'value="&lt;b&gt;Mine"' in answer.text
    assert client.post("/solver/estimate", fields).json()["limit"] == "1,000 MB"
    assert (client.get("/solver").status_code, User.objects.count()) == (200, 0)


def test_a_review_opens_in_the_solver_at_that_decision(program, run_jobs, monkeypatch):
    user = owner_of(program.token)
    sitting = Sitting.start([Player("You"), Player.of_bot("tight")], stacks=[300, 300], seed=1)
    deck = SealedDeck(stacked_deck(["7s 2c", "Ah Qh"], "Kd 9d 4s Jc 3d", 2, 2), sitting.deck.secret)
    sitting = replace(sitting, deck=deck, hand=Dealer(deck.cards).advance(Hand.start(sitting.table.setup())))
    finish(user, games.sit_down(user, sitting, 0))
    monkeypatch.setattr(grades, "review_hand", partial(grades.review_hand, effort=0.05))
    hand = Entry.objects.get().pk
    assert get(program, f"/api/hands/{hand}/review")["status"] == "waiting"
    run_jobs()

    decisions = {made["street"]: made for made in get(program, f"/api/hands/{hand}/review")["decisions"]}
    page, spot = (
        browser(user).get(f"/hands/{hand}/review").text,
        get(program, f"/api/hands/{hand}/spot", street="river"),
    )

    assert sum(decisions["river"]["strategy"].values()) == pytest.approx(1)
    assert page.count("Open in the solver") == 3
    last = Entry.objects.get().decisions()[-1].event
    opened, again = (browser(user).post(f"/hands/{hand}/review/{last}/solve").url for _ in range(2))
    assert opened == again == f"/solver/{Solve.objects.get().pk}#line=check&hand=AQs"
    assert browser(user).post(f"/hands/{hand}/review/{last + 1}/solve").status_code == 404
    assert (spot["board"], spot["pot"], spot["stack"]) == ("Kd9d4sJc3d", 200, 200)
    assert "AhQh" in sidepot.Range.parse(spot["ip"])
    assert program.post("solves", **spot).status_code == 200
