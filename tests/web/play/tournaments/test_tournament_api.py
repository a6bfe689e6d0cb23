import json
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from websockets.exceptions import InvalidStatus

from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import owner_of
from sidepot.web.play.friends import visits
from sidepot.web.play.friends.models import Membership, SharedTable
from sidepot.web.play.saves.models import Save
from sidepot.web.play.tournaments.models import Entrance, StoredTournament
from sidepot.web.study.notepad.models import Entry
from tests.web.play.tournaments.kit import Entrants, seed, stored, tick
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db
seeded = seed()


def user_of(client):
    return owner_of(client.defaults["HTTP_AUTHORIZATION"].split()[1])


def test_with_no_open_seats_it_starts_at_once_and_plays_to_its_end_once_the_person_is_out(new_program):
    terms = {"seats": 3, "bots": ["chump"] * 6, "buy_in": 101, "level_hands": 1, "payouts": [50, 30, 20]}
    field = Entrants.open(new_program, **terms)
    first = field.look()
    assert (first["level"], first["over"], first["invite"]) == (1, False, None)
    assert first["table"] == first["players"][0]["table"] == field.table()["id"]
    assert {(one["stack"], one["place"], one["prize"]) for one in first["players"]} == {(200, None, None)}

    field.do("Ann", "resign")
    while tick():
        pass

    last = field.look()
    by_place = sorted(last["players"], key=lambda one: one["place"])
    assert (last["over"], last["table"], last["prizes"]) == (True, None, [354, 212, 141])
    assert (by_place[0]["stack"], by_place[0]["prize"], sum(one["prize"] for one in by_place)) == (1400, 354, 707)


def test_alone_nothing_is_due_while_it_is_your_turn(new_program):
    field = Entrants.open(new_program, seats=3, bots=["chump"] * 8, stack=5000, big_blind=2)
    while tick():
        pass

    table = field.table()
    assert (table["legal"]["kind"], table["turn"]["seconds"]) == ("bet", None)
    assert table["tournament"].items() >= {"level": 1, "hands_left": 9, "entrants": 9, "paid": 3}.items()


def test_it_starts_when_its_last_seat_is_taken_or_when_its_host_says_so(new_program):
    field = Entrants.open(new_program, "Ann Bob", open_seats=2)
    assert (field.look()["started"], field.look("Bob")["invite"], field.look()["table"]) == (False, None, None)
    assert field.do("Bob", "start").json() == {"detail": "only the host, Ann, can do that"}
    assert field.join("Cy").json()["table"] == field.look()["table"] is not None

    early = Entrants.open(new_program, "Ann Bob", open_seats=2)
    assert early.do("Ann", "start").json()["started"]
    assert early.join("Cy").json() == {"detail": "entry to this tournament has closed"}


def test_one_who_is_moved_is_told_where_and_each_person_keeps_a_result_and_their_hands(new_program):
    field = Entrants.open(new_program, "Ann Bob Cy Di", seats=3)
    first = {name: field.look(name)["table"] for name in field.clients}
    field.until(lambda: len(stored().tables) == 1)
    moved = next(name for name, table in first.items() if field.look(name)["table"] not in (table, None))
    left_behind = field.clients[moved].get(f"/api/tables/{first[moved]}").json()

    assert left_behind["tournament"]["you"]["table"] == field.look(moved)["table"]
    assert left_behind["game_over"]

    players = field.finish().look()["players"]
    results = Entrance.objects.order_by("entrant").values_list("name", "place", "prize", "cost")
    assert list(results) == [(one["name"], one["place"], one["prize"], 100) for one in players]
    entry = Entry.objects.filter(user=user_of(field.clients["Ann"])).earliest("id")
    assert (entry.tournament, entry.view().prizes, entry.view().field) == (True, (400,), (200, 200))


def test_a_re_entry_that_is_sent_twice_is_paid_once(new_program):
    field = Entrants.open(new_program, "Ann Bob Cy Di", seats=2, late_levels=5, re_entries=2, payouts=[100])
    field.until(lambda: stored().out)
    name = stored().entrants[stored().out[0][0]].name
    assert (field.look(name)["may_re_enter"], field.look(name)["table"]) == (True, None)

    assert [field.do(name, "re_enter").json()["pool"] for _ in range(2)] == [500, 500]
    assert field.table(name)["tournament"]["you"]["out"] is False


def test_one_who_leaves_before_the_start_is_gone_and_the_others_keep_their_names(new_program):
    field = Entrants.open(new_program, "Ann Bob Cy Di", open_seats=4)

    assert field.do("Ann", "resign").status_code == 204
    assert field.do("Bob", "remove", player=1).status_code == 200
    assert [field.look(name).get("you") for name in field.clients] == [None, 0, None, 1]
    assert [one["name"] for one in field.look("Di")["players"]] == ["Bob", "Di"]
    assert [field.do(name, "resign").status_code for name in ("Bob", "Di")] == [204, 204]
    assert not StoredTournament.objects.exists()


def test_one_whom_the_host_removes_sees_no_more_and_is_blinded_away(new_program):
    field = Entrants.open(new_program, "Ann Bob Cy", level_hands=1, big_blind=200)
    table = field.on_turn("Bob")
    field.do("Ann", "remove", player=1)
    bob = field.clients.pop("Bob")

    assert [bob.get(path).status_code for path in (f"/api/tournaments/{field.id}", f"/api/tables/{table['id']}")] == [
        403
    ] * 2
    assert sum(one["prize"] for one in field.finish().look()["players"]) == 300


def test_nobody_sees_a_table_that_they_are_not_at_and_a_spectator_sees_no_cards(new_program):
    field = Entrants.open(new_program, "Ann Bob Cy Di", seats=2)
    own = field.on_turn()
    other = next(one["table"] for one in field.look()["players"] if one["table"] != own["id"])
    assert field.clients["Ann"].get(f"/api/tables/{other}").status_code == 404
    assert field.do("Ann", "watch").json() == {"detail": "you are still in: you can watch once you are out"}

    assert field.join("Eve", watch=True).json()["you"] is None
    watched = field.do("Eve", "watch", table=own["tournament"]["table_number"]).json()["watching"]
    seen = field.clients["Eve"].get(f"/api/tables/{watched}").json()
    assert (watched, [seat["cards"] for seat in seen["seats"]]) == (own["id"], [None, None])
    assert field.do("Eve", "pause").status_code == 403
    assert field.post("Eve", f"tables/{watched}/commands", do="sit").status_code == 422


def test_a_withdrawn_link_lets_nobody_in(new_program):
    field = Entrants.open(new_program, "Ann Bob", open_seats=3)

    assert field.do("Bob", "invite", on=False).status_code == 403
    assert field.do("Ann", "invite", on=True).json()["invite"] not in (None, field.invite)
    assert field.join("Cy").status_code == Client().get(f"/join/{field.invite}").status_code == 404


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"bots": ["chump"] * 500}, "a tournament has 2 to 500 players, not 501"),
        ({"bots": []}, "a tournament has 2 to 500 players, not 1"),
        ({"bots": ["chump"], "payouts": [50, 30, 20]}, "that pays 3 places, and there are only 2 players"),
        ({"game": "plo", "bots": ["tight"]}, "tight doesn't play plo"),
        ({"level_hands": 5, "level_minutes": 5}, "give one of the two"),
        ({"seats": 0}, "seats 2 to 10 players, not 0"),
        ({"stack": 10**30}, "a starting stack is 1 to 10,000,000"),
        ({"name": " "}, "a name has 1 to 20 characters"),
        ({"levels": 5}, "levels: Extra inputs"),
    ],
)
def test_what_makes_no_tournament_is_refused_in_words_and_nothing_is_stored(program, terms, why):
    answer = program.post("tournaments", **terms)

    assert (answer.status_code, StoredTournament.objects.count()) == (422, 0)
    assert why in answer.json()["detail"]


def test_a_large_field_counts_against_the_hours_quota(program, settings):
    settings.LIMITS = 0.01

    statuses = [program.post("tournaments", bots=["chump"] * 59, open_seats=1).status_code for _ in range(3)]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize("started", [False, True])
def test_a_deleted_account_leaves_no_name_and_the_last_takes_the_tournament_along(new_program, started):
    field = Entrants.open(new_program, "Ann Bob Cy", open_seats=2 if started else 3, level_hands=1, big_blind=200)
    if started:
        field.on_turn()
    belongings.erase(user_of(field.clients.pop("Ann")))

    assert "Ann" not in json.dumps(field.look("Bob"))
    assert field.do("Bob", "start").status_code == 200
    assert sum(one["prize"] for one in field.finish().look("Cy")["players"]) == 200 + 100 * started
    for client in field.clients.values():
        belongings.erase(user_of(client))
    assert not [model for model in (StoredTournament, Entrance, SharedTable, Membership) if model.objects.exists()]


def test_a_guests_tournament_goes_with_them_to_their_account_and_into_its_export(new_program):
    field, ada = Entrants.open(new_program, bots=["chump"]), player()
    field.on_turn()
    belongings.adopt(user_of(field.clients["Ann"]), ada)
    field.clients["Ann"] = browser(ada)

    own = field.finish().look()["players"][0]
    (exported,) = json.loads(field.clients["Ann"].get("/account/export").getvalue())["tournaments"]["tournaments"]
    assert exported.items() >= {"id": field.id, "place": own["place"], "prize": own["prize"], "cost": 100}.items()
    assert field.id in field.clients["Ann"].get("/tournaments/results").text


def test_a_guest_who_signs_in_to_an_account_that_was_watching_keeps_their_seat(new_program):
    field = Entrants.open(new_program, "Ann Bob")
    seat = field.on_turn()["seat"]
    field.join("Eve", watch=True)
    field.do("Eve", "watch")
    belongings.adopt(user_of(field.clients["Ann"]), user_of(field.clients["Eve"]))

    assert (field.table("Eve")["seat"], field.table("Eve")["legal"]["kind"]) == (seat, "bet")


def test_the_coach_is_given_the_prizes_and_the_field_but_is_silent_beside_another_person(new_program):
    alone = Entrants.open(new_program, seats=2, bots=["chump"] * 3, stack=10**6, big_blind=2, payouts=[75, 25])
    place = visits.for_coach(user_of(alone.clients["Ann"]), UUID(alone.on_turn()["id"]))
    view = place.sitting.view(place.chair)
    assert (view.prizes, sum(view.field)) == ((300, 100), 2 * 10**6)

    together = Entrants.open(new_program, "Ann Bob")
    assert together.clients["Ann"].get(f"/api/tables/{together.on_turn()['id']}/hint").status_code == 403


def test_one_that_is_played_alone_is_saved_downloaded_uploaded_and_loaded_at_the_same_moment(new_program):
    field = Entrants.open(new_program, seats=3, bots=["chump"] * 5, stack=5000)
    table, client = field.on_turn(), browser(user_of(field.clients["Ann"]))
    assert client.post(f"/tables/{table['id']}/save", {"name": "Friday"}).status_code == 200
    file = SimpleUploadedFile("save.json", client.get(f"/saves/{Save.objects.get().id}/download").content)

    bob = browser(player("bob"))
    assert "Level 1" in bob.post("/saves", {"file": file}, follow=True).text
    address = bob.post(f"/saves/{Save.objects.get(user__username='bob').id}/load").url
    again = bob.get(f"/api{address}").json()

    assert [again[key] for key in ("seats", "legal", "pot")] == [table[key] for key in ("seats", "legal", "pot")]
    loaded = Entrants(again["tournament"]["id"], {"Ann": bob})
    loaded.until(Entry.objects.filter(user__username="bob").exists)
    assert not Entry.objects.filter(user__username="bob").earliest("id").counted  # its cards may have been known


def test_one_with_other_people_is_never_saved(new_program):
    field = Entrants.open(new_program, "Ann Bob")
    answer = browser(user_of(field.clients["Ann"])).post(f"/tables/{field.table()['id']}/save", {"name": "Deck"})

    assert (answer.status_code, Save.objects.count()) == (422, 0)


@pytest.mark.slow
def test_a_tournaments_table_is_heard_over_its_socket_by_those_at_it_alone(served, new_program):
    field = Entrants.open(new_program, "Ann Bob Cy Di", seats=2, pause=0, clock=600)
    tokens = {name: client.defaults["HTTP_AUTHORIZATION"].split()[1] for name, client in field.clients.items()}
    path = f"/api/tables/{field.look()['table']}/live"
    elsewhere = next(name for name in tokens if field.look(name)["table"] != field.look()["table"])

    with served.socket(path, token=tokens["Ann"]) as line:
        assert json.loads(line.recv(60))["tournament"]["id"] == field.id
    for token, status in (None, 401), (new_program().token, 404), (tokens[elsewhere], 404):
        with pytest.raises(InvalidStatus) as refusal:
            served.socket(path, token=token)
        assert refusal.value.response.status_code == status
