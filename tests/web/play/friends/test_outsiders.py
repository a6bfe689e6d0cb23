"""Every route and socket that names a table, at a table with friends. A new one is tried with no change here."""

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from sidepot.web.core.live import room_time
from sidepot.web.core.live.feeds import FEEDS
from sidepot.web.people.accounts.guests import create_guest, owner_of
from sidepot.web.play.friends.models import new_id
from tests.web.play.friends.kit import Party, skip_to_what_is_due
from tests.web.routes_kit import SECRET, routes, undone
from tests.web.test_routes import IN_A_QUERY, browser, calls, everything, outcome, send

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


def table_calls():
    queries = [("GET", route) for route in IN_A_QUERY if "{table_id}" in route]
    return calls([route for route in routes() if "{table_id}" in route]) + queries


def naming(table_id):
    return {"table_id": table_id, "shared_id": table_id}


@pytest.fixture
def party(new_program, monkeypatch):
    """In its second hand. Cy was removed, and Sam watches. The clock stands still, so only a request can write."""
    party = Party(new_program).start().play("fold, fold")
    party.join("Sam", watch=True)
    party.do("Ann", "remove", member=2)
    skip_to_what_is_due()
    party.do("Ann", "say", text=SECRET)
    now = room_time.now()
    monkeypatch.setattr(room_time, "now", lambda: now)
    assert (party.look("Ann")["hand"], party.look("Ann")["hand_over"]) == (2, False)
    return party


def test_to_a_stranger_and_another_user_a_table_with_friends_is_as_if_it_did_not_exist(party):
    outsiders = Client(), browser(create_guest()), party.new_program().client
    before, absent = everything(), naming(new_id())

    for method, route in table_calls():
        for client in outsiders:
            _, text, after = real = outcome(client, method, route, naming(party.id))

            assert real == outcome(client, method, route, absent), (method, route)
            assert (after, SECRET in text) == (before, False), (method, route)


def test_a_person_who_was_removed_has_only_their_own_hands_left(party):
    removed, before = browser(owner_of(party["Cy"].token)), everything()

    for method, route in table_calls():
        status, text, after = outcome(removed, method, route, naming(party.id))

        assert status < 500, (method, route)
        assert SECRET not in text, (method, route)
        if "review" not in route and "hands?" not in route and "export" not in route:
            assert (status >= 300, after) == (True, before), (method, route)


@pytest.mark.parametrize("name", ["Bob", "Sam"])
def test_no_route_fails_a_player_or_a_spectator_or_gives_them_the_hosts_link(party, name):
    client, answered = browser(owner_of(party[name].token)), 0

    for method, route in table_calls():
        with undone():
            answer = send(client, method, route, naming(party.id))
        answered += answer.status_code == 200

        assert answer.status_code < 500, (method, route)
        assert party.invite.encode() not in answer.getvalue(), (method, route)
    assert answered


def test_every_socket_refuses_a_stranger_and_another_user_at_either_kind_of_table(served, new_program):
    party, alone, other = Party(new_program), new_program(), new_program()
    owners = {party.id: party["Ann"], alone.on_turn()["id"]: alone}
    assert [feed.path for feed in FEEDS] == ["/api/tables/{key:uuid}/live"], "try the new socket here"

    for table_id, owner in owners.items():
        path = FEEDS[0].path.replace("{key:uuid}", table_id)
        with served.socket(path, token=owner.token) as line:
            assert table_id in line.recv(30)
        for status, token in (401, None), (404, other.token):
            with pytest.raises(InvalidStatus) as refusal:
                served.socket(path, token=token)
            assert refusal.value.response.status_code == status
