"""What a player can do."""

from typing import Literal, TypeAlias

from msgspec import Struct

from sidepot.cards.card import Cards, CardsLike, high_to_low, parse_cards, write_cards
from sidepot.errors import InvalidError, quoted

Question: TypeAlias = Literal["bet", "discard", "face"]

FACES = ("smile", "frown", "angry", "straight")


class Action(Struct, frozen=True):
    """Made with `fold`, `call`, `raise_to`, `discard` or `face`. `str()` gives its PHH notation."""

    kind: Literal["fold", "call", "raise", "discard", "face"]
    to: int = 0
    cards: Cards = ()
    expression: str = ""
    mask: int = 0

    @staticmethod
    def fold() -> "Action":
        """Legal even when a check is free."""
        return FOLD

    @staticmethod
    def call() -> "Action":
        """A check when there is nothing to call."""
        return CALL

    @staticmethod
    def raise_to(total: int) -> "Action":
        """A bet or raise to this total for the street."""
        try:
            if total == int(total):
                return Action("raise", int(total))
        except (TypeError, ValueError, OverflowError):
            pass
        raise InvalidError(f"a bet is a whole number of chips, not {quoted(total)}")

    @staticmethod
    def discard(cards: CardsLike = ()) -> "Action":
        """No cards stands pat."""
        return Action("discard", cards=high_to_low(parse_cards(cards, unknown=True)))

    @staticmethod
    def discard_mask(mask: int) -> "Action":
        """For a policy over many holdings: bit n throws card n of the hand, sorted from high to low."""
        return Action("discard", mask=int(mask))

    @staticmethod
    def face(expression: str) -> "Action":
        """`"smile"`, `"frown"`, `"angry"` or `"straight"`."""
        if (name := str(expression).strip().lower()) not in FACES:
            raise InvalidError(f"{quoted(expression)} is no face: choose from {', '.join(FACES)}")
        return Action("face", expression=name)

    @property
    def answers(self) -> Question:
        return self.kind if self.kind == "discard" or self.kind == "face" else "bet"

    def with_cards(self, hole: Cards) -> "Action":
        """A mask, turned into this hand's cards."""
        if not self.mask:
            return self
        return Action.discard(card for nth, card in enumerate(high_to_low(hole)) if self.mask >> nth & 1)

    def with_mask(self, hole: Cards) -> "Action":
        """The reverse of `with_cards`."""
        if not self.cards:
            return self
        return Action.discard_mask(sum(1 << nth for nth, card in enumerate(high_to_low(hole)) if card in self.cards))

    def __str__(self) -> str:
        if self.kind == "discard":
            return f"sd {f'{self.mask:#07b}' if self.mask else write_cards(self.cards)}".strip()
        return {"fold": "f", "call": "cc", "raise": f"cbr {self.to}", "face": f"face {self.expression}"}[self.kind]

    def __repr__(self) -> str:
        if self.mask:
            return f"Action.discard_mask({self.mask:#07b})"
        argument = {"raise": str(self.to), "discard": f'"{write_cards(self.cards)}"', "face": f'"{self.expression}"'}
        return f"Action.{self.kind.replace('raise', 'raise_to')}({argument.get(self.kind, '')})"


FOLD = Action("fold")
CALL = Action("call")
