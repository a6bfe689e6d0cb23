"""Today's interface keeps all that each release has pinned. Adding to it passes."""

import copy
from typing import Annotated

import pytest
import typer

from sidepot import BOTS
from sidepot.web.api import api
from tests.compat import commands, surface
from tests.compat.pins import RELEASES, broken, pins_of


def test_there_is_a_release_to_test_against():
    assert "0.1.0" in [release.name for release in RELEASES]


@pytest.mark.parametrize("section", surface.SECTIONS)
def test_nothing_that_a_release_offered_has_gone_or_got_stricter(section):
    today = surface.SECTIONS[section]()

    for release in RELEASES:
        assert broken(section, pins_of(release)[section], today) == [], release.name


def test_every_member_listed_for_the_next_pins_exists():
    listed = {name: members for name, (_, members) in surface.described().items()}

    assert broken("members", listed, surface.members()) == []


@pytest.mark.parametrize(
    "command", [*commands.QUICK, *(pytest.param(command, marks=pytest.mark.slow) for command in commands.SLOW)]
)
def test_a_command_prints_every_key_that_it_ever_did(command, tmp_path):
    today = commands.printed(command, tmp_path)

    for release in RELEASES:
        pinned = {name: keys for name, keys in pins_of(release)["json"].items() if commands.owner(name) == command}
        assert broken("json", pinned, today) == [], release.name


def test_every_command_with_json_has_a_run():
    runs = {*commands.QUICK, *commands.SLOW}

    for release in RELEASES:
        pins = pins_of(release)
        offered = {name.removeprefix("sidepot ") for name, flags in pins["commands"].items() if "--json:" in flags}
        assert set(map(commands.owner, offered)) == set(map(commands.owner, pins["json"])) <= runs


@pytest.mark.parametrize(
    ("now", "faults"),
    [
        (lambda hands, board=0, dead=0, *, seed=0, threads=0: 0, []),
        (lambda hands=0, board=0, seed=0: 0, []),
        (lambda hands, board=0: 0, ["seed is gone"]),
        (lambda cards, board=0, *, seed=0: 0, ["hands is gone", "cards is newly required"]),
        (lambda hands, dead=0, board=0, *, seed=0: 0, ["board has moved"]),
        (lambda hands, *, board=0, seed=0: 0, ["board has moved"]),
        (lambda hands, /, board=0, *, seed=0: 0, ["hands is gone", "hands/ is newly required"]),
        (lambda hands, board, *, seed=0: 0, ["board is newly required"]),
        (lambda hands, board=0, *, seed=0, game: 0, ["game is newly required"]),
    ],
)
def test_a_function_may_only_get_looser(now, faults):
    pinned = {"f": surface.signature(lambda hands, board=0, *, seed=0: 0)}

    assert broken("arguments", pinned, {"f": surface.signature(now)}) == [f"f: {fault}" for fault in faults]


def test_a_command_may_only_get_looser():
    def pins(function):
        (app := typer.Typer(add_completion=False)).command()(function)
        return surface.commands(typer.main.get_command(app))

    def then(bot: str, file: str, seed: int = 0, raw: Annotated[bool, typer.Option("--raw")] = False): ...
    def more(bot: str, file: str, seed: int = 0, raw: bool = False, hands: int = 1): ...
    def less(file: str, bot: str, hands: Annotated[int, typer.Option()], raw: int = 0): ...

    assert broken("commands", pins(then), pins(more)) == []
    assert [fault.removeprefix("sidepot: ") for fault in broken("commands", pins(then), pins(less))] == [
        "bot has moved",
        "file has moved",
        "--seed is gone",
        "--raw no longer takes switch",
        "--hands is newly required",
    ]


@pytest.mark.parametrize(
    ("target", "section", "fault"),
    [
        ("sidepot.rules.public.Public.pot_odds", "members", "View: pot_odds is gone"),
        ("sidepot.solver.postflop.node.Node.presence", "members", "Solution.at: presence is gone"),
        ("sidepot.solver.postflop.node.Node.presence", "arguments", "Solution.at.presence is gone"),
    ],
)
def test_a_member_that_is_taken_away_is_missed(target, section, fault, monkeypatch):
    monkeypatch.delattr(target)

    assert fault in broken(section, pins_of(RELEASES[0])[section], surface.SECTIONS[section]())


def test_a_bot_or_an_entry_point_that_is_renamed_is_missed(monkeypatch):
    monkeypatch.setattr(surface.sidepot, "BOTS", {name.replace("chump", "fish"): bot for name, bot in BOTS.items()})
    monkeypatch.setattr(surface, "ENTRY_POINT", "sidepot.players")

    faults = broken("names", pins_of(RELEASES[0])["names"], surface.names())

    assert faults == ["entry points: sidepot.bots is gone", "bot chump plays is gone"]


def test_a_key_that_is_dropped_or_retyped_is_missed():
    pinned = commands.keys("match", [{"hands": 2, "bots": [{"name": "a", "ci95": 1.5}]}])
    more = commands.keys("match", [{"hands": 2, "seed": 1, "bots": [{"name": "a", "ci95": 1, "rank": 1}]}])
    less = commands.keys("match", [{"hands": "2", "bots": [{"name": "a"}]}])

    assert broken("json", pinned, more) == []
    assert broken("json", pinned, less) == ["match: hands can now be string", "match.bots[]: ci95 is gone"]


def test_a_route_that_is_dropped_or_tightened_is_missed():
    document, pins = copy.deepcopy(dict(api.get_openapi_schema(path_prefix="/api/"))), pins_of(RELEASES[0])
    schemas = document["components"]["schemas"]
    del document["paths"]["/api/notes"], schemas["Guest"]["properties"]["token"]
    schemas["Guest"]["properties"]["key"] = {"type": "string"}
    schemas["NewTable"]["required"] = ["game"]
    schemas["Move"]["properties"]["action"]["enum"].remove("fold")

    assert broken("requests", pins["requests"], surface.requests(document)) == [
        "GET /api/notes is gone",
        "POST /api/tables body: game is newly required",
        "POST /api/tables/{id}/actions body: action no longer takes fold",
    ]
    assert "POST /api/guests answer: token is gone" in broken("answers", pins["answers"], surface.answers(document))
