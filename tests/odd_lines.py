"""Seeded hold'em hands that no chart foresees: any seats, forced bets and sizes, and stacks from 1 chip to 10^9."""

from random import Random

from sidepot import Action
from sidepot.cards.card import DECK, write_cards
from sidepot.rules import GAMES
from tests.kit import deal

HOLDEM = [key for key, game in GAMES.items() if game.hole_cards == 2]


def odd_table(random):
    seats, game = random.choice((2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 6, 10)), random.choice(["nlhe"] * 6 + HOLDEM)
    usual = random.choice((800, 2000, 10_000, 10_000, 30_000))
    stacks = [
        round(10 ** random.uniform(0, 9) if random.random() < 0.2 else usual * random.uniform(0.5, 1.5))
        for _ in range(seats)
    ]
    straddle = [200] * (seats > 2 and game == "nlhe" and random.random() < 0.15)
    blinds = (100 if GAMES[game].even_blinds else 50, 100, *straddle)
    return deal(game, stacks, blinds, random.choice((0, 0, 12)), board=write_cards(random.sample(DECK, 5)))


def odd_action(round, random):
    legal, roll = round.legal(), random.random()
    if legal.can_raise and roll < 0.3:
        share = 1e9 if random.random() < 0.1 else 10 ** random.uniform(-0.7, 0.7)
        return legal.raise_near(round.price + share * round.pot)
    return Action.fold() if legal.to_call and roll > 1.15 / len(round.live) + 0.25 else Action.call()


def odd_decisions(seed, hands):
    """Each position where somebody is to bet, with what they then do."""
    random = Random(seed)
    for _ in range(hands):
        position = odd_table(random)
        while not position.over:
            action = odd_action(position.round, random)
            yield position, action
            position = position.act(action)


def a_little_larger(round, action):
    """The same raise, 3% larger, if that is legal."""
    larger = round.legal().raise_near(1.03 * action.to)
    return larger if action.kind == "raise" and action.to < larger.to <= 1.031 * action.to else None
