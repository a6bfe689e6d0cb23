"""Main pot and side pots, and who is paid from them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from sidepot.errors import IllegalError
from sidepot.rules.setup import Chips


class Pot(Struct, frozen=True):
    chips: int
    seats: tuple[int, ...]  # who can win it


class Award(Struct, frozen=True):
    """One pot, or one board's part of it."""

    pot: int  # 0 is the main pot
    board: int
    shares: tuple[tuple[int, int], ...]  # (seat, chips)


def build_pots(paid: Chips, dead: int, live: tuple[int, ...], all_in: Sequence[int]) -> tuple[Pot, ...]:
    """Only an all-in starts a side pot. `dead` money goes to the main pot."""
    pots: list[Pot] = []
    floor = 0
    for ceiling in sorted({paid[seat] for seat in all_in} | {max(paid)}):
        chips = dead + sum([min(amount, ceiling) - floor for amount in paid if amount > floor])
        seats = tuple([seat for seat in live if seat not in all_in or paid[seat] >= ceiling])
        if not seats:  # left behind by players who folded
            pots[-1] = Pot(pots[-1].chips + chips, pots[-1].seats)
        elif chips:
            pots.append(Pot(chips, seats))
        floor, dead = ceiling, 0
    return tuple(pots)


def split(chips: int, ways: int) -> list[int]:
    """Odd chips go one each to the first in line."""
    share, odd = divmod(chips, ways)
    return [share + (place < odd) for place in range(ways)]


def take_rake(pots: Sequence[Pot], rake: int, stated: Chips = ()) -> tuple[Pot, ...]:
    """Each pot pays what is `stated`, or else in proportion to its size, the largest remainders the odd chips."""
    if len(stated) == len(pots) and all(due <= pot.chips for pot, due in zip(pots, stated, strict=True)):
        return tuple(Pot(pot.chips - due, pot.seats) for pot, due in zip(pots, stated, strict=True))
    total = sum(pot.chips for pot in pots)
    if rake > total:
        raise IllegalError(f"the rake of {rake} is more than the pot of {total}")
    dues = [rake * pot.chips // total for pot in pots]
    for number in sorted(range(len(pots)), key=lambda number: -(rake * pots[number].chips % total))[: rake - sum(dues)]:
        dues[number] += 1
    return tuple(Pot(pot.chips - due, pot.seats) for pot, due in zip(pots, dues, strict=True))


def award_pots(pots: Sequence[Pot], scores: Sequence[Mapping[int, int]]) -> tuple[Award, ...]:
    """`scores` has, for each board, a value for each seat in the hand. Each pot is split separately."""
    awards = []
    for number, pot in enumerate(pots):
        for board, chips in enumerate(split(pot.chips, len(scores))):
            best = max([scores[board][seat] for seat in pot.seats])
            winners = [seat for seat in pot.seats if scores[board][seat] == best]
            awards.append(Award(number, board, tuple(zip(winners, split(chips, len(winners)), strict=True))))
    return tuple(awards)
