"""A table of friends on real processes, on the database under test."""

import json
from contextlib import ExitStack
from random import Random

import pytest

from tests.web import kills
from tests.web.party import PATIENCE, Party, time_outs
from tests.web.room import Room

pytestmark = pytest.mark.slow


def hear(line, condition):
    while not condition(table := json.loads(line.recv(PATIENCE))):
        pass
    return table


@pytest.mark.every_database
def test_two_servers_on_one_database_serve_one_tables_players_between_them(room, tmp_path):
    database = room.env["SIDEPOT_DATABASE_URL"] or f"sqlite:///{room.home / 'sidepot.sqlite3'}"
    room.start()
    other = Room(tmp_path / "elsewhere", database)
    with ExitStack() as stack:
        stack.callback(other.kill)
        other.start(SIDEPOT_SECRET_KEY=(room.home / "secret.key").read_text())
        party = Party([room, other, room, other], clock=PATIENCE)
        lines = {seat: stack.enter_context(friend.watch(party.id)) for seat, friend in party.by_seat.items()}
        heard = dict.fromkeys(lines, 0)
        while party.told["hand"] < 3:
            party.step()
            for seat, line in lines.items():
                if heard[seat] < party.told["version"]:
                    table = hear(line, lambda table: table["version"] >= party.told["version"])
                    assert table["seat"] == seat
                    heard[seat] = table["version"]
        party.check()

        # The survivor fires a clock that the dead server set.
        hasty = Party([room, other, other], clock=1)
        room.kill()
        survivor = hasty.friends[1]
        before = time_outs(survivor.ask("GET", f"tables/{hasty.id}"))
        hear(stack.enter_context(survivor.watch(hasty.id)), lambda table: time_outs(table) != before)
    assert "Traceback" not in room.log.read_text() + other.log.read_text()


def test_a_kill_of_two_workers_loses_nothing_and_times_nobody_out_and_the_audit_would_see_it(room):
    room.env["SIDEPOT_LIMITS"] = "off"
    party = Party([room.start("--workers", "2")] * 3, clock=PATIENCE)

    kills.kill_and_audit(room, [party], Random(0), "--workers", "2")
    party.step()

    kills.query(room, "UPDATE live_pulse SET lost = lost - 3600, beats = beats + 1")  # as if the outage had counted
    with party.host.watch(party.id) as line:
        hear(line, time_outs)
    with pytest.raises(AssertionError, match="timed out"):
        party.check()
