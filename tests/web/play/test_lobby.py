"""The lobby, the new-game form, and the same terms through the API."""

import re
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from sidepot.bots import BOTS
from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Stakes
from sidepot.web.people.accounts.guests import create_guest, owner_of
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.lobby.presets import PRESETS
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredTable
from tests.play.kit import lost_all_in

pytestmark = pytest.mark.django_db


def opened():
    return Sitting.from_json(StoredTable.objects.get().sitting).table


def heads_up():
    return Sitting.start([Player("You"), Player.of_bot("tight")], seed=1)


def test_the_menu_leads_everywhere_and_every_page_opens(client):
    menu = re.search(r'id="menu".*?</nav>', client.get("/").text, re.DOTALL)[0]
    links = re.findall(r'href="(.*?)"', menu)
    wanted = "new-game continue saves demo rules about leaderboard ranked equity appearance account sign-in"

    assert set(map(reverse, wanted.split())) <= set(links)
    assert {client.get(link, follow=True).status_code for link in links} == {200}


def test_the_form_sets_every_term_and_remembers_it(client):
    terms = {"game": "nlhe", "small_blind": 10, "big_blind": 25, "ante": 5, "max_raises": 2, "rise_every": 7}
    seats = {"seats-weak": 2, "seats-tight": 1, "stack": 900, "stack-you": 300, "stack-weak-2": 4000}
    client.post("/new", {**terms, **seats, "ending": "last-chip"})
    table, again = opened(), client.get("/new").context

    assert table.players == ("You", "Weak", "Tight", "Weak 2")
    assert (table.stacks, table.rebuys) == ((300, 900, 900, 4000), (0, 0, 0, 0))
    assert table.stakes == Stakes(10, 25, 5, 2, 7)
    assert {name: again["form"][name].value() for name in terms | seats} == terms | seats
    assert again["offer"]["stacks"] == {"stack-you": "300", "stack-weak-2": "4000"}
    assert Client().get("/new").context["form"]["big_blind"].value() == 100


def test_a_cash_game_has_rebuys_and_steady_blinds(client):
    client.post("/new", {"game": "lhe", "seats-weak": 1, "ending": "cash", "rise_every": 5})

    assert (opened().rebuys, opened().stakes.rise_every) == ((10_000, 10_000), 0)


@pytest.mark.parametrize(
    ("preset", "game", "stacks", "cap"),
    [
        ("heads-up", "nlhe", (5000,) * 2, 4),
        ("full-ring", "lhe", (10_000,) * 10, 3),
        ("six-handed", "nlhe", (10_000,) * 6, None),
        ("spread", "spread", (10_000,) * 6, 3),
    ],
)
def test_a_preset_is_the_game_that_it_names(client, preset, game, stacks, cap):
    client.post("/new", {name: value for name, value in PRESETS[preset].values().items() if value is not None})
    table = opened()

    assert (table.game.key, table.stacks, table.setup().rules.max_raises) == (game, stacks, cap)
    assert (table.stakes.small_blind, table.stakes.big_blind) == (50, 100)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"small_blind": 200, "big_blind": 100}, "Small blind: This can"),
        ({"big_blind": 0}, "Big blind: Enter a whole number from 1"),
        ({"stack-you": "lots"}, "Your stack: Enter a whole number"),
        ({"stack": 10**30}, "to 1,000,000,000"),
        ({"seats-weak": 4}, "takes 1 to 3 opponents, and you picked 4"),
        ({"seats-tight": 1}, "play nlhe"),
        ({"game": "<script>"}, "&lt;script&gt; is not one of"),
    ],
)
def test_bad_terms_are_refused_in_words(client, monkeypatch, terms, cause):
    monkeypatch.setitem(GAMES, "nlhe", replace(GAMES["nlhe"], max_seats=4))
    monkeypatch.setattr(BOTS["tight"], "games", ("lhe",))
    answer = client.post("/new", {"game": "nlhe", "seats-weak": 1, **terms})

    assert (answer.status_code, StoredTable.objects.count()) == (422, 0)
    assert cause in answer.text


def test_only_its_owner_discards_a_game_and_never_a_ranked_one(client):
    guest, other = create_guest(), Client()
    client.force_login(guest)
    other.force_login(create_guest())
    practice, ranked = (games.sit_down(guest, heads_up(), 0, ranked=ranked).table_id for ranked in (False, True))

    assert [someone.post(f"/tables/{practice}/discard").status_code for someone in (other, Client())] == [404, 404]
    assert "cash out" in client.post(f"/tables/{ranked}/discard", follow=True).text
    assert StoredTable.objects.count() == 2
    client.post(f"/tables/{practice}/discard")
    assert StoredTable.objects.get().id == ranked


def test_an_unreadable_game_does_not_break_the_lobby(client):
    client.post("/play")
    StoredTable.objects.update(sitting={"format": 99})

    assert "newer sidepot" in client.get("/").text


@pytest.mark.parametrize(
    ("body", "stakes", "stacks", "rebuys"),
    [
        ({}, Stakes(50, 100), (10_000, 10_000), (0, 0)),
        ({"big_blind": 20, "ante": 2, "max_raises": 0}, Stakes(10, 20, 2, 0), (2000, 2000), (0, 0)),
        ({"small_blind": 1, "stack": 77, "rebuys": True}, Stakes(1, 2), (77, 77), (77, 77)),
        ({"small_blind": 0, "stacks": [500, 900]}, Stakes(0, 100), (500, 900), (0, 0)),
    ],
)
def test_a_program_sets_the_terms(program, body, stakes, stacks, rebuys):
    program.post("tables", bots=["weak"], **body)

    assert (opened().stakes, opened().stacks, opened().rebuys) == (stakes, stacks, rebuys)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"bots": []}, "1 to 9 bots"),
        ({"bots": ["weak"] * 10}, "1 to 9 bots"),
        ({"blinds": 5}, "blinds: "),
        ({"stack": 5, "stacks": [5] * 6}, "not both"),
        ({"stacks": []}, "give 6 stacks"),
        ({"stack": 0}, "stack: "),
        ({"big_blind": 10**20}, "big_blind: "),
        ({"small_blind": 9, "big_blind": 5}, "small blind"),
        ({"rebuys": "yes"}, "rebuys: "),
    ],
)
def test_a_program_hears_what_is_wrong_with_its_terms(program, body, cause):
    answer = program.post("tables", **body)

    assert (answer.status_code, StoredTable.objects.count()) == (422, 0)
    assert cause in answer.json()["detail"]


def test_every_body_refuses_an_unknown_key(program):
    table = program.on_turn(bots=["weak"])
    answers = [program.act(table, "call", amount=5), program.post(f"tables/{table['id']}/hands", version=1, amount=5)]

    assert [(answer.status_code, answer.json()["detail"][:7]) for answer in answers] == [(422, "amount:")] * 2
    assert program.get(table).json() == table


def test_a_ranked_table_refuses_tokens_and_takes_its_browser(program, client):
    user = owner_of(program.token)
    table = {"id": games.sit_down(user, heads_up(), 0, ranked=True).table_id, "version": 1}
    client.force_login(user)

    assert [answer.status_code for answer in (program.get(table), program.act(table, "call"), program.deal(table))] == [
        403
    ] * 3
    assert client.get(f"/api/tables/{table['id']}").json()["version"] == 1


def test_every_preset_and_ranked_line_up_seats_bots_that_play_its_game():
    for preset in PRESETS.values():
        seats = {name: preset.values()[f"seats-{name}"] for name, bot in BOTS.items() if preset.game in bot.games}
        assert sum(seats.values()) == preset.opponents
    assert all("nlhe" in BOTS[name].games for lineup in LINEUPS.values() for name in lineup.bots)


def test_a_cash_game_is_listed_with_its_ante_and_the_stack_that_was_bought_again(client):
    client.force_login(guest := create_guest())
    games.sit_down(guest, lost_all_in([10_000, 20_000], stakes=Stakes(ante=10), rebuys=True), 0)

    assert "Blinds 50/100, ante 10 · 10,000 chips · after hand 1" in client.get("/continue").text


@pytest.mark.parametrize("terms", [{"small_blind": 10**9}, {"big_blind": 10**9}, {"big_blind": 10**7 + 1}])
def test_what_is_left_to_its_default_stays_within_the_limit_on_chips(program, terms):
    assert program.post("tables", bots=["chump"], **terms).status_code == 200

    assert opened().stacks == (10**9, 10**9)
    assert opened().stakes.big_blind <= 10**9
