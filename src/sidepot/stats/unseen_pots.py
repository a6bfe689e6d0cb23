"""Room in a win rate's interval for the big pots that a short run has not met.

Most of the variance lies in rare pots, so a sample without one has a wrong mean and a small variance at once. As in
Agresti and Coull's interval for a rare event, two hands are imagined: one wins all that is at stake, and one loses it.
"""

from sidepot.rules import Setup
from sidepot.rules.games import Phase


def unseen_variance(stake: float, hands: float) -> float:
    """What those two add to the variance of a rate per 100 hands. It fades faster than the sample's own."""
    return 2 * (100 * stake / hands) ** 2


def most_at_stake(setup: Setup) -> float:
    """In big blinds: the effective stack, or less where the bets are limited and capped."""
    rules, chips = setup.rules, sorted(setup.stacks)[-2]
    structure = rules.game.structure
    if structure.limited and rules.max_raises is not None:
        units = [
            rules.big_bet if step.big_bets else rules.min_bet for step in rules.game.steps if step.phase is Phase.BET
        ]
        chips = min(chips, max(setup.antes) + sum(units) * max(structure.steps, default=1) * (1 + rules.max_raises))
    return chips / rules.min_bet
