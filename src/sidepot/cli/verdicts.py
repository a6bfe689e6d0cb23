"""The coach's hints and grades in a terminal."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from sidepot.cli.output import coloured
from sidepot.coach.explain.ideas import IDEAS
from sidepot.coach.figures import big_blinds, percentages, signed, value_rows
from sidepot.coach.results import Choice, Decision, Hint
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View

_STYLES = {"best": "green", "good": "green", "inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "red"}


def headline(view: View, made: Decision) -> Text:
    """`view` is at the decision."""
    loss = f", {big_blinds(made.loss_bb)} big blinds lost" if made.erred else ""
    mark = f" ({made.mark})" if made.mark else ""
    return coloured(f"{action_in_words(made.played, view)}: {made.grade}{mark}{loss}", f"bold {_STYLES[made.grade]}")


def explanation(view: View, said: Decision | Hint, *, numbers: bool = True) -> Group:
    idea = f" ({IDEAS[said.idea]})" if said.idea else ""
    often = [f"{action_in_words(action, view)} {percent}%" for action, percent in percentages(said.choices).items()]
    lines: list[RenderableType] = [coloured(said.why + idea), coloured(f"Sound play: {', '.join(often)}")]
    if said.tip:
        lines.append(coloured(f"A read: {said.tip}", "cyan"))
    if numbers:
        error = said.played if isinstance(said, Decision) and said.erred else None
        lines.append(_values(view, said.choices, said.best, error))
    if numbers and (against := said.against):
        lines += [
            coloured(f"Against these opponents: {against.why}", "dim"),
            _values(view, against.choices, against.best),
        ]
    return Group(*lines)


def caveats(said: Sequence[Decision | Hint]) -> str:
    notes = (note for each in said for note in (*each.caveats, *(each.against.caveats if each.against else ())))
    return " ".join(dict.fromkeys(notes))


def _values(view: View, choices: Sequence[Choice], best: Action, error: Action | None = None) -> Columns:
    cells = [
        coloured(
            f"{action_in_words(row.action, view)}: {signed(row.ev_bb).replace('−', '-')} {row.margin}".rstrip(),
            "bold" if row.mark else "dim",
        )
        for row in value_rows(choices, best, error)
    ]
    return Columns(cells, (0, 3))
