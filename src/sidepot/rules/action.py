"""What a player can do."""

from typing import Literal

from msgspec import Struct

from sidepot.errors import InvalidError, quoted


class Action(Struct, frozen=True):
    """Made with `Action.fold()`, `Action.call()` or `Action.raise_to(n)`. `str()` gives its PHH notation."""

    kind: Literal["fold", "call", "raise"]
    to: int = 0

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

    def __str__(self) -> str:
        return {"fold": "f", "call": "cc", "raise": f"cbr {self.to}"}[self.kind]

    def __repr__(self) -> str:
        return f"Action.raise_to({self.to})" if self.kind == "raise" else f"Action.{self.kind}()"


FOLD = Action("fold")
CALL = Action("call")
