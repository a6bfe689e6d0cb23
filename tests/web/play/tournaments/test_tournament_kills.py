"""A process is killed at every statement of a move between tables, and of the paying of a prize."""

import multiprocessing
import os
import signal
import time
from itertools import count

import pytest
from django.db import connection, connections, transaction

from sidepot.web.core.live import room_time
from sidepot.web.play.bankroll.models import Bankroll, Movement, RankedTally, Reason
from sidepot.web.play.friends import tables
from sidepot.web.play.friends.models import Membership, SharedTable, tournament_table_id
from sidepot.web.play.tournaments import director
from sidepot.web.play.tournaments.models import Entrance, StoredTournament
from tests.web.party import PATIENCE, Friend
from tests.web.play.tournaments.kit import Entrants, seed, stored
from tests.web.play.tournaments.test_sit_and_gos import enter, held, play_out
from tests.web.ranked_kit import assert_books_balance, player, tally

pytestmark = pytest.mark.slow
seeded = seed()

MODELS = (StoredTournament, Entrance, SharedTable, Membership, Bankroll, Movement, RankedTally)


def everything():
    return [list(model.objects.order_by("pk").values_list()) for model in MODELS]


def live_tables():
    tournament = stored()
    key = StoredTournament.objects.get(id=tournament.hosting.id).id
    return [tables.read(tournament_table_id(key, number)) for number in tournament.live]


def knock_out():
    """The table whose finished hand has one, which the tournament has still to take in."""
    finished = [table for table in live_tables() if table.deal and table.deal.over]
    uncounted = [table for table in finished if table.deal.number > table.bulletin.counted]
    return next((table for table in uncounted if 0 in table.deal.hand.state.stacks), None)


def walk_and_die(key, writes):
    """After so many writes or, if there are fewer, right after the commit."""

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def counted(execute, sql, *rest):
        answer = execute(sql, *rest)
        if sql.startswith(("UPDATE", "INSERT", "DELETE")):
            transaction.on_commit(die)
            if next(written) == writes:
                die()
        return answer

    written = count(1)
    with connection.execute_wrapper(counted):
        director.walk(key)


def kill_at_every_write(monkeypatch):
    """Each kill leaves all as it was, but the last. Gives how many there were."""
    key, before, due = StoredTournament.objects.latest("created").id, everything(), knock_out().turn_starts
    with monkeypatch.context() as patch:
        patch.setattr(room_time, "now", lambda: due)
        for writes in count(1):
            connections.close_all()
            process = multiprocessing.get_context("fork").Process(target=walk_and_die, args=(key, writes))
            process.start()
            process.join()
            assert process.exitcode == -signal.SIGKILL
            if everything() != before:
                break
        director.walk(key)  # as a clock does that fires twice
    return writes


@pytest.mark.every_database
def test_a_kill_during_a_move_between_tables_leaves_everyone_one_seat_and_every_chip(
    transactional_db, new_program, monkeypatch
):
    field = Entrants.open(new_program, "Ann Bob Cy Di", seats=3, clock=600).until(knock_out)
    first = {name: field.look(name)["table"] for name in field.clients}

    assert kill_at_every_write(monkeypatch) > 5  # the tournament, two tables, a membership and a result

    (final,) = live_tables()
    now = {name: table for name in field.clients if (table := field.look(name)["table"])}
    assert sorted(member.name for member in final.seated.values()) == sorted(now)
    assert sorted(member.stack for member in final.seated.values()) == [200, 200, 400]
    assert [field.table(name)["id"] != first[name] for name in now].count(True) == 1
    assert sum(one["prize"] for one in field.finish().look()["players"]) == 400
    assert sum(Entrance.objects.values_list("prize", flat=True)) == 400


@pytest.mark.every_database
def test_a_kill_at_the_paying_of_a_prize_pays_it_once(transactional_db, monkeypatch):
    def wins():
        return (table := knock_out()) and table.members[0].stack == 1500

    ada = player()
    for entries in count(1):
        field = enter(ada)
        if field.until(lambda field=field: wins() or not field.look()["table"]).look()["table"]:
            break
        assert (play_out(field), entries < 40) == (0, True)

    assert kill_at_every_write(monkeypatch) > 10  # the tournament, its table, the result, the ledger and four boards

    won = 600 - 200 * entries
    assert (held(ada), tally(ada, "sit-and-gos").net) == ((10_000 + won, 0), won)
    assert list(Movement.objects.filter(reason=Reason.PRIZE).values_list("amount", flat=True)) == [600]
    assert_books_balance()


def test_a_room_that_is_killed_in_mid_tournament_plays_it_on_to_its_end_when_it_is_back(room):
    host = Friend(room.start())
    opened = host.ask("POST", "tournaments", {"seats": 6, "bots": ["chump"] * 59, "level_hands": 2})
    path = f"tournaments/{opened['id']}"
    told = host.ask("POST", f"{path}/commands", {"do": "resign"})
    room.kill_all()
    room.start()

    deadline = time.monotonic() + PATIENCE
    while not (now := host.ask("GET", path))["over"]:
        assert now["version"] >= told["version"]
        assert sum(one["stack"] for one in now["players"]) == 60 * 1500
        assert time.monotonic() < deadline, "the tournament has stuck"
        time.sleep(0.2)
    assert sum(one["prize"] for one in now["players"]) == 6000
    assert "Traceback" not in room.log.read_text()
