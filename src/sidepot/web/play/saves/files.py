"""A save as a file: JSON that says what it is, its format and its name, around a stored game."""

import json
from typing import Any

import msgspec

from sidepot.errors import InvalidError
from sidepot.history.text import decode
from sidepot.play import Sitting
from sidepot.play.tournament.room.saved import SavedTournament, is_tournament, read_saved
from sidepot.web.play.saves import names
from sidepot.web.play.saves.models import LONGEST_NAME

KIND = "sidepot save"
FORMAT = 1
MOST_BYTES = 512 * 1024
LIMIT = f"{MOST_BYTES // 1024} KB"
TOO_LARGE = f"this file is over the limit of {LIMIT} for a saved game"

_DEEPEST = 24  # MariaDB stores no JSON that nests 32 deep


def contents(name: str, sitting: dict[str, Any]) -> dict[str, Any]:
    return {"kind": KIND, "format": FORMAT, "name": name, "game": sitting}


def write(name: str, sitting: dict[str, Any]) -> bytes:
    return json.dumps(contents(name, sitting), ensure_ascii=False).encode() + b"\n"


def read(data: bytes) -> tuple[str, Sitting | SavedTournament]:
    """The name and the game. Anything else is refused in words."""
    if len(data) > MOST_BYTES:
        raise InvalidError(TOO_LARGE)
    if not (text := decode(data).strip()):
        raise InvalidError("this file is empty")
    try:
        file = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise InvalidError("this file is damaged, or is not a sidepot save") from None
    if not isinstance(file, dict) or file.get("kind") != KIND:
        raise InvalidError("this file is not a sidepot save")
    version, name = file.get("format"), file.get("name")
    if type(version) is int and version > FORMAT:
        raise InvalidError("this file was saved by a newer sidepot: upgrade to open it")
    if type(version) is not int or version < 1 or not isinstance(name, str):
        raise InvalidError("this file is damaged: its format or its name is missing or wrong")
    stored = file.get("game")
    game = read_saved(stored) if is_tournament(stored) else Sitting.from_json(stored)
    players = game.players if isinstance(game, Sitting) else game.entrants
    if not all(_storable(player.memory, _DEEPEST) for player in players):
        raise InvalidError("this file is damaged: a bot's memory can't be stored")
    if isinstance(game, Sitting):
        game.require_bots()
    return names.tidy(name)[:LONGEST_NAME].rstrip() or "Uploaded game", game


def _storable(value: object, depth: int) -> bool:
    """Whether every database takes it: PostgreSQL refuses a NUL."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth > 0 and all(_storable(item, depth - 1) for item in value)
    return not (isinstance(value, str) and "\0" in value)
