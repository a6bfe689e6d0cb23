"""A solved spot."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike

from sidepot.solver.core.layout import GameLayout
from sidepot.solver.postflop.exact_node import ExactNode
from sidepot.solver.postflop.files import Game, SolutionHeader, read_solution, write_solution
from sidepot.solver.postflop.lines import ExactPlace, LineLike, Place
from sidepot.solver.postflop.locks import ByHand, locked_holdings
from sidepot.solver.postflop.node import Locked, Node
from sidepot.solver.postflop.quick_node import QuickNode
from sidepot.solver.postflop.spot import Spot


@dataclass(frozen=True)
class Solution:
    ev_oop: float  # in chips. The two values share the starting pot, less the rake
    ev_ip: float
    # The mean of the two best responses' gains, in percent of the pot. A quick solve knows only its first street's.
    exploitability: float
    iterations: int
    seconds: float
    memory: int  # bytes in its arrays while it was being solved
    locked: bool
    _spot: Spot = field(repr=False)
    _game: Game = field(repr=False)
    _locks: ByHand = field(repr=False)
    _locked_sides: tuple[int, ...] = field(repr=False)

    @property
    def quick(self) -> bool:
        return not isinstance(self._game, GameLayout)

    def at(self, line: LineLike = "") -> Node:
        """The point after these actions and cards, such as `"check, bet 100, call, 2s"`."""
        return self._root.after(line)

    def save(self, path: str | PathLike[str]) -> None:
        """An older file of that name is replaced only once the new one is whole."""
        header = SolutionHeader(
            spot=self._spot,
            ev_oop=self.ev_oop,
            ev_ip=self.ev_ip,
            exploitability=self.exploitability,
            iterations=self.iterations,
            seconds=self.seconds,
            memory=self.memory,
            locked=self.locked,
            quick=self.quick,
            locks={line: dict(ranges) for line, ranges in self._locks.items()},
            locked_sides=self._locked_sides,
        )
        write_solution(path, header, self._game)

    @staticmethod
    def load(path: str | PathLike[str], memory: float | None = None) -> "Solution":
        """`memory` is the most that it may take, in MB: by default, most of what is free."""
        header, game = read_solution(path, memory)
        ev_ip = header.spot.pot - header.ev_oop if header.ev_ip is None else header.ev_ip
        effort = header.exploitability, header.iterations, header.seconds, header.memory
        return Solution(
            header.ev_oop, ev_ip, *effort, header.locked, header.spot, game, header.locks, header.locked_sides
        )

    @cached_property
    def _root(self) -> Node:
        game, ranges = self._game, self._spot.ranges
        if isinstance(game, GameLayout):
            exact = ExactPlace.root(game)
            return ExactNode(exact, ranges, (), Locked(self._locked_sides, locked_holdings(exact, self._locks)))
        place = Place(game.first.tree, self._spot.cards, 0)
        return QuickNode(game, place, ranges, (), Locked((), locked_holdings(place, self._locks)))
