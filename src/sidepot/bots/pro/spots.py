"""The kinds of betting decision that are counted apart, and how a sound player acts in each."""

from typing import NamedTuple

from sidepot.rules.betting import Round
from sidepot.rules.sizing import effective_stack, pot_within

# On the first street:
OPEN, OPTION, RAISED, RERAISED, SHOVED = range(5)
# And on each later one, five places on from the street before:
FREE, SMALL_BET, BET, OVERBET, RAISE = range(5)
SPOTS = 20

# Bets fall into five sizes by their share of the pot after calling. Each row is for the first street, then later ones.
SIZE_CUTS = ((0.6, 1.35, 2.2, 4.0), (0.42, 0.9, 1.6, 3.5))
SIZE_SHARES = ((0.5, 0.9, 1.7, 3.0, 1e9), (0.25, 0.66, 1.1, 2.5, 1e9))
USUAL_SIZES = ((0.1, 0.75, 0.1, 0.03, 0.02), (0.3, 0.52, 0.13, 0.03, 0.02))

USUAL_BLUFFING = 0.45  # the share of last-street bets that are made whatever the cards
SHORT_STACK = 16  # big blinds: with or against such a stack, going all in is an ordinary raise
_OPENING = (0.85, 0.42, 0.27, 0.21, 0.17, 0.15, 0.13, 0.11, 0.1)  # by the number of players still to act


class SpotKind(NamedTuple):
    kind: int
    odds: tuple[float, float, float]  # of a fold, a check or call, and a bet or raise
    bluffing: float


def opening_share(round: Round) -> float:
    """The share of hands worth playing, where nobody has raised the blinds."""
    behind = len(round.queue) - 1
    if len(round.stacks) > 2 and behind <= 1:
        return 0.45
    return _OPENING[max(behind - 1, 0)]


def spot_of(round: Round, street: int, wagers: int) -> SpotKind:
    """For the seat to act, after so many bets and raises on this street."""
    seat, legal = round.queue[0], round.legal()
    others, to_call = len(round.live) - 1, legal.to_call
    if not to_call:
        index = 5 * street + FREE if street else OPTION
        bluffing = 0.3 if not street else 0.6 if street < 3 else USUAL_BLUFFING
        fold = 0.0
        raising = (0.45 if len(round.queue) == 1 and street else 0.28) / others**0.5
    elif street == 0 and not wagers:
        index = OPEN
        bluffing = 0.06
        fold = 1 - opening_share(round)
        raising = 0.85
    else:
        # Defending so that a bluff breaks even, with the burden shared among those who face it.
        price = min(to_call / pot_within(round, round.bets[seat] + to_call), 0.95)
        if street:
            kind = RAISE if wagers > 1 else SMALL_BET if price < 0.3 else BET if price < 0.53 else OVERBET
            index = 5 * street + kind
            bluffing = 0.35
            raising = 0.15
            fold = min(price * (1.25 if wagers > 1 else 1.05), 0.92) ** (2 / (1 + others))
        else:
            index = SHOVED if price > 0.75 else RAISED if wagers == 1 else RERAISED
            bluffing = 0.12
            cold = len(round.stacks) > 2 and round.faced[seat] is None
            shared = (2 if len(round.queue) == 1 else 3.5) * wagers if cold else 1
            fold = min(price**1.3, 0.9) ** (1 / shared)
            raising = 0.45 if shared > 2 else 0.2
    raising = (1 - fold) * raising if legal.can_raise else 0.0
    return SpotKind(index, (fold, 1 - fold - raising, raising), bluffing)


def size_class(round: Round, street: int, to: int) -> int | None:
    """Of a bet or raise by the seat to act. None where there was little choice of size."""
    legal, behind = round.legal(), effective_stack(round)
    to = min(to, behind)  # the part that nobody can match says nothing
    shortest = min([round.stacks[seat] + round.bets[seat] for seat in round.live])
    short = not street and shortest <= SHORT_STACK * round.rules.min_bet
    if legal.min_raise_to == legal.max_raise_to or (short and to == behind):
        return None
    share = (to - round.price) / (round.pot + legal.to_call)
    return sum([share > cut for cut in SIZE_CUTS[street > 0]])
