"""Bots from users' own files and packages. Only the command line may come here."""

import hashlib
import importlib.util
import os
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import TypeGuard

from sidepot.bots.bot import Bot, BotError
from sidepot.bots.evolved.file import read_agent
from sidepot.bots.nash import read_blueprint
from sidepot.bots.registry import BOTS, find_bot
from sidepot.errors import InvalidError, quoted

ENTRY_POINT = "sidepot.bots"

_folders: set[Path] = set()  # of the files that have been run


def load_bot(spec: str, afresh: bool = False) -> type[Bot]:
    """A registered name, `FILE.py:Class`, `AGENT.json` or `FILE.blueprint`. `afresh` runs a file again."""
    if _is_agent_file(spec):
        return read_agent(Path(spec))
    if _is_blueprint(spec):
        return read_blueprint(Path(spec))
    file, _, name = spec.rpartition(":")
    if spec.lower().endswith(".py"):
        raise InvalidError(f"name the class too, as in {Path(spec).name}:MyBot")
    if not file.lower().endswith(".py"):
        if spec not in BOTS and (fault := register_installed().get(spec.strip().lower())):
            raise BotError(fault)
        try:
            return find_bot(spec)
        except InvalidError as error:
            raise InvalidError(f"{error}. Or name your own with its file, as in mine.py:MyBot") from None
    module = _run_file(Path(file), afresh)
    if not _is_bot(bot := getattr(module, name, None)):
        others = ", ".join(other for other, value in vars(module).items() if _is_bot(value))
        raise InvalidError(f"{file} has no subclass of sidepot.Bot named {quoted(name)}{others and f', only {others}'}")
    return bot


def anchored(spec: str) -> str:
    """With its file's whole path, if it names one."""
    file, _, name = spec.rpartition(":")
    if _is_agent_file(spec) or _is_blueprint(spec):
        return str(Path(spec).absolute())
    return f"{os.path.realpath(file)}:{name}" if file.lower().endswith(".py") else spec


def file_of(spec: str) -> Path | None:
    """The whole path of the file that it names, if any."""
    if _is_agent_file(spec) or _is_blueprint(spec):
        return Path(spec).absolute()
    file = spec.rpartition(":")[0]
    return Path(os.path.realpath(file)) if file.lower().endswith(".py") else None


def _is_agent_file(spec: str) -> bool:
    return spec.lower().endswith(".json")


def _is_blueprint(spec: str) -> bool:
    return spec.lower().endswith(".blueprint")


def register_bot(spec: str) -> str:
    """Makes the bot one that tables can seat, and returns its name."""
    return _register(load_bot(spec))


@cache
def register_installed() -> dict[str, str]:
    """Registers the bots that installed packages offer. Returns what is wrong with each broken one, by name."""
    from importlib.metadata import entry_points

    faults = {}
    for entry in sorted(entry_points(group=ENTRY_POINT), key=lambda entry: (entry.name, entry.value)):
        name = entry.name.lower()
        try:
            with redirect_stdout(sys.stderr):
                bot = entry.load()
            if not _is_bot(bot):
                raise InvalidError("it is not a subclass of sidepot.Bot")
            if bot.name != name:
                kept = {key: getattr(bot, key) for key in ("title", "description", "__module__")}
                bot = type(bot.__name__, (bot,), kept | {"name": name})
            _register(bot)
        except (Exception, SystemExit) as error:
            reason = error if isinstance(error, InvalidError) else f"{type(error).__name__}: {error}"
            faults[name] = f"the installed bot {name} ({entry.value}) can't be used: {reason}"
    return faults


def _is_bot(bot: object) -> TypeGuard[type[Bot]]:
    return isinstance(bot, type) and issubclass(bot, Bot) and bot is not Bot


def _register(bot: type[Bot]) -> str:
    # These go into forms, addresses and stored games, which must open again.
    if not (isinstance(bot.name, str) and re.fullmatch(r"[\w-]{1,40}", bot.name)):
        raise InvalidError(f"a `name` is 1 to 40 letters, digits, - and _, not {quoted(bot.name)}: a `title` is freer")
    if not (isinstance(bot.title, str) and 1 <= len(bot.title) <= 80 and bot.title.isprintable()):
        raise InvalidError(f"the `title` of {bot.name} must be one line of 1 to 80 characters")
    if not (isinstance(bot.version, int) and 0 <= bot.version <= 10**9):
        raise InvalidError(f"the `version` of {bot.name} must be a whole number, not {quoted(bot.version)}")
    if bot.decide is Bot.decide and bot.policy is Bot.policy:
        raise InvalidError(f"{bot.name} must define decide or policy")
    if BOTS.setdefault(bot.name, bot) is not bot:
        raise InvalidError(f"there already is a bot named {bot.name}: give yours another `name`")
    return bot.name


def _run_file(path: Path, afresh: bool) -> ModuleType:
    whole = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
    name = "sidepot_bot_" + hashlib.sha256(bytes(whole)).hexdigest()[:12]
    if afresh or name not in sys.modules:
        # With a loader, since only Windows would find one for BOT.PY.
        spec = importlib.util.spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
        if not os.path.isfile(path) or spec is None:  # noqa: PTH113 (`is_file` raises on a long name)
            raise InvalidError(f"there is no file {path}")
        if (folder := whole.parent) not in _folders:
            _folders.add(folder)
            sys.path.append(str(folder))  # so that it can import its neighbours
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            with redirect_stdout(sys.stderr):  # its own printing must not spoil a command's JSON
                # From the source: cached bytecode misses an edit of the same length made within a second.
                exec(compile(path.read_bytes(), path, "exec"), vars(sys.modules[name]))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise BotError(f"{path} failed to load with {type(error).__name__}: {error}") from error
    return sys.modules[name]
