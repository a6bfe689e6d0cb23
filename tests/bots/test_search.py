from random import Random

import numpy as np
import pytest

from sidepot import Action, Bot
from sidepot.rules import GAMES
from tests import kit


class Searcher(Bot):
    pure = True

    def __init__(self):
        self.searched = []

    def decide(self, view):
        world = view.sample(Random(1))
        self.searched.append((view.hole, world))
        return Action.call()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_pure_bot_that_is_asked_about_a_holding_searches_with_that_holding(game, seed):
    random, position, bot = Random(seed), kit.deal(game, stacks=(9000,) * 3), Searcher()
    while position.actor is not None:
        view = position.view
        unseen = [card for card in range(52) if card not in view.board]
        bot.policy(view.public, np.array([random.sample(unseen, len(view.hole))], np.uint8))
        hole, world = bot.searched[-1]

        assert world.view(view.seat).hole == hole
        cards = [*view.board, *(card for seat in range(3) for card in world.view(seat).hole)]
        assert len(set(cards)) == len(cards)
        position = position.act(Action.call() if view.kind == "bet" else kit.random_action(view, random))
