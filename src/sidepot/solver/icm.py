"""The Independent Chip Model: what stacks are worth in prizes, if each place goes to a player by their share of chips.

That is a race of exponential clocks, with each stack as a rate. A player's prize depends on how many clocks rang before
theirs, so their equity is one integral over time, which stays cheap in a field far too large to list its orders.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.errors import InvalidError, quoted
from sidepot.kernels.jit import kernel

MAX_PLAYERS = 1000
LARGEST, WIDEST = 1e15, 1e12  # a stack or a prize, and the ratio of two stacks
_FIRST_POINT = -3.5  # before which less than 1e-15 of an equity lies
_LATEST = 40  # times the mean wait for the shortest stack's clock
_NOTHING = 1e-15  # of the first prize


def icm(stacks: Sequence[float], payouts: Sequence[float]) -> list[float]:
    """Each stack's expected prize. `payouts` are from first place down."""
    require_prizes(payouts, len(stacks))
    for stack in stacks:
        if not 0 < stack <= LARGEST:
            raise InvalidError(f"a stack is a number above 0, up to {LARGEST:,.0f}, not {quoted(stack)}")
    if max(stacks) > WIDEST * min(stacks):
        raise InvalidError(f"one stack can be at most {WIDEST:,.0f} times another")
    return [float(equity) for equity in prize_equities(np.array([stacks], float), payouts)[0]]


def require_prizes(payouts: Sequence[float], players: int) -> None:
    if not 1 <= players <= MAX_PLAYERS:
        raise InvalidError(f"give from 1 to {MAX_PLAYERS:,} stacks, not {players:,}")
    for prize in payouts:
        if not 0 <= prize <= LARGEST:
            raise InvalidError(f"a prize is a number from 0 to {LARGEST:,.0f}, not {quoted(prize)}")
    if not any(payouts):
        raise InvalidError("give at least one prize above 0")
    if len(payouts) > players:
        raise InvalidError(f"there are {len(payouts)} prizes for {players} players: leave out those already paid")
    if list(payouts) != sorted(payouts, reverse=True):
        raise InvalidError("prizes go from first place down, and none can be larger than the one before")


def prize_equities(stacks: Weights, payouts: Sequence[float], field: Sequence[float] = ()) -> Weights:
    """By row of stacks and player. An empty stack gets nothing. `field` is the other players, the same in each row."""
    most = float(stacks.sum(axis=1).max()) + sum(field)
    last_point = math.log(_LATEST * most / stacks[stacks > 0].min())
    # Rounded, so that all the endings of a hand share one pass over the field.
    grid = _grid(tuple(payouts), tuple(field), stacks.shape[1], float(np.float32(most)), math.ceil(last_point))
    return _integrate(np.ascontiguousarray(stacks), *grid)


@lru_cache(256)
def _grid(
    payouts: tuple[float, ...], field: tuple[float, ...], players: int, most: float, last_point: int
) -> tuple[Weights, Weights, Weights]:
    """The integral's times and their spans, and at each time the expected prize by how many of the players are ahead.

    A large field fills the places so suddenly that it needs many more times. The players' own part is smooth, so the
    field's is worked out on the finer times and carried to theirs by sinc interpolation.
    """
    step, places = _step(players), min(players, len(payouts))
    points = np.arange(_FIRST_POINT, last_point, step, float)
    times = _times(points, most)
    spans = step * times * (1 + np.exp(-points))
    if not field:
        return times, spans, np.tile(np.array(payouts[:places], float), (len(times), 1))
    fine_step = _step(players + min(len(field), len(payouts)))
    fine = np.arange(_FIRST_POINT, last_point, fine_step, float)
    prizes = _after_field(np.array(field, float), np.array(payouts, float), _times(fine, most), places)
    return times, spans, np.sinc((points[:, None] - fine) / step) @ prizes * (fine_step / step)


def _step(places: int) -> float:
    """The more places there are, the closer together they come."""
    return min(0.25, 0.6 / math.sqrt(places))


def _times(points: Weights, most: float) -> Weights:
    """Spaced so that the trapezoid rule is good to 12 digits."""
    return np.asarray(np.exp(points - np.exp(-points)) / most)


@kernel
def _after_field(field: Weights, payouts: Weights, times: Weights, places: int) -> Weights:
    """By time and place among the players: the expected prize, with some of the field ahead too."""
    prizes, expected = np.zeros((len(times), places)), np.zeros(len(payouts) + 1)
    for nth, time in enumerate(times):
        for place in range(len(payouts)):
            expected[place] = payouts[place]
        for stack in field:
            chance = -math.expm1(-stack * time)
            for place in range(len(payouts)):
                expected[place] += chance * (expected[place + 1] - expected[place])
            if expected[0] < _NOTHING * payouts[0]:  # the field has taken every prize by now
                return prizes
        for place in range(places):
            prizes[nth, place] = expected[place]
    return prizes


@kernel
def _integrate(stacks: Weights, times: Weights, spans: Weights, payouts: Weights) -> Weights:
    (rows, players), places = stacks.shape, payouts.shape[1]
    equities, rung = np.zeros((rows, players)), np.empty(players)
    # The expected prize, by a player and by how many of those listed before them have finished ahead.
    prizes, ahead = np.zeros((players, places + 1)), np.empty(places)
    for nth, time in enumerate(times):
        for place in range(places):
            prizes[players - 1, place] = payouts[nth, place]
        for row in range(rows):
            for player in range(players):
                rung[player] = -math.expm1(-stacks[row, player] * time)
            for player in range(players - 1, 0, -1):
                for place in range(min(player, places)):
                    stays, drops = prizes[player, place], prizes[player, place + 1]
                    prizes[player - 1, place] = stays + rung[player] * (drops - stays)
            for place in range(places):
                ahead[place] = place == 0
            for player in range(players):
                prize = 0.0
                for place in range(min(player + 1, places)):
                    prize += ahead[place] * prizes[player, place]
                equities[row, player] += stacks[row, player] * spans[nth] * (1 - rung[player]) * prize
                for place in range(min(player + 1, places - 1), 0, -1):
                    ahead[place] += rung[player] * (ahead[place - 1] - ahead[place])
                ahead[0] *= 1 - rung[player]
    return equities
