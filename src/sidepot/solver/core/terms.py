"""What a hand is played for, and by what rules."""

from typing import NamedTuple

from sidepot.rules import Setup
from sidepot.solver.core.rake import NO_RAKE, Rake


class Terms(NamedTuple):
    """All that a solve depends on, beside the betting so far."""

    setup: Setup
    rake: Rake = NO_RAKE  # taken only if there is a flop
    prizes: tuple[float, ...] = ()  # still to be paid, from first place down
    field: tuple[int, ...] = ()  # the stacks at other tables
    shove: bool = False  # there is only folding, going all-in and calling that

    @property
    def big_blind(self) -> int:
        return self.setup.rules.min_bet

    @property
    def big_blind_worth(self) -> float:
        """In prizes, on average over all the chips in play. Without prizes, values are in big blinds."""
        if not self.prizes:
            return 1.0
        return sum(self.prizes) * self.big_blind / (sum(self.setup.stacks) + sum(self.field))
