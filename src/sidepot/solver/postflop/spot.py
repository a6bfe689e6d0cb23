"""What is to be solved: a board, two ranges, a pot, a stack and the sizes on offer."""

import math
from itertools import chain
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from sidepot.cards.card import UNKNOWN, Cards, CardsLike, mask_of, parse_cards, require_distinct, write_cards
from sidepot.cards.equity.exact.sweep import unblocked_weight
from sidepot.cards.equity.symmetry import symmetries
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import HOLDINGS, MASKS, Weights
from sidepot.cards.ranges import Range
from sidepot.cards.ranking import ANY_FIVE
from sidepot.cards.showdown import showdown_table
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules import Act, Action, Rules, Setup, State, find_game
from sidepot.rules.betting import Round
from sidepot.rules.events import DealBoard, DealHole
from sidepot.solver.core.boards import GameCards, Numbers
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.rake import Rake
from sidepot.solver.core.sizes import (
    AS_ASKED,
    PLAYERS,
    STREETS,
    SizesAt,
    SizesLike,
    as_text,
    read_size_table,
    require_one_reading,
)
from sidepot.solver.core.tree import Tree

RangeLike: TypeAlias = str | Range | ArrayLike

USUAL_BETS, USUAL_RAISES = "50,100,allin", "100,allin"
MOST_CHIPS = 10**12
_MOST_RAKE = 50  # percent
_HEAVIEST = 10**12  # two ranges' weights are multiplied


class Spot(Struct, frozen=True, forbid_unknown_fields=True):
    """Made by `Spot.of`. It is plain data, so it can be stored as JSON; `lay_out` checks it again."""

    board: str
    oop: tuple[float, ...]  # a weight for each of the 1,326 holdings
    ip: tuple[float, ...]
    pot: int
    stack: int  # behind, for each
    bets: str
    raises: str
    game: str
    big_blind: int  # the smallest bet
    max_raises: int | None
    rake: float = 0  # percent of the pot
    rake_cap: float | None = None  # chips

    @classmethod
    def of(
        cls,
        board: CardsLike,
        oop: RangeLike,
        ip: RangeLike,
        pot: int,
        stack: int,
        bets: SizesLike = USUAL_BETS,
        raises: SizesLike = USUAL_RAISES,
        game: str = "nlhe",
        big_blind: int | None = None,
        max_raises: int | None = None,
        rake: float = 0,
        rake_cap: float | None = None,
    ) -> "Spot":
        chosen = find_game(game)
        require_one_reading(f"{as_text(bets)};{as_text(raises)}")
        if big_blind is None and chosen.structure.limited:
            raise InvalidError(f"{chosen.name} needs the size of the big blind")
        first, second = (tuple(_weights(hands).tolist()) for hands in (oop, ip))
        cap = chosen.structure.usual_max_raises if max_raises is None else max_raises
        cards, smallest = write_cards(parse_cards(board)), 1 if big_blind is None else big_blind
        sizes = as_text(bets), as_text(raises)
        spot = cls(cards, first, second, pot, stack, *sizes, chosen.key, smallest, cap, rake, rake_cap)
        spot.check()
        return spot

    @property
    def cards(self) -> Cards:
        return parse_cards(self.board)

    @property
    def ranges(self) -> NDArray[np.float64]:
        """By player, without the holdings that the board rules out."""
        possible = MASKS & mask_of(self.cards) == 0
        return np.array([Range(np.fromiter(hands, float)).weights * possible for hands in (self.oop, self.ip)])

    @property
    def house(self) -> Rake:
        return Rake(self.rake, math.inf if self.rake_cap is None else self.rake_cap)

    def check(self) -> None:
        require_distinct(self.cards)
        if not 3 <= len(self.cards) <= 5:
            raise InvalidError(f"a board to solve has 3, 4 or 5 cards, not {len(self.cards)}")
        if find_game(self.game).hole_cards != 2:
            raise InvalidError(f"the solver plays only hold'em, not {self.game}")
        for name, chips in (("pot", self.pot), ("stack", self.stack), ("big blind", self.big_blind)):
            if type(chips) is not int or not 1 <= chips <= MOST_CHIPS:
                raise InvalidError(f"the {name} is a whole number from 1 to {MOST_CHIPS:,}, not {quoted(chips)}")
        if not (type(self.rake) in (int, float) and 0 <= self.rake <= _MOST_RAKE):
            raise InvalidError(f"the rake is a percentage from 0 to {_MOST_RAKE}, not {quoted(self.rake)}")
        if not (self.rake_cap is None or (type(self.rake_cap) in (int, float) and 0 <= self.rake_cap <= MOST_CHIPS)):
            raise InvalidError(f"the rake's cap is a number of chips from 0 up, not {quoted(self.rake_cap)}")
        if self.rake_cap and not self.rake:
            raise InvalidError("a cap on the rake needs a rake: give its percentage too")
        ranges = self.ranges
        for name, weights in zip(("out of", "in"), ranges, strict=True):
            if not weights.any():
                raise IllegalError(f"the range {name} position has no hand that fits this board")
            if weights.max() > _HEAVIEST:
                raise InvalidError(f"a weight in a range can be {_HEAVIEST:,} at most")
        first, second = ranges / ranges.max(axis=1, keepdims=True)
        if not first @ unblocked_weight(second) > 1e-9:
            raise IllegalError("the two ranges can't both be dealt: every hand of one shares a card with the other's")
        for size in chain(*read_size_table(self.bets).values()):
            if size.unit == "x":
                raise InvalidError(
                    f"{size} is a multiple of the bet faced, so it is a size for raises: "
                    f"to bet {size.amount:g} times the pot, write {100 * size.amount:g}"
                )
        read_size_table(self.raises)

    def state(self) -> State:
        """A hand that has come to this spot: the pot is antes, and any earlier street was checked."""
        usual, antes = Rules.usual(find_game(self.game), self.big_blind), (self.pot // 2, self.pot - self.pot // 2)
        rules = Rules(usual.game, usual.min_bet, usual.big_bet, self.max_raises)
        state = State.start(Setup(rules, (self.stack + antes[0], self.stack + antes[1]), (0, 0), antes, PLAYERS))
        state = state.apply(DealHole(0, (UNKNOWN,) * 2)).apply(DealHole(1, (UNKNOWN,) * 2))
        while len(state.board) < len(self.cards):
            state = state.apply(Act(0, Action.call())).apply(Act(1, Action.call()))
            state = state.apply(DealBoard(self.cards[len(state.board) :][: state.cards_due]))
        return state

    def lay_out(self, threads: int = 1, fold_suits: bool = True) -> GameLayout:
        self.check()
        ranges, cards = self.ranges, self.cards
        ranges /= ranges.max(axis=1, keepdims=True)
        # The ranges say all that matters of the order in which the board came.
        orders = symmetries([mask_of(cards)], list(ranges)) if fold_suits and len(cards) < 5 else [(0, 1, 2, 3)]
        swaps = np.repeat(orders, 13, axis=1) * 13 + np.arange(52) % 13
        first, second = (HOLDINGS[weights > 0].astype(np.intp) for weights in ranges)
        unseen = tuple([card for card in range(52) if card not in cards])
        deal = GameCards((first, second), cards, unseen, 4, holdem_strength, swaps)
        tree = self._tree(self.state().round, range(len(cards) - 3, len(STREETS)))
        return GameLayout(tree, deal, [weights[weights > 0] for weights in ranges], threads)

    def sizes_at(self) -> SizesAt:
        bets, raises = read_size_table(self.bets), read_size_table(self.raises)
        return lambda street, player, bet: (bets if bet else raises)[STREETS[street], PLAYERS[player]]

    def first_street(self) -> Tree:
        street = len(self.cards) - 3
        return self._tree(self.state().round, range(street, street + 1))

    def street_tree(self, before: Round, board_cards: int) -> Tree:
        """The turn's or the river's betting alone, after the street that ended with `before`."""
        closed, street = before.closed(), board_cards - 3
        root = closed.opened(0, closed.rules.big_bet) if closed.contested else closed
        return self._tree(root, range(street, street + 1))

    def _tree(self, root: Round, streets: range) -> Tree:
        """Streets count from the flop."""
        sizes_at = self.sizes_at()

        def wagers(round: Round, street: int) -> list[Action]:
            sizes = sizes_at(streets[street], round.queue[0], not round.price)
            return AS_ASKED.menu(round, sorted(size.share(round) for size in sizes))

        units = [root.rules.big_bet if street else root.rules.min_bet for street in streets]
        return Tree(root, units, wagers, rake=self.house)


def _weights(hands: RangeLike) -> Weights:
    return (
        Range.parse(hands) if isinstance(hands, str) else hands if isinstance(hands, Range) else Range(hands)
    ).weights


def holdem_strength(boards: Numbers, hands: Numbers) -> NDArray[np.int32]:
    return showdown_table(ANY_FIVE, BIT[hands].sum(axis=1), BIT[boards].sum(axis=1), 7)
