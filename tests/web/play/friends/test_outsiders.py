"""Every route and socket that names a table or a tournament, among friends. A new one is tried with no change here."""

from typing import NamedTuple
from uuid import uuid4

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from sidepot.web.core.live import room_time
from sidepot.web.core.live.feeds import FEEDS
from sidepot.web.people.accounts.guests import create_guest, owner_of
from sidepot.web.play.friends.models import new_id
from tests.web.play.friends.kit import Party, skip_to_what_is_due
from tests.web.play.tournaments.kit import Entrants, seed
from tests.web.routes_kit import SECRET, routes, undone
from tests.web.test_routes import IN_A_QUERY, browser, calls, everything, outcome, send

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
seeded = seed()


class Gathering(NamedTuple):
    table_id: str
    invite: str
    tokens: dict  # by role
    tournament_id: str | None = None

    @property
    def ids(self):
        return {"table_id": self.table_id, "shared_id": self.table_id, "tournament_id": self.tournament_id}

    def browser(self, role):
        return browser(owner_of(self.tokens[role]))

    def calls(self):
        return calls_naming("{table_id}") + (calls_naming("{tournament_id}") if self.tournament_id else [])


NOWHERE = Gathering(new_id(), "", {}, uuid4())


def calls_naming(name):
    queries = [("GET", route) for route in IN_A_QUERY if name in route]
    return calls([route for route in routes() if name in route]) + queries


def cash_game(new_program):
    party = Party(new_program).start().play("fold, fold")
    party.join("Sam", watch=True)
    party.do("Ann", "remove", member=2)
    skip_to_what_is_due()
    party.do("Ann", "say", text=SECRET)
    assert (party.look("Ann")["hand"], party.look("Ann")["hand_over"]) == (2, False)
    roles = {"host": "Ann", "player": "Bob", "removed": "Cy", "spectator": "Sam"}
    return Gathering(party.id, party.invite, {role: party[name].token for role, name in roles.items()})


def tournament(new_program):
    """Of two tables, with a seat still open. The gathering is at the host's."""
    field = Entrants.open(new_program, "Ann Bob Cy Di Ed Flo", seats=3, open_seats=6, late_levels=9, stack=5000)
    field.do("Ann", "start")
    field.until(lambda: field.table()["hand"] == 1)
    players, table_id = field.look()["players"], field.look()["table"]
    _, player, removed = (one["name"] for one in players if one["table"] == table_id)
    elsewhere = next(one["name"] for one in players if one["table"] != table_id)
    field.join("Sam", watch=True)
    assert field.do("Sam", "watch", table=players[0]["table_number"]).json()["watching"] == table_id
    while (table := field.table())["hand"] < 2:
        field.step("fold")
    assert field.do("Ann", "remove", player=[one["name"] for one in players].index(removed)).status_code == 200
    assert field.post("Ann", f"tables/{table['id']}/commands", do="say", text=SECRET).status_code == 200
    roles = {"host": "Ann", "player": player, "removed": removed, "spectator": "Sam", "elsewhere": elsewhere}
    return Gathering(table_id, field.invite, {role: field.token(name) for role, name in roles.items()}, field.id)


@pytest.fixture(params=[cash_game, tournament])
def gathering(request, new_program, monkeypatch):
    """In its second hand. The clock stands still, so only a request can write."""
    gathering, now = request.param(new_program), room_time.now()
    monkeypatch.setattr(room_time, "now", lambda: now)
    return gathering


def test_to_a_stranger_another_user_and_another_table_it_is_as_if_it_did_not_exist(gathering, new_program):
    outsiders = Client(), browser(create_guest()), new_program().client
    tries = [(client, *call) for call in gathering.calls() for client in outsiders]
    if gathering.tournament_id:
        elsewhere = gathering.browser("elsewhere")
        tries += [(elsewhere, *call) for call in calls_naming("{table_id}")]
    before = everything()

    for client, method, route in tries:
        _, text, after = real = outcome(client, method, route, gathering.ids)

        assert real == outcome(client, method, route, NOWHERE.ids), (method, route)
        assert (after, SECRET in text) == (before, False), (method, route)


def test_a_person_who_was_removed_has_only_their_own_hands_left(gathering):
    removed, before = gathering.browser("removed"), everything()

    for method, route in gathering.calls():
        status, text, after = outcome(removed, method, route, gathering.ids)

        assert status < 500, (method, route)
        assert SECRET not in text, (method, route)
        if "review" not in route and "hands?" not in route and "export" not in route:
            assert (status >= 300, after) == (True, before), (method, route)


def test_no_route_fails_a_player_or_a_spectator_or_gives_them_the_hosts_link(gathering):
    link = gathering.invite.encode()
    own_page = f"tournaments/{gathering.tournament_id}" if gathering.tournament_id else f"tables/{gathering.table_id}"
    assert link in gathering.browser("host").get(f"/api/{own_page}").content

    for role in ("player", "spectator"):
        client, answered = gathering.browser(role), 0
        for method, route in gathering.calls():
            with undone():
                answer = send(client, method, route, gathering.ids)
            answered += answer.status_code == 200

            assert answer.status_code < 500, (role, method, route)
            assert link not in answer.getvalue(), (role, method, route)
        assert answered


def test_every_socket_refuses_a_stranger_and_another_user_at_each_kind_of_table(served, new_program):
    party, alone, other = Party(new_program), new_program(), new_program()
    field = Entrants.open(new_program, bots=["chump"])
    owners = {party.id: party["Ann"].token, alone.on_turn()["id"]: alone.token}
    owners[field.look()["table"]] = field.token("Ann")
    assert [feed.path for feed in FEEDS] == ["/api/tables/{key:uuid}/live"], "try the new socket here"

    for table_id, owner in owners.items():
        path = FEEDS[0].path.replace("{key:uuid}", table_id)
        with served.socket(path, token=owner) as line:
            assert table_id in line.recv(30)
        for status, token in (401, None), (404, other.token):
            with pytest.raises(InvalidStatus) as refusal:
                served.socket(path, token=token)
            assert refusal.value.response.status_code == status
