"""Sound play's word on one decision: the measure, and the reason that goes with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sidepot.coach.explain.ideas import Explainer, Explanation
from sidepot.coach.explain.postflop import PostflopExplainer
from sidepot.coach.explain.preflop import PreflopExplainer
from sidepot.coach.hand_kinds import share_of_stronger_hands
from sidepot.coach.phrases import within_limit, you
from sidepot.coach.results import Basis
from sidepot.coach.verdict.measure import Measure, by_sound_play, counts_as, row_of
from sidepot.coach.verdict.searching import Searched
from sidepot.rules import Action, View
from sidepot.rules.action import CALL, FOLD
from sidepot.solver.sound.hand import has_sound_play, sound_point
from sidepot.solver.sound.heads_up import HeadsUpPoint

_NO_SOLVE = "This game has no solved strategy, so the grade is rougher: it is from a search against Pro's sound player."
_MULTIWAY = "With three or more in, sound play is solved more roughly, so only larger losses count as errors."
_FROM_A_CHART = "This is a first grade, from the nearest chart."
_BY_PRIZES = "Values count the prizes, by ICM, in big blinds at their mean worth. Bounties are left out."
_BY_CHIPS = "Between two players after the flop, the prizes count only in a call of an all-in."
_NOT_WORTH_THE_RISK = (
    "A call wins chips but loses prize money: the chips that you risk are worth more than those you win."
)
_CLEARLY = 0.1  # big blinds
_NEARLY_THE_NUTS = 0.95  # equity
_PREMIUM = 0.05  # of starting hands


class Judged(NamedTuple):
    measure: Measure
    reason: Explanation
    basis: Basis
    caveats: tuple[str, ...]
    by_prizes: bool = False


def judged(
    view: View, played: Action | None, effort: float, cheap: bool = False, prizes: Sequence[float] = ()
) -> Judged:
    """`cheap` is for before the flop. `prizes` are as for `sound_point`."""
    if not has_sound_play(view.state.game) or view.kind != "bet":
        searched = Searched.of(view, [None] * len(view.players), played, effort)
        measure = searched.measure()
        ahead = searched.reasons.chance > 1 / len(view.live)
        reason = Explanation(searched.in_brief(measure.best), "", ahead)
        return Judged(measure, _if_close(view, measure, played, reason), "search", (_NO_SOLVE,))

    point = sound_point(view.state, cheap, prizes)
    explainer = (PostflopExplainer if view.street else PreflopExplainer)(view, point, row_of(view, point))
    measure = by_sound_play(view, point, played, _barred(explainer), nuts=explainer.equity > _NEARLY_THE_NUTS)
    wrong = played if played and not measure.choice(played).top else None
    stands_for = {choice.action: counts_as(point, view, choice.action) or choice.action for choice in measure.choices}
    reason = replace(explainer, advised=measure.best, wrong=wrong, mixed=measure.mixed, stands_for=stands_for).reason()
    by_prizes = bool(point.terms.prizes) and type(point) is not HeadsUpPoint
    if by_prizes and measure.best == FOLD and _wins_chips(view):
        reason = reason._replace(words=_NOT_WORTH_THE_RISK, idea="")
    if played == FOLD and not view.to_call:
        reason = reason._replace(words="There is no need to fold: checking is free, and keeps your chance to win.")
    else:
        reason = _if_close(view, measure, played, reason)
    caveats = [_MULTIWAY] * (bool(view.street) and len(view.live) > 2) + [_FROM_A_CHART] * cheap
    caveats += ["Values are before the rake."] * bool(view.state.setup.rake)
    caveats += [_BY_PRIZES if by_prizes else _BY_CHIPS] * bool(point.terms.prizes)
    return Judged(measure, reason, "chart" if cheap else "solved", tuple(caveats), by_prizes)


def _wins_chips(view: View) -> bool:
    """Would a call of a bet or a raise be clearly better than a fold, if there were no prizes?"""
    if view.state.round.aggressor is None:
        return False
    point = sound_point(view.state)
    return CALL in point.actions and point.values[row_of(view, point), point.actions.index(CALL)] > _CLEARLY


def _barred(explainer: Explainer) -> str:
    """The kind of action that pays only against the solve's own opponents, if any does."""
    # They never expect a stray hand, so they fold to its bluffs as nobody would who knew the player.
    if explainer.point.strays[explainer.row] and not explainer.ahead_of_all:
        return "raise"
    # They raise limpers far more than players who limp do, which makes a trap of limping along with kings.
    view = explainer.view
    limped = not view.street and not explainer.raises and any(action == CALL for _, _, action in view.history)
    premium = limped and share_of_stronger_hands(view.hole) < _PREMIUM
    return "call" if premium and any(action.kind == "raise" for action in explainer.point.actions) else ""


def _if_close(view: View, measure: Measure, played: Action | None, reason: Explanation) -> Explanation:
    if played is None or measure.grade(played) != "good":
        return reason
    opening = f"That is close, but sound play would {you(measure.best, view)}."
    return reason._replace(words=within_limit(opening, reason.words))
