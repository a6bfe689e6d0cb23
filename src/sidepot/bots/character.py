"""A built-in opponent: a way to bet, a way to draw, and a face."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Bot, Policy
from sidepot.cards.holdings import Holdings
from sidepot.rules import FACES, Action, Public

EXPRESSIONS = tuple(map(Action.face, FACES))
SMILE, FROWN, ANGRY, STRAIGHT = range(4)


class Character(Bot):
    pure = True

    # The odds of each face with a hand that it likes. With any other, the smile and the frown change places.
    tells: ClassVar[tuple[float, float, float, float]] = (0.25, 0.25, 0.25, 0.25)

    def policy(self, public: Public, holdings: Holdings) -> Policy:
        if public.kind == "bet":
            return self.bet(public, holdings)
        return self.face(public, holdings) if public.kind == "face" else self.draw(public, holdings)

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        raise NotImplementedError

    def draw(self, public: Public, holdings: Holdings) -> Policy:
        return [Action.discard()], np.ones((len(holdings), 1))

    def face(self, public: Public, holdings: Holdings) -> Policy:
        return self.showing(self.likes(holdings))

    def showing(self, liked: NDArray[np.bool_]) -> Policy:
        smile, frown, *others = self.tells
        return EXPRESSIONS, np.where(liked[:, None], self.tells, (frown, smile, *others))

    def likes(self, holdings: Holdings) -> NDArray[np.bool_]:
        return np.ones(len(holdings), bool)
