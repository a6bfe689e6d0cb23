"""What a player can type at the terminal table."""

import re

from sidepot.errors import InvalidError, quoted
from sidepot.play.scene import Choices
from sidepot.rules import Action, View

HELP = (
    "Type f to fold, c to check or call, r AMOUNT to bet or raise to that total (r alone is the smallest), "
    "p for the pot, a for the largest, h for a hint, or q to leave."
)
_RAISE = re.compile(r"(?:(?:r|b|raise|bet) ?(?:to ?)?)?(?:([0-9][0-9,]{0,20})|([0-9]{1,12}(?:\.[0-9]+)?) ?bb)?")
_FACES = {"s": "smile", "f": "frown", "a": "angry", "": "straight"}


def menu(legal: Choices) -> str:
    if legal.kind == "face":
        return "[s] Smile  [f] Frown  [a] Angry  [Enter] Straight face"
    if legal.kind == "discard":
        return "Cards to throw away, by name (7c 2d) or place (4 5)  [Enter] Stand pat"
    call = f"Call {legal.to_call:,}{', all-in' * legal.call_is_all_in}" if legal.to_call else "Check"
    options = ["[f] Fold", f"[c] {call}"]
    least, most = legal.min_raise_to, legal.max_raise_to
    if least == most is not None:
        options.append(f"[r] {legal.verb} {least:,}")
    elif legal.raise_sizes:
        options.append(f"[r N] {legal.verb} {' / '.join(f'{size:,}' for size in legal.raise_sizes)}")
    elif least is not None:
        options += [f"[r N] {legal.verb} {least:,}-{most:,}", f"[a] {legal.presets[-1].label}"]
    return "  ".join(options)


def read_action(typed: str, legal: Choices, view: View) -> Action:
    """`typed` is in lower case, with single spaces."""
    if legal.kind == "face":
        return Action.face(_FACES.get(typed, typed))
    if legal.kind == "discard":
        places = re.findall("[0-9]", typed) if re.fullmatch("[0-9 ,]*", typed) else None
        if places and not all(1 <= int(place) <= len(view.hole) for place in places):
            raise InvalidError(f"your cards' places run from 1 to {len(view.hole)}")
        return Action.discard(typed if places is None else [view.hole[int(place) - 1] for place in places])
    if typed in ("f", "fold"):
        return Action.fold()
    if typed in ("k", "x", "check") and legal.to_call:
        raise InvalidError(f"you can't check: it is {legal.to_call:,} to call")
    if typed in ("c", "k", "x", "call", "check"):
        return Action.call()
    if typed in ("p", "pot") and legal.max_raise_to:
        return view.raise_by_pot(1)
    if typed in ("a", "all-in", "all in", "allin"):
        return Action.raise_to(legal.max_raise_to) if legal.max_raise_to else Action.call()
    if typed and (match := _RAISE.fullmatch(typed)):
        if match[2]:
            return Action.raise_to(round(float(match[2]) * view.big_blind))
        return Action.raise_to(int(match[1].replace(",", "")) if match[1] else legal.min_raise_to or 0)
    raise InvalidError(HELP if typed in ("", "?", "help") else f"{quoted(typed)} is no action. {HELP}")
