"""What the page shows after an answer in the preflop trainer."""

from typing import Any, NamedTuple

from sidepot.coach.drills.chart_spot import ChartKey
from sidepot.coach.drills.trainer import solution_at
from sidepot.coach.drills.trainer_words import answer_in_words, verdict_in_words
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.web.study.charts.links import chart_url

_TONES = {"Fold": "folding", "Check": "calling", "Call": "calling", "Raise": "small-bet", "All-in": "large-bet"}
_TRACE = 0.005  # a hand with less weight is not in the range


class AnswerRow(NamedTuple):
    label: str
    tone: str  # a colour of css/tokens.css
    odds: float
    loss: float
    allowed: bool
    picked: bool


def shown(key: ChartKey, answers: tuple[str, ...], picked: int) -> dict[str, Any]:
    spot, solution = key.spot, solution_at(key.spot)
    rows = [
        AnswerRow(label, _tone(label), odds, loss, key.allows(nth), nth == picked)
        for nth, (label, odds, loss) in enumerate(zip(answers, key.odds, key.losses, strict=True))
    ]
    return {
        "rows": rows,
        "own": rows[picked],
        "why": verdict_in_words(key, answers, picked),
        "grid": _grid(solution) | {"hand": spot.hand},
        "chart_url": chart_url(solution.chart.table, spot.line, spot.hand),
    }


def _grid(solution: PreflopSolution) -> dict[str, Any]:
    point = solution.point
    labels = [answer_in_words(name, point.round) for name in solution.actions]
    weights = (point.ranges[point.seat] / point.ranges[point.seat].max()).round(3).tolist()
    mixes = zip(solution.strategy.round(3).tolist(), weights, strict=True)
    return {
        "actions": [{"name": label, "colour": f"var(--{_tone(label)})"} for label in labels],
        "odds": [mix if weight >= _TRACE else None for mix, weight in mixes],
        "weights": weights,
    }


def _tone(label: str) -> str:
    return _TONES[label.split()[0]]
