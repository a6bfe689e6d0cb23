"""The people at a low-stakes table. They share one way of thinking, and differ in their numbers."""

from sidepot.bots.low_stakes.characters import Gambler, Grinder, Sticky, Timid, Tourist

LOW_STAKES = (Sticky, Timid, Tourist, Grinder, Gambler)
