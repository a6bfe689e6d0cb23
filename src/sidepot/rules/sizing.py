"""Bet sizes: from shares of the pot to legal bets, and back."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from sidepot.rules.action import Action
from sidepot.rules.betting import Round

ALL_IN = math.inf  # as a share of the pot
_HAIR = 1e-6  # chips: so that a half which floats put just below still rounds up


@dataclass(frozen=True)
class BetSizer:
    """Makes shares of the pot into bets by the seat to act. A raise is by that share of the pot after calling."""

    # A bet of over this share of the effective stack becomes all of that. By default a bet may be more than it.
    committed: float = math.inf
    round_to: float = 0  # big blinds
    min_gap: float = 1  # a menu leaves out a bet that is no more than this many times the one before

    def bet(self, round: Round, share: float) -> Action | None:
        """None where no bet is legal."""
        return next(iter(self.menu(round, [share])), None)

    def bet_to(self, round: Round, total: float) -> Action | None:
        """The same, from a total for the street."""
        legal = round.legal()
        return legal.raise_near(self._adjusted(round, total)) if legal.can_raise else None

    def menu(self, round: Round, shares: Iterable[float]) -> list[Action]:
        """The legal bet nearest to each share, with none twice."""
        legal, bets = round.legal(), list[Action]()
        for share in shares if legal.can_raise else ():
            bet = legal.raise_near(self._adjusted(round, total_for(round, share)))
            too_close = bool(bets) and bets[-1].to < bet.to <= self.min_gap * bets[-1].to
            if bet not in bets and (not too_close or bet.to == legal.max_raise_to):
                bets.append(bet)
        return bets

    def _adjusted(self, round: Round, total: float) -> float:
        if not self.round_to:
            total += _HAIR
        if self.committed < math.inf and total > self.committed * (most := effective_stack(round)):
            return most
        if not self.round_to:
            return total
        step = max(int(round.rules.min_bet * self.round_to), 1)
        return int(total / step + 0.5) * step


def total_for(round: Round, share: float) -> float:
    """What the seat to act has in on this street, after a bet of this share of the pot."""
    return round.price + share * pot_after_call(round)


def share_of(round: Round, action: Action) -> float:
    """Of the pot after calling, and 0 for a call. Chips that nobody can match don't count."""
    if action.kind != "raise":
        return 0.0
    return (min(action.to, effective_stack(round)) - round.price) / pot_after_call(round)


def pot_after_call(round: Round) -> int:
    return round.pot + round.to_call(round.queue[0])


def pot_within(round: Round, reach: int) -> int:
    """The pot, less the parts of this street's bets that are above `reach`."""
    return round.pot - sum([max(bet - reach, 0) for bet in round.bets])


def effective_stack(round: Round) -> int:
    """The largest total that the seat to act can put in on this street, and have called."""
    seat = round.queue[0]
    reach = [stack + bet for stack, bet in zip(round.stacks, round.bets, strict=True)]
    return min(reach[seat], max([reach[other] for other in round.live if other != seat]))
