"""Asking a bot to act. A bad answer is an error, and never quietly becomes a fold."""

import json
import logging
import traceback
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from sidepot.bots.bot import Bot, BotError, fitted, pairs_in
from sidepot.cards.card import UNKNOWN
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules import Action, Hand, View

Result = TypeVar("Result")

_OURS = Path(__file__).parent.parent
_SLACK = 1e-4  # in a sum of odds

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # or a program with no log would print it, perhaps to the bot's opponent


def guarded(name: str, function: Callable[..., Result], *arguments: object) -> Result:
    """Runs a bot's code. Whatever it raises becomes a BotError."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        frames = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, BotError) and frames[-1][0].is_relative_to(_OURS):
            raise
        failed, where = f"{name} failed with {type(error).__name__}", _where(frames)
        raise bot_fault(f"{failed}{where}", f"{failed}: {error}{where}{_hint(error)}", error) from error


def _hint(error: BaseException) -> str:
    """Other libraries have Action.check, Action.bet and the like."""
    if isinstance(error, AttributeError) and error.obj is Action:
        return ". Action.call() checks too, Action.raise_to(total) bets too, and view.raise_by_pot(1) is always legal"
    return ""


def bot_fault(message: str, details: str, cause: BaseException | None = None) -> BotError:
    """Players are shown `message`, which must quote nothing of the bot's. `details` go to the log."""
    _log.warning("the bot %s", details, exc_info=cause)
    return BotError(message, details)


def _where(frames: list[tuple[Path, int | None]]) -> str:
    """The last line that ran in the bot's own folder, short of any library that is installed there."""
    theirs = [(file, line) for file, line in frames if not file.is_relative_to(_OURS)]
    if not theirs:
        return ""
    home = theirs[0][0].parent
    own = [(file, line) for file, line in theirs if file.is_relative_to(home)]
    file, line = [(file, line) for file, line in own if "site-packages" not in file.relative_to(home).parts][-1]
    return f" ({file.name}, line {line})"


def start_late(bot: Bot, hand: Hand, seat: int) -> None:
    """Calls `start_hand` on a bot that was made in mid-hand, with the view that it would have had at the deal."""
    if type(bot).start_hand is Bot.start_hand:
        return
    dealt = Hand.start(hand.state.setup)
    for event in hand.events:
        if dealt.state.actor is not None:
            break
        dealt = dealt.apply(event)
    guarded(bot.name, bot.start_hand, dealt.view(seat))


def stored_memory(bot: Bot) -> Any:
    """Its memory as a table gives it back, from JSON: tuples are lists, and keys are strings."""
    try:
        return json.loads(json.dumps(bot.memory, allow_nan=False))
    except (TypeError, ValueError, RecursionError) as error:
        wrong = f"{bot.name} has a `memory` that can't be stored as JSON"
        raise bot_fault(wrong, f"{wrong}: {error}") from None


def odds_of(bot: Bot, view: View) -> dict[Action, float]:
    """The legal actions that the bot might take, with odds that sum to 1."""
    if UNKNOWN in view.hole + view.board:  # as in a view from a history
        raise InvalidError(f"{bot.name} needs to know p{view.seat + 1}'s cards and the board")
    return guarded(bot.name, _checked_odds, bot, view)


def _checked_odds(bot: Bot, view: View) -> dict[Action, float]:
    answer = bot.decide(view)
    if not isinstance(answer, Action):
        _require_odds(bot, answer, view)
    odds = {action.with_cards(view.hole): float(chance) for action, chance in fitted(answer, view).items() if chance}
    for action in odds:
        try:
            view.require_legal(action)
        except IllegalError as error:
            raise bot_fault(
                f"{bot.name} chose an illegal action", f'{bot.name} chose "{action}", but {error}'
            ) from None
    return odds


def _require_odds(bot: Bot, answer: Any, view: View) -> None:
    pairs = answer.items() if isinstance(answer, dict) else answer
    if not isinstance(answer, dict | list | tuple) or not all(map(_is_pair, pairs)):
        wrong = f"{bot.name} must answer with an Action, a list of (Action, odds) pairs, or a dict of Action to odds"
        raise bot_fault(wrong, f"{wrong}, not {quoted(answer)}")
    numbers = all(isinstance(chance, float | Real) and 0 <= float(chance) <= 1 + _SLACK for _, chance in pairs)
    if not numbers or abs(sum(chance for _, chance in pairs_in(answer, view)) - 1) > _SLACK:
        clash = ". Two actions that turn out alike are one key: answer with a list of (action, odds) pairs"
        wrong = f"{bot.name} gave odds that are not probabilities with a sum of 1"
        raise bot_fault(wrong, f"{wrong}: {quoted(answer, 120)}{clash * (numbers and isinstance(answer, dict))}")


def _is_pair(pair: object) -> bool:
    return isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], Action)


def choose(bot: Bot, view: View, random: Random) -> Action:
    if not isinstance(bot, Bot):
        raise InvalidError(f'expected a bot that has been made, such as BOTS["tight"](), not {quoted(bot)}')
    return drawn_from(odds_of(bot, view), random)


def drawn_from(odds: dict[Action, float], random: Random) -> Action:
    return next(iter(odds)) if len(odds) == 1 else random.choices(list(odds), list(odds.values()))[0]
