"""Observations and actions as docs/bots/pettingzoo.md describes them, worked out from a View's documented members."""

import math

import numpy as np

from sidepot import Action
from sidepot.rules import FACES, GAMES, Act


def marked(size, places):
    return [place in places for place in range(size)]


def observation(view):
    game, seats = GAMES[view.game], len(view.players)
    streets, deepest, chips = len(game.streets), max(view.starting_stacks), sum(view.starting_stacks)
    own = [event.action for event in view.events if isinstance(event, Act) and event.seat == view.seat]
    thrown = [card for action in own for card in action.cards]
    numbers = []
    for cards in (view.hole, view.board[:3], view.board[3:4], view.board[4:], thrown):
        numbers += marked(52, cards)
    numbers += marked(streets, [view.street])
    numbers += [view.pot / chips, view.to_call / deepest, view.kind == "discard", view.kind == "face"]
    for seat in (*range(view.seat, seats), *range(view.seat)):
        numbers += [view.stacks[seat] / chips, view.bets[seat] / deepest, seat in view.live, seat == view.state.actor]
        numbers += [seat == seats - 1, view.drawn[seat] / game.hole_cards, *(view.faces[seat] == f for f in FACES)]
        for street in range(streets):
            actions = [action for when, who, action in view.history if (when, who) == (street, seat)]
            raises = [action.to for action in actions if action.kind == "raise"]
            numbers += [Action.call() in actions, 1 - 2 ** -len(raises), raises[-1] / deepest if raises else 0]
    return np.array(numbers, np.float32)


def bets(view, shares):
    """By number. The largest raise takes its chips first, then the smallest, then each share of the pot."""
    offered = {0: Action.fold(), 1: Action.call()} if view.to_call else {1: Action.call()}
    if view.raise_sizes:
        return offered | dict(enumerate(map(Action.raise_to, view.raise_sizes), 2))
    sized = [(3 + len(shares), view.raise_near(math.inf)), (2, view.raise_near(0))]
    for number, action in [*sized, *enumerate(map(view.raise_by_pot, shares), 3)]:
        if action not in offered.values():
            offered[number] = action
    return offered
