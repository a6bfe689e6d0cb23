"""The blueprints that come with the package."""

from collections import Counter
from functools import cache
from math import log
from pathlib import Path

from sidepot.rules import Setup, State
from sidepot.solver.blueprint.book import Book
from sidepot.solver.prizes import by_prizes

BOOKS = Path(__file__).with_name("books")
_DEEPEST, _MOST_WAGERS = 400, 4  # big blinds, and bets and raises on a street

book_at = cache(Book)


@cache
def stacks_for(game: str) -> list[int]:
    """In big blinds."""
    return sorted(int(path.stem.rpartition("-")[2]) for path in BOOKS.glob(f"{game}-*.blueprint"))


def depth_of(setup: Setup) -> float:
    """The shorter stack, in big blinds."""
    return min(setup.stacks) / setup.rules.min_bet


def books_cover(state: State) -> bool:
    """Is it a plain heads-up hand, such as the blueprints were trained on, and short of a war of raises?"""
    setup = state.setup
    if len(setup.stacks) > 2 or any(setup.antes) or any(setup.posts) or depth_of(setup) > _DEEPEST:
        return False
    if by_prizes(setup):  # there are other tables
        return False
    wagers = Counter(street for street, _, action in state.history if action.kind == "raise")
    return max(setup.blinds) == setup.rules.min_bet and max(wagers.values(), default=0) <= _MOST_WAGERS


def book_for(setup: Setup) -> Book:
    game = setup.rules.game.key
    stack = min(stacks_for(game), key=lambda stack: abs(log(stack / depth_of(setup))))
    return book_at(BOOKS / f"{game}-{stack}.blueprint")
