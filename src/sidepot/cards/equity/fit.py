"""Can these ranges be dealt together, and how often do they collide?"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.equity.spot import SeatHands, pack
from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.holdings import Masks
from sidepot.errors import IllegalError
from sidepot.kernels.jit import kernel

_PATIENCE = 5_000_000  # holdings tried in one search: some milliseconds
_FOUND, _IMPOSSIBLE, _GAVE_UP = range(3)


def require_fit(seats: Sequence[SeatHands]) -> None:
    """Names the players whose ranges shut each other out."""
    clashing = {player: seat for player, seat in enumerate(seats, 1) if not seat.cards and not seat.random}
    if len(clashing) < 2 or _search(list(clashing.values()), quick=True) == _FOUND:
        return
    if (verdict := _search(list(clashing.values()))) == _FOUND:
        return
    for player in reversed(list(clashing)):
        if (without := _search([seat for other, seat in clashing.items() if other != player])) != _FOUND:
            del clashing[player]
            verdict = without
    *others, last = map(str, clashing)
    ranges = f"the ranges of players {', '.join(others)} and {last}"
    fault = f"{ranges} can't be dealt together" if verdict == _IMPOSSIBLE else f"found no way to deal {ranges} together"
    raise IllegalError(f"{fault}: they need the same cards")


def _search(seats: list[SeatHands], quick: bool = False) -> int:
    masks, _, starts = pack(sorted(seats, key=lambda seat: len(seat.masks)))
    if not quick:
        # With the least wanted cards tried first, a deal that exists is found almost without a step back.
        holds = (masks[:, None] & BIT) != 0
        owner = np.repeat(np.arange(len(seats)), np.diff(starts))
        wanted = (holds / np.diff(starts)[owner, None]).sum(axis=0)
        masks = masks[np.lexsort(((holds * wanted).sum(axis=1), owner))]
    return _find_deal(masks, starts, _PATIENCE // 100 if quick else _PATIENCE)


@kernel
def _find_deal(masks: Masks, starts: NDArray[np.int64], patience: int) -> int:
    seats = len(starts) - 1
    picks = starts[:-1].copy()
    used = np.zeros(seats + 1, np.int64)
    seat = 0
    for _ in range(patience):
        if picks[seat] == starts[seat + 1]:
            if not seat:
                return _IMPOSSIBLE
            picks[seat] = starts[seat]
            seat -= 1
        elif not masks[picks[seat]] & used[seat]:
            if seat == seats - 1:
                return _FOUND
            used[seat + 1] = used[seat] | masks[picks[seat]]
            seat += 1
            continue
        picks[seat] += 1
    return _GAVE_UP


def chance_of_fit(seats: Sequence[SeatHands], weighted: bool) -> float:
    """About how often holdings drawn independently share no card. The same for every seed."""
    if len(seats) < 2:
        return 1.0
    random, draws = np.random.default_rng(0), 2000
    used, fits = np.zeros(draws, np.int64), np.ones(draws, bool)
    for seat in seats:
        drawn = random.choice(seat.masks, draws, p=seat.weights / seat.weights.sum() if weighted else None)
        fits &= (used & drawn) == 0
        used |= drawn
    return (int(fits.sum()) + 1) / (draws + 1)
