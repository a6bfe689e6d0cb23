"""One scripted hand, played by the engine, with a note for each frame. The notes' hands and pots come from it."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from sidepot.cards.card import DECK, parse_cards
from sidepot.play import Player, Sitting, scene
from sidepot.play.frames import Frame
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules import Action, Dealer, Hand
from sidepot.web.core.portraits import staged

_STACKS = {"You": 4000, "Tight": 4000, "Chump": 800, "Aggressive": 5000}
# Twice round the table from Tight, then a burn card before each street.
_TOP_OF_DECK = "Jc 8h Ad As  3d 7h Qc Ks  5c Ah 9h 4c  5d 2s  6s Jh"
_SCRIPT = tomllib.loads(Path(__file__).with_name("demo.toml").read_text("utf-8"))["step"]


def played() -> Sitting:
    sitting = Sitting.start([Player(name) for name in _STACKS], stacks=list(_STACKS.values()))
    top = parse_cards(_TOP_OF_DECK)
    deck = SealedDeck(top + tuple(card for card in DECK if card not in top), "")
    sitting = replace(sitting, deck=deck, hand=Dealer(deck.cards).advance(Hand.start(sitting.table.setup())))
    for step in _SCRIPT:
        if "action" in step:
            assert sitting.actor is not None
            sitting = sitting.act(
                sitting.actor, Action.raise_to(step["to"]) if "to" in step else Action(step["action"])
            )
    return sitting


@cache
def demo() -> dict[str, Any]:
    sitting = played()
    steps = [
        {"title": step["title"], "note": step["note"].format_map(_facts(frame))}
        for step, frame in zip(_SCRIPT, scene(sitting, 0).frames, strict=True)
    ]
    return {"display": staged(sitting), "steps": steps}


def _facts(frame: Frame) -> dict[str, str]:
    place = frame.places[frame.chair or 0]
    chips = {"pot": frame.pot, "won": place.won} | dict(zip(("main", "side"), frame.pots, strict=False))
    return {name: f"{amount:,}" for name, amount in chips.items()} | {
        "made": frame.made.lower(),
        "shown": place.made.lower(),
    }
