"""Scores a whole population on a forest of deals. A mixed action counts by its odds, so no genome is lucky."""

import numpy as np
from numpy.typing import NDArray

from sidepot.arena.evolve.forest import CALLS, END, FOLDS, RAISES, Floats, Forest
from sidepot.bots.evolved.network import FIRST_HIDDEN, FIRST_SENSE, HIDDEN, UNITS
from sidepot.kernels.jit import kernel

# Columns of totals. Each figure is followed by what it is a share of, and they stand in the order of `Form`.
WON, DEALS, PLAYED, DEALT_IN, PLAYED_SHORT, PRICED_SHORT, RAISED, ENTERED, WAGERS, ACTIONS = range(10)


def score_genomes(genomes: NDArray[np.float64], forest: Forest) -> NDArray[np.float64]:
    """A row of totals for each genome."""
    totals, full = np.zeros((len(genomes), ACTIONS + 1)), forest.full
    _walk(genomes.astype(np.float32), forest, totals)
    totals /= forest.shares.shape[1]
    priced = forest.kinds[forest.roots[:-1], 0] == FOLDS
    totals[:, [WON, DEALS, DEALT_IN, PRICED_SHORT]] += forest.walks, forest.deals, full.sum(), priced[~full].sum()
    totals[:, ENTERED] = totals[:, PLAYED]
    return totals


@kernel
def _walk(genomes: Floats, forest: Forest, totals: NDArray[np.float64]) -> None:
    """`network.action_odds` again, with holdings innermost so that they vectorise. A test holds the two together."""
    roots, full, senses, situations, streets, kinds, nexts, banked, pots, showdowns, shares, _, _ = forest
    width = shares.shape[1]
    zero, half, one = np.float32(0), np.float32(0.5), np.float32(1)
    reach = np.zeros((len(streets), width), np.float32)
    reached = np.zeros(len(streets), np.bool_)
    from_cards = np.zeros((4, UNITS, width), np.float32)  # the cards' part of each unit, by street
    units, odds = np.zeros((UNITS, width), np.float32), np.zeros((4, width), np.float32)
    for tree in range(len(full)):
        for member in range(len(genomes)):
            deepest = -1
            reached[roots[tree]] = True
            for lane in range(width):
                reach[roots[tree], lane] = one
            for node in range(roots[tree], roots[tree + 1]):
                if not reached[node]:
                    continue
                street = streets[node]
                while deepest < street:
                    deepest += 1
                    for unit in range(UNITS):
                        for lane in range(width):
                            from_cards[deepest, unit, lane] = zero
                        for sense in range(FIRST_HIDDEN - FIRST_SENSE):
                            weight = genomes[member, FIRST_SENSE + sense, unit]
                            for lane in range(width):
                                from_cards[deepest, unit, lane] += weight * senses[tree, deepest, sense, lane]

                for unit in range(UNITS):
                    from_betting = zero
                    for fact in range(FIRST_SENSE):
                        from_betting += situations[node, fact] * genomes[member, fact, unit]
                    for lane in range(width):
                        units[unit, lane] = from_cards[street, unit, lane] + from_betting
                for output in range(HIDDEN, UNITS):
                    for unit in range(HIDDEN):
                        weight = genomes[member, FIRST_HIDDEN + unit, output]
                        for lane in range(width):
                            units[output, lane] += weight * max(units[unit, lane], zero)
                for lane in range(width):
                    stay = min(max(half + half * units[HIDDEN, lane], zero), one)
                    wager = min(max(half + half * units[HIDDEN + 1, lane], zero), one)
                    large = min(max(half + half * units[HIDDEN + 2, lane], zero), one)
                    passive, active = reach[node, lane] * (one - wager), reach[node, lane] * wager
                    odds[0, lane], odds[1, lane] = passive * (one - stay), passive * stay
                    odds[2, lane], odds[3, lane] = active * (one - large), active * large
                    reach[node, lane] = zero
                reached[node] = False

                for action in range(4):
                    taken = share = zero
                    row = showdowns[node, action]
                    after = nexts[node, action]
                    for lane in range(width):
                        taken += odds[action, lane]
                        share += odds[action, lane] * shares[row, lane]
                    if after == END:
                        totals[member, WON] += taken * banked[node, action] + share * pots[node, action]
                    elif taken > 0:
                        reached[after] = True
                        for lane in range(width):
                            reach[after, lane] += odds[action, lane]
                    if street:
                        totals[member, ACTIONS] += taken
                        totals[member, WAGERS] += taken * (kinds[node, action] == RAISES)
                    elif node == roots[tree] and kinds[node, action] >= CALLS:
                        if full[tree]:
                            totals[member, PLAYED] += taken
                            totals[member, RAISED] += taken * (kinds[node, action] == RAISES)
                        elif kinds[node, 0] == FOLDS:
                            totals[member, PLAYED_SHORT] += taken
