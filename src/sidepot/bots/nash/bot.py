import re
from functools import cache
from pathlib import Path
from typing import ClassVar

import numpy as np

from sidepot.bots.bot import Bot, Policy
from sidepot.bots.character import EXPRESSIONS, Character
from sidepot.cards.holdings import Holdings, index_of
from sidepot.errors import IllegalError
from sidepot.rules import Public


class NashFast(Character):
    """Plays like Nash from charts and quick estimates: a little easier to exploit, and far quicker."""

    name = "nash-fast"
    title = "Nash Fast"
    version = 2
    games: ClassVar[tuple[str, ...]] = ("nlhe", "lhe")
    solving: ClassVar[bool] = False
    blueprint: ClassVar[Path | None] = None  # or else the package's, for the nearest stack

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        # These bring in Numba, which listing the bots need not wait for.
        from sidepot.bots.nash.blueprints import book_at, book_for, books_cover
        from sidepot.bots.nash.ranges import choice_at
        from sidepot.solver.sound.hand import by_holding, sound_point

        if len(public.stacks) > self.max_seats or public.game not in self.games:
            raise IllegalError(
                f"{self.name} plays only {'heads-up ' * (self.max_seats == 2)}{' and '.join(self.games)}"
            )
        if not self.blueprint and not books_cover(public.state):
            point = sound_point(public.state, cheap=not self.solving)
            return list(point.actions), by_holding(point.strategy)[index_of(holdings)]
        book = book_at(self.blueprint) if self.blueprint else book_for(public.state.setup)
        actions, odds = choice_at(book, self.solving, public.seat, public.state)
        return list(actions), odds[:, index_of(holdings)].T

    def face(self, public: Public, holdings: Holdings) -> Policy:
        return EXPRESSIONS[-1:], np.ones((len(holdings), 1))


class Nash(NashFast):
    """Plays sound poker at any table, solving each street as it comes. It never adapts to you."""

    name = "nash"
    solving = True

    def stand_in(self) -> Bot:
        return NashFast()


@cache
def read_blueprint(path: Path) -> type[Bot]:
    """A bot that plays by a file from `sidepot train`, and is named after it."""
    from sidepot.bots.nash.blueprints import book_at

    terms = book_at(path := path.absolute()).terms
    name = re.sub(r"[^\w-]", "-", path.stem)[:40]
    description = f"A blueprint for {terms.stack:,} big blinds."
    facts = {"name": name, "description": description, "games": (terms.game,), "max_seats": 2, "blueprint": path}
    return type("Trained", (NashFast,), facts)
