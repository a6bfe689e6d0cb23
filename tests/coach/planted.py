"""Reads planted.toml, whose head gives its notation."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from sidepot.rules import Action
from tests.kit import no_limit

BIG_BLIND = 100


@dataclass(frozen=True)
class Play:
    spot: str
    hole: str
    action: str
    right: bool

    def __str__(self):
        return f"{self.spot} | {self.hole} {self.action}"

    def asked(self):
        """The view, and the action played in it."""
        view = view_of(self.spot, self.hole)
        return view, action_of(self.action, view)


def plays():
    spots = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [
        Play(spot, *play.split(), right=label == "right")
        for spot, labelled in spots.items()
        for label, listed in labelled.items()
        for play in listed.split(",")
    ]


def view_of(spot, hole):
    table, line = spot.split(":")
    players, depth, *board = table.split(", ")
    stacks = [int(depth) * BIG_BLIND] * int(players)

    def reached(holes):
        position = no_limit(stacks=stacks, blinds=(BIG_BLIND // 2, BIG_BLIND), holes=holes, board="".join(board))
        for word in line.replace("/", " ").split():
            position = position.act(action_of(word, position.view))
        return position

    return reached([""] * reached([]).actor + [hole]).view


def action_of(word, view):
    if word in ("f", "c"):
        return Action.fold() if word == "f" else Action.call()
    return Action.raise_to(view.legal.max_raise_to if word == "a" else round(float(word) * BIG_BLIND))
