"""Today's public interface, as sections of pins. The commands' JSON is in `commands.py`."""

import inspect
import re
import tomllib
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import typer

import sidepot
import sidepot.pettingzoo
from sidepot.bots.loading import ENTRY_POINT
from sidepot.cli import app
from sidepot.coach.drills.catalogue import drills
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.results import GRADES
from sidepot.rules import FACES, GAMES
from sidepot.rules.view import World
from sidepot.solver.postflop.solving import Progress
from sidepot.vector.pettingzoo_env import PokerEnv
from tests.compat.pins import word

ROOT = Path(__file__).parents[2]

_PUBLIC = """board shown seat players live stacks bets starting_stacks game street big_blind pot kind faces drawn
    to_call pot_odds min_raise_to max_raise_to raise_sizes raise_near raise_by_pot history prizes field"""
_CHOICE = "action label ev_bb error gap_error top"
_SHARE = "street share bb_per_100 ci95"

# The members that the manual describes. A result is named by the way to it, so its class is free to move.
MEMBERS = {
    "Action": "fold call raise_to discard discard_mask face with_cards kind to cards expression",
    "Bot": """decide policy pure start_hand end_hand memory name games version max_seats title description stand_in
        check_memory""",
    "Card": "rank suit",
    "Equity": "equity win tie exact trials stderr seconds",
    "HandValue": "category best __int__ __lt__",
    "PreflopSolution": "position line actions frequencies hand_names strategy ev hands gap seconds after range",
    "Public": _PUBLIC,
    "Range": "__init__ parse weights __len__ __getitem__",
    "RecordedHand": """game players starting_stacks big_blind holes board winnings hero site number played_at currency
        scale decisions view phh""",
    "Solution": "ev_oop ev_ip exploitability iterations seconds memory quick save load at",
    "Solution.at": """player actions names line board pot stacks bets cards strategy frequencies values action_values
        range presence equity locked after""",
    "View": f"hole public sample {_PUBLIC}",
    "View.sample": "actor over view play winnings",
    "World": "actor over view play winnings",
    "advise": "best why exact choices caveats",
    "advise.choices": _CHOICE,
    "equity": "equity win tie exact trials stderr seconds",
    "evaluate": "category best",
    "exploit": "bot hands bb_per_100 ci95 best seed seconds settings",
    "exploit.settings": "name description bb_per_100 ci95 raw_bb_per_100 raw_ci95 luck_bb_per_100 streets endings",
    "exploit.settings.endings": f"{_SHARE} kind description advice bot_equity",
    "exploit.settings.streets": _SHARE,
    "match": "hands bots seed decided seconds",
    "match.bots": "name bb_per_100 ci95 raw_bb_per_100 raw_ci95 ci95_by_step",
    "outs": "cards draws by_river",
    "potential_by_holding": "positive negative",
    "read_meter": "chance error price outs grids summaries caveats",
    "review_hand": "street played best choices loss_bb grade why leak caveats strategy idea mark tip against",
    "review_hand.choices": _CHOICE,
    "solve": "ev_oop ev_ip exploitability iterations seconds memory save at",
    "solve_preflop": "position actions frequencies hands gap seconds after",
    "tournament": "tournaments entrants prizes hands bots seed seconds",
    "tournament.bots": "name entries roi ci95 raw_roi raw_ci95 wins cashes",
    "vector.Step": "observation mask seat done rewards",
    "vector.Tables": "__init__ __len__ seats action_names observation_size reset step random_actions dealt",
}
_ELSEWHERE = {
    "solve's progress": (Progress, "memory iterations exploitability share"),
    "pettingzoo.env": (sidepot.pettingzoo.env(), "action_names view reset step last agent_iter action_space render"),
    "pettingzoo.env's state": (sidepot.pettingzoo.env(), "state state_space"),
    "BOTS[pro]": (sidepot.BOTS["pro"], "span"),
    "BOTS[aggressive-loose]": (sidepot.BOTS["aggressive-loose"], "published"),
}


def described():
    """For each name in `MEMBERS`: its class, and the members that it should have."""
    return {name: (_class_at(name), members) for name, members in MEMBERS.items()} | _ELSEWHERE


def _class_at(path):
    found = sidepot
    for name in path.split("."):
        fields = get_type_hints(found) if inspect.isclass(found) else {}
        found = fields.get(name) or getattr(found, name)
        if inspect.isfunction(found):
            found = _returned(found)
        if get_origin(found) is list:
            (found,) = get_args(found)
    return found


def _returned(function):
    kind = function.__annotations__["return"]
    return ({"World": World} | function.__globals__)[kind] if isinstance(kind, str) else kind


def _has(kind, member):
    bases = getattr(kind, "__mro__", ())
    if member.startswith("__"):
        return any(member in vars(base) for base in bases if base is not object)
    set_when_made = getattr(getattr(kind.__init__, "__code__", None), "co_names", ())
    declared = any(member in inspect.get_annotations(base) for base in bases)
    return hasattr(kind, member) or declared or member in set_when_made


def members():
    found = {"sidepot": [name for name in [*sidepot.__all__, "__version__"] if hasattr(sidepot, name)]}
    found["sidepot.pettingzoo"] = sidepot.pettingzoo.__all__
    found["sidepot.vector"] = sidepot.vector.__all__
    for name, (kind, wanted) in described().items():
        found[name] = [member for member in wanted.split() if _has(kind, member)]
    for name in sidepot.__all__:
        if inspect.isclass(kind := getattr(sidepot, name)):
            bases = [base.__name__ for base in kind.__mro__[1:]]
            if known := [base for base in bases if base in (*sidepot.__all__, "int", "ValueError")]:
                found[f"{name} is a"] = known
    return {name: " ".join(words) for name, words in found.items()}


def arguments():
    functions = {name: getattr(sidepot, name) for name in sidepot.__all__}
    functions |= {"pettingzoo.env": sidepot.pettingzoo.env, "pettingzoo.env.view": PokerEnv.view}
    functions |= {"vector.policy_bot": sidepot.vector.policy_bot}
    for name, (kind, wanted) in described().items():
        if name not in _ELSEWHERE:
            functions |= {f"{name}.{member}": getattr(kind, member, None) for member in wanted.split()}
    return {
        name: signature(function)
        for name, function in functions.items()
        if (inspect.isfunction(function) or inspect.ismethod(function)) and not re.search(r"\.__(?!init)", name)
    }


def signature(function):
    by_position, by_name = [], []
    for given in inspect.signature(function).parameters.values():
        if given.name != "self" and given.kind not in (given.VAR_POSITIONAL, given.VAR_KEYWORD):
            name = given.name + "/" * (given.kind == given.POSITIONAL_ONLY)
            side = by_name if given.kind == given.KEYWORD_ONLY else by_position
            side.append(word(name, optional=given.default is not given.empty))
    return " ".join([*by_position, "*", *by_name])


def commands(command=None, name="sidepot"):
    command, by_position, by_name = command or typer.main.get_command(app), [], []
    for given in command.params:
        types = ["one", "many"] if given.multiple or given.nargs == -1 else ["one"]
        if given.param_type_name == "argument":
            by_position.append(word(given.name, types, not given.required))
        else:
            flags = (*given.opts, *given.secondary_opts)
            by_name += [word(flag, ["switch"] if given.is_flag else types, not given.required) for flag in flags]
    found = {name: " ".join([*by_position, "*", *by_name])}
    for part, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {part}")
    return found


def names():
    from sidepot.web.core import environment
    from sidepot.web.people.appearance import art
    from sidepot.web.play.bankroll.lineups import LINEUPS

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    found = {
        "games": GAMES,
        "faces": FACES,
        "grades": GRADES,
        "environment variables": sorted(f"SIDEPOT_{name}" for name in environment.NAMES),
        "entry points": [ENTRY_POINT],
        "programs": project["scripts"],
        "extras": project["optional-dependencies"],
        **{f"bot {name} plays": bot.games for name, bot in sidepot.BOTS.items()},
        # Rows of the database are filed under these.
        "stored line-ups": LINEUPS,
        "stored drills": drills(),
        "stored leaks": LEAKS,
        **{f"stored {kind}": art.choices(kind) for kind in art.USUAL},
    }
    return {name: " ".join(words) for name, words in found.items()}


def _openapi():
    from sidepot.web.api import api

    return api.get_openapi_schema(path_prefix="/api/")


def requests(document=None):
    document, found = document or _openapi(), {}
    for route, operation in _operations(document):
        words = ["token"] if operation.get("security") else []
        for given in operation.get("parameters", ()):
            if given["in"] != "path":
                words.append(word(given["name"], _types(document, given["schema"], True), not given.get("required")))
        if body := operation.get("requestBody"):
            words.append(word("body", body["content"], not body.get("required")))
            for content in body["content"].values():
                found |= _objects(document, f"{route} body", content["schema"], True)
        found[route] = " ".join(words)
    return dict(sorted(found.items()))


def answers(document=None):
    document, found = document or _openapi(), {}
    for route, operation in _operations(document):
        for status, response in operation["responses"].items():
            if str(status).startswith("2"):
                schema = response.get("content", {}).get("application/json", {}).get("schema", {})
                name = f"{route} answer {status}" if route in found else f"{route} answer"
                found[route] = f"{found.get(route, '')} {word(str(status), _types(document, schema, False))}".strip()
                found |= _objects(document, name, schema, False)
    return dict(sorted(found.items()))


def _operations(document):
    """A caller never sees what a part of the path is called."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {re.sub(r'{[^}]*}', '{id}', path)}", operation


def _choices(document, schema):
    if "$ref" in schema:
        return _choices(document, document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    parts = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    return [choice for part in parts for choice in _choices(document, part)] if parts else [schema]


def _types(document, schema, sent):
    """Where only some words may be sent, they stand as its types."""
    found = set()
    for choice in _choices(document, schema):
        found.update(map(str, choice["enum"]) if sent and "enum" in choice else filter(None, [choice.get("type")]))
    return found


def _objects(document, name, schema, sent):
    found = {}
    for choice in _choices(document, schema):
        if "items" in choice:
            found |= _objects(document, f"{name}[]", choice["items"], sent)
        # `display` is what the table's own page draws from.
        if keys := {key: inner for key, inner in choice.get("properties", {}).items() if key != "display"}:
            optional = {key for key in keys if sent and key not in choice.get("required", ())}
            found[name] = " ".join(word(key, _types(document, keys[key], sent), key in optional) for key in keys)
            for key, inner in keys.items():
                found |= _objects(document, f"{name}.{key}", inner, sent)
    return found


SECTIONS = {part.__name__: part for part in (members, arguments, commands, names, requests, answers)}
