"""`sidepot review`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sidepot.cli.output import AsJson, card_faces, coloured, complain, console, print_json
from sidepot.cli.study.histories import hands_in
from sidepot.errors import InvalidError, SidepotError

if TYPE_CHECKING:
    from sidepot.bots import Bot
    from sidepot.coach.results import Choice, Decision
    from sidepot.rules import View

_STYLES = {"best": "green", "good": "green", "inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "red"}


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PHH or PokerStars file, of one hand or many.")],
    hero: Annotated[
        str | None,
        typer.Option(metavar="SEAT", help="Such as p2, or a player's name.  [default: whose cards the file shows]"),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="BOT,...",
            help="The bots in the other seats, in seat order; ? for a person.  [default: the bots that players are "
            "named after]",
        ),
    ] = None,
    effort: Annotated[
        float, typer.Option(min=0.01, max=100, metavar="N", help="Four times as much halves the error.")
    ] = 1,
    as_json: AsJson = False,
) -> None:
    """Grade one player's decisions against the opponents' ranges, and say why.

    Example: sidepot review hands.phhs --hero p2 --against tight
    """
    from sidepot.coach.grades import review_hand
    from sidepot.coach.seating import hero_seat, seat_opponents
    from sidepot.coach.second_opinion import with_second_opinions
    from sidepot.history.played import Played

    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        bots = None if against is None else _load(against)
    reviewed: list[tuple[int, Decision]] = []
    hands = refused = 0
    for number, read in enumerate(hands_in(file, None, progress=not sys.stdout.isatty()), 1):
        try:
            if not isinstance(read, Played):
                raise InvalidError(f"{file.name}: {read}" if isinstance(read, SidepotError) else str(read))
            view = read.hand.view(hero_seat(read, hero, number))
            with redirect_stdout(sys.stderr):
                opponents = seat_opponents(view, bots, number)
                decisions = with_second_opinions(view, opponents, review_hand(view, opponents, effort=effort))
        except SidepotError as error:
            refused += 1
            print_json({"hand": number, "error": str(error)}) if as_json else complain(str(error))
            continue
        hands, reviewed = hands + 1, reviewed + [(number, decision) for decision in decisions]
        if as_json:
            line = {"hand": number, "hero": f"p{view.seat + 1}", "decisions": [_fields(view, d) for d in decisions]}
            print_json(line | ({"cents_of": read.origin.currency} if read.origin.currency else {}))
            sys.stdout.flush()
        else:
            _show(number, view, decisions, read.origin.currency)
    if hands > 1 and not as_json:
        _sum_up(hands, reviewed)
    raise typer.Exit(1 if refused else 0)


def _load(against: str) -> list["type[Bot] | None"]:
    from sidepot.bots.loading import load_bot

    specs = [spec.strip() for spec in against.split(",") if spec.strip()]
    return [None if spec == "?" else load_bot(spec) for spec in specs]


def _fields(view: "View", decision: "Decision") -> dict[str, Any]:
    from sidepot.coach.grades import view_at

    hole, opinion = view_at(view, decision.event).hole, decision.second_opinion
    choices = {str(choice.action.with_cards(hole)): choice for choice in decision.choices}
    return {
        "street": decision.street,
        "played": str(decision.played.with_cards(hole)),
        "best": str(decision.best.with_cards(hole)),
        "ev_bb": {name: round(choice.ev_bb, 6) + 0.0 for name, choice in choices.items()},
        "stderr_bb": {name: round(choice.error, 6) for name, choice in choices.items()},
        "loss_bb": round(decision.loss_bb, 6),
        "grade": decision.grade,
        "why": decision.why,
        "leak": decision.leak,
        "caveats": decision.caveats,
        "second_opinion": opinion
        and {
            "strategy": {str(mix.action): round(mix.share, 6) for mix in opinion.choices},
            "ev_bb": {str(mix.action): mix.ev_bb for mix in opinion.choices},
            "says": opinion.says,
            "assumed": opinion.assumed,
        },
    }


def _show(number: int, view: "View", decisions: "list[Decision]", currency: str) -> None:
    from rich.columns import Columns
    from rich.console import Group
    from rich.padding import Padding

    from sidepot.coach.grades import view_at

    screen = console()
    unit = f", amounts in cents ({''.join(filter(str.isalnum, currency))[:8] or 'cash'})" if currency else ""
    screen.rule(f"Hand {number}: p{view.seat + 1}{unit}", align="left", style="dim")
    if not decisions:
        screen.print("No decision to grade.\n")
    for made in sorted(decisions, key=lambda made: -made.loss_bb):
        then, labels = view_at(view, made.event), {choice.action: choice.label for choice in made.choices}
        where = [f"{then.state.game.streets[made.street].capitalize()}:", card_faces(then.hole)]
        where += ["on", card_faces(then.board)] if then.board else []
        loss = f", {made.loss_bb:,.1f} big blinds lost" if made.loss_bb >= 0.05 else ""
        screen.print(*where, f"with {then.pot:,} in the pot")
        screen.print(" ", coloured(f"{labels[made.played]}: {made.grade}{loss}", f"bold {_STYLES[made.grade]}"))
        values = [coloured(_value(each), "bold" if each.action == made.best else "dim") for each in made.choices]
        second = [coloured(opinion.says), coloured(opinion.assumed, "dim")] if (opinion := made.second_opinion) else []
        screen.print(Padding(Group(coloured(made.why), Columns(values, (0, 3)), *second), (0, 0, 1, 2)))
    if notes := dict.fromkeys(note for made in decisions for note in made.caveats):
        screen.print(" ".join(notes) + "\n", style="dim")


def _value(choice: "Choice") -> str:
    return f"{choice.label}: {choice.ev_bb:+z,.1f}" + f" ±{2 * choice.error:,.1f}" * (choice.error >= 0.025)


def _sum_up(hands: int, reviewed: "list[tuple[int, Decision]]") -> None:
    from collections import Counter

    from sidepot.coach.leaks import LEAKS
    from sidepot.coach.results import GRADES

    screen, grades = console(), Counter(made.grade for _, made in reviewed)
    lost = sum(made.loss_bb for _, made in reviewed)
    screen.rule(f"{hands:,} hands: {lost:,.1f} big blinds lost", align="left", style="dim")
    screen.print(", ".join(f"{grade} {grades[grade]:,}" for grade in GRADES))
    for number, made in sorted(reviewed, key=lambda pair: -pair[1].loss_bb)[:5]:
        if made.leak:
            screen.print(f"{made.loss_bb:7,.1f}  Hand {number}: {LEAKS[made.leak].title.lower()}")
