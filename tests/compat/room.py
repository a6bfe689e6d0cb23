"""A room's data folder, opened in a process of its own as the server opens it, on the day that it was filled.

The day is a fixed one, years ago. So no session, guest or week ever runs out, and a rule that went by another clock
would fail at once, not some day.
"""

import json
import os
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from pkgutil import resolve_name

ROOT = Path(__file__).parents[2]
_FILLED = datetime(2021, 3, 3, 12, tzinfo=UTC)


def inside(home, job, *arguments, database=""):
    """Calls `job`, such as "visiting:look", with the room open, and gives what it returns."""
    return _run(home, ["tests.compat.room", job], json.dumps(arguments), database)


def command(home, *arguments, database=""):
    """One of the host's commands, and its JSON."""
    return _run(home, ["sidepot", *map(str, arguments), "--json"], "", database)


def lay_out_unmigrated(home, backup, database):
    return _run(home, ["tests.compat.unmigrated", str(backup)], "", database)


def _run(home, arguments, typed, database):
    # With none of the developer's own settings, and so never their own database.
    others = {name: value for name, value in os.environ.items() if not name.startswith(("SIDEPOT_", "DJANGO_"))}
    own = {"SIDEPOT_HOME": str(home), "SIDEPOT_DATABASE_URL": database, "PYTHONUTF8": "1"}
    place = {"env": others | own, "cwd": ROOT, "encoding": "utf-8"}
    done = subprocess.run([sys.executable, "-m", *arguments], input=typed, capture_output=True, timeout=900, **place)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _main(job):
    from django.utils import timezone

    start, began = _FILLED, time.monotonic()
    if job != "filling:fill":
        start += timedelta(hours=1)
        os.environ["SIDEPOT_LIMITS"] = "off"  # compiling kernels would use up an allowance
    timezone.now = lambda: start + timedelta(seconds=time.monotonic() - began)

    from sidepot.web.server.host.opening import open_room

    open_room()
    print(json.dumps(resolve_name(f"tests.compat.{job}")(*json.load(sys.stdin))))


if __name__ == "__main__":
    _main(sys.argv[1])
