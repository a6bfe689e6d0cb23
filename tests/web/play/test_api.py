import json
import re
import tomllib

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from sidepot.history.phh.codec import write_hand
from sidepot.play import Sitting
from sidepot.web.people.accounts.models import Token
from sidepot.web.play.table.models import StoredHand, StoredTable


def chips(table):
    return table["pot"] + sum(seat["stack"] for seat in table["seats"])


def test_a_table_has_the_documented_keys(program):
    table = program.on_turn(game="nlhe", bots=["tight", "weak"])

    assert {"id", "version", "hand_over", "game_over", "seat", "pot", "board", "seats", "legal"} <= table.keys()
    assert {"kind", "to_call", "min_raise_to", "max_raise_to"} <= table["legal"].keys()
    assert [seat["name"] for seat in table["seats"]] == ["You", "Tight", "Weak"]
    assert [seat["cards"] and len(seat["cards"]) for seat in table["seats"]] == [2, None, None]
    assert program.get(table).json() == table


@pytest.mark.parametrize("game", ["nlhe", "lhe"])
def test_play_keeps_every_chip_hides_every_unshown_card_and_stores_every_hand(program, game):
    program.query = "?display"  # all that the page gets
    table = program.post("tables", game=game, bots=["tight", "weak", "chump", "chump"]).json()
    total, answers, finished = chips(table), [], 0
    while finished < 6:
        assert chips(table) == total
        answers.append(json.dumps(table, ensure_ascii=False))
        if not table["hand_over"]:
            table = program.act(table, "call").json()
            continue
        finished += 1
        assert (table["pot"], table["legal"]) == (0, None)
        actions = tomllib.loads(write_hand(StoredHand.objects.get(number=finished).sitting().hand))["actions"]
        dealt = {card for action in actions if action.startswith("d dh") for card in re.findall("..", action[-4:])}
        shown = {card for action in actions if " sm " in action for card in re.findall("..", action[-4:])}
        for card in dealt - shown - set(table["seats"][0]["cards"]):
            pretty = card[0].replace("T", "10") + "♣♦♥♠"["cdhs".index(card[1])]
            assert not any(f'"{card}"' in answer or pretty in answer for answer in answers)
        if table["game_over"]:
            break
        table, answers = program.deal(table).json(), []


def test_an_old_version_is_refused_and_changes_nothing(program):
    table = program.on_turn()
    after = program.act(table, "call").json()

    assert program.act(table, "call").status_code == 409
    assert program.deal(table).status_code == 409
    assert program.get(table).json() == after


def test_a_write_that_loses_a_race_is_refused(program, monkeypatch):
    table = program.on_turn()
    winner = []

    def act_while_another_tab_does(sitting, chair, action):
        monkeypatch.undo()
        winner.append(program.act(table, "fold").json())
        return sitting.act(chair, action)

    monkeypatch.setattr(Sitting, "act", act_while_another_tab_does)

    assert program.act(table, "call").status_code == 409
    assert program.get(table).json() == winner[0]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({"action": "raise", "to": 1}, "raise|bet"),
        ({"action": "raise", "to": 10**30}, "all-in is"),
        ({"action": "raise", "to": 250.5}, "to: "),
        ({"action": "raise"}, '"to"'),
        ({"action": "dance"}, "action: "),
    ],
)
def test_a_bad_action_is_refused_in_words(program, move, cause):
    table = program.on_turn(bots=["weak"])
    answer = program.act(table, **move)

    assert answer.status_code == 422
    assert re.search(cause, answer.json()["detail"])
    assert program.get(table).json() == table


def test_the_next_hand_waits_for_this_one(program):
    assert program.deal(program.on_turn()).status_code == 422


@pytest.mark.parametrize(
    "body", [{"game": "snap"}, {"bots": ["nobody"]}, {"bots": ["bot.py:Mine"]}, {"bots": []}, {"bots": ["weak"] * 10}]
)
def test_a_table_that_cannot_be_is_refused(program, body):
    assert program.post("tables", **body).status_code == 422
    assert not StoredTable.objects.exists()


def test_a_table_is_its_owners_alone(program, new_program):
    table, other = program.on_turn(), new_program()

    assert [other.get(table).status_code, other.act(table, "fold").status_code] == [404, 404]
    assert other.deal(table).status_code == 404
    assert Client().get(f"/tables/{table['id']}").status_code == 404


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_a_stranger_is_asked_for_a_token(db, headers):
    stranger = Client(enforce_csrf_checks=True, headers=headers)

    assert stranger.post("/api/tables", {}, content_type="application/json").status_code == 401


def test_an_id_that_is_no_id_is_not_found_in_json(program):
    answer = program.act({"id": 7, "version": 1}, "fold")

    assert (answer.status_code, list(answer.json())) == (404, ["detail"])


def test_tokens_are_not_stored(program):
    assert program.token not in str(Token.objects.values().get())


def test_a_later_hand_costs_no_more_queries_or_storage(program):
    def fold_and_deal(table):
        with CaptureQueriesContext(connection) as queries:
            table = program.act(table, "fold").json()
        cost = len(queries), len(json.dumps(StoredTable.objects.get().sitting))
        while table["hand_over"]:
            table = program.deal(table).json()
        return table, cost

    table, (first_queries, first_size) = fold_and_deal(program.on_turn(bots=["weak"]))
    for _ in range(25):
        table, (queries, size) = fold_and_deal(table)

    assert queries <= first_queries
    assert size < first_size + 200


def test_the_api_describes_itself(client):
    assert set(client.get("/api/openapi.json").json()["paths"]) >= {
        "/api/guests",
        "/api/notes",
        "/api/notes/practice",
        "/api/tables",
        "/api/tables/{table_id}",
        "/api/tables/{table_id}/actions",
        "/api/tables/{table_id}/hands",
    }
