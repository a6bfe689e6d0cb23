"""The blueprints that come with the package."""

from functools import cache
from math import log
from pathlib import Path

from sidepot.rules import Setup
from sidepot.solver.blueprint.book import Book

BOOKS = Path(__file__).with_name("books")

book_at = cache(Book)


@cache
def stacks_for(game: str) -> list[int]:
    """In big blinds."""
    return sorted(int(path.stem.rpartition("-")[2]) for path in BOOKS.glob(f"{game}-*.blueprint"))


def depth_of(setup: Setup) -> float:
    """The shorter stack, in big blinds."""
    return min(setup.stacks) / setup.rules.min_bet


def book_for(setup: Setup) -> Book:
    game = setup.rules.game.key
    stack = min(stacks_for(game), key=lambda stack: abs(log(stack / depth_of(setup))))
    return book_at(BOOKS / f"{game}-{stack}.blueprint")
