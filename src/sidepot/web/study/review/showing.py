"""What the pages show of a puzzle."""

from dataclasses import replace
from typing import Any

import msgspec
from django.http import QueryDict

from sidepot.coach.drills.puzzle import Puzzle, Verdict, moves
from sidepot.errors import InvalidError
from sidepot.play.retelling import retell
from sidepot.play.words import action_in_words
from sidepot.rules import Hand
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.portraits import portrait
from sidepot.web.study.review.card import chart_grid, graded, on_a_chart


def posed(puzzle: Puzzle, verdict: Verdict | None) -> dict[str, Any]:
    view = puzzle.spot.view()
    bots = [rival.bot if rival else None for rival in puzzle.spot.rivals]
    scene = retell(Hand.start(view.state.setup, view.events), view.seat, bots)
    if puzzle.answers and not verdict:  # the table names the hand, which may be the answer
        scene = replace(scene, frames=tuple(msgspec.structs.replace(frame, made="") for frame in scene.frames))
    betting = not puzzle.answers and view.kind == "bet"
    decision = verdict.decision if verdict else None
    return {
        "puzzle": puzzle,
        "prizes": view.prizes,
        "players_left": len(view.players) + len(view.field),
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
        "graded": verdict and decision and graded(view, decision, verdict.right),
        "grid": chart_grid(view) if decision and decision.basis == "solved" and on_a_chart(view) else None,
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
