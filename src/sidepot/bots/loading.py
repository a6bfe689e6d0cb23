"""Bots from users' own files. Only the command line may come here."""

import hashlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from sidepot.bots.bot import Bot, BotError
from sidepot.bots.registry import BOTS, find_bot
from sidepot.errors import InvalidError, quoted


def load_bot(spec: str) -> type[Bot]:
    """A registered name, or `FILE.py:Class`."""
    file, _, name = spec.rpartition(":")
    if spec.lower().endswith(".py"):
        raise InvalidError(f"name the class too, as in {Path(spec).name}:MyBot")
    if not file.lower().endswith(".py"):
        return find_bot(spec)
    bot = getattr(_run_file(Path(file)), name, None)
    if not (isinstance(bot, type) and issubclass(bot, Bot) and bot is not Bot):
        raise InvalidError(f"{file} has no subclass of sidepot.Bot named {quoted(name)}")
    return bot


def register_bot(spec: str) -> str:
    """Makes the bot one that tables can seat, and returns its name."""
    bot = load_bot(spec)
    if BOTS.setdefault(bot.name, bot) is not bot:
        raise InvalidError(f"there already is a bot named {bot.name}: give yours another `name`")
    return bot.name


def _run_file(path: Path) -> ModuleType:
    name = "sidepot_bot_" + hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if not path.is_file() or spec is None or spec.loader is None:
            raise InvalidError(f"there is no file {path}")
        sys.path.append(str(path.resolve().parent))  # so that it can import its neighbours
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except Exception as error:
            del sys.modules[name]
            raise BotError(f"{path} failed to load with {type(error).__name__}: {error}") from error
    return sys.modules[name]
