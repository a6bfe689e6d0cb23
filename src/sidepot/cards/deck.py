"""The shuffle."""

from random import Random, SystemRandom

from sidepot.cards.card import DECK, Cards


def chance(seed: int | str | None, *purpose: object) -> Random:
    """The system's secure source or, given a seed, a repeatable stream of its own for each purpose."""
    return SystemRandom() if seed is None else Random(" ".join(map(str, (seed, *purpose))))


def shuffled(random: Random) -> Cards:
    deck = list(DECK)
    random.shuffle(deck)  # Fisher-Yates with rejection sampling, so no order is favoured
    return tuple(deck)
