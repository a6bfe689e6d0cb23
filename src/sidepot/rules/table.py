"""A table: chairs, stacks, and a button that moves from hand to hand.

A chair is a fixed place at the table. A seat is a place in one hand, counted from the button's left.
"""

from collections.abc import Container
from dataclasses import dataclass, replace

from sidepot.errors import IllegalError
from sidepot.rules.games import Game
from sidepot.rules.setup import Chips, Rules, Setup, require_seats


@dataclass(frozen=True, slots=True)
class Stakes:
    small_blind: int = 50
    big_blind: int = 100
    ante: int = 0
    max_raises: int | None = None  # None is the game's usual cap: three at limit and spread, and otherwise none
    rise_every: int = 0  # hands between rises in the blinds and ante; 0 keeps them as they are
    faces: bool | None = None  # None is what the game usually has

    def __post_init__(self) -> None:
        if self.big_blind < 1:
            raise IllegalError("the big blind must be at least one chip")
        if not 0 <= self.small_blind <= self.big_blind:
            raise IllegalError("the small blind must be between zero and the big blind")
        if self.ante < 0:
            raise IllegalError("the ante can't be below zero")
        if self.rise_every < 0:
            raise IllegalError("the number of hands between rises can't be below zero")

    def after(self, hands: int) -> "Stakes":
        """The stakes once this many hands are played. Rises go by a half and a third in turn: 100, 150, 200, 300."""
        if not self.rise_every or hands % self.rise_every:
            return self
        times, over = (3, 2) if hands // self.rise_every % 2 else (4, 3)
        small, big, ante = (-(-chips * times // over) for chips in (self.small_blind, self.big_blind, self.ante))
        return replace(self, small_blind=small, big_blind=big, ante=ante)

    def rules(self, game: Game) -> Rules:
        usual = Rules.usual(game, self.big_blind)
        cap = usual.max_raises if self.max_raises is None else self.max_raises
        return Rules(game, usual.min_bet, usual.big_bet, cap, game.faces if self.faces is None else self.faces)

    def forced_bets(self, game: Game) -> tuple[int, int, int]:
        """Small blind, big blind and ante. Without blinds the big blind is only the smallest bet, and the ante
        defaults to the small one."""
        if not game.blinds:
            return 0, 0, self.ante or self.small_blind or 1
        return self.big_blind if game.even_blinds else self.small_blind, self.big_blind, self.ante


@dataclass(frozen=True, slots=True)
class Table:
    """The table as a hand begins. `button`, `small_blind` and `big_blind` are chairs.

    The big blind moves on by one player every hand, and the other two follow it, even onto an empty chair.
    So nobody skips the big blind or posts it twice.
    """

    game: Game
    stakes: Stakes
    players: tuple[str, ...]
    stacks: Chips
    rebuys: Chips  # what each chair buys when it has lost everything; 0 for no rebuy
    button: int
    small_blind: int
    big_blind: int
    number: int = 1

    @classmethod
    def open(
        cls, game: Game, stakes: Stakes, players: tuple[str, ...], stacks: Chips, button: int = 0, rebuys: bool = False
    ) -> "Table":
        chairs = len(players)
        require_seats(game, chairs)
        if len(stacks) != chairs or min(stacks) < 1:
            raise IllegalError("every player needs a stack of at least one chip")
        small = button if chairs == 2 else (button + 1) % chairs
        buys = stacks if rebuys else (0,) * chairs
        return cls(game, stakes, players, stacks, buys, button, small, (small + 1) % chairs)

    @property
    def chairs(self) -> tuple[int, ...]:
        """The chair of each seat in this hand."""
        return self._left_of(self.button)

    def setup(self, people: Container[int] = ()) -> Setup:
        """`people` are the chairs that show their faces first."""
        chairs, rules, (small, big, ante) = (
            self.chairs,
            self.stakes.rules(self.game),
            self.stakes.forced_bets(self.game),
        )
        blinds = {self.small_blind: small, self.big_blind: big}
        return Setup(
            rules,
            stacks=tuple(self.stacks[chair] for chair in chairs),
            blinds=tuple(blinds.get(chair, 0) for chair in chairs),
            antes=(ante,) * len(chairs),
            players=tuple(self.players[chair] for chair in chairs),
            trim_antes=bool(ante),
            people=tuple(seat for seat, chair in enumerate(chairs) if rules.faces and chair in people),
        )

    def stacks_after(self, finishing_stacks: Chips) -> Chips:
        """By chair, after any rebuys."""
        finished = dict(zip(self.chairs, finishing_stacks, strict=True))
        return tuple(finished.get(chair, 0) or rebuy for chair, rebuy in enumerate(self.rebuys))

    def next_hand(self, finishing_stacks: Chips) -> "Table":
        table = replace(self, stacks=self.stacks_after(finishing_stacks), number=self.number + 1)
        if self.stakes.big_blind < max(table.stacks):  # beyond that, a rise changes nothing
            table = replace(table, stakes=self.stakes.after(self.number))
        order = table._left_of(self.big_blind)
        if len(order) < 2:
            raise IllegalError("the game is over: one player has every chip")
        if len(order) == 2:
            return replace(table, button=order[1], small_blind=order[1], big_blind=order[0])
        return replace(table, button=self.small_blind, small_blind=self.big_blind, big_blind=order[0])

    def _left_of(self, chair: int) -> tuple[int, ...]:
        """The chairs with chips, clockwise from the one after this."""
        around = ((chair + step) % len(self.stacks) for step in range(1, len(self.stacks) + 1))
        return tuple(other for other in around if self.stacks[other])
