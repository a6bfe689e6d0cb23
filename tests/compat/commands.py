"""A tiny run of each command that prints JSON, and the keys that it prints."""

import json
import re
import shlex
import subprocess
import sys
from contextlib import chdir, contextmanager

from PIL import Image
from typer.testing import CliRunner

from sidepot.cli import app
from tests.compat import room
from tests.compat.pins import word

# It defines all that a bot may, with exactly the arguments that the manual gives.
BOT = """
from sidepot import Action, Bot

class Caller(Bot):
    name, title, description, games, version, max_seats, pure = "caller", "Caller", "Calls.", ("nlhe",), 2, 2, True

    def policy(self, public, holdings):
        return [Action.call()], [[1.0]] * len(holdings)

class Counter(Bot):
    @classmethod
    def check_memory(cls, memory):
        pass

    def stand_in(self):
        return None

    def start_hand(self, view):
        self.hands = self.memory or 0

    def decide(self, view):
        return {Action.call(): 0.5, view.raise_by_pot(1): 0.5} if view.min_raise_to else Action.call()

    def end_hand(self, view):
        self.memory = self.hands + 1
"""
_HAND = """\
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [500, 500]
actions = ["d dh p1 9s9c", "d dh p2 7h2h", {}]
"""
_CHECKS, _BET = '"p1 cc", "p2 cc"', '"p1 cbr 200", "p2 f"'
_FILES = {
    "mine.py": BOT,
    "open.phh": _HAND.format(""),
    "folded.phh": _HAND.format('"p2 f"'),
    "river.phh": _HAND.format(f'"p2 cc", "p1 cc", "d db Kd9d4s", {_CHECKS}, "d db Qc", {_CHECKS}, "d db 3d", {_BET}'),
    "illegal.phh": _HAND.format('"p2 cbr 101"'),
}

QUICK = {
    "bots": "",
    "rank": "AsKs QdQc --board 2c7d9hTs3s",
    "replay": "folded.phh illegal.phh",
    "stats": "folded.phh --player p1",
    "convert": "folded.phh illegal.phh --out all.phhs",
    "ask": "mine.py:Counter open.phh",
    "face": "wall.png",
}
# These need other processes, or kernels that may not be compiled yet.
SLOW = {
    "equity": "AhKh QsQd --board 2c7d9hTs",
    "match": "mine.py:Counter mine.py:Caller --hands 40 --seed 1 --workers 1",
    "tournament": "tight weak --preset turbo --stack 4 --tournaments 2 --seed 1 --workers 1",
    "league": "chump odds --hands 100 --seed 1 --workers 1",
    "exploit": "chump --hands 6 --stack 5 --seed 1 --workers 1",
    "review": "river.phh --hero p2 --against chump --effort 0.1",
    "solve": "--board Ks9d6h3c2s --oop KK,87s --ip JJ --pot 100 --stack 100 --bets allin",
    "flops": "--oop KK,87s --ip JJ --pot 100 --stack 100 --bets allin --flops 2 --iterations 2 --workers 1",
    "preflop": "--seats 2 --stack 10",
    "icm": "5000 3000 2000 --payouts 50,30,20",
    "train": "--stack 10 --sizes shove --boards 50 --workers 1",
    "evolve": "--generations 1 --population 4 --deals 10 --against chump --seed 1 --workers 1",
    "acpc": "chump 127.0.0.1 {port} --seed 1",
    "backup": "",
}
_DATA = ("policy", "strategy", "ev_bb", "stderr_bb", "rows", "first", "after_check")  # their keys are actions or tables
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}


def run(line, folder):
    """Each line that the command prints with --json."""
    with chdir(folder):
        result = CliRunner().invoke(app, [*shlex.split(line), "--json"], catch_exceptions=False)
    assert result.stdout, result.stderr
    return [json.loads(text) for text in result.stdout.splitlines()]


def printed(command, folder):
    """Its pins. Those of `acpc-seat` come with `acpc`, and those of `restore` with `backup`."""
    if command == "backup":
        room.inside(folder, "visiting:run_jobs")  # the first start
        made = room.command(folder, "backup", file := folder / "room.backup")
        return keys("backup", [made]) | keys("restore", [room.command(folder, "restore", file)])
    for name, text in _FILES.items():
        (folder / name).write_text(text, "utf-8")
    Image.new("RGB", (64, 64), "grey").save(folder / "wall.png")
    line = f"{command} {(QUICK | SLOW)[command]}"
    if command != "acpc":
        return keys(command, run(line, folder))
    with _dealer() as (dealer, port):
        own = keys(command, run(line.format(port=port), folder))
        return own | keys("acpc-seat", [json.loads(dealer.communicate(timeout=120)[0])])


@contextmanager
def _dealer():
    command = [sys.executable, "-m", "sidepot", *shlex.split("acpc-seat chump --hands 6 --seed 1 --port 0 --json")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as dealer:
        try:
            yield dealer, int(dealer.stderr.readline().split()[-1])
        finally:
            dealer.kill()


def keys(name, values):
    """A line for each kind of object among these values, with every key that any of them has."""
    found, by_key = {}, {}
    if items := [item for value in values if isinstance(value, list) for item in value]:
        found |= keys(f"{name}[]", items)
    for value in values:
        for key, inner in value.items() if isinstance(value, dict) else ():
            by_key.setdefault(key, []).append(inner)
    if by_key:
        types = {key: {_TYPES[type(one)] for one in inner if one is not None} for key, inner in by_key.items()}
        found[name] = " ".join(word(key, types[key]) for key in by_key)
    for key, inner in by_key.items():
        if key not in _DATA and f"{name}.{key}" != "preflop.hands":
            found |= keys(f"{name}.{key}", inner)
    return found


def owner(name):
    """The run that a line of pins comes from."""
    return re.match(r"[\w -]+", name)[0].replace("acpc-seat", "acpc").replace("restore", "backup")
