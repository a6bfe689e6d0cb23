"""`sidepot review`."""

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.histories.reading import Files, hands_in, refusal
from sidepot.cli.output import AsJson, complain, print_json
from sidepot.errors import InvalidError, SidepotError

if TYPE_CHECKING:
    from sidepot.bots import Bot
    from sidepot.history.files import Found


def review(
    file: Files,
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
    """Grade one player's decisions by sound play, and say why. Ctrl-C stops early and sums up.

    Example: sidepot review hands.phhs --hero p2 --against tight
    """
    from sidepot.cli.histories import review_answer
    from sidepot.coach.grades import review_hand
    from sidepot.coach.seating import NoHeroError, hero_seat, seat_opponents
    from sidepot.history.played import Played
    from sidepot.solver.typed_lists import read_prizes

    prizes = () if payouts is None else read_prizes(payouts)
    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        bots = None if against is None else _load(against)

    def grade(found: "Found", number: int) -> review_answer.ReviewedHand:
        if not isinstance(played := found.read, Played):
            raise InvalidError(refusal(found, with_file=[found.file] != list(map(str, file))))
        if prizes and not played.origin.currency:
            played = played.with_prizes(prizes)
        view = played.hand.view(hero_seat(played, hero, number))
        with redirect_stdout(sys.stderr):
            decisions = review_hand(view, seat_opponents(view, bots, number), effort=effort)
        return review_answer.ReviewedHand(number, view, decisions, played.origin.currency)

    everything = (found for path in file for found in hands_in(path, None, progress=not sys.stdout.isatty()))
    totals, without_hero, status = review_answer.ReviewTotals(), 0, 0
    try:
        for number, found in enumerate(everything, 1):
            try:
                hand = grade(found, number)
            except SidepotError as error:
                status = 1
                without_hero += isinstance(error, NoHeroError)
                if as_json:
                    print_json({"hand": number, "error": str(error)})
                elif without_hero == 1 or not isinstance(error, NoHeroError):
                    complain(str(error))
                continue
            totals.add(hand)
            print_json(review_answer.as_json(hand)) if as_json else review_answer.show(hand)
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    if not as_json:
        if without_hero > 1:
            complain(f"{without_hero:,} hands in all have no such player to review")
        totals.show()
    raise typer.Exit(status)


def _load(against: str) -> list["type[Bot] | None"]:
    from sidepot.bots.loading import load_bot

    specs = [spec.strip() for spec in against.split(",") if spec.strip()]
    return [None if spec == "?" else load_bot(spec) for spec in specs]
