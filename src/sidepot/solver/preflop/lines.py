"""Preflop actions in words, with amounts in big blinds: `fold`, `check`, `call`, `raise 2.3` and `allin`."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules import Action
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.solver.preflop.menu import menu

LineLike: TypeAlias = str | Sequence[str]

MAX_STEPS = 40
_STEP = re.compile(
    r"(?P<fold>folds?)|(?P<call>calls?|limps?)|(?P<check>checks?)|(?P<allin>all[ -]?in|shoves?|jams?)"
    r"|(?P<raise>(?:raises?|opens?|[345]-?bets?)(?:\s*(?:to\s*)?(?P<to>[0-9]{1,9}(?:\.[0-9]{0,9})?)\s*(?:bb|(?P<times>x))?)?)"
)


def steps_of(line: LineLike) -> list[str]:
    """From a line as a person types it, such as `"fold, raise 2.5, call"`."""
    text = (line if isinstance(line, str) else ", ".join(map(str, line))).lower()
    if len(text) > 20 * MAX_STEPS or len(steps := [step[0] for step in _STEP.finditer(text)]) > MAX_STEPS:
        raise InvalidError(f"a line has at most {MAX_STEPS} actions")
    if comma := re.search(r"[0-9]+,[0-9]+(?![0-9]*-?bet)", text):
        raise InvalidError(f"write {comma[0].replace(',', '.')} with a point, since a comma ends an action")
    for part in re.split(r"[,;>]", text):
        if _STEP.sub("", part).strip(" \t\r\n-"):
            raise InvalidError(f"{quoted(part.strip())} is no action: write fold, check, call, raise, raise N or allin")
    return steps


def read_action(step: str, round: Round, shove: bool) -> Action:
    """One of `steps_of`. A bare raise is of the usual size."""
    words, legal, unit = _STEP.fullmatch(step), round.legal(), round.rules.min_bet
    assert words
    if words["fold"]:
        return FOLD
    if words["check"] and legal.to_call:
        raise IllegalError(f"there is {legal.to_call / unit:g} to call")
    calls_all_in = words["allin"] and not legal.can_raise and legal.to_call
    if words["check"] or words["call"] or (calls_all_in and not round.rules.game.structure.limited):
        return CALL
    if legal.min_raise_to is None or legal.max_raise_to is None:
        raise IllegalError(f"no raise is allowed: {legal.no_raise}")
    if not words["to"] and not words["allin"]:
        return next(action for action in menu(round, shove) if action.kind == "raise")
    seat = round.queue[0]
    each = round.price if words["times"] else unit
    total = round.stacks[seat] + round.bets[seat] if words["allin"] else int(float(words["to"]) * each + 0.5)
    if not legal.min_raise_to <= total <= legal.max_raise_to:
        least, most = legal.min_raise_to / unit, legal.max_raise_to / unit
        raise IllegalError(
            f"a raise here is to {least:g}" + (f" at the least, and {most:g} at the most" * (most > least))
        )
    return Action.raise_to(total)


def name_of(action: Action, round: Round) -> str:
    seat = round.queue[0]
    if action.kind != "raise":
        return "fold" if action.kind == "fold" else "call" if round.to_call(seat) else "check"
    return (
        "allin" if action.to == round.stacks[seat] + round.bets[seat] else f"raise {action.to / round.rules.min_bet:g}"
    )
