"""What `sidepot review` prints: each hand's verdicts, and after many hands their totals and leaks."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from rich.padding import Padding

from sidepot.cli import verdicts
from sidepot.cli.histories.reading import printable
from sidepot.cli.output import card_faces, coloured, console
from sidepot.coach.figures import big_blinds
from sidepot.coach.leaks.counting import Counts, counts_in
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.leaks.naming import named_leaks
from sidepot.coach.results import GRADES, Choice, Decision
from sidepot.coach.turns import view_at
from sidepot.play.words import seats_in_words
from sidepot.rules import Action, View

_COSTLIEST = 5  # decisions


class ReviewedHand(NamedTuple):
    number: int
    view: View
    decisions: list[Decision]
    currency: str  # with one, amounts are its cents


def as_json(hand: ReviewedHand) -> dict[str, Any]:
    decisions = [_fields(hand.view, made) for made in hand.decisions]
    line = {"hand": hand.number, "hero": f"p{hand.view.seat + 1}", "decisions": decisions}
    return line | ({"cents_of": hand.currency} if hand.currency else {})


def _fields(view: View, decision: Decision) -> dict[str, Any]:
    hole, against = view_at(view, decision.event).hole, decision.against

    def named(action: Action) -> str:
        return str(action.with_cards(hole))

    def values(choices: list[Choice]) -> dict[str, Any]:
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


def show(hand: ReviewedHand) -> None:
    screen, view = console(), hand.view
    unit = f", amounts in cents ({''.join(filter(str.isalnum, hand.currency))[:8] or 'cash'})" if hand.currency else ""
    screen.rule(f"Hand {hand.number}: {printable(view.players[view.seat])}{unit}", align="left", style="dim")
    if not hand.decisions:
        screen.print("No decision to grade.\n")
    for made in sorted(hand.decisions, key=lambda made: -made.cost_bb):
        then = view_at(view, made.event)
        where = ", ".join(filter(None, [then.state.game.streets[made.street].capitalize(), seats_in_words(then)]))
        board = ["on", card_faces(then.board)] if then.board else []
        price = f" and {then.to_call:,} to call" if then.to_call else ""
        screen.print(f"{where}:", card_faces(then.hole), *board, f"with {then.pot:,} in the pot{price}")
        screen.print(" ", verdicts.headline(then, made))
        screen.print(Padding(verdicts.explanation(then, made), (0, 0, 1, 2)))
    if notes := verdicts.caveats(hand.decisions):
        screen.print(coloured(f"{notes}\n", "dim"))


class ReviewTotals:
    def __init__(self) -> None:
        self._hands = 0
        self._decisions: list[tuple[int, Decision]] = []  # each with its hand's number
        self._counts: Counts = defaultdict(Counter)

    def add(self, hand: ReviewedHand) -> None:
        self._hands += 1
        self._decisions += [(hand.number, made) for made in hand.decisions]
        for situation, amounts in counts_in(hand.decisions).items():
            self._counts[situation].update(amounts)

    def show(self) -> None:
        """Those of one hand would only repeat it."""
        if self._hands > 1:
            self._show_grades()
            self._show_leaks()

    def _show_grades(self) -> None:
        screen, grades = console(), Counter(made.grade for _, made in self._decisions)
        lost = sum(made.cost_bb for _, made in self._decisions)
        screen.rule(f"{self._hands:,} hands: {big_blinds(lost)} big blinds lost", align="left", style="dim")
        screen.print(", ".join(f"{grade} {grades[grade]:,}" for grade in GRADES))
        if marks := Counter(made.mark for _, made in self._decisions if made.mark):
            screen.print(f"exploits {marks['exploit']:,}, missed reads {marks['missed read']:,}")
        for number, made in sorted(self._decisions, key=lambda pair: -pair[1].cost_bb)[:_COSTLIEST]:
            if made.leak:
                screen.print(f"{big_blinds(made.cost_bb):>8}  Hand {number}: {LEAKS[made.leak].title.lower()}")

    def _show_leaks(self) -> None:
        screen, leaks = console(), named_leaks(self._counts)
        screen.rule("Leaks", align="left", style="dim")
        for leak in leaks:
            screen.print(leak.sentence)
        if not leaks:
            screen.print("These hands show no habit that is clearly off and costly.")
