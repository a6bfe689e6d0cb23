"""Kills a real server at random moments while seven people play, and audits it after each restart.

Under `scripts/with-database` it runs on that database.
"""

import argparse
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.web.kills import crowd, kill_and_audit, query
from tests.web.party import Party
from tests.web.room import Room, own_database

CLOCK = 600  # seconds: far less than an outage is made to look, and more than a busy machine keeps a friend waiting
SHORT_CLOCK = 30


def wait_for_workers(room, count):
    """Until each has taken a connection. A kill before then would meet only one of them."""
    while len(others := room.workers()) < count - 1:
        time.sleep(0.1)
    for worker in others:
        room.line_to(worker.pid).close()


def outlast_the_clock(room, options):
    """One outage that really is longer than a turn, and then long enough for an overdue clock to be fired."""
    party = Party([room] * 3, clock=SHORT_CLOCK)
    party.step()
    room.kill_all()
    time.sleep(SHORT_CLOCK + 1)
    room.start(*options)
    time.sleep(8)
    party.check()


def main(kills, workers):
    with TemporaryDirectory() as scratch, own_database() as url:
        room, random, unanswered = Room(Path(scratch, "home"), url), Random(0), 0
        room.env["SIDEPOT_LIMITS"], options = "off", ("--workers", str(workers))
        try:
            players = crowd(room.start(*options))
            players.append(party := Party([room] * 3, clock=CLOCK))
            for done in range(1, kills + 1):
                wait_for_workers(room, workers)
                unanswered += kill_and_audit(room, players, random, *options)
                print(f"\r{done} of {kills} kills", end="", file=sys.stderr)
            outlast_the_clock(room, options)
            [(hands,)] = query(room, "SELECT COUNT(*) FROM table_hand")
            [(movements,)] = query(room, "SELECT COUNT(*) FROM bankroll_movement")
        finally:
            room.kill()
    acknowledged = sum(player.acknowledged for player in players)
    print(f"\nNothing lost: {acknowledged:,} acknowledged actions, {hands:,} hands, {movements:,} rows of the ledger.")
    print(f"{party.acknowledged:,} of the actions were the friends', and none of them was timed out.")
    print(f"{unanswered} more actions were stored just before a kill, with their answers lost.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", nargs="?", type=int, default=100)
    parser.add_argument("--workers", type=int, default=1)
    main(**vars(parser.parse_args()))
