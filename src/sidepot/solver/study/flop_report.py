"""One pair of ranges over a sample of flops: the figures of each flop's quick solve, and their means by texture."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct, structs, to_builtins

from sidepot.cards.card import parse_cards
from sidepot.solver.postflop.node import Node
from sidepot.solver.postflop.solving import MAX_ITERATIONS, Watcher, solve_spot
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.study.flop_sample import WeightedFlop
from sidepot.solver.study.textures import KINDS, Texture, texture_of

Mix = dict[str, float]  # how often each action is taken, by its name: "check", "bet 275"


class Figures(Struct, frozen=True):
    """Of one flop, or the mean of several. Pairs are by player, out of position first."""

    weight: float  # the share of all flops that it stands for
    equity: tuple[float, float]
    value: tuple[float, float]  # in chips
    first: Mix  # out of position's first decision
    after_check: Mix  # in position's, when checked to: the c-bet, if they were the raiser

    def realisation(self, pot: int) -> list[float | None]:
        """Each player's value, over what their equity alone would give them."""
        pairs = zip(self.value, self.equity, strict=True)
        return [value / (equity * pot) if equity > 1e-9 else None for value, equity in pairs]


class SolvedFlop(Struct, frozen=True):
    flop: str
    figures: Figures

    @property
    def texture(self) -> Texture:
        return texture_of(parse_cards(self.flop))


class TextureMean(Struct, frozen=True):
    field: str
    kind: str
    flops: int
    figures: Figures


class FlopReport(Struct, frozen=True, kw_only=True):
    """Plain data, so it can be stored as JSON. Until it is whole, its means are of the flops solved so far."""

    format: Literal[1] = 1
    pot: int
    sample: tuple[WeightedFlop, ...]
    solved: tuple[SolvedFlop, ...] = ()  # in the sample's order

    @property
    def unsolved(self) -> tuple[WeightedFlop, ...]:
        return self.sample[len(self.solved) :]

    def adding(self, solved: SolvedFlop) -> "FlopReport":
        return structs.replace(self, solved=(*self.solved, solved))

    def overall(self) -> Figures:
        return mean_of([each.figures for each in self.solved])

    def by_texture(self) -> Iterator[TextureMean]:
        """For each kind that has a flop."""
        textures = [each.texture._asdict() for each in self.solved]
        for field, kinds in KINDS.items():
            for kind in kinds:
                alike = [each.figures for each, own in zip(self.solved, textures, strict=True) if own[field] == kind]
                if alike:
                    yield TextureMean(field, kind, len(alike), mean_of(alike))

    def as_json(self) -> dict[str, Any]:
        """With all that can be worked out from it."""

        def shown(figures: Figures) -> dict[str, Any]:
            return {**to_builtins(figures), "realisation": figures.realisation(self.pot)}

        return {
            "format": self.format,
            "pot": self.pot,
            "unsolved": len(self.unsolved),
            "overall": shown(self.overall()) if self.solved else None,
            "textures": [
                {"field": mean.field, "kind": mean.kind, "flops": mean.flops, **shown(mean.figures)}
                for mean in self.by_texture()
            ],
            "flops": [{"flop": each.flop, **each.texture._asdict(), **shown(each.figures)} for each in self.solved],
        }


def solve_flop(
    spot: Spot,
    sampled: WeightedFlop,
    iterations: int = MAX_ITERATIONS,
    memory: float | None = None,
    progress: Watcher = lambda _: None,
) -> SolvedFlop:
    """The spot, on this flop instead of its own board."""
    moved = structs.replace(spot, board=sampled.flop)
    solution = solve_spot(moved, quick=True, iterations=iterations, memory=memory, progress=progress)
    root = solution.at()
    equity = min(float(root.presence("oop") @ np.nan_to_num(root.equity("oop"))), 1.0)
    figures = Figures(
        weight=sampled.weight,
        equity=(equity, 1 - equity),
        value=(solution.ev_oop, solution.ev_ip),
        first=_mix(root),
        after_check=_mix(root.after("check")),
    )
    return SolvedFlop(sampled.flop, figures)


def mean_of(flops: Sequence[Figures]) -> Figures:
    """A decision after a check counts as often as it is reached."""
    weights = np.array([flop.weight for flop in flops])
    reached = weights * [flop.first["check"] for flop in flops]
    return Figures(
        weight=float(weights.sum()),
        equity=tuple(np.average([flop.equity for flop in flops], axis=0, weights=weights).tolist()),
        value=tuple(np.average([flop.value for flop in flops], axis=0, weights=weights).tolist()),
        first=_mean_mix([flop.first for flop in flops], weights.tolist()),
        after_check=_mean_mix([flop.after_check for flop in flops], (reached if reached.any() else weights).tolist()),
    )


def betting(mix: Mix) -> float:
    """How often it bets, at any size."""
    return sum(often for name, often in mix.items() if name != "check")


def _mix(node: Node) -> Mix:
    return dict(zip(node.names, node.frequencies.tolist(), strict=True))


def _mean_mix(mixes: Sequence[Mix], weights: list[float]) -> Mix:
    return {name: float(np.average([mix[name] for mix in mixes], weights=weights)) for name in mixes[0]}
