"""What an ending of a street's betting is worth to each hand, against the ranges that come to it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.floats import filled, larger, load, store, total
from sidepot.kernels.jit import inline
from sidepot.solver.core.leaves import Floats
from sidepot.solver.multiway.matchups import KINDS, Matchups
from sidepot.solver.multiway.payoffs import Payoffs
from sidepot.solver.multiway.ranges import PART, PARTS, TINY, Ranges, get, know_equity, know_kinds, know_ties, put
from sidepot.solver.multiway.realisation import IP_RAISED, KNOTS, LIMPED, OOP_RAISED, TRAITS, Realisation


class LeafModel(NamedTuple):
    """All that values a leaf."""

    payoffs: Payoffs
    matchups: Matchups
    realisation: Realisation


class Path(NamedTuple):
    """By depth in the tree, for the nodes on the way to the present one, and then by seat."""

    nodes: NDArray[np.int32]  # by depth alone
    holds: NDArray[np.int32]  # which range
    reach: Floats  # the chance that the other seats play to here
    values: Floats  # by hand too, for the seats that are in
    means: Floats  # for those that have folded
    shares: Floats  # by seat and hand alone: of the pot that is being valued
    wins: Floats  # by seat alone: its range's share of that pot
    traits: Floats  # room for what each trait is worth


@inline
def value_leaf(model: LeafModel, ranges: Ranges, path: Path, leaf: int, depth: int) -> None:
    payoffs, seats = model.payoffs, path.holds.shape[1]
    for seat in range(seats):
        path.means[depth, seat] = payoffs.watching[leaf, 0, seat] if payoffs.pots[leaf] == payoffs.pots[leaf + 1] else 0
    for pot in range(payoffs.pots[leaf], payoffs.pots[leaf + 1]):
        contenders, main = payoffs.contenders[pot], pot == payoffs.pots[leaf]
        scale = _share_pot(model, ranges, path, leaf, depth, contenders)
        for seat in range(seats):
            if not contenders >> seat & 1:
                continue
            own, gain = depth * seats + seat, scale * payoffs.gains[pot, seat]
            for part in range(PARTS):
                so_far = filled(payoffs.losing[leaf, seat], PART) if main else get(path.values, own, part)
                put(path.values, own, part, so_far + get(path.shares, seat, part) * gain)
            for other in range(seats if main else 0):
                path.means[depth, other] += scale * path.wins[seat] * payoffs.watching[leaf, seat, other]
                if payoffs.tying[leaf, seat] and other != seat and contenders >> other & 1:
                    _add_ties(model, ranges, path.holds[depth, other], payoffs.tying[leaf, seat], path.values, own)


@inline
def _add_ties(model: LeafModel, ranges: Ranges, theirs: int, gain: float, values: Floats, own: int) -> None:
    know_ties(ranges, theirs, model.matchups)
    for part in range(PARTS):
        put(values, own, part, get(values, own, part) + get(ranges.ties, theirs, part) * gain)


@inline
def _share_pot(model: LeafModel, ranges: Ranges, path: Path, leaf: int, depth: int, contenders: int) -> np.float32:
    """Sets each contender's share of one pot. Returns what scales them to add up to the whole."""
    seats, players, whole = path.holds.shape[1], 0, TINY
    for seat in range(seats):
        players += contenders >> seat & 1
    for seat in range(seats if players > 1 else 0):
        if contenders >> seat & 1:
            know_equity(ranges, path.holds[depth, seat], model.matchups, model.realisation.counted_traits)
            if players > 2:
                know_kinds(ranges, path.holds[depth, seat], model.matchups)
    for seat in range(seats):
        if contenders >> seat & 1:
            rivals = contenders ^ 1 << seat
            _realise(model, ranges, path, leaf, depth, seat, rivals)
            _show_down(model.matchups, ranges, path, depth, seat, rivals)
            whole += path.wins[seat]
    return np.float32(1) / whole


@inline
def _realise(model: LeafModel, ranges: Ranges, path: Path, leaf: int, depth: int, seat: int, rivals: int) -> None:
    """Sets the seat's share to how much of its equity it realises: the mean of that against each rival who can bet."""
    depths, betting = model.payoffs.depths, 0
    for part in range(PARTS):
        put(path.shares, seat, part, filled(1, PART))
    for rival in range(path.holds.shape[1] if depths[leaf, seat] else 0):
        if not (rivals >> rival & 1 and depths[leaf, rival]):
            continue
        theirs = path.holds[depth, rival]
        slope = _weigh_traits(model, ranges, leaf, seat, rival, theirs, path.traits)
        betting += 1
        for part in range(PARTS):
            equity, mean = get(ranges.equities, theirs, part), get(path.shares, seat, part)
            share = (equity - 0.5) * slope + 0.5
            for trait in range(TRAITS):
                share += get(model.realisation.traits, trait, part) * path.traits[trait]
            put(path.shares, seat, part, mean + (larger(share, 0) / (equity + 1e-6) - mean) * (1 / betting))


@inline
def _weigh_traits(
    model: LeafModel, ranges: Ranges, leaf: int, seat: int, rival: int, theirs: int, worths: Floats
) -> Any:
    """Sets what each of a hand's traits is worth against the rival's range, and returns the slope of its equity."""
    slopes, forms, raiser = model.realisation.slopes, model.realisation.forms, model.payoffs.raisers[leaf]
    role = IP_RAISED if raiser == max(seat, rival) else OOP_RAISED if raiser == min(seat, rival) else LIMPED
    depth, knot = min(model.payoffs.depths[leaf, seat], model.payoffs.depths[leaf, rival]), 0
    while knot < len(KNOTS) - 2 and depth > KNOTS[knot + 1]:
        knot += 1
    along = min((depth - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot]), np.float32(1))

    below = above = filled(0, TRAITS)
    first = ((role * len(KNOTS) + knot) * 2 + (seat > rival)) * TRAITS
    for trait in range(TRAITS):
        below += load(forms, (first + trait) * TRAITS, TRAITS) * ranges.traits[theirs, trait]
        above += load(forms, (first + 2 * TRAITS + trait) * TRAITS, TRAITS) * ranges.traits[theirs, trait]
    store(worths, 0, below + (above - below) * along)
    return slopes[role, knot] + along * (slopes[role, knot + 1] - slopes[role, knot])


@inline
def _show_down(matchups: Matchups, ranges: Ranges, path: Path, depth: int, seat: int, rivals: int) -> None:
    """Multiplies the seat's share by its equity, and sets its range's mean."""
    seats, multiway = path.holds.shape[1], rivals & (rivals - 1)
    won = met = filled(0, PART)
    for part in range(PARTS):
        dealt = get(ranges.weights, path.holds[depth, seat], part) * get(matchups.combos, 0, part)
        equity = filled(0 if multiway else 1, PART)
        for rival in range(seats):
            if rivals >> rival & 1:
                dealt *= get(ranges.present, path.holds[depth, rival], part)
                if not multiway:
                    equity = get(ranges.equities, path.holds[depth, rival], part)
        for kind in range(KINDS if multiway else 0):
            beats_all = get(matchups.kinds, kind, part)
            for rival in range(seats):
                if rivals >> rival & 1:
                    beats_all *= get(ranges.by_kind, path.holds[depth, rival] * KINDS + kind, part)
            equity += beats_all
        share = get(path.shares, seat, part) * equity
        put(path.shares, seat, part, share)
        won, met = won + share * dealt, met + dealt
    path.wins[seat] = total(won) / total(met)
