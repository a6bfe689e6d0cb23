import re

import pytest
from django.test import Client
from msgspec.structs import replace

from sidepot.play.tournament.presets import PRESETS
from sidepot.rules import GAMES
from sidepot.web.play.tournaments.lineups import FIELDS, field_of
from sidepot.web.play.tournaments.models import StoredTournament
from tests.web.play.tournaments.kit import Entrants, seed, stored

pytestmark = pytest.mark.django_db
seeded = seed()

EVENING = {"name": "Ann", "game": "nlhe", "field": "locals", "people": 3, "bots": 0, "hours": 2, "re_entry": "on"}
CUSTOM = {"game": "nlhe", "field": "locals", "people": 1, "bots": 2, "buy_in": 100, "stack": 3000, "length": 10}
CUSTOM |= {"unit": "hands", "break_minutes": 5, "clock": 30}
POLL = {"HX-Request": "true"}


def poll_of(page):
    return re.search(r'hx-get="([^"]+)"', page.text)[1].replace("&amp;", "&")


@pytest.mark.parametrize(("key", "game"), [("turbo", "draw"), ("sit-and-go", "lhe"), ("45", "plo"), ("180", "nlhe")])
def test_one_press_seats_a_stranger_in_a_preset_and_the_home_page_leads_back(client, key, game):
    table = client.post("/tournaments", {"preset": key, "game": game, "field": "mixed"}).url

    assert (len(stored().entrants), stored().game.key) == (PRESETS[key].entrants, game)
    assert 'id="standing"' in client.get(table).text
    assert client.get(re.search(r"/tournaments/[\w-]+\?seat", client.get("/").text)[0]).url == table


def test_every_field_has_bots_for_every_game():
    assert {len(field_of(kind, game, 9)) for kind in FIELDS for game in GAMES.values()} == {9}


def test_friends_wait_in_the_lobby_and_its_poll_takes_them_to_their_table(client):
    lobby = client.post("/tournaments", EVENING, follow=True)
    link = re.search(r'id="link" value="http://testserver([^"]+)', lobby.text)[1]
    assert client.get(poll_of(lobby), headers=POLL).status_code == 204

    Client().post(link, {"name": "<b>Bob</b>"})
    assert "&lt;b&gt;Bob" in client.get(poll_of(lobby), headers=POLL).text

    table = Client().post(link, {"name": "Cy"}).url
    assert client.get(poll_of(lobby), headers=POLL)["HX-Redirect"] == table
    assert (stored().structure.re_entries, stored().hosting.clock) == (1, 30)


@pytest.mark.parametrize("typed", ["50, 30, 20", "50/30/20", " 50% 30% 20% ", "50;30;20.0"])
def test_payouts_are_read_as_people_type_them(client, typed):
    client.post("/tournaments/new", CUSTOM | {"payouts": typed})

    assert stored().prizes == (150, 90, 60)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"payouts": "half"}, "Payouts are percentages such as 50, 30, 20"),
        ({"payouts": "nan"}, "each above 0 and at most 100"),
        ({"bots": 0}, "A tournament has 2 to 500 players, not 1."),
        ({"people": 2}, "Give your name"),
    ],
)
def test_a_form_that_makes_no_tournament_says_why_and_keeps_what_was_typed(client, terms, why):
    page = client.post("/tournaments/new", CUSTOM | terms | {"stack": 4321})

    assert (page.status_code, StoredTournament.objects.count()) == (422, 0)
    assert why in page.text
    assert 'value="4321"' in page.text


def test_the_standings_of_a_large_field_show_your_own_row_on_every_page(client):
    client.post("/tournaments", {"preset": "180", "game": "nlhe", "field": "locals"})
    page = client.get(f"/tournaments/{stored().hosting.id}?page=3")

    assert (len(page.context["rows"]), page.text.count('class="own"')) == (51, 1)


def test_the_lobby_lists_no_more_levels_than_can_differ(client):
    client.post("/tournaments/new", CUSTOM)
    StoredTournament.objects.update(state=replace(stored(), level=5000).to_text())

    assert len(client.get(f"/tournaments/{stored().hosting.id}").context["levels"]) == 100


def test_the_lobby_of_one_that_is_over_has_the_result_and_asks_no_more(client):
    client.post("/tournaments/new", CUSTOM | {"stack": 50, "length": 1})
    field = Entrants(stored().hosting.id, {"Ann": client})
    field.until(lambda: field.look()["table"] is None)
    lobby = f"/tournaments/{field.id}"
    assert client.post(f"{lobby}/commands", {"do": "hurry"}).url == lobby

    page = field.finish().clients["Ann"].get(lobby).text
    assert "hx-get" not in page
    review = re.search(r'href="([^"]+)">Review your hands', page)[1]
    assert {client.get(path).status_code for path in (review, "/hands", "/progress", "/tracker")} == {200}
    assert "nothing that a tournament can be asked" in client.post(f"{lobby}/commands", {"do": "x"}, follow=True).text
