"""Draw, Omaha and faces over HTTP: the API, the form, saves, and the camera's route."""

import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from sidepot.bots import BOTS
from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Action
from sidepot.rules.action import FACES
from sidepot.web.core.portraits import portrait
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.bankroll import ranked
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table import games
from sidepot.web.play.table.camera import MOST_BYTES
from sidepot.web.play.table.models import StoredTable
from tests.camera.frames import plain_frame
from tests.web import ranked_kit

pytestmark = pytest.mark.django_db


def answer(program, table):
    """Smiles, calls, and draws two."""
    moves = {
        "face": {"action": "face", "face": "smile"},
        "bet": {"action": "call"},
        "discard": {"action": "discard", "cards": table["seats"][0]["cards"][-2:]},
    }
    return program.act(table, **moves[table["legal"]["kind"]]).json()


def until(program, table, kind):
    while table["legal"] and table["legal"]["kind"] != kind:
        table = answer(program, table)
    return table


@pytest.fixture
def draw(program, monkeypatch):
    ranked_kit.seed_deals(monkeypatch, 1)
    return program.post("tables", game="draw").json()


def test_a_program_plays_a_hand_of_draw_and_sees_faces_and_counts_but_no_hidden_card(program, draw):
    assert [(seat["bot"], seat["face"], seat["drew"]) for seat in draw["seats"]][1] == ("mirror", None, None)
    assert (draw["legal"]["kind"], draw["pot"], draw["ante"], draw["board"]) == ("face", 100, 50, [])
    before = until(program, draw, "discard")
    after = answer(program, before)
    (you, other), old = after["seats"], before["seats"][0]["cards"]

    assert (you["drew"], len(you["cards"]), set(you["cards"]) & set(old)) == (2, 5, set(old[:3]))
    assert (you["face"], other["face"], other["cards"]) == ("smile", "smile", None)
    assert other["drew"] in range(6)
    assert sum(seat["stack"] for seat in until(program, after, "the end")["seats"]) == 20_000


@pytest.mark.parametrize(
    ("kind", "move", "cause"),
    [
        ("face", {"action": "face"}, '"face"'),
        ("face", {"action": "face", "face": "wink"}, "no face"),
        ("face", {"action": "call"}, "time to show a face"),
        ("bet", {"action": "discard", "cards": []}, "time to bet"),
        ("discard", {"action": "discard"}, "stand pat"),
        ("discard", {"action": "discard", "cards": ["Zz"]}, "Z"),
        ("discard", {"action": "discard", "cards": ["??"]}, "cards held"),
        ("discard", {"action": "discard", "cards": [7]}, "cards"),
    ],
)
def test_a_bad_face_or_discard_is_refused_in_words(program, draw, kind, move, cause):
    table = until(program, draw, kind)
    refusal = program.act(table, **move)

    assert refusal.status_code == 422
    assert re.search(cause, refusal.json()["detail"])
    assert program.get(table).json() == table


def test_opponents_change_between_hands_and_keep_the_chips(program, draw):
    end = until(program, draw, "the end")

    def deal(bots):
        return program.post(f"tables/{end['id']}/hands", version=end["version"], bots=bots)

    assert [deal(bots).status_code for bots in ([], ["tight"], ["nasty", "nasty"], ["a.py:B"])] == [422] * 4
    seat = deal(["nasty"]).json()["seats"][1]
    assert (seat["bot"], seat["stack"]) == ("nasty", end["seats"][1]["stack"] - 50)


def test_a_ranked_table_keeps_its_opponents_and_its_link_leads_away_once_cashed_out():
    user = ranked_kit.player()
    client, place = ranked_kit.browser(user), ranked_kit.finish(user, ranked_kit.sit(user), Action.fold())
    body = {"version": place.version, "bots": ["chump"] * (len(place.sitting.players) - 1)}
    refusal = client.post(f"/api/tables/{place.table_id}/hands", body, content_type="application/json")
    assert (refusal.status_code, "ranked" in refusal.text) == (422, True)
    assert 'id="change"' not in client.get(f"/tables/{place.table_id}").text

    ranked.cash_out(user, place.table_id)
    assert client.get(f"/tables/{place.table_id}").url == "/ranked"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("faces", [True, False])
def test_every_game_opens_with_its_own_bots_and_with_faces_on_or_off(program, client, game, faces):
    table = program.on_turn(game=game, faces=faces)
    assert (table["legal"]["kind"] == "face") == faces
    assert len(table["seats"][0]["cards"]) == {"plo": 4, "draw": 5}.get(game, 2)

    form = {"game": game, "seats-chump": 1, "faces": "on" if faces else "off"}
    assert client.post("/new", form, follow=True).context["table"]["faces"] == faces


def test_a_game_saved_in_the_middle_of_the_draw_goes_on_the_same_from_a_file(client):
    sitting = Sitting.start([Player("You"), Player.of_bot("mirror")], "draw", seed=1)
    while (kind := sitting.view(0).kind) != "discard":
        sitting = sitting.act(0, Action.face("angry") if kind == "face" else Action.call())
    assert sitting.view(0).drawn[0]  # the bot has thrown cards that it has not yet had back
    client.force_login(guest := create_guest())
    client.post(f"/tables/{games.sit_down(guest, sitting, 0).table_id}/save", {"name": "Draw"})
    assert "Ante 50" in client.get("/saves").text
    file = client.get(f"/saves/{Save.objects.get().id}/download").getvalue()
    Save.objects.all().delete()
    client.post("/saves", {"file": SimpleUploadedFile("game.json", file)})
    table = client.post(f"/saves/{Save.objects.get().id}/load", follow=True).context["table"]

    throw = Action.discard(sitting.view(0).hole[:2])
    assert StoredTable.objects.count() == 2
    assert games.act(guest, table["id"], table["version"], throw).sitting.hand == sitting.act(0, throw).hand


def jpeg(face):
    plain_frame(face).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def test_the_camera_route_reads_a_frame_and_refuses_what_is_none(client):
    def send(body, kind="image/jpeg", sender=client):
        reply = sender.post("/camera", body, content_type=kind)
        return reply.status_code, json.loads(reply.text).get("face")

    client.force_login(create_guest())
    assert [send(jpeg(face)) for face in (*FACES, None)] == [(200, face) for face in (*FACES, None)]
    assert [send(body)[0] for body in (b"text", jpeg("smile") + bytes(MOST_BYTES))] == [422, 413]
    assert send(b"a=b", "text/plain")[0] == 415
    assert send(jpeg("smile"), sender=Client())[0] == 403


def test_each_face_has_a_card_and_each_bot_a_portrait(client):
    assert all(f"faces/{face}.svg" in client.get(path).text for face in FACES for path in ("/faces", f"/faces/{face}"))
    assert client.get("/faces/wink").status_code == 404
    assert all(portrait(name).endswith(f"/{name}.svg") for name in BOTS)
