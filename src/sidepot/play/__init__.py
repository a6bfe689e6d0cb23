"""A game between people and bots, and how it looks from one chair. The browser and the terminal both play this."""

from sidepot.play.proof import Proof, proof
from sidepot.play.scene import Scene, scene
from sidepot.play.sitting import Player, Sitting
from sidepot.play.warming import warm_up

__all__ = ["Player", "Proof", "Scene", "Sitting", "proof", "scene", "warm_up"]
