"""A clock for the host's own bots. One that never answered would keep a thread of the server at each try."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from inspect import getattr_static
from typing import Any

from sidepot.bots import BOTS, Bot, BotError
from sidepot.bots.interrupt import interrupt

_log = logging.getLogger(__name__)

SECONDS = 20.0  # for each answer. The table's page gives up on a request after 30
_THREAD = "bot's answer"
_CALLS = ("__init__", "decide", "policy", "start_hand", "end_hand")


def clock_own_bots() -> None:
    for name, bot in BOTS.items():
        if bot.__module__.partition(".")[0] != "sidepot":
            BOTS[name] = clocked(bot)


def clocked(bot: type[Bot]) -> type[Bot]:
    """The same bot, which fails if it takes too long."""
    calls = {call for call in _CALLS if getattr(bot, call) is not getattr(Bot, call)}
    calls.add("policy")  # so that one thread serves all its calls of `decide`
    kept = {key: getattr(bot, key) for key in ("name", "title", "description", "__module__", "__doc__")}
    return type(bot.__name__, (bot,), kept | {call: _Timed(bot.name, getattr_static(bot, call)) for call in calls})


class _Timed:
    """A method with a clock. Its class still shows the plain one, since the coach asks which a bot has defined."""

    def __init__(self, name: str, method: Callable[..., Any]) -> None:
        self.name, self.method = name, method

    def __get__(self, bot: Bot | None, kind: type[Bot]) -> Callable[..., Any]:
        plain: Callable[..., Any] = self.method.__get__(bot, kind)
        return plain if bot is None else partial(_in_time, self.name, plain)


def _in_time(name: str, call: Callable[..., Any], *arguments: object, **named: object) -> Any:
    if threading.current_thread().name == _THREAD:
        return call(*arguments, **named)
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(call(*arguments, **named))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, name=_THREAD, daemon=True)
    thread.start()
    if not wait([outcome], SECONDS).done:
        interrupt(thread)
        _log.warning("the bot %s did not answer in %g seconds, and was stopped", name, SECONDS)
        raise BotError(f"{name} did not answer in {SECONDS:g} seconds")
    if error := outcome.exception():
        raise error  # from here, so that the first frame not ours is still the bot's
    return outcome.result()
