import json

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sidepot.web.people.accounts.guests import owner_of
from tests.web.play.friends.kit import Party


@pytest.fixture
def party(served, new_program):
    party = Party(new_program)
    party.path = f"/api/tables/{party.id}/live"
    return party


@pytest.fixture
def bobs_browser(party):
    client = Client()
    client.force_login(owner_of(party["Bob"].token))
    return client


def heard(line):
    return json.loads(line.recv(30))


def test_a_socket_gives_the_viewers_table_at_once_and_after_each_change(served, party):
    with served.socket(party.path, token=party["Bob"].token) as line:
        assert heard(line) == party.look("Bob")
        party.start()

        assert [seat["cards"] is not None for seat in heard(line)["seats"]] == [False, True, False, False, False]


def test_a_one_person_table_has_a_socket_too(served, program):
    table = program.on_turn()
    with served.socket(f"/api/tables/{table['id']}/live", token=program.token) as line:
        assert heard(line) == table
        after = program.act(table, "fold").json()

        assert heard(line) == after


def test_a_socket_from_another_origin_or_a_stranger_or_nobody_is_refused(served, party, bobs_browser):
    session = bobs_browser.session.session_key
    callers = {
        403: {"session": session, "origin": "http://127.0.0.1:1"},
        404: {"token": party.new_program().token},
        401: {},
    }
    for status, caller in callers.items():
        with pytest.raises(InvalidStatus) as refusal:
            served.socket(party.path, **caller)
        assert refusal.value.response.status_code == status


@pytest.mark.parametrize(("how", "code"), [("signs out", 4401), ("is removed", 4403)])
def test_a_socket_gets_nothing_more_once_its_person(served, party, bobs_browser, how, code):
    with served.socket(party.path, session=bobs_browser.session.session_key, origin=served.url) as line:
        heard(line)
        bobs_browser.logout() if how == "signs out" else party.do("Ann", "remove", member=1)
        party.start()

        with pytest.raises(ConnectionClosed) as closed:
            heard(line)
    assert closed.value.rcvd.code == code
