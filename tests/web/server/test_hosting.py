"""The admin, the host's settings, and the API's edges."""

import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.urls import reverse

from sidepot.cli.hosting import host as commands
from sidepot.errors import SidepotError
from sidepot.rules import Action
from sidepot.web.core import environment
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredHand, StoredTable
from sidepot.web.server import database, start
from sidepot.web.study.notepad.models import Entry


@pytest.fixture
def host(client, db):
    user = User.objects.create(username="host", is_superuser=True)
    client.force_login(user)
    return user


def test_the_admin_is_for_hosts_only(client, host):
    User.objects.update(is_superuser=False)
    assert client.get("/admin/", follow=True).status_code == 403
    client.logout()
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/sign-in?next=%2Fadmin%2F"


def test_every_admin_page_opens_and_none_shows_a_deck(client, host):
    place = games.open_table(host, "nlhe", ["weak"])
    if not place.sitting.hand_over:
        games.act(host, place.table_id, place.version, Action.fold())
    client.post(reverse("save", args=[place.table_id]), {"name": "mine"})
    client.get(reverse("ranked"))
    StoredTable.objects.update(sitting={"deck": "HIDDEN"})
    assert StoredHand.objects.update(packed=b"HIDDEN")
    assert Entry.objects.update(hole="HIDDEN", board="HIDDEN")
    assert host.saves.update(sitting={"deck": "HIDDEN"})

    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        rows = [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()[:1]]
        for url in [reverse(f"{name}_changelist"), *rows]:
            page = client.get(url)
            assert (url, page.status_code, "HIDDEN" in page.text) == (url, 200, False)
    assert ">host<" in client.get("/admin/table/storedtable/").text.partition("<tbody>")[2]
    assert client.get("/admin/table/storedtable/?sitting__deck=HIDDEN").status_code == 400


def test_the_host_adds_and_deletes_an_account_in_the_admin(client, host):
    assert "taken" in client.post("/admin/accounts/user/add/", {"username": "HOST"}).text
    added = client.post(
        "/admin/accounts/user/add/", {"username": "ada", "is_active": "on", "_continue": ""}, follow=True
    )
    ada = User.objects.get(username="ada")
    games.open_table(ada, "nlhe", ["weak"])
    client.post(f"/admin/accounts/user/{ada.pk}/delete/", {"post": "yes"})

    assert "/reset/" in added.text
    assert (User.objects.count(), StoredTable.objects.count()) == (1, 0)


def test_the_delete_page_counts_what_goes_and_lists_only_the_account(client, host):
    ada = User.objects.create(username="ada")
    Entry.objects.bulk_create(Entry(user=ada, seats=2, fingerprint=number) for number in range(505))

    page = client.get(f"/admin/accounts/user/{ada.pk}/delete/")

    assert ("Hands: 505" in page.text, page.context["deleted_objects"]) == (True, ["ada"])


def test_the_hosts_commands_mind_a_suspension(db, monkeypatch):
    monkeypatch.setattr(commands, "_open", lambda: None)
    User.objects.create(username="ada", is_active=False)

    for link in (True, False):
        with pytest.raises(SidepotError, match="ada is suspended"):
            commands.reset_password("ada", link)
    commands.admin("ada", remove=True)
    assert not User.objects.get().is_active
    commands.admin("ada")
    assert User.objects.values_list("is_active", "is_superuser").get() == (True, True)


@pytest.mark.slow
def test_a_reset_link_has_the_address_at_which_the_room_was_served(room):
    room.command("host", "add", "ada", typed="violet kettle harbour\n")
    room.start()

    assert room.command("host", "reset-password", "ada", "--link").stdout.startswith(f"{room.url}/reset/")


def test_on_a_network_a_link_has_a_name_that_others_can_open():
    assert start.name_for_others(["localhost", "127.0.0.1", "any-ip", ".example.org", "club", "club.local"]) == "club"


def test_letting_the_network_in_keeps_the_address_by_which_the_hosts_browser_knows_the_room(monkeypatch):
    monkeypatch.setattr(os, "environ", {})

    def opened(host):
        return start._name_room(host, SimpleNamespace(getsockname=lambda: (host, 8000)))

    assert opened("0.0.0.0") == opened("127.0.0.1") == "http://127.0.0.1:8000/"


def test_on_a_network_addresses_are_let_in_and_strange_names_are_not(client, db, settings):
    settings.ALLOWED_HOSTS, settings.HOST_NAMES = ["*"], ["any-ip", "club.local"]
    hosts = ["192.0.2.7:8000", "[2001:db8::1]", "Club.local:8000", "elsewhere.example"]

    assert [client.get("/healthz", headers={"Host": name}).status_code for name in hosts] == [200, 200, 200, 400]


@pytest.mark.parametrize(
    ("method", "path", "status"), [("GET", "/api/guests", 405), ("PUT", "/api/tables", 405), ("POST", "/api/", 404)]
)
def test_the_api_refuses_in_json(program, method, path, status):
    answer = program.client.generic(method, path)

    assert (answer.status_code, list(answer.json())) == (status, ["detail"])
    assert answer.get("Allow") == ("POST" if status == 405 else None)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("SIDEPOT_DATABASE_URL", "oracle://me:hunter2@127.0.0.1/x", database.configured),
        ("SIDEPOT_DATABASE_URL", "mysql://me:hunter2@127.0.0.1:port/x", database.configured),
        ("SIDEPOT_DATABASE_URL", "postgresql://me:hunter2@127.0.0.1", database.configured),
        ("SIDEPOT_SMTP_URL", "me:hunter2@127.0.0.1", environment.read),
        ("SIDEPOT_URL", "https://poker.example.org/room", environment.read),
        ("SIDEPOT_TRUSTED_PROXY", "nginx", environment.read),
        ("SIDEPOT_ALLOWED_HOSTS", "localhost,poker.club:8822", environment.read),
        ("SIDEPOT_ALLOWED_HOSTS", "http://poker.club", environment.read),
        ("SIDEPOT_MAIL_FROM", "nonsense", environment.read),
        ("SIDEPOT_SIGNUPS", "off", environment.refuse_misspelt),
        ("SIDEPOT_GUEST", "off", environment.refuse_misspelt),
        ("SIDEPOT_DATABASE_URI", "mysql://me:hunter2@127.0.0.1/x", environment.refuse_misspelt),
        ("SIDEPOT_GUESTS", "maybe", environment.read),
        ("SIDEPOT_GUEST_DAYS", "0", environment.read),
        ("SIDEPOT_SECRET_KEY", "hunter2", environment.read),
        ("SIDEPOT_URL", "https://me:hunter2@poker.example.org", environment.read),
        ("SIDEPOT_SMTP_URL", "smtp://me:hunter2@127.0.0.1:0", environment.read),
        ("SIDEPOT_MAIL_FROM", "a@example.org\nBcc: b@example.org", environment.read),
    ],
)
def test_a_senseless_setting_is_named_without_its_password(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)

    with pytest.raises(SidepotError, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)


def test_the_settings_in_the_manual_and_other_programs_variables_are_not_taken_for_misspellings(monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/host/hosting.md").read_text("utf-8")
    names = re.findall(r"^\| `SIDEPOT_(\w+)` \|", manual, re.MULTILINE)
    for name in *names, "PORT", "SERVICE_HOST", "SERVICE_PORT":
        monkeypatch.setenv(f"SIDEPOT_{name}", "1")

    environment.refuse_misspelt()

    assert sorted(names) == sorted(environment.NAMES)


@pytest.mark.parametrize(
    ("name", "value", "field", "meant"),
    [
        ("GUESTS", " OFF ", "guests", False),
        ("GUESTS", " ", "guests", True),
        ("LIMITS", "Off", "limits", float("inf")),
        ("LIMITS", "2.5", "limits", 2.5),
        ("ALLOWED_HOSTS", "[::1], .example.org any-ip", "allowed_hosts", ("[::1]", ".example.org", "any-ip")),
        ("URL", "https://Poker.Example.org:443/", "room_url", "https://poker.example.org"),
        ("URL", "https://poker.example.org", "proxy", "127.0.0.1"),
        ("URL", "http://poker.example.org:81", "sender", "sidepot@poker.example.org"),
        ("TRUSTED_PROXY", "*", "proxy", "*"),
        ("MAIL_FROM", "The Club <club@example.org>", "sender", "The Club <club@example.org>"),
        ("SMTP_URL", "smtp://a%40b:p%2Fw@mail.example", "smtp", ("mail.example", 587, "a@b", "p/w", False, True)),
        ("SMTP_URL", "smtps://mail.example", "smtp", ("mail.example", 465, "", "", True, False)),
        ("SMTP_URL", "smtp://[::1]", "smtp", ("::1", 25, "", "", False, False)),
    ],
)
def test_a_setting_is_read_as_the_manual_says(monkeypatch, name, value, field, meant):
    monkeypatch.setenv(f"SIDEPOT_{name}", value)

    assert getattr(environment.read(), field) == meant
