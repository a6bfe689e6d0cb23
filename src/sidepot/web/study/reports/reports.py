"""What a person can do with reports."""

import math
from typing import TYPE_CHECKING
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction

from sidepot.cards.card import parse_cards
from sidepot.cards.ranges import Range, write_range
from sidepot.errors import InvalidError, quoted
from sidepot.web.core.jobs.queue import standing
from sidepot.web.core.refusals import TooMuchError
from sidepot.web.people.accounts.models import User
from sidepot.web.study.notepad.sums import lock
from sidepot.web.study.ranked_guard import RankedGuard
from sidepot.web.study.reports import limits, tasks
from sidepot.web.study.reports.models import Report, ReportStage
from sidepot.web.study.solver import solves
from sidepot.web.study.solver.models import Solve, Stage
from sidepot.web.study.solver.ordering.limits import ADDRESS_SHARE
from sidepot.web.study.solver.ordering.orders import Order

if TYPE_CHECKING:
    from sidepot.solver.study.flop_report import FlopReport


def for_any_flop(order: Order) -> Order:
    """A solve's order, with ranges that don't depend on its board."""
    from sidepot.solver.study.flops import before_the_flop

    for side in "oop", "ip":
        weights = Range.parse(getattr(order, side)).weights
        whole = before_the_flop(weights, parse_cards(order.board))
        if (whole != weights).any():
            order = order.model_copy(update={side: write_range(Range(whole))})
    return order


def plan(order: Order, flops: int) -> "tuple[Order, FlopReport]":
    """The quick solve of the first flop, and a report with none solved. What the job would refuse is refused here."""
    from sidepot.solver.study.flop_report import FlopReport
    from sidepot.solver.study.flop_sample import sample_flops

    if not 1 <= flops <= limits.MOST_FLOPS:
        raise InvalidError(f"a report here has from 1 to {limits.MOST_FLOPS} flops: sidepot flops can solve more")
    if order.locks or order.lock_oop or order.lock_ip:
        raise InvalidError("a report can't have locks, which are made for one board")
    sample = sample_flops(Range.parse(order.oop).weights, Range.parse(order.ip).weights, flops)
    first = order.model_copy(update={"board": sample[0].flop, "quick": True})
    first.memory()
    return first, FlopReport(pot=order.pot, sample=tuple(sample))


@transaction.atomic
def start(user: User, order: Order, planned: "FlopReport", origin: str = "") -> Report:
    """What `plan` gave."""
    lock(user.pk)
    if Report.objects.filter(user=user).count() >= limits.MOST_KEPT:
        raise InvalidError(f"you can keep {limits.MOST_KEPT} reports: delete one first")
    nearby = Report.objects.filter(origin=origin, user__is_guest=True)
    if user.is_guest and nearby.count() >= limits.MOST_KEPT_BY_GUESTS * settings.LIMITS:
        raise InvalidError("this room has no space for more guests' reports: delete one of yours, or register")
    _require_turn(user, origin)
    report = Report.objects.create(
        user=user,
        origin=origin,
        order=order.model_dump_json(),
        results=msgspec.json.encode(planned).decode(),
        flops=len(planned.sample),
    )
    tasks.queue_next(report)
    return report


def stop(report: Report) -> None:
    Report.objects.filter(pk=report.pk, stage=ReportStage.SOLVING).update(
        stage=ReportStage.STOPPED, note="you stopped it"
    )


@transaction.atomic
def resume(user: User, report: Report, origin: str = "") -> None:
    """With the room's whole allowance of time, as a new one would have."""
    if report.stage != ReportStage.STOPPED:
        return
    lock(user.pk)
    _require_turn(user, origin)
    unchanged = Report.objects.filter(pk=report.pk, done=report.done, job=report.job)
    if unchanged.update(stage=ReportStage.SOLVING, note="", seconds=0, origin=origin):
        tasks.queue_next(report)


def _require_turn(user: User, origin: str) -> None:
    RankedGuard(user).keep_all()
    solving = [
        each for each in Report.objects.filter(stage=ReportStage.SOLVING).defer("results") if _checked(each).busy
    ]
    if sum(each.user_id == user.pk for each in solving) >= limits.MOST_SOLVING:
        raise InvalidError(f"{limits.MOST_SOLVING} reports of yours are under way: wait for one, or stop it")
    share = ADDRESS_SHARE * settings.LIMITS if user.is_guest else math.inf  # guests cost nothing to make
    nearby = sum(each.origin == origin for each in solving)
    if len(solving) >= limits.MOST_SOLVING_IN_ROOM or nearby >= share * limits.MOST_SOLVING_IN_ROOM:
        raise TooMuchError("the solver has too many reports under way", 300)


def own(user: User) -> list[Report]:
    """The newest first."""
    return [_checked(report) for report in Report.objects.filter(user=user).defer("results").order_by("-asked")]


def find(user: User, report_id: UUID) -> Report | None:
    report = Report.objects.filter(user=user, pk=report_id).first()
    return report and _checked(report)


def solve_of(user: User, report: Report, flop: str, origin: str = "") -> Solve:
    """The quick solve of one of its flops: the one that they have, or else a new one."""
    if flop not in dict(report.so_far.sample):
        raise InvalidError(f"{quoted(flop)} is not a flop of this report")
    order = report.spot.model_copy(update={"board": flop, "name": ""})
    kept = (solve for solve in solves.own(user) if solve.stage != Stage.FAILED and solve.spot == order)
    return next(kept, None) or solves.start(user, order, order.memory(), origin)


def _checked(report: Report) -> Report:
    """A job that has died for good can't say so itself."""
    if report.busy and standing(report.job) in ("failed", "unknown"):
        report.stage, report.note = ReportStage.STOPPED, "there was a fault in the room"
    return report
