"""What a process remembers of a table never changes an answer."""

import pytest
from django.utils import timezone
from pydantic import TypeAdapter

from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Action
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.table import answers, games, recent
from sidepot.web.play.table.models import StoredTable


def forget(monkeypatch):
    monkeypatch.setattr(recent, "_sittings", {})
    monkeypatch.setattr(recent, "_builders", {})
    monkeypatch.setattr(recent, "_moves", {})


@pytest.mark.parametrize("game", GAMES)
def test_a_process_that_remembers_nothing_gives_the_same_answers_and_they_fit_the_schema(program, monkeypatch, game):
    program.query, schema = "?display", TypeAdapter(answers.TableSchema)
    table = program.post("tables", game=game, bots=["chump", "chump"], rebuys=True).json()
    while table["hand"] < 3:
        kind = table["legal"] and table["legal"]["kind"]
        move = {"discard": {"cards": []}, "face": {"face": "smile"}}.get(kind)
        answer = program.act(table, kind if move else "call", **move or {}) if kind else program.deal(table)
        table = answer.json()
        with monkeypatch.context() as other_process:
            forget(other_process)
            assert program.get(table).json() == table
        fitted = schema.dump_python(schema.validate_json(answer.content, strict=True), mode="json")
        assert fitted | {"display": table["display"]} == table


def test_a_row_that_is_changed_behind_its_back_is_read_again_even_at_the_same_version(db):
    user, players = create_guest(), [Player("You"), Player.of_bot("chump")]
    place, restored = games.sit_down(user, Sitting.start(players, seed=1), 0), Sitting.start(players, seed=2)
    before = answers.describe(games.look(user, place.table_id), for_page=False)

    StoredTable.objects.update(sitting=restored.to_json())

    place = games.look(user, place.table_id)
    assert place.sitting == restored
    cards = answers.describe(place, for_page=False)["seats"][0]["cards"]
    assert cards == list(map(str, restored.view(0).hole)) != before["seats"][0]["cards"]


def test_a_move_after_a_move_reads_no_table_yet_is_judged_by_the_stored_one(program, new_program, monkeypatch):
    def move(table):
        return program.deal(table) if table["hand_over"] else program.act(table, "call")

    table = move(program.on_turn(bots=["chump"], rebuys=True)).json()
    with monkeypatch.context() as patch:
        patch.setattr(games, "look", None)
        table = move(table).json()
    assert new_program().act(table, "call").status_code == 404

    with monkeypatch.context() as other_process:
        forget(other_process)
        assert move(table).status_code == 200

    assert [program.act(table, "call").status_code, program.deal(table).status_code] == [409, 409]


def test_a_move_after_a_restore_is_made_in_the_restored_game(db):
    user, players = create_guest(), [Player("You"), Player.of_bot("chump")]
    place = games.sit_down(user, Sitting.start(players, seed=1), 0)
    place, restored = games.act(user, place.table_id, 1, Action.call()), Sitting.start(players, seed=2)

    StoredTable.objects.update(sitting=restored.to_json(), played=timezone.now())

    assert games.act(user, place.table_id, 2, Action.fold()).sitting.view(0).hole == restored.view(0).hole
