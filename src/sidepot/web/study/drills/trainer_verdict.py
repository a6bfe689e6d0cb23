"""What the page shows after an answer in the preflop trainer."""

from typing import Any, NamedTuple

from sidepot.coach.drills.chart_spot import ChartKey
from sidepot.coach.drills.trainer import solution_at
from sidepot.coach.drills.trainer_words import answer_in_words, verdict_in_words
from sidepot.solver.preflop.solution import PreflopSolution
from sidepot.web.study.charts.links import chart_url
from sidepot.web.study.review.card import odds_by_square

_TONES = {"Fold": "folding", "Check": "calling", "Call": "calling", "Raise": "small-bet", "All-in": "large-bet"}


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
        "grid": _grid(solution, spot.hand),
        "chart_url": chart_url(solution.chart.table, spot.line, spot.hand),
    }


def _grid(solution: PreflopSolution, hand: str) -> dict[str, Any]:
    labels = [answer_in_words(name, solution.point.round) for name in solution.actions]
    actions = [{"name": label, "colour": f"var(--{_tone(label)})"} for label in labels]
    return {"actions": actions} | odds_by_square(solution.point, hand)


def _tone(label: str) -> str:
    return _TONES[label.split()[0]]
