"""Asking a bot to act. A bad answer is an error, and never quietly becomes a fold."""

import traceback
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from random import Random
from typing import TypeVar

from sidepot.bots.bot import Bot, BotError, fitted
from sidepot.errors import IllegalError, quoted
from sidepot.rules import Action, Hand, View

Result = TypeVar("Result")

_OURS = str(Path(__file__).parent.parent)


def guarded(name: str, function: Callable[..., Result], *arguments: object) -> Result:
    """Runs a bot's code. Whatever it raises becomes a BotError."""
    try:
        return function(*arguments)
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        raise BotError(f"{name} failed with {type(error).__name__}: {error}{_where(frames)}") from error


def _where(frames: list[traceback.FrameSummary]) -> str:
    """The last line that ran in the bot's own folder, short of any library that is installed there."""
    theirs = [(Path(frame.filename), frame.lineno) for frame in frames if not frame.filename.startswith(_OURS)]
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


def odds_of(bot: Bot, view: View) -> dict[Action, float]:
    """The legal actions that the bot might take, with odds that sum to 1."""
    answer = guarded(bot.name, bot.decide, view)
    if isinstance(answer, Action):
        answer = {answer: 1.0}
    if not isinstance(answer, dict) or not all(isinstance(action, Action) for action in answer):
        raise BotError(f"{bot.name} must answer with an Action or a dict of Action to odds, not {quoted(answer)}")
    numbers = all(isinstance(chance, float | Real) and chance >= 0 for chance in answer.values())
    if not numbers or abs(sum(answer.values()) - 1) > 1e-4:
        clash = ". Two actions that turn out alike, as a raise and a call can, are one key" * numbers
        raise BotError(f"{bot.name} gave odds that are not probabilities with a sum of 1: {quoted(answer, 120)}{clash}")
    odds = {action.with_cards(view.hole): float(chance) for action, chance in fitted(answer, view).items() if chance}
    for action in odds:
        try:
            view.require_legal(action)
        except IllegalError as error:
            raise BotError(f'{bot.name} chose "{action}", but {error}') from None
    return odds


def choose(bot: Bot, view: View, random: Random) -> Action:
    return drawn_from(odds_of(bot, view), random)


def drawn_from(odds: dict[Action, float], random: Random) -> Action:
    return next(iter(odds)) if len(odds) == 1 else random.choices(list(odds), list(odds.values()))[0]
