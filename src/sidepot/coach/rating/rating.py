"""A rating of decisions: the big blinds per 100 hands that they lose by sound play. Lower is better.

It is one measure for people and bots, in six-handed no-limit hold'em. `scripts/rate-decisions` measures the bots.
"""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from sidepot.coach.results import Decision
from sidepot.stats.intervals import half_width

FORMAT = 1
RESULTS = Path(__file__).with_name("bot_ratings.json")
GAME, SEATS = "nlhe", 6
FEWEST_HANDS, LATEST_HANDS = 50, 500  # of a person's

_Z = NormalDist().inv_cdf(0.975)
_UNSEEN_BLUNDER = 10  # big blinds


class DecisionRating(NamedTuple):
    hands: int
    lost: float
    low: float  # the ends of its 95% interval
    high: float

    def overlaps(self, other: "DecisionRating") -> bool:
        return self.low <= other.high and other.low <= self.high


def rated_loss(decision: Decision) -> float:
    """In big blinds. An exploit counts as the error that it would be against sound players."""
    return decision.loss_bb if decision.mark == "exploit" else decision.cost_bb


def rating_of(losses: Sequence[float]) -> DecisionRating:
    """From the big blinds lost in each hand.

    A few blunders outweigh the rest, so Student's interval would be too low. This is Fay and Feuer's gamma interval,
    whose upper end allows for one more blunder than was seen.
    """
    total, squares = math.fsum(losses), math.fsum(loss**2 for loss in losses)
    unseen = max(*losses, _UNSEEN_BLUNDER)
    low, high = _gamma_quantile(total, squares, -_Z), _gamma_quantile(total + unseen, squares + unseen**2, _Z)
    return DecisionRating(len(losses), *(100 * each / len(losses) for each in (total, low, high)))


def rating_by_rounds(estimates: Sequence[float]) -> DecisionRating:
    """A bot's, from each round's estimate of the big blinds that it loses a hand. The interval is Student's."""
    lost, margin = 100 * fmean(estimates), 100 * half_width(variance(estimates) / len(estimates), len(estimates))
    return DecisionRating(SEATS * len(estimates), *(max(each, 0) for each in (lost, lost - margin, lost + margin)))


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty's approximation."""
    spread = math.sqrt(variance) / (3 * mean) if mean else 0
    return mean * max(1 - spread**2 + z * spread, 0) ** 3


def bot_ratings() -> dict[str, DecisionRating]:
    """By name, the best first."""
    stored = {name: DecisionRating(**fields) for name, fields in json.loads(RESULTS.read_bytes())["bots"].items()}
    return dict(sorted(stored.items(), key=lambda item: item[1].lost))


def scale(lost: float) -> float:
    """Ratings are compared by their ratio, down to where a difference no longer matters."""
    return math.log(lost + 5)


def comparison(own: DecisionRating, others: Mapping[str, DecisionRating]) -> str:
    """Such as "You play about as well as Tight." `others` is by title."""
    alike = [title for title, other in others.items() if own.overlaps(other)]
    if alike:
        nearest = min(alike, key=lambda title: abs(scale(others[title].lost) - scale(own.lost)))
        return f"You play about as well as {nearest}."
    if beaten := [title for title, other in others.items() if other.lost > own.lost]:
        return f"You play better than {min(beaten, key=lambda title: others[title].lost)}."
    return "You have some way to go to catch the bots." if others else ""
