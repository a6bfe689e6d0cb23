"""A page that another tab has made stale names the true cause."""

import re

import pytest
from django.test import Client

from sidepot.web.people.accounts.models import User
from sidepot.web.play.saves.models import Save
from tests.web.ranked_kit import player

pytestmark = pytest.mark.django_db

PASSWORD = "violet kettle harbour"


def advice(page):
    return re.search(r'class="error-page">.*?</p>', page.text, re.DOTALL)[0].lower()


def token(client, path):
    return {"csrfmiddlewaretoken": str(client.get(path).context["csrf_token"])}


@pytest.mark.parametrize("guest", [True, False])
def test_a_deleted_game_or_save_is_said_to_be_deleted(client, guest):
    game = client.post("/play").url.partition("#")[0]
    User.objects.update(is_guest=guest)
    client.post(f"{game}/save", {"name": "mine"})
    save = f"/saves/{Save.objects.get().pk}"
    client.post(f"{game}/discard")
    client.post(f"{save}/delete")

    pages = [("game", client.get(game)), ("game", client.post(f"{game}/discard"))]
    pages += [("save", client.post(f"{save}/{verb}")) for verb in ("load", "rename", "delete")]
    for thing, page in [*pages, ("save", client.get(f"{save}/download"))]:
        assert f"this {thing} has been deleted" in advice(page)
        assert not re.search("sign|cookie|browser", advice(page))
    assert "game has been deleted" in client.post(f"{game}/save", headers={"Accept": "*/*"}).json()["detail"]


def test_someone_who_is_signed_out_is_asked_to_sign_in(client):
    assert "sign in" in advice(Client().get(client.post("/play").url))


def test_a_cash_out_in_another_tab_is_named(client):
    client.force_login(player("ada"))
    game = client.post("/ranked/buy-in", {"lineup": "kitchen"}).url.partition("#")[0]
    cash_out = game.replace("tables", "ranked") + "/cash-out"
    client.post(cash_out, {"version": 1})

    assert "already over" in client.post(cash_out, follow=True).text
    stale, fresh = (client.post(f"/api{game}/hands", {"version": v}, content_type="application/json") for v in (1, 2))
    assert [stale.status_code, client.get(f"/api{game}").status_code, fresh.status_code] == [409, 200, 422]
    assert "cashed out" in fresh.json()["detail"]


def test_a_second_sign_in_form_says_who_is_signed_in():
    User.objects.create(username="ada")
    ada, client = User.objects.get(), Client(enforce_csrf_checks=True)
    ada.set_password(PASSWORD)
    ada.save()
    form = token(client, "/sign-in") | {"username": "ada", "password": PASSWORD}
    client.post("/sign-in", form)

    assert "already signed in as ada" in client.post("/sign-in", form, follow=True).text


def test_only_a_missing_cookie_is_blamed_on_cookies():
    client = Client(enforce_csrf_checks=True)
    form = token(client, "/sign-in")
    foreign = client.post("/play", form, headers={"Origin": "http://elsewhere.example"})
    client.post("/play", form)
    stale = client.post("/sign-in", form, headers={"Referer": "http://testserver/sign-in"})
    bare = Client(enforce_csrf_checks=True).post("/play", form)

    assert ["cookie" in advice(page) for page in (foreign, stale, bare)] == [False, False, True]
    assert "another address" in advice(foreign)
    assert "another tab" in advice(stale)
    assert 'href="http://testserver/sign-in"' in stale.text
