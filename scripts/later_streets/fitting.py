"""The model of `sidepot.solver.multiway.realisation` for one street, by least squares with a prior.

Its coefficients are the sum of a few parts that grow with depth: two for all endings, and a smaller one for each role.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from later_streets.measuring import Ending
from sidepot.cards.holdings import Weights
from sidepot.solver.multiway.buckets import buckets_on
from sidepot.solver.multiway.matchups import HANDS
from sidepot.solver.multiway.realisation import KNOTS, ROLES, TRAITS

_UNHELD = 0.25  # how much any two cards count, since the solver asks what they would make in every line
_PRIOR = 0.002, 0.002, 0.02, 0.02, 0.02  # by part: the cost of a coefficient's square
_FOLDS = 5
_EARLY, _LATE = KNOTS / (KNOTS + 1), np.log1p(KNOTS / 3) / np.log1p(20 / 3)
_PARTS = np.array([np.column_stack([_EARLY, _LATE, *(_EARLY * (role == each) for each in ROLES)]) for role in ROLES])


class Sums(NamedTuple):
    """Of one ending's weighted rows, with a term for the slope and each of the form's, and then the gain."""

    parts: Weights
    products: Weights
    weight: float


def sums_of(ending: Ending) -> Sums:
    buckets = buckets_on(ending.board)
    traits, sizes = buckets.traits, buckets.sizes
    ranges = np.array([buckets.means(weights) for weights in ending.ranges])
    ranges /= (ranges @ sizes)[:, None]
    ranks, with_card, wins = (table[:, :HANDS] for table in buckets.matchups[1:4])
    equities = (ranges @ wins / (1 + ranges - ranges @ with_card.T @ ranks))[::-1]
    gains = np.array([buckets.means(shares) for shares in ending.shares]) - equities
    first, last = ranges * sizes @ traits.T
    forms = np.concatenate([-np.einsum("i,jh->hij", last, traits), np.einsum("ih,j->hij", traits, first)])
    rows = np.column_stack([equities.ravel() - 0.5, forms.reshape(len(forms), -1), gains.ravel()])
    weights = ((ranges + _UNHELD / sizes.sum()) * sizes).ravel() * ending.chance**0.25
    known = np.isfinite(gains.ravel()) & (weights > 0)
    nearness = [np.interp(ending.depth, KNOTS, knot) for knot in np.eye(len(KNOTS))]
    return Sums(nearness @ _PARTS[ending.role], rows[known].T * weights[known] @ rows[known], weights[known].sum())


def fit(endings: Sequence[Sums]) -> tuple[Weights, Weights]:
    """The slopes, by role and knot, and the forms."""
    by_knot = _PARTS @ _coefficients(endings)
    return 1 + by_knot[..., 0], by_knot[..., 1:].reshape(len(ROLES), len(KNOTS), TRAITS, TRAITS)


def held_out_errors(endings: Sequence[Sums]) -> tuple[float, float]:
    """Root mean squares in pots, for the model and for plain equity. Neighbours share a board, so a fold is a run."""
    squares = np.zeros(3)
    for fold in np.array_split(range(len(endings)), _FOLDS):
        coefficients = _coefficients([*endings[: fold[0]], *endings[fold[-1] + 1 :]])
        for parts, products, weight in endings[fold[0] : fold[-1] + 1]:
            error = np.append(parts @ coefficients, -1)
            squares += error @ products @ error, products[-1, -1], weight
    model, equity = np.sqrt(squares[:2] / squares[2])
    return model, equity


def _coefficients(endings: Sequence[Sums]) -> Weights:
    """By part and term."""
    parts, products = np.array([each.parts for each in endings]), np.array([each.products for each in endings])
    whole = np.einsum("ep,eq,eij->piqj", parts, parts, products, optimize=True)[:, :-1, :, :-1]
    targets = parts.T @ products[:, :-1, -1]
    prior = np.diag(np.repeat(_PRIOR, targets.shape[1]))
    return np.linalg.solve(whole.reshape(prior.shape) + prior, targets.ravel()).reshape(targets.shape)
