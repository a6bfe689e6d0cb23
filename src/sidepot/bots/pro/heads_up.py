"""A decision against one opponent: the street is solved, leaning towards what is believed of them."""

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.pro.opponent_model.model import Model
from sidepot.bots.pro.ranges import HandPoint
from sidepot.bots.pro.response import respond
from sidepot.bots.pro.spots import size_class
from sidepot.bots.pro.street import street_from

_LEAST_ODDS = 0.05  # anything rarer is noise from so short a solve
_TRUSTED = 3  # the rival's first so many decisions, whose notes set how far they are believed
_SMALL_POT = 5  # big blinds: in a larger pot, even a timid player has usually got something
_POSITION = (0.0, 0.02, 0.04, 0.1)  # the share of the other's equity that acting last takes, by streets left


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
    terms = np.stack([gain + pot * taking / 2, pot * (1 - abs(taking)), later], axis=1)
    ranges = np.stack([root.range_of(own), root.range_of(rival)])
    trust = float(np.mean([model.trust[spot.kind] for spot in tree.spots.values()][:_TRUSTED] or 0))
    odds = respond(tree, terms, ranges, texture.edge, texture.implied, beliefs, trust)
    odds[odds < _LEAST_ODDS * odds.sum(axis=1, keepdims=True)] = 0
    return tree.actions, odds / odds.sum(axis=1, keepdims=True)
