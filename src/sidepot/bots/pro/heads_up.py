"""A decision against one opponent: the street is solved, leaning towards what is believed of them."""

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.ranges import HandPoint
from sidepot.bots.pro.response import respond
from sidepot.bots.pro.spots import size_class
from sidepot.bots.pro.street import street_from
from sidepot.cards.holdings import Weights
from sidepot.rules import State
from sidepot.solver.prizes import LEAST_WORTH, by_prizes, transfers

_LEAST_ODDS = 0.05  # anything rarer is noise from so short a solve
_TRUSTED = 3  # the rival's first so many decisions, whose notes set how far they are believed
_SMALL_POT = 5  # big blinds: in a larger pot, even a timid player has usually got something
_POSITION = (0.0, 0.02, 0.04, 0.1)  # the share of the other's equity that acting last takes, by streets left
_SIDES = np.array([[1], [-1]])  # one's own, and the rival's


def heads_up(point: HandPoint, own: int, rival: int, model: Model) -> Policy:
    state = point.state
    texture = point.texture
    street = point.state.street
    root, taken = point, None
    if point.before and point.before.state.actor == rival:
        root, taken = point.before, state.history[-1][2]
    if root.state.live != state.live:
        root, taken = point, None
    tree = street_from(root.state.round, street, root.wagers, taken, model.favourite_size(street))

    beliefs = np.zeros((len(tree.nodes), 3))
    for node, spot in tree.spots.items():
        fold, _, raising = model.odds(spot)
        beliefs[node] = (fold, raising, model.bluffing(spot))
    if taken and taken.kind == "raise":
        beliefs[0, 1] *= model.as_large(street, size_class(root.state.round, street, taken.to))

    gain, pot, later = tree.stakes.T
    position = _POSITION[len(state.game.streets) - 1 - street] * (1 if own > rival else -1)
    softness = model.softness * np.minimum(_SMALL_POT * state.setup.rules.min_bet / (root.state.pot * pot + 1e-9), 1)
    taking = (position + softness) * np.minimum(2 * later / np.maximum(pot, 1e-9), 1)
    gains, pots = _in_prizes(root.state, own, rival, gain, pot)
    terms = np.stack([gains + pots * taking / 2 * _SIDES, pots * (1 - abs(taking)), np.stack([later, later])], axis=2)
    ranges = np.stack([root.range_of(own), root.range_of(rival)])
    trust = float(np.mean([model.trust[spot.kind] for spot in tree.spots.values()][:_TRUSTED] or 0))
    odds = respond(tree, terms, ranges, texture.edge, texture.implied, beliefs, trust)
    odds[odds < _LEAST_ODDS * odds.sum(axis=1, keepdims=True)] = 0
    return tree.actions, odds / odds.sum(axis=1, keepdims=True)


def _in_prizes(root: State, own: int, rival: int, gain: Weights, pot: Weights) -> tuple[Weights, Weights]:
    """Each ending's gain and pot, for oneself and for the rival. By ICM, both can lose by a large pot."""
    if not (terms := by_prizes(root.setup)):
        return gain * _SIDES, np.stack([pot, pot])
    least = float(np.min(abs(gain) + pot / 2, where=abs(gain) + pot > 0, initial=1))
    amounts = np.concatenate([gain + pot / 2, gain - pot / 2, [least, -least]])
    worths = transfers(terms, root.round, own, rival, amounts * root.pot).T
    # So that the smallest pot is worth to each what it is in chips.
    scale = np.maximum(abs(worths[:, -2:-1] - worths[:, -1:]) / (2 * least), LEAST_WORTH * root.pot / terms.big_blind)
    more, less = np.split((worths[:, :-2] - worths[:, -2:].mean(axis=1, keepdims=True)) / scale, 2, axis=1)
    return (more + less) / 2, abs(more - less)
