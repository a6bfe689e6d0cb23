"""What a person asks the solver for. It is stored as they wrote it, so that they can change it and solve again."""

import threading
from typing import TYPE_CHECKING, Annotated, Any

from django.conf import settings
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sidepot.bots import find_bot
from sidepot.cards.card import DECK, parse_cards, with_symbol
from sidepot.cards.ranges import Range, write_range
from sidepot.errors import InvalidError
from sidepot.rules import find_game
from sidepot.solver.core.sizes import STREETS
from sidepot.web.study.solver.ordering import limits

if TYPE_CHECKING:
    from sidepot.solver.postflop.locks import ByHand, Player
    from sidepot.solver.postflop.spot import Spot

_Word = Annotated[str, Field(max_length=limits.LONGEST_NAME)]
_Hands = Annotated[str, Field(max_length=limits.LONGEST_RANGE)]
_Sizes = Annotated[str, Field(max_length=limits.LONGEST_SIZES)]

_laying_out = threading.Lock()  # a wide flop takes much memory for a moment


class Order(BaseModel):
    """The fields are the options of `sidepot solve`."""

    model_config = ConfigDict(extra="forbid", strict=True)

    name: _Word = ""
    board: _Word
    oop: _Hands
    ip: _Hands
    pot: int
    stack: int
    bets: _Sizes = "50,100,allin"
    raises: _Sizes = "100,allin"
    game: _Word = "nlhe"
    big_blind: int | None = None
    max_raises: int | None = Field(None, ge=0, le=100)
    rake: float = Field(0, description="In percent of the pot.")
    rake_cap: float | None = Field(None, description="In chips.")
    quick: bool = Field(False, description="Solve a street at a time, with an estimate of what follows it.")
    target: float = Field(0.5, ge=0.01, le=100, description="The exploitability to stop at, in percent of the pot.")
    lock_oop: _Word = Field("", description="The name of one of the room's bots.")
    lock_ip: _Word = ""
    locks: list[_Hands] = Field([], max_length=limits.MOST_LOCKS, description='"[check] bet 100=QQ+; check=rest"')
    currency: str = Field("", max_length=8, description="With one, pages show a chip as a hundredth of it.")

    @classmethod
    def of(cls, spot: "Spot", name: str) -> "Order":
        if max(len(spot.bets), len(spot.raises)) > limits.LONGEST_SIZES or (spot.max_raises or 0) > 100:
            raise InvalidError("its betting tree is larger than this page can describe")
        fields: dict[str, Any] = {key: getattr(spot, key) for key in spot.__struct_fields__}
        fields["oop"], fields["ip"] = (write_range(Range(weights)) for weights in (spot.oop, spot.ip))
        fields["board"], fields["game"] = "".join(map(str, spot.cards)), find_game(spot.game).key
        return cls(**fields, name=name[: limits.LONGEST_NAME])

    def solved(self, *, quick: bool) -> "Order":
        return self.model_copy(update={"quick": quick})

    def locking(self, locks: "ByHand") -> "Order":
        """With these locks in place of its own."""
        written = [f"[{line}] " + "; ".join(map("=".join, hands.items())) for line, hands in locks.items()]
        try:
            return Order.model_validate(self.model_dump() | {"locks": written})
        except ValidationError:
            most = f"{limits.MOST_LOCKS} locks, of {limits.LONGEST_RANGE:,} characters each"
            raise InvalidError(f"a spot on this page can have {most}") from None

    @property
    def street(self) -> str:
        return STREETS[len(parse_cards(self.board)) - 3]

    @property
    def title(self) -> str:
        return self.name.strip() or " ".join(map(with_symbol, parse_cards(self.board)))

    def spot(self) -> "Spot":
        from sidepot.solver.postflop.spot import Spot

        for place, hands in (("out of", self.oop), ("in", self.ip)):
            if not hands.strip():
                raise InvalidError(f"give a range for the player {place} position")
        return Spot.of(**self.model_dump(include=set(Spot.__struct_fields__)))

    def by_hand(self) -> "ByHand":
        from sidepot.solver.postflop.locks import read_locks

        return read_locks(self.locks)

    def players(self) -> "dict[int, Player]":
        """Only by registered name, so that no request can load a file."""
        from sidepot.bots.solving import player_of

        game, names = find_game(self.game), (self.lock_oop, self.lock_ip)
        return {side: player_of(find_bot(name, game), game) for side, name in enumerate(names) if name}

    def memory(self) -> int:
        """The bytes that solving it takes. All that the solver would refuse is refused here."""
        from sidepot.solver.core.memory import require_room

        require_room(needed := self.needs(), settings.SOLVER_MEMORY)
        return needed

    def needs(self) -> int:
        """The same, whatever the room's limit."""
        with _laying_out:
            return self._quick_memory() if self.quick else self._exact_memory()

    def _quick_memory(self) -> int:
        from sidepot.solver.postflop.solving import quick_solver

        if self.players():
            raise InvalidError("a quick solve can't hold a player to a bot, which plays later streets too")
        return max(quick_solver(spot := self.spot(), self.by_hand()).memory(), later_memory(spot))

    def _exact_memory(self) -> int:
        """In 16 bits, where the full size is over the limit."""
        from sidepot.solver.core.memory import has_room
        from sidepot.solver.postflop.locks import locks_by_hand

        spot, by_hand = self.spot(), self.by_hand()
        locked = bool(self.players() or by_hand)
        game = spot.lay_out(fold_suits=not locked)
        locks_by_hand(game, by_hand, spot.ranges)
        return game.memory(locked, halved=not has_room(game.memory(locked), settings.SOLVER_MEMORY))


def later_memory(spot: "Spot") -> int:
    """The bytes to solve a quick solution's turn or river. They are largest after checks, with most left to bet."""
    from sidepot.solver.postflop.quick_node import street_solver

    board, before, most = spot.cards, spot.state().round, 0
    while len(board) < 5:
        board = (*board, next(card for card in DECK if card not in board))
        tree = spot.street_tree(before, len(board))
        if len(tree.rounds) > limits.MOST_LATER_NODES:
            raise InvalidError(
                f"the {STREETS[len(board) - 3]} has {len(tree.rounds):,} points in its betting, and a quick solve "
                f"here can have {limits.MOST_LATER_NODES:,}: give it fewer sizes, or allow fewer raises"
            )
        most = max(most, street_solver(spot, tree, board, spot.ranges, {}).memory())
    return most
