"""What the pages show of a puzzle and of a graded decision."""

from dataclasses import replace
from typing import Any

import msgspec
from django.http import QueryDict

from sidepot.cards.card import write_cards
from sidepot.coach.drills.puzzle import Puzzle, Verdict, moves
from sidepot.coach.leaks import LEAKS
from sidepot.coach.results import Decision, top_choices
from sidepot.errors import InvalidError
from sidepot.play.retelling import retell
from sidepot.play.words import action_in_words
from sidepot.rules import Hand, View
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.portraits import portrait


def graded(view: View, decision: Decision) -> dict[str, Any]:
    values = [choice.ev_bb for choice in decision.choices]
    low, high = min(0, *values), max(0, *values)
    span, top = (high - low) or 1, top_choices(decision.choices)
    close = len(top) > 1
    rows = [
        {
            "label": action_in_words(choice.action, view),
            "value": f"{round(choice.ev_bb, 1) + 0.0:+.1f}".replace("-", "−").replace("+0.0", "0.0"),
            "error": f"±{2 * choice.error:.1f}" if choice.error >= 0.025 else "",
            "start": f"{100 * (min(choice.ev_bb, 0) - low) / span:.1f}",
            "width": f"{max(100 * abs(choice.ev_bb) / span, 0.8):.1f}",
            "loses": choice.ev_bb < 0,
            "mark": ("about equal" if close else "best") if choice.action in top else "",
            "played": choice.action == decision.played,
        }
        for choice in decision.choices
    ]
    return {
        "decision": decision,
        "grade": "good" if close and decision.grade == "best" else decision.grade,  # it may be on top by luck
        "about_equal": close and decision.played in top,
        "street": "discard" if view.kind == "discard" else view.state.game.streets[decision.street],
        "hole": write_cards(view.hole),
        "board": write_cards(view.board),
        "pot": view.pot,
        "to_call": view.to_call,
        "played": action_in_words(decision.played, view),
        "best": action_in_words(decision.best, view),
        "erred": decision.grade not in ("best", "good"),
        "leak": LEAKS.get(decision.leak),
        "rows": rows,
    }


def posed(puzzle: Puzzle, verdict: Verdict | None) -> dict[str, Any]:
    view = puzzle.spot.view()
    bots = [rival.bot if rival else None for rival in puzzle.spot.rivals]
    scene = retell(Hand.start(view.state.setup, view.events), view.seat, bots)
    if puzzle.answers and not verdict:  # the table names the hand, which may be the answer
        scene = replace(scene, frames=tuple(msgspec.structs.replace(frame, made="") for frame in scene.frames))
    betting = not puzzle.answers and view.kind == "bet"
    return {
        "puzzle": puzzle,
        "display": {
            "scene": msgspec.to_builtins(scene),
            "portraits": [portrait(bot or "unknown") for bot in bots],
            "positions": POSITION_NAMES,
        },
        "story": [frame.log for frame in scene.frames if frame.log],
        "moves": [(move, action_in_words(move, view)) for move in moves(view, puzzle.sizes)] if betting else [],
        "any_size": betting and view.min_raise_to is not None and view.raise_sizes is None and view.legal,
        "throwable": [str(card) for card in view.hole] if view.kind == "discard" else [],
        "verdict": verdict,
        "right_answer": puzzle.answers and puzzle.answers[puzzle.right],
        "graded": verdict and verdict.decision and graded(view, verdict.decision),
    }


def answer_in(form: QueryDict) -> str:
    """A pressed button, a typed size or the ticked cards, as `judge` takes them."""
    answer = form.get("answer", "")
    if answer == "sd":
        return " ".join(["sd", *form.getlist("throw")])
    if answer == "cbr":
        if not (size := form.get("size", "").replace(",", "").strip()):
            raise InvalidError("type a size")
        return f"cbr {size}"
    return answer
