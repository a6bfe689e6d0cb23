"""What a lesson's pages draw: the table at a moment of a hand, or a chart of starting hands."""

from dataclasses import replace
from typing import Any

import msgspec

from sidepot.cards.grid import CELL_NAMES, cell_means
from sidepot.cards.ranges import Range
from sidepot.coach.course.deal import StackedDeal
from sidepot.coach.course.lesson import Exercise, Lesson, Page
from sidepot.play.frames import Frame
from sidepot.play.retelling import retell
from sidepot.rules import Hand
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.portraits import portrait


def page_picture(lesson: Lesson, nth: int) -> dict[str, Any]:
    """A page that goes on with the hand of the page before plays on from there."""
    page = lesson.page[nth]
    if page.chart:
        return {"chart": list(zip(CELL_NAMES, cell_means(Range.parse(lesson.ranges[page.chart]).weights), strict=True))}
    if page.ladder:
        return {"ladder": page.ladder}
    before = lesson.page[nth - 1]
    return _table(page, page.play(page.line), before.play(before.line) if nth and _goes_on(before, page) else None)


def _goes_on(before: Page, page: Page) -> bool:
    return (before.you, before.rival) == (page.you, page.rival) and page.line.startswith(before.line)


def question_picture(exercise: Exercise) -> dict[str, Any]:
    """A hand that is played is seen as it happens. The table doesn't give away a quiz's answer."""
    deal = exercise.deal
    since = Exercise(deal, exercise.nth - 1).hand() if exercise.nth else deal.play("") if deal.moral else None
    return _table(deal, exercise.hand(), since, quiz=not exercise.is_a_move)


def verdict_picture(exercise: Exercise) -> dict[str, Any]:
    asked = exercise.hand()
    return _table(exercise.deal, exercise.finished_hand() if exercise.ends_its_hand else asked, asked)


def _table(deal: StackedDeal, hand: Hand, since: Hand | None, quiz: bool = False) -> dict[str, Any]:
    """For js/study/lesson.js, which shows the frame numbered `start` and plays the rest."""
    scene = retell(hand, deal.seat, deal.bots())
    frames = [_unnamed(frame) for frame in scene.frames if frame.kind != "award"] if quiz else scene.frames
    seen = [frame for frame in frames if since is None or frame.events <= len(since.state.events)]
    display = {
        "scene": msgspec.to_builtins(replace(scene, frames=tuple(frames))),
        "portraits": [portrait(bot) for bot in deal.bots()],
        "positions": POSITION_NAMES,
        "start": len(seen) - 1,
    }
    return {"display": display, "story": [frame.log for frame in frames if frame.log]}


def _unnamed(frame: Frame) -> Frame:
    places = tuple(msgspec.structs.replace(place, made="") for place in frame.places)
    return msgspec.structs.replace(frame, made="", places=places, actor=None)
