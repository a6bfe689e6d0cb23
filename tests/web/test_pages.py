import io

import pytest
from django.core.management import call_command
from django.test import Client

from sidepot.web.people.accounts.models import User
from sidepot.web.play.table.models import StoredTable

pytestmark = pytest.mark.django_db


def test_looking_around_makes_no_guest(client):
    assert [client.get(path).status_code for path in ["/", "/new", "/rules", "/account", "/healthz"]] == [200] * 5
    assert not User.objects.exists()


def test_play_seats_a_guest_at_six_handed_no_limit_which_the_lobby_offers_again(client):
    table = client.post("/play", follow=True).context["table"]

    assert (table["game"], len(table["seats"])) == ("nlhe", 6)
    assert f"/tables/{table['id']}" in client.get("/").text
    assert table["id"] not in Client().get("/").text


def test_a_guest_picks_the_game_and_repeats_opponents(client):
    table = client.post("/new", {"game": "lhe", "seats-weak": 7, "seats-chump": 2}, follow=True).context["table"]

    assert table["game"] == "lhe"
    assert sorted(seat["bot"] for seat in table["seats"][1:]) == ["chump"] * 2 + ["weak"] * 7
    assert len({seat["name"] for seat in table["seats"]}) == 10


@pytest.mark.parametrize(
    "seats", [{}, {"seats-weak": "lots"}, {"seats-weak": 10**12}, {"seats-weak": 5, "seats-tight": 5}]
)
def test_a_bad_line_up_is_refused_on_the_form(client, seats):
    answer = client.post("/new", {"game": "nlhe", **seats})

    assert answer.status_code == 422
    assert 'role="alert"' in answer.text
    assert not StoredTable.objects.exists()


def test_a_browser_cannot_post_without_its_csrf_token(client):
    table = client.post("/play", follow=True).context["table"]
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = client.cookies
    move = {"version": table["version"], "action": "fold"}

    assert forger.post("/play").status_code == 403
    assert forger.post(f"/api/tables/{table['id']}/actions", move, content_type="application/json").status_code == 403


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_signed_out_owner_is_offered_a_way_back_to_the_table(client, as_guest):
    table = client.post("/play").url.partition("#")[0]
    elsewhere = Client()
    if as_guest:
        elsewhere.post("/play")

    assert f'href="/sign-in?next={table}"' in elsewhere.get(table).text
    assert "/sign-in?next" not in elsewhere.get("/nowhere").text


def test_with_guests_off_only_a_member_is_promised_a_seat(client, settings):
    settings.GUESTS = False
    assert "Your seat is ready" not in client.get("/").text
    client.force_login(User.objects.create(username="ada"))
    assert "Your seat is ready" in client.get("/").text


def test_pages_allow_nothing_inline_or_foreign(client):
    assert client.get("/").headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_the_migrations_match_the_models():
    output = io.StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=output)

    assert "No changes" in output.getvalue()
