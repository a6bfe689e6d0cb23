"""What the pages show of a verdict or a hint: the headline, one bar, and the numbers behind a press."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from django.urls import reverse

from sidepot.cards.card import write_cards
from sidepot.cards.grid import CELL, CELL_NAMES
from sidepot.cards.holdings import INDEX
from sidepot.coach.course.glossary import marked
from sidepot.coach.course.syllabus import lesson_on_idea
from sidepot.coach.figures import big_blinds, percentages, signed, value_rows
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.results import VERSION, Choice, Decision, Hint
from sidepot.coach.solver_spot import HeadsUp
from sidepot.play.words import action_in_words, seats_in_words
from sidepot.rules import Action, View
from sidepot.rules.sizing import pot_after_call
from sidepot.web.study.charts.links import chart_url

if TYPE_CHECKING:
    from sidepot.solver.core.point import Point

_TRACE = 0.005  # a hand with less weight is not in the range


class MixPart(NamedTuple):
    """Of the bar. `start` and `percent` are shares of its width."""

    label: str
    tone: str  # a colour of css/tokens.css
    start: int
    percent: int


def graded(view: View, decision: Decision, right: bool | None = None) -> dict[str, Any]:
    """`right` is a drill's own word on the answer. It heads the card where the grade would say otherwise."""
    overruled = right is not None and right == decision.erred
    against = decision.against
    return _ways_on(view) | {
        "decision": decision,
        "grade": ("best" if right else "blunder") if overruled else decision.grade,
        "verdict": ("Right" if right else "Wrong") if overruled else decision.grade.capitalize(),
        "loss": big_blinds(decision.cost_bb) if decision.erred and not overruled else "",
        "idea": _idea_title(decision.idea),
        "lesson_url": _lesson_url(decision.idea),
        "street": "discard" if view.kind == "discard" else view.state.game.streets[decision.street],
        "seats": seats_in_words(view),
        "hole": write_cards(view.hole),
        "board": write_cards(view.board),
        "pot": view.pot,
        "to_call": view.to_call,
        "played": action_in_words(decision.played, view),
        "leak": LEAKS.get(decision.leak),
        "mix": _mix(view, decision.choices),
        "rows": _rows(view, decision.choices, decision.best, decision.played, decision.erred),
        "against_rows": against and _rows(view, against.choices, against.best, decision.played),
        "outdated": decision.version < VERSION,
    }


def hinted(view: View, hint: Hint, cheap: bool = False) -> dict[str, Any]:
    """For js/play/hint.js."""
    against = hint.against
    return _ways_on(view) | {
        "idea": _idea_title(hint.idea),
        "lesson_url": _lesson_url(hint.idea),
        "passages": [
            {"text": text} | ({"word": term.word, "meaning": term.meaning} if term else {})
            for text, term, _ in marked(hint.why)
        ],
        "mix": [part._asdict() for part in _mix(view, hint.choices)],
        "rows": _rows(view, hint.choices, hint.best),
        "against_rows": _rows(view, against.choices, against.best) if against else [],
        "grid": chart_grid(view, cheap) if on_a_chart(view) else None,
    }


def _idea_title(idea: str) -> str:
    from sidepot.coach.explain.ideas import IDEAS  # brings in the solver, which the room's start need not wait for

    return IDEAS.get(idea, "")


def _lesson_url(idea: str) -> str:
    lesson = lesson_on_idea(idea)
    return reverse("course:lesson", args=[lesson.key]) if lesson else reverse("course:home")


def _mix(view: View, choices: Sequence[Choice]) -> list[MixPart]:
    parts, start = [], 0
    for action, percent in percentages(choices).items():
        parts.append(MixPart(action_in_words(action, view), _tone(view, action), start, percent))
        start += percent
    return parts


def _ways_on(view: View) -> dict[str, Any]:
    """Where this decision can be studied: on its chart, or in the solver."""
    from sidepot.coach.preflop_spot import chart_place

    if view.prizes:  # those pages would count chips
        return {"on_a_chart": on_a_chart(view), "chart_url": "", "heads_up": False}
    place = chart_place(view) if on_a_chart(view) else None
    return {
        "on_a_chart": on_a_chart(view),
        "chart_url": chart_url(*place, square(view)) if place else "",
        "heads_up": HeadsUp.on(view, view.street) is not None,
    }


def on_a_chart(view: View) -> bool:
    return view.state.game.hole_cards == 2 and not view.street and view.kind == "bet"


def chart_grid(view: View, cheap: bool = False) -> dict[str, Any]:
    """For js/review/chart.js: sound play with every hand, before the flop. Unless `cheap`, it may take a solve."""
    from sidepot.solver.sound.hand import sound_point

    point = sound_point(view.state, cheap)
    actions = [{"name": action_in_words(each, view), "tone": _tone(view, each)} for each in point.actions]
    return {"actions": actions} | odds_by_square(point, square(view))


def odds_by_square(point: "Point", own: str) -> dict[str, Any]:
    """Of a decision before the flop, for the player who holds `own`."""
    weights = (point.ranges[point.seat] / point.ranges[point.seat].max()).round(3).tolist()
    weights[CELL_NAMES.index(own)] = 1  # the player does hold it, however seldom sound play would
    mixes = zip(point.strategy.round(3).tolist(), weights, strict=True)
    return {"odds": [odds if weight >= _TRACE else None for odds, weight in mixes], "weights": weights, "hand": own}


def square(view: View) -> str:
    """Of the viewer's hand, on the grid."""
    return CELL_NAMES[int(CELL[INDEX[view.hole[0], view.hole[1]]])]


def _tone(view: View, action: Action) -> str:
    if action.kind != "raise":
        return "folding" if action.kind == "fold" else "calling"
    betting = view.state.round
    share = (action.to - betting.price) / pot_after_call(betting)
    return "large-bet" if share > (0.55 if view.street else 2) else "small-bet"


def _rows(
    view: View, choices: Sequence[Choice], best: Action, played: Action | None = None, erred: bool = False
) -> list[dict[str, Any]]:
    rows = value_rows(choices, best, played if erred else None)
    values = [0, *(row.ev_bb for row in rows)]
    low, span = min(values), (max(values) - min(values)) or 1
    return [
        {
            "label": action_in_words(row.action, view),
            "value": signed(row.ev_bb),
            "error": row.margin,
            "start": f"{100 * (min(row.ev_bb, 0) - low) / span:.1f}",
            "width": f"{max(100 * abs(row.ev_bb) / span, 0.8):.1f}",
            "loses": row.ev_bb < 0,
            "mark": row.mark,
            "played": row.action == played,
        }
        for row in rows
    ]
