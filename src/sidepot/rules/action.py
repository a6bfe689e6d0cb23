"""What a player can do."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from sidepot.cards.card import Card, Cards, CardsLike, high_to_low, parse_cards, write_cards
from sidepot.errors import InvalidError, quoted

Question: TypeAlias = Literal["bet", "discard", "face"]

FACES = ("smile", "frown", "angry", "straight")
MOST_DISCARDS = 5


class Action(Struct, frozen=True):
    """Made with `fold`, `call`, `raise_to`, `discard` or `face`. `str()` gives its PHH notation."""

    kind: Literal["fold", "call", "raise", "discard", "face"]
    to: int = 0
    cards: Cards = ()
    expression: str = ""
    mask: int = 0

    def __post_init__(self) -> None:
        # Raises are made by the million, so a sound one takes the short way.
        if self.kind != "raise" or type(self.to) is not int or self.cards or self.expression or self.mask:
            self._require_sense()

    def _require_sense(self) -> None:
        if self.kind not in ("fold", "call", "raise", "discard", "face"):
            raise InvalidError(f"{quoted(self.kind)} is no action: choose from fold, call, raise, discard, face")
        for name, kind in (("to", "raise"), ("cards", "discard"), ("mask", "discard"), ("expression", "face")):
            if self.kind != kind and getattr(self, name):
                raise InvalidError(f"a {self.kind} takes no `{name}`")
        if self.kind == "raise":
            force_setattr(self, "to", _whole(self.to, "a bet is a whole number of chips"))
        elif self.kind == "face" and self.expression not in FACES:
            raise InvalidError(f"{quoted(self.expression)} is no face: choose from {', '.join(FACES)}")
        elif self.kind == "discard":
            self._require_discard()

    def _require_discard(self) -> None:
        if type(self.cards) is not tuple or not all(type(card) is Card for card in self.cards):
            force_setattr(self, "cards", parse_cards(self.cards, unknown=True))
        if type(self.mask) is not int:
            force_setattr(self, "mask", _whole(self.mask, "a mask is a whole number"))
        if not 0 <= self.mask < 2**MOST_DISCARDS:
            raise InvalidError(f"a mask is from 0 to {2**MOST_DISCARDS - 1}, not {quoted(self.mask)}")
        if self.mask and self.cards:
            raise InvalidError("a discard takes cards or a mask, not both")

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
        return Action("raise", total)

    @staticmethod
    def discard(cards: CardsLike = ()) -> "Action":
        """No cards stands pat."""
        return Action("discard", cards=high_to_low(parse_cards(cards, unknown=True)))

    @staticmethod
    def discard_mask(mask: int) -> "Action":
        """For a policy over many holdings: bit n throws card n of the hand, sorted from high to low."""
        return Action("discard", mask=mask)

    @staticmethod
    def face(expression: str) -> "Action":
        """`"smile"`, `"frown"`, `"angry"` or `"straight"`."""
        return Action("face", expression=str(expression).strip().lower())

    @property
    def answers(self) -> Question:
        return self.kind if self.kind == "discard" or self.kind == "face" else "bet"

    def with_cards(self, hole: Cards) -> "Action":
        """A mask, turned into this hand's cards."""
        if not self.mask:
            return self
        thrown = [card for nth, card in enumerate(high_to_low(hole)) if self.mask >> nth & 1]
        return Action("discard", cards=tuple(thrown))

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


def _whole(number: Any, rule: str) -> int:
    try:
        if number == int(number):
            return int(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InvalidError(f"{rule}, not {quoted(number)}")


FOLD = Action("fold")
CALL = Action("call")
