"""What the five-card draw players share: who "the other" is, and how a face and a stack sway them."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.character import EXPRESSIONS, Character
from sidepot.bots.habits import tidy
from sidepot.cards.holdings import Holdings
from sidepot.rules import Action, Public

if TYPE_CHECKING:
    from sidepot.cards.hand_classes.five_card_draw import Fives

Odds = NDArray[np.float64]

# They take a face at its word: a frown makes them bold, and a smile makes them careful.
_SWAY = {"smile": -0.15, "frown": 0.15, "angry": -0.07, "straight": 0.0, "": 0.0}
_DISCARDS = tuple(map(Action.discard_mask, range(32)))


class Persona(Character):
    games = ("draw",)

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        hands = read(public, holdings)
        feeling = nerve(public, hands)
        raises, size = self.raising(public, hands, feeling)
        # A large bet needs a better hand than its price alone suggests, and so does one that risks the stack.
        needed = 0.15 + 1.1 * public.pot_odds + 0.2 * public.to_call / public.stacks[public.seat]
        calls = (1 - raises) * np.maximum(leaning(feeling, needed), hands.strength > 0.95)
        odds = np.column_stack([np.maximum(1 - raises - calls, 0), calls, raises, np.zeros(len(holdings))])
        odds[hands.royal] = (0, 0, 0, 1)
        return tidy(public, odds, [size, public.raise_near(np.inf)])

    def raising(self, public: Public, hands: "Fives", nerve: Odds) -> tuple[Odds, Action]:
        """The odds of a bet or raise with each holding, and its size."""
        raise NotImplementedError

    def draw(self, public: Public, holdings: Holdings) -> Policy:
        hands = read(public, holdings)
        odds = np.eye(32)[hands.discards]
        pat = self.stands_pat(hands)
        odds *= 1 - pat[:, None]
        odds[:, 0] += pat
        return _DISCARDS, odds

    def stands_pat(self, hands: "Fives") -> Odds:
        """The odds of taking no cards, whatever is sound."""
        return np.zeros(len(hands.category))


def read(public: Public, holdings: Holdings) -> "Fives":
    from sidepot.cards.hand_classes.five_card_draw import (
        read_fives,
    )  # brings in Numba, which other games' first deal need not wait for

    return read_fives(holdings, public.street)


def other(public: Public) -> int:
    """The nearest opponent on the right who is still in."""
    return public.live[public.live.index(public.seat) - 1]


def stack_lead(public: Public) -> float:
    """From -1 to 1, against the other."""
    own, theirs = (public.stacks[seat] + public.bets[seat] for seat in (public.seat, other(public)))
    return (own - theirs) / max(own + theirs, 1)


def sway(public: Public) -> float:
    return _SWAY[public.faces[other(public)]] + 0.1 * stack_lead(public)


def nerve(public: Public, hands: "Fives") -> Odds:
    """How good each hand feels. A face can't talk it out of a monster, or into nothing at all."""
    chance = hands.strength ** (len(public.live) - 1)
    return chance + sway(public) * 4 * chance * (1 - chance)


def leaning(nerve: Odds, mark: float) -> Odds:
    """Even odds at the mark, and certain a tenth away from it."""
    return np.clip(0.5 + 5 * (nerve - mark), 0, 1)


def showing(expressions: ArrayLike, holdings: Holdings) -> Policy:
    return EXPRESSIONS, np.eye(len(EXPRESSIONS))[np.broadcast_to(expressions, len(holdings))]
