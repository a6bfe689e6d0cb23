"""A low-stakes player before the flop: it raises its best hands, calls with the next best and folds the rest."""

from dataclasses import dataclass

import numpy as np

from sidepot.bots.bot import Policy
from sidepot.bots.habits import raises_this_street, tidy
from sidepot.bots.low_stakes.stacks import or_all_in
from sidepot.bots.low_stakes.starting_ranks import starting_ranks
from sidepot.cards.holdings import Holdings
from sidepot.rules import Action, Public
from sidepot.rules.sizing import effective_stack

SHORT = 12  # big blinds: from here down, a raise is all in
_BY_PLAYERS_BEHIND = (1.0, 1.6, 1.9, 1.25, 0.95, 0.8, 0.7, 0.62, 0.56, 0.5)  # how much wider it plays
_KINGS = 0.01  # or better
_LOYALTY = 0.8  # of the hands that it limps with: those that go on to call a raise
_USUAL_RERAISE = 7  # big blinds to call
_OMAHA = 1.2  # four cards always look like something
_CERTAIN = np.eye(3)


@dataclass(frozen=True)
class BeforeFlop:
    """Hands are given as a share of all, from the best down, for a middle seat of six with deep stacks."""

    plays: float  # in a pot that nobody has raised
    opens: float  # those of them that it raises
    defends: float  # against a raise to three big blinds
    stands_by: float  # the share of its opening raises that go on against a usual re-raise
    reraises: float
    stands_anything: float
    minds_position: float  # from 0 to 1
    opens_to: float = 3  # big blinds, and one more for each limper

    def policy(self, public: Public, holdings: Holdings) -> Policy:
        raises, depth = raises_this_street(public), effective_stack(public.state.round) / public.big_blind
        width = max(6 / len(public.stacks), 1) ** 0.6 * (_OMAHA if holdings.shape[1] > 2 else 1)
        if raises:
            stays, raising, wager = self._against_raise(public, raises, depth, width)
        else:
            stays, raising, wager = self._unraised(public, depth, width)
        ranks = starting_ranks(holdings)
        choice = (ranks <= max(stays, raising)).astype(np.intp) + (ranks <= raising)
        return tidy(public, _CERTAIN[choice], [or_all_in(public, wager)])

    def _unraised(self, public: Public, depth: float, width: float) -> tuple[float, float, Action]:
        limpers = sum(action.kind == "call" for _, _, action in public.history)
        width *= self._by_position(public)
        stays = self.plays * width * (1.3 if public.to_call < public.big_blind else 1)
        raising = self.opens * width * (0.7 if limpers else 1)
        if depth <= SHORT:
            shoves = max(raising, 0.6 * stays) * (SHORT / max(depth, 1)) ** 0.7
            return stays, shoves, public.raise_near(effective_stack(public.state.round))
        return stays, raising, public.raise_near((self.opens_to + limpers) * public.state.round.price)

    def _against_raise(self, public: Public, raises: int, depth: float, width: float) -> tuple[float, float, Action]:
        cost = max(public.to_call, 1) / public.big_blind
        entered = any(seat == public.seat and action.answers == "bet" for _, seat, action in public.history)
        stays = max(self.defends, _LOYALTY * self.plays * entered) * width
        stays *= (3 / cost) ** 0.8
        if _opener(public) == public.seat:
            stays = max(stays, self.stands_by * self.opens * width * self._by_position(public) * _USUAL_RERAISE / cost)
        stays *= max(0.33 / max(public.pot_odds, 0.01), 1)
        if raises > 1 and not entered:  # two others like their hands
            stays *= 0.5
        if raises > 2:
            stays *= 0.6
        desperation = min(max(40 / depth, 1), 4)
        if cost > depth / 3:
            stays *= desperation
        stays = max(stays, self.stands_anything * width * desperation)
        raising = max(self.reraises * width * desperation * 0.4 ** (raises - 1), _KINGS)
        wager = public.raise_near((3.2 if raises == 1 else 2.4) * public.state.round.price)
        if depth <= SHORT:
            wager = public.raise_near(effective_stack(public.state.round))
        return stays, min(raising, stays) if raises < 5 else 0, wager

    def _by_position(self, public: Public) -> float:
        """How much wider it plays for the players who were behind it at its first turn."""
        seats = [seat for _, seat, action in public.history if action.answers == "bet"]
        before = [*seats, public.seat].index(public.seat)
        return float(_BY_PLAYERS_BEHIND[max(len(public.stacks) - 1 - before, 0)] ** self.minds_position)


def _opener(public: Public) -> int:
    return next(seat for _, seat, action in public.history if action.kind == "raise")
