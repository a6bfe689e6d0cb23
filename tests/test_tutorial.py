"""Does what docs/bots/tutorial.md says, with fewer hands."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from typer.testing import CliRunner

from sidepot.cli import app
from tests.web.room import Room

TUTORIAL = (Path(__file__).parent.parent / "docs/bots/tutorial.md").read_text("utf-8")
FEWER_HANDS = {"match": "600", "exploit": "30", "league": "300"}


def run(words):
    if "--hands" in words:
        words[words.index("--hands") + 1] = FEWER_HANDS[words[0]]
        words += ["--workers", "1"]
    result = CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def save_hands_from(report):
    for name in ("hand.phh", "decision.phh"):
        Path(name).write_text(unquote(re.search(f'download="{name}" href="data:[^,]*,([^"]*)"', report)[1]), "utf-8")


@pytest.mark.slow
def test_the_tutorial_leads_from_an_empty_file_to_a_rated_bot_in_the_browser(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said, serve = {}, None
    for language, block in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL, re.DOTALL):
        if language == "python":
            with Path("mine.py").open("a") as file:
                file.write(block)
            # For a reader each command is a new process, which reads the file again.
            for name in [name for name in sys.modules if name.startswith("sidepot_bot_")]:
                monkeypatch.delitem(sys.modules, name)
            continue
        for program, *words in map(shlex.split, block.splitlines()):
            assert program == "sidepot"
            if words[0] == "serve":
                serve = words
                continue
            said.setdefault(words[0], []).append(run(words))
            if words[0] == "match":
                save_hands_from(report := Path("report.html").read_text("utf-8"))

    caller = said["match"][0]["bots"][0]
    assert caller["bb_per_100"] + caller["ci95"] < 0
    assert re.search(r"^> (.+)", TUTORIAL, re.MULTILINE)[1] in report
    assert said["exploit"][0]["bb_per_100"] > -3 * caller["bb_per_100"]
    assert said["replay"][0]["finished"]
    assert said["ask"][0]["policy"] == {"cc": 1}
    thief = next(one for one in said["league"][0]["pairings"] if (one["bot"], one["opponent"]) == ("thief", "tight"))
    assert thief["bb_per_100"] > 0

    room, start = Room(tmp_path / "home"), subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: start([*command, *serve[1:]], **options))
    try:
        room.start()
        signed = {"Authorization": f"Bearer {room.ask('POST', '/api/guests').json['token']}"}
        assert "Bets at every pot" in room.ask("GET", "/").text
        assert room.ask("POST", "/api/tables", {"bots": ["mine.py:Thief"]}, **signed).status == 422
        table = room.ask("POST", "/api/tables", {"bots": ["thief"]}, **signed).json
        move = {"version": table["version"], "action": "raise", "to": 300}
        table = room.ask("POST", f"/api/tables/{table['id']}/actions", move, **signed).json
    finally:
        room.kill()
    assert [(seat["name"], seat["stack"]) for seat in table["seats"]] == [("You", 10_100), ("Thief", 9_900)]
