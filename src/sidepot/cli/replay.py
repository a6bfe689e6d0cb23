"""`sidepot replay`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from sidepot.cli.output import AsJson, complain, print_json
from sidepot.errors import SidepotError


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="PHH files, of one hand or many.")],
    max_raises: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The cap in limit hands that state none.  [default: 3]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check recorded hands against the rules, and work out the stacks.

    Example: sidepot replay hands.phhs
    """
    played = refused = 0
    for file in files:
        where = f"{file}: " if len(files) > 1 else ""
        for line in _replay_file(file, max_raises):
            played, refused = played + 1, refused + ("error" in line)
            if as_json:
                print_json(line | {"file": str(file)})
            elif "error" in line:
                complain(where + line["error"])
            else:
                print(where + _in_words(line))
    if played > 1 and not as_json:
        print(f"{played - refused:,} replayed, {refused:,} refused")
    raise typer.Exit(1 if refused else 0)


def _replay_file(file: Path, max_raises: int | None) -> Iterator[dict[str, Any]]:
    from sidepot.history.phh import read_hands
    from sidepot.history.record import ActionError
    from sidepot.history.text import read_text

    number = 0
    try:
        for number, record in enumerate(read_hands(read_text(file), max_raises), 1):
            try:
                if isinstance(record, SidepotError):
                    raise record
                state = record.replay().state
            except ActionError as error:
                yield {"hand": number, "action": error.number, "error": f"hand {number}, {error}"}
            except SidepotError as error:
                yield {"hand": number, "error": f"hand {number}: {error}"}
            else:
                line = {"hand": number, "finishing_stacks": list(state.stacks), "finished": state.over}
                yield line | ({"recorded_stacks": record.finishing_stacks} if record.disagrees_with(state) else {})
    except SidepotError as error:
        yield {"hand": number + 1, "error": f"{file.name}: {error}"}


def _in_words(line: dict[str, Any]) -> str:
    words = f"hand {line['hand']}: " + "  ".join(f"{stack:,}" for stack in line["finishing_stacks"])
    if not line["finished"]:
        return words + "  (unfinished: these are the chips behind)"
    if "recorded_stacks" in line:
        return words + f"  (the file says {'  '.join(f'{stack:,}' for stack in line['recorded_stacks'])})"
    return words
