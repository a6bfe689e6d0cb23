"""How hole cards and a board make a hand."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from sidepot.cards.card import Cards, require_distinct
from sidepot.cards.value import HandValue, score
from sidepot.errors import InvalidError

_best_of_any = lru_cache(maxsize=16)(score)  # a showdown asks about each hand several times


class Ranking:
    """Any five cards play."""

    def fives(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        """Each set of cards that may play; fewer than five while the board is short."""
        return combinations(board + hole, min(5, len(hole + board)))

    def score(self, hole: Cards, board: Cards) -> int:
        return _best_of_any(hole + board)

    def best(self, hole: Cards, board: Cards) -> HandValue:
        return HandValue.best_of(self.fives(hole, board))

    def compare(self, holes: Sequence[Cards], board: Cards) -> list[HandValue]:
        """The best hand of each player, for cards that a person typed and that may make no showdown."""
        if len(board) > 5:
            raise InvalidError(f"a board has 5 cards at most, and this one has {len(board)}")
        for number, hole in enumerate(holes, 1):
            self.require_size(hole, board, f"hand {number}")
        require_distinct(card for cards in (*holes, board) for card in cards)
        return [self.best(hole, board) for hole in holes]

    def require_size(self, hole: Cards, board: Cards, name: str) -> None:
        if board and len(hole) == 4:
            raise InvalidError(f"{name} has 4 cards: for Omaha, choose the game plo")
        if not 5 <= len(hole + board) <= 7:
            raise InvalidError(
                f"{name} needs 5 to 7 cards{', board included' * bool(board)}, and has {len(hole + board)}"
            )


class FiveInHand(Ranking):
    """There is no board."""

    def require_size(self, hole: Cards, board: Cards, name: str) -> None:
        if len(hole) != 5 or board:
            raise InvalidError(f"{name} needs 5 cards and no board, and has {len(hole)} with a board of {len(board)}")


class TwoAndThree(Ranking):
    """Exactly two of four hole cards play, with three from the board."""

    def fives(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        return (two + three for two in combinations(hole, 2) for three in combinations(board, min(3, len(board))))

    def score(self, hole: Cards, board: Cards) -> int:
        return max(map(score, self.fives(hole, board)))

    def require_size(self, hole: Cards, board: Cards, name: str) -> None:
        if len(hole) != 4 or len(board) < 3:
            raise InvalidError(f"{name} needs 4 cards and a board of 3 to 5, and has {len(hole)} and {len(board)}")


ANY_FIVE, FIVE_IN_HAND, TWO_AND_THREE = Ranking(), FiveInHand(), TwoAndThree()
