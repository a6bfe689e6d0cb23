"""Five people whom one meets at low stakes. Each has a leak that a beginner can learn to see."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sidepot.bots.bot import Policy
from sidepot.bots.character import Character
from sidepot.bots.habits import HOLDEM
from sidepot.bots.low_stakes.after_flop import AfterFlop
from sidepot.bots.low_stakes.before_flop import BeforeFlop
from sidepot.bots.low_stakes.starting_ranks import starting_ranks
from sidepot.cards.holdings import Holdings
from sidepot.rules import Public


class LowStakesPlayer(Character):
    games = (*HOLDEM, "plo")
    version = 2

    before_flop: ClassVar[BeforeFlop]
    after_flop: ClassVar[AfterFlop]

    def likes(self, holdings: Holdings) -> NDArray[np.bool_]:
        return starting_ranks(holdings) <= max(self.before_flop.plays, self.before_flop.opens)

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        return (self.after_flop if public.board else self.before_flop).policy(public, holdings)


class Sticky(LowStakesPlayer):
    """Limps in, and can't let go of a pair or a draw. When it raises, believe it."""

    tells = (0.7, 0.1, 0.0, 0.2)
    before_flop = BeforeFlop(
        plays=0.42, opens=0.045, defends=0.3, stands_by=1, reraises=0.014, stands_anything=0.031, minds_position=0
    )
    after_flop = AfterFlop(
        calls=(0.2, 0.9, 1.65, 2.1, 2.8, 6),
        chases=1.5,
        bets=(0.1, 0.4, 0.7, 0.8),
        raises=(0, 0.1, 0.6),
        semi_bluffs=0.05,
        barrels=(0.2, 0.05, 0.03),
        stabs=0.03,
        leads=0.5,
        value_size=0.5,
        other_size=0.5,
    )


class Timid(LowStakesPlayer):
    """Plays few hands, and gives up unless the flop fits. It hardly ever bluffs."""

    tells = (0.75, 0.05, 0.0, 0.2)
    before_flop = BeforeFlop(
        plays=0.16, opens=0.1, defends=0.08, stands_by=0.55, reraises=0.014, stands_anything=0.014, minds_position=0.4
    )
    after_flop = AfterFlop(
        calls=(0.11, 0.15, 0.3, 0.52, 1.2, 2.8),
        chases=0.55,
        bets=(0.1, 0.7, 0.9, 0.9),
        raises=(0, 0.15, 0.8),
        semi_bluffs=0.1,
        barrels=(0.1, 0, 0),
        stabs=0,
        leads=0.3,
        value_size=0.6,
        other_size=0.6,
    )


class Tourist(LowStakesPlayer):
    """Here for fun, and in love with top pair. It bets big with a good hand, and small without."""

    tells = (0.85, 0.05, 0.0, 0.1)
    before_flop = BeforeFlop(
        plays=0.28,
        opens=0.17,
        defends=0.22,
        stands_by=0.8,
        reraises=0.026,
        stands_anything=0.031,
        minds_position=0.2,
        opens_to=4,
    )
    after_flop = AfterFlop(
        calls=(0.12, 0.55, 0.9, 1.4, 3.2, 6),
        chases=1.1,
        bets=(0.55, 0.85, 0.9, 0.7),
        raises=(0.15, 0.45, 0.7),
        semi_bluffs=0.4,
        barrels=(0.5, 0.25, 0.2),
        stabs=0.2,
        leads=0.7,
        value_size=0.9,
        other_size=0.33,
    )


class Grinder(LowStakesPlayer):
    """A decent regular: raises good hands by position and bets most flops, but is honest from the turn on."""

    tells = (0.1, 0.1, 0.0, 0.8)
    before_flop = BeforeFlop(
        plays=0, opens=0.24, defends=0.12, stands_by=0.5, reraises=0.052, stands_anything=0.026, minds_position=1
    )
    after_flop = AfterFlop(
        calls=(0.12, 0.42, 0.7, 1.05, 1.6, 3.2),
        chases=0.8,
        bets=(0.4, 0.85, 0.95, 0.9),
        raises=(0, 0.25, 0.8),
        semi_bluffs=0.6,
        barrels=(0.75, 0.12, 0.1),
        stabs=0.2,
        leads=0.1,
        value_size=0.66,
        other_size=0.66,
    )


class Gambler(LowStakesPlayer):
    """Raises all sorts, and keeps firing when it misses. Let it bet into your good hands."""

    tells = (0.2, 0.5, 0.2, 0.1)
    before_flop = BeforeFlop(
        plays=0, opens=0.37, defends=0.23, stands_by=0.65, reraises=0.085, stands_anything=0.04, minds_position=0.6
    )
    after_flop = AfterFlop(
        calls=(0.3, 0.85, 1.2, 1.6, 2.2, 5),
        chases=1.1,
        bets=(0.6, 0.9, 0.9, 0.75),
        raises=(0.15, 0.5, 0.7),
        semi_bluffs=0.85,
        barrels=(0.85, 0.7, 0.6),
        stabs=0.5,
        leads=0.3,
        value_size=0.75,
        other_size=0.75,
        bluff_raises=0.1,
    )
