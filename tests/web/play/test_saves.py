import codecs
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.saves import export, files, saving
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def mid_hand():
    sitting = Sitting.start([Player("You"), Player.of_bot("chump")], stacks=[3000, 7000], seed=1).act(0, Action.call())
    assert not sitting.hand_over
    return sitting


@pytest.fixture
def guest(client):
    guest = create_guest()
    client.force_login(guest)
    return guest


@pytest.fixture
def save(client, guest, mid_hand):
    def save(name, sitting=mid_hand, ranked=False, **more):
        table_id = games.sit_down(guest, sitting, 0, ranked=ranked).table_id
        return client.post(f"/tables/{table_id}/save", {"name": name, **more})

    return save


def upload(client, data):
    return client.post("/saves", {"file": SimpleUploadedFile("game.json", data)}, follow=True)


def names():
    return sorted(Save.objects.values_list("name", flat=True))


def test_loading_restores_every_card_and_chip_and_leaves_the_later_game_alone(client, guest, save, mid_hand):
    save("Friday")
    later = games.act(guest, StoredTable.objects.get().id, 1, Action.fold())
    table = client.post(f"/saves/{Save.objects.get().id}/load", follow=True).context["table"]

    assert games.look(guest, table["id"]).sitting.to_json() == mid_hand.to_json()
    assert games.look(guest, later.table_id).sitting.hand_over


def test_a_taken_name_is_overwritten_only_on_request(save, mid_hand):
    folded = mid_hand.act(0, Action.fold())
    save("Friday")

    assert save(" FRIDAY ", folded).status_code == 409
    assert Save.objects.get().sitting == mid_hand.to_json()
    assert save("FRIDAY", folded, overwrite="yes").status_code == 200
    assert Save.objects.get().sitting == folded.to_json()
    assert save("Frîday").status_code == 200


@pytest.mark.parametrize("name", ["", " \0\n", "x" * 61])
def test_a_save_needs_a_name_that_fits(save, name):
    assert (save(name).status_code, names()) == (422, [])


def test_a_ranked_game_cannot_be_saved(client, save):
    assert "ranked" in save("Cheat", ranked=True).json()["detail"]
    assert not names()
    assert 'id="save"' not in client.get(f"/tables/{StoredTable.objects.get().id}").text


def test_a_full_shelf_can_still_be_overwritten(save, monkeypatch):
    monkeypatch.setattr(saving, "MOST_SAVES", 1)

    assert [save("a").status_code, save("b").status_code, save("a", overwrite="yes").status_code] == [200, 422, 200]


def test_renaming_never_overwrites(client, save):
    save("a")
    save("b")
    address = f"/saves/{Save.objects.get(name='a').id}"

    assert "already have" in client.post(f"{address}/rename", {"name": "B"}, follow=True).text
    client.post(f"{address}/rename", {"name": "c"})
    assert names() == ["b", "c"]
    client.post(f"{address}/delete")
    assert names() == ["b"]


def test_a_save_is_its_owners_alone(save):
    save("Private")
    address, other = f"/saves/{Save.objects.get().id}", Client()
    other.force_login(create_guest())
    changes = [
        f"{address}/load",
        f"{address}/rename",
        f"{address}/delete",
        f"/tables/{StoredTable.objects.get().id}/save",
    ]
    for someone in (other, Client()):
        assert [someone.post(path, {"name": "x"}).status_code for path in changes] == [404] * 4
        assert someone.get(f"{address}/download").status_code == 404
        assert "Private" not in someone.get("/saves").text
    assert names() == ["Private"]


@pytest.mark.parametrize(
    ("name", "file"),
    [('<script>"/../x\r\nA: b', "sidepot-scriptx-a-b.json"), ("=1+1", "sidepot-11.json"), ("牌", "sidepot-save.json")],
)
def test_a_name_stays_text_and_its_file_name_is_safe(client, save, name, file):
    save(name)

    assert "<script>" not in client.get("/saves").text
    assert (
        client.get(f"/saves/{Save.objects.get().id}/download")["Content-Disposition"]
        == f'attachment; filename="{file}"'
    )


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"", "utf-16"), (b"", "utf-16-be")]
)
def test_a_download_uploads_as_the_same_game_however_it_was_saved_since(client, save, mid_hand, mark, encoding):
    save("Café")
    file = client.get(f"/saves/{Save.objects.get().id}/download").json()
    upload(client, mark + json.dumps(file, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))

    assert names() == ["Café", "Café (2)"]
    assert Save.objects.get(name="Café (2)").sitting == mid_hand.to_json()


def test_a_stranger_can_upload_and_gets_a_practice_game_whatever_the_file_says(client, mid_hand):
    file = files.contents("Mine", mid_hand.to_json() | {"ranked": True}) | {"ranked": True}
    upload(client, json.dumps(file).encode())
    client.post(f"/saves/{Save.objects.get().id}/load")

    assert not StoredTable.objects.get().ranked


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("}}\n", "", "damaged"),
        ("sidepot save", "shopping list", "not a sidepot save"),
        ('save", "format": 1', 'save", "format": 2', "newer sidepot"),
        ('{"format": 1', '{"format": 99', "newer sidepot"),
        ('"name": "Friday"', '"name": 7', "damaged"),
        ("[3000, 7000]", "[3000, -1]", "damaged"),
        ('"bot": "chump"', '"bot": null', "exactly one person"),
        ('"bot": "chump"', '"bot": "evil.py:Bot"', "is no bot"),
        ('"memory": null', '"memory": NaN', "damaged"),
        ('"memory": null', r'"memory": {"\u0000": 1}', "damaged"),
        pytest.param('"memory": null', '"memory": ' + "[" * 40 + "]" * 40, "damaged", id="deep"),
        pytest.param('"memory": null', '"memory": ' + "[" * 100_000, "damaged", id="bottomless"),
        pytest.param("\n", " " * 512 * 1024, "limit of 512 KB", id="oversized"),
    ],
)
def test_a_bad_file_is_refused_in_words_and_changes_nothing(client, save, mid_hand, old, new, cause):
    save("Friday")
    before = list(Save.objects.values()), StoredTable.objects.count()
    answer = upload(client, files.write("Friday", mid_hand.to_json()).replace(old.encode(), new.encode()))

    assert answer.status_code == 422
    assert cause in str(next(iter(answer.context["messages"])))
    assert "Nothing was changed.</p>" in answer.text
    assert (list(Save.objects.values()), StoredTable.objects.count()) == before


def test_a_guests_saves_join_an_accounts_without_loss(guest, save, mid_hand):
    user = create_guest()
    saving.keep(user, "friday", mid_hand)
    save("Friday")
    export.adopt(guest, user)

    assert [save["name"] for save in export.export(user)["saves"]] == ["friday", "Friday (2)"]
