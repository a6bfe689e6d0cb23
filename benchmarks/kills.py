"""Kills a real server at random moments while four people play, and audits it after each restart.

`python benchmarks/kills.py [KILLS]`. Under `scripts/with-database` it runs on that database.
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.web.kills import crowd, kill_and_audit, query
from tests.web.room import Room, own_database


def main(kills):
    with TemporaryDirectory() as scratch, own_database() as url:
        room, random, unanswered = Room(Path(scratch, "home"), url), Random(0), 0
        room.env["SIDEPOT_LIMITS"] = "off"
        try:
            players = crowd(room.start())
            for done in range(1, kills + 1):
                unanswered += kill_and_audit(room, players, random)
                print(f"\r{done} of {kills} kills", end="", file=sys.stderr)
            [(hands,)] = query(room, "SELECT COUNT(*) FROM table_hand")
            [(movements,)] = query(room, "SELECT COUNT(*) FROM bankroll_movement")
        finally:
            room.kill()
    acknowledged = sum(player.acknowledged for player in players)
    print(f"\nNothing lost: {acknowledged:,} acknowledged actions, {hands:,} hands, {movements:,} rows of the ledger.")
    print(f"{unanswered} more actions were stored just before a kill, with their answers lost.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
