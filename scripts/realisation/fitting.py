"""The model of `sidepot.solver.preflop.realisation`, by least squares with a prior that keeps it smooth.

Its coefficients at a knot are a common set that grows with depth, plus a small step at each knot so far, plus smaller
ones for who raised last.
"""

from collections.abc import Sequence

import numpy as np

from realisation.measuring import Measured
from sidepot.cards.holdings import Weights
from sidepot.solver.multiway.realisation import KNOTS, ROLES, TRAITS
from sidepot.solver.preflop.matchups import COMBOS
from sidepot.solver.preflop.realisation import traits

_NOISE = 0.25  # of the pot: in one hand's share, from one flop
_UNHELD = 0.1  # how much a hand counts if it is not in the range, since the solver asks what it would make there
_FOLDS = 5
_GROWTH = np.log1p(KNOTS[1:]) / np.log1p(20)
_STEPS = np.tril(np.ones((len(KNOTS) - 1,) * 2))
# By role and knot after the first, and then by part: the common set, each step, and each role's steps.
_PARTS = np.array(
    [np.column_stack([_GROWTH, _STEPS, *(_STEPS * (role == other) for other in ROLES)]) for role in ROLES], float
)


def fit(endings: Sequence[Measured], by_role: bool) -> tuple[Weights, Weights]:
    """The slopes, by role and knot, and the forms."""
    by_knot = np.pad(_PARTS @ _coefficients(endings, by_role), ((0, 0), (1, 0), (0, 0)))
    return 1 + by_knot[..., 0], by_knot[..., 1:].reshape(len(ROLES), len(KNOTS), TRAITS, TRAITS)


def held_out_errors(endings: Sequence[Measured], by_role: bool) -> tuple[float, float]:
    """Root mean squares in pots, for the model and for plain equity. They include the noise of the measurements."""
    squares = np.zeros(3)
    for fold in range(_FOLDS):
        coefficients = _coefficients([ending for nth, ending in enumerate(endings) if nth % _FOLDS != fold], by_role)
        for ending in endings[fold::_FOLDS]:
            terms, gains, weights = _rows(ending)
            errors = terms @ (_parts(ending) @ coefficients) - gains
            squares += weights @ errors**2, weights @ gains**2, weights.sum()
    model, equity = np.sqrt(squares[:2] / squares[2])
    return model, equity


def _coefficients(endings: Sequence[Measured], by_role: bool) -> Weights:
    """By part and term."""
    spreads = _spreads(by_role)
    free = np.flatnonzero(spreads)
    parts, terms = np.divmod(free, spreads.shape[1])
    products, targets = np.diag(spreads.ravel()[free] ** -2.0), np.zeros(len(free))
    for ending in endings:
        rows, gains, weights = _rows(ending)
        amounts = _parts(ending)[parts]
        used = np.flatnonzero(amounts)
        by_term = (rows.T * weights @ rows)[np.ix_(terms[used], terms[used])]
        products[np.ix_(used, used)] += np.outer(amounts[used], amounts[used]) * by_term
        targets += amounts * (rows.T @ (weights * gains))[terms]
    coefficients = np.zeros(spreads.size)
    coefficients[free] = np.linalg.solve(products, targets)
    return coefficients.reshape(spreads.shape)


def _spreads(by_role: bool) -> Weights:
    """The prior's deviation, by part and term."""

    def by_term(slope: float, position: float, one_hand: float, both_hands: float) -> Weights:
        form = np.full((TRAITS, TRAITS), both_hands)
        form[0] = form[:, 0] = one_hand
        form[0, 0] = position
        return np.append(slope, form)

    common, step, role = by_term(1, 0.1, 0.05, 0.004), by_term(0.2, 0.02, 0.008, 0.0008), by_term(0.05, 0.01, 0.002, 0)
    return np.array([common] + [step] * len(_STEPS) + [role * by_role] * len(_STEPS) * len(ROLES))


def _parts(ending: Measured) -> Weights:
    nearness = [np.interp(ending.depth, KNOTS, knot) for knot in np.eye(len(KNOTS))[1:]]
    return nearness @ _PARTS[ending.role]


def _rows(ending: Measured) -> tuple[Weights, Weights, Weights]:
    """For each player's hands: the terms, what the hand wins beyond its equity, and how much that counts."""
    held = ending.ranges * COMBOS
    first, last = held @ traits().T / held.sum(axis=1, keepdims=True)
    forms = np.concatenate([-np.einsum("i,jh->hij", last, traits()), np.einsum("ih,j->hij", traits(), first)])
    terms = np.column_stack([ending.equities.ravel() - 0.5, forms.reshape(len(forms), -1)])
    weights = (ending.ranges / ending.ranges.max(axis=1, keepdims=True) + _UNHELD) * ending.flops / _NOISE**2
    return terms, (ending.shares - ending.equities).ravel(), weights.ravel()
