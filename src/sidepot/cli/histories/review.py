"""`sidepot review`."""

import sys
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sidepot.cli.histories.reading import hands_in, refusal
from sidepot.cli.output import AsJson, card_faces, coloured, complain, console, print_json
from sidepot.errors import InvalidError, SidepotError

if TYPE_CHECKING:
    from sidepot.bots import Bot
    from sidepot.coach.leaks.counting import Counts
    from sidepot.coach.results import Choice, Decision
    from sidepot.rules import Action, View


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Hand histories: a file, a folder or a zip.")],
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
        float,
        typer.Option(min=0.01, max=100, metavar="N", help="Of the searches: four times as much halves their error."),
    ] = 1,
    payouts: Annotated[
        str | None,
        typer.Option(metavar="PRIZES", help="Of a sit-and-go or a final table, such as 50,30,20: grade by ICM."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Grade one player's decisions by sound play, and say why.

    Example: sidepot review hands.phhs --hero p2 --against tight
    """
    from sidepot.coach.grades import review_hand
    from sidepot.coach.leaks.counting import counts_in
    from sidepot.coach.seating import hero_seat, seat_opponents
    from sidepot.history.played import Played
    from sidepot.solver.typed_lists import read_prizes

    prizes = () if payouts is None else read_prizes(payouts)
    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        bots = None if against is None else _load(against)
    reviewed: list[tuple[int, Decision]] = []
    counts: Counts = defaultdict(Counter)
    hands = refused = 0
    for number, found in enumerate(hands_in(file, None, progress=not sys.stdout.isatty()), 1):
        try:
            if not isinstance(read := found.read, Played):
                raise InvalidError(refusal(found, with_file=found.file != str(file)))
            if prizes and not read.origin.currency:
                read = read.with_prizes(prizes)
            view = read.hand.view(hero_seat(read, hero, number))
            with redirect_stdout(sys.stderr):
                opponents = seat_opponents(view, bots, number)
                decisions = review_hand(view, opponents, effort=effort)
        except SidepotError as error:
            refused += 1
            print_json({"hand": number, "error": str(error)}) if as_json else complain(str(error))
            continue
        hands += 1
        reviewed += [(number, decision) for decision in decisions]
        for situation, amounts in counts_in(decisions).items():
            counts[situation].update(amounts)
        if as_json:
            line = {"hand": number, "hero": f"p{view.seat + 1}", "decisions": [_fields(view, d) for d in decisions]}
            print_json(line | ({"cents_of": read.origin.currency} if read.origin.currency else {}))
            sys.stdout.flush()
        else:
            _show(number, view, decisions, read.origin.currency)
    if hands > 1 and not as_json:
        _sum_up(hands, reviewed)
        _name_leaks(counts)
    raise typer.Exit(1 if refused else 0)


def _load(against: str) -> list["type[Bot] | None"]:
    from sidepot.bots.loading import load_bot

    specs = [spec.strip() for spec in against.split(",") if spec.strip()]
    return [None if spec == "?" else load_bot(spec) for spec in specs]


def _fields(view: "View", decision: "Decision") -> dict[str, Any]:
    from sidepot.coach.grades import view_at

    hole, against = view_at(view, decision.event).hole, decision.against

    def named(action: "Action") -> str:
        return str(action.with_cards(hole))

    def values(choices: "list[Choice]") -> dict[str, Any]:
        return {
            "ev_bb": {named(choice.action): round(choice.ev_bb, 6) + 0.0 for choice in choices},
            "stderr_bb": {named(choice.action): round(choice.error, 6) for choice in choices},
        }

    return {
        "street": decision.street,
        "played": named(decision.played),
        "best": named(decision.best),
        **values(decision.choices),
        "loss_bb": round(decision.loss_bb, 6),
        "grade": decision.grade,
        "why": decision.why,
        "leak": decision.leak,
        "caveats": decision.caveats,
        "strategy": {named(choice.action): round(choice.share, 6) for choice in decision.choices if choice.share},
        "idea": decision.idea,
        "mark": decision.mark,
        "tip": decision.tip,
        "against": against
        and {
            "best": named(against.best),
            **values(against.choices),
            "loss_bb": round(against.loss_bb, 6),
            "why": against.why,
            "caveats": against.caveats,
        },
    }


def _show(number: int, view: "View", decisions: "list[Decision]", currency: str) -> None:
    from rich.padding import Padding

    from sidepot.cli import verdicts
    from sidepot.coach.grades import view_at

    screen = console()
    unit = f", amounts in cents ({''.join(filter(str.isalnum, currency))[:8] or 'cash'})" if currency else ""
    screen.rule(f"Hand {number}: p{view.seat + 1}{unit}", align="left", style="dim")
    if not decisions:
        screen.print("No decision to grade.\n")
    for made in sorted(decisions, key=lambda made: -made.cost_bb):
        then = view_at(view, made.event)
        where = [f"{then.state.game.streets[made.street].capitalize()}:", card_faces(then.hole)]
        where += ["on", card_faces(then.board)] if then.board else []
        screen.print(*where, f"with {then.pot:,} in the pot")
        screen.print(" ", verdicts.headline(then, made))
        screen.print(Padding(verdicts.explanation(then, made), (0, 0, 1, 2)))
    if notes := verdicts.caveats(decisions):
        screen.print(coloured(f"{notes}\n", "dim"))


def _sum_up(hands: int, reviewed: "list[tuple[int, Decision]]") -> None:
    from sidepot.coach.figures import big_blinds
    from sidepot.coach.leaks.kinds import LEAKS
    from sidepot.coach.results import GRADES

    screen, grades = console(), Counter(made.grade for _, made in reviewed)
    lost = sum(made.cost_bb for _, made in reviewed)
    screen.rule(f"{hands:,} hands: {big_blinds(lost)} big blinds lost", align="left", style="dim")
    screen.print(", ".join(f"{grade} {grades[grade]:,}" for grade in GRADES))
    if marks := Counter(made.mark for _, made in reviewed if made.mark):
        screen.print(f"exploits {marks['exploit']:,}, missed reads {marks['missed read']:,}")
    for number, made in sorted(reviewed, key=lambda pair: -pair[1].cost_bb)[:5]:
        if made.leak:
            screen.print(f"{big_blinds(made.cost_bb):>8}  Hand {number}: {LEAKS[made.leak].title.lower()}")


def _name_leaks(counts: "Counts") -> None:
    from sidepot.coach.leaks.naming import named_leaks

    screen, leaks = console(), named_leaks(counts)
    screen.rule("Leaks", align="left", style="dim")
    for leak in leaks:
        screen.print(leak.sentence)
    if not leaks:
        screen.print("These hands show no habit that is clearly off and costly.")
