"""Sound play's word on one decision: the measure, and the reason that goes with it."""

from dataclasses import replace
from typing import NamedTuple

from sidepot.coach.explain.ideas import Explanation
from sidepot.coach.explain.postflop import PostflopExplainer
from sidepot.coach.explain.preflop import PreflopExplainer
from sidepot.coach.explain.prizes import prize_sentence
from sidepot.coach.phrases import within_limit, you
from sidepot.coach.results import Basis
from sidepot.coach.search.decision import BY_PRIZES
from sidepot.coach.verdict.doubts import doubts_about
from sidepot.coach.verdict.measure import Measure, by_sound_play, counts_as, row_of
from sidepot.coach.verdict.searching import Searched
from sidepot.rules import Action, View
from sidepot.rules.action import FOLD
from sidepot.solver.prizes import by_prizes
from sidepot.solver.sound.hand import counts_prizes, has_sound_play, sound_point

_NO_SOLVE = "This game has no solved strategy, so the grade is rougher: it is from a search against Pro's sound player."
_MULTIWAY = "With three or more in, sound play is solved more roughly, so only larger losses count as errors."
_FROM_A_CHART = "This is a first answer, from the nearest chart."
_BY_CHIPS = "Values here count chips. Between two players after the flop, the prizes count once a stack is at risk."


class Judged(NamedTuple):
    measure: Measure
    reason: Explanation
    basis: Basis
    caveats: tuple[str, ...]
    by_prizes: bool = False


def judged(view: View, played: Action | None, effort: float, cheap: bool = False) -> Judged:
    """`cheap` is for before the flop."""
    if not has_sound_play(view.state.game) or view.kind != "bet":
        searched = Searched.of(view, [None] * len(view.players), played, effort)
        measure = searched.measure()
        ahead = searched.reasons.chance > 1 / len(view.live)
        reason = Explanation(searched.in_brief(measure.best), "", ahead)
        prizes = by_prizes(view.state.setup) is not None
        notes = (_NO_SOLVE, BY_PRIZES) if prizes else (_NO_SOLVE,)
        return Judged(measure, _if_close(view, measure, played, reason), "search", notes, prizes)

    point = sound_point(view.state, cheap)
    explainer = (PostflopExplainer if view.street else PreflopExplainer)(view, point, row_of(view, point))
    measure = by_sound_play(view, point, played, doubts_about(explainer))
    wrong = played if played and not measure.choice(played).top else None
    stands_for = {choice.action: counts_as(point, view, choice.action) or choice.action for choice in measure.choices}
    explainer = replace(explainer, played=played, wrong=wrong, stands_for=stands_for)
    explainer = replace(explainer, advised=measure.best, mixed=measure.mixed)
    reason = explainer.reason(prize_sentence(explainer))
    if played == FOLD and not view.to_call:
        reason = reason._replace(words="There is no need to fold: checking is free, and keeps your chance to win.")
    else:
        reason = _if_close(view, measure, played, reason)
    caveats = [_MULTIWAY] * (bool(view.street) and len(view.live) > 2) + [_FROM_A_CHART] * cheap
    caveats += ["Values are before the rake."] * bool(view.state.setup.rake)
    caveats += [BY_PRIZES if counts_prizes(point) else _BY_CHIPS] * bool(point.terms.prizes)
    return Judged(measure, reason, "chart" if cheap else "solved", tuple(caveats), counts_prizes(point))


def _if_close(view: View, measure: Measure, played: Action | None, reason: Explanation) -> Explanation:
    if played is None or measure.grade(played) != "good":
        return reason
    opening = f"That is close, but sound play would {you(measure.best, view)}."
    return reason._replace(words=within_limit(opening, reason.words))
