"""`sidepot replay`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from sidepot.cli.histories.reading import Files, MaxRaises, hands_in, printable
from sidepot.cli.output import AsJson, complain, print_json
from sidepot.errors import SidepotError

if TYPE_CHECKING:
    from sidepot.history.files import Found
    from sidepot.history.played import Played

_UNKNOWN_STACK = 10**12


def replay(files: Files, max_raises: MaxRaises = None, as_json: AsJson = False) -> None:
    """Check recorded hands by the rules, and work out the stacks.

    Example: sidepot replay hands.phhs
    """
    played = refused = 0
    for file in files:
        # On a terminal, the lines themselves show the progress.
        for found in hands_in(file, max_raises, progress=not sys.stdout.isatty()):
            where = f"{printable(found.file)}: " if len(files) > 1 or found.file != str(file) else ""
            line = _line(found, named=bool(where) and not as_json)
            played, refused = played + 1, refused + ("error" in line)
            if as_json:
                print_json(line | {"file": found.file})
            elif "error" in line:
                complain(where + line["error"])
            else:
                print(where + _in_words(line))
    if played > 1 and not as_json:
        print(f"{played - refused:,} replayed, {refused:,} refused")
    raise typer.Exit(1 if refused else 0)


def _line(found: "Found", named: bool) -> dict[str, Any]:
    from sidepot.history.phh.actions import ActionError
    from sidepot.history.reading import Refused

    file, place, read = found
    if isinstance(read, SidepotError):
        return {"hand": place, "error": str(read) if named else f"{printable(Path(file).name)}: {read}"}
    if isinstance(read, Refused):
        action = {"action": read.error.number} if isinstance(read.error, ActionError) else {}
        return {"hand": place, **action, "error": str(read)}
    return {"hand": place, **_outcome(read)}


def _outcome(played: "Played") -> dict[str, Any]:
    state, origin = played.hand.state, played.origin
    line: dict[str, Any] = {"finishing_stacks": _whole(played, state.stacks), "finished": state.over}
    if played.recorded_stacks:
        line["recorded_stacks"] = _whole(played, played.recorded_stacks)
    if origin.site and origin.number:
        line |= {"number": origin.number, "players": state.setup.players}
    return line | ({"cents_of": origin.currency} if origin.currency and played.scale == 1 else {})


def _whole(played: "Played", stacks: Sequence[float]) -> list[float]:
    """In the file's own unit, in which an unknown stack starts at one value, however small the hand's chips are."""
    from sidepot.rules.setup import MAX_CHIPS

    scale, whole = played.scale, played.whole(stacks)
    for seat in played.unknown_stacks:
        whole[seat] += _UNKNOWN_STACK * (100 if played.origin.currency else scale) - MAX_CHIPS
    return [chips / scale for chips in whole] if scale > 1 else whole


def _in_words(line: dict[str, Any]) -> str:
    number = f" (#{printable(line['number'])})" if "number" in line else ""
    words = f"hand {line['hand']}{number}: {_stacks(line, 'finishing_stacks')}"
    if not line["finished"]:
        return words + "  (unfinished: these are the chips behind)"
    return words + (f"  (the file says {_stacks(line, 'recorded_stacks')})" if "recorded_stacks" in line else "")


def _stacks(line: dict[str, Any], key: str) -> str:
    stacks = [stack / 100 for stack in line[key]] if "cents_of" in line else line[key]
    amounts = [
        f"{stack:,.2f}" if isinstance(stack, float) and round(stack, 2) == stack else f"{stack:,}" for stack in stacks
    ]
    if "players" in line:
        amounts = [f"{printable(name)} {amount}" for name, amount in zip(line["players"], amounts, strict=True)]
    return "  ".join(amounts)
