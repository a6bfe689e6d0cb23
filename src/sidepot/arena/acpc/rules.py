"""Where an ACPC dealer's rules differ from a card room's. Everything else is the engine's."""

from msgspec.structs import asdict, replace

from sidepot.errors import IllegalError
from sidepot.rules import Action, Hand, Setup, State
from sidepot.rules.betting import Legal, Round

_MAX_ACTIONS = 64  # in one round


class DealerRound(Round, frozen=True):
    """Any raise reopens the betting and counts towards the cap, and nobody may fold when a check is free."""

    caps: tuple[int, ...] = ()  # on bets and raises, for this street and those to come
    raises: int = 0
    actions: int = 0
    least: int = 0  # the smallest no-limit raise, which a short all-in need not move

    def opened(self, first: int, unit: int, price: int = 0) -> Round:
        fresh = replace(self, caps=self.caps[1:], raises=0, actions=0, least=price + unit)
        return Round.opened(fresh, first, unit, price)

    def legal(self) -> Legal:
        seat = self.queue[0]
        to_call, all_in = self.to_call(seat), self.stacks[seat] + self.bets[seat]
        if all_in <= self.price:
            return Legal(to_call, no_raise="a call takes every chip")
        if self.raises >= self.caps[0] or self.actions + len(self.bets) > _MAX_ACTIONS:
            return Legal(to_call, no_raise="the betting is capped")
        if not self.contested:
            return Legal(to_call, no_raise="nobody else has chips to call a raise")
        if self.rules.game.structure.fixed_sizes:
            only = min(self.price + self.unit, all_in)
            return Legal(to_call, only, only)
        return Legal(to_call, min(self.least, all_in), all_in)

    def play(self, action: Action) -> Round:
        if action.kind == "fold" and not self.to_call(self.queue[0]):
            raise IllegalError("a fold is not allowed when a check is free")
        after = replace(Round.play(self, action), actions=self.actions + 1)
        if action.kind != "raise":
            return after
        return replace(after, raises=self.raises + 1, least=max(self.least, 2 * action.to - self.price))


def start_hand(setup: Setup, caps: tuple[int, ...]) -> Hand:
    hand = Hand.start(setup)
    usual = hand.state.round
    round = DealerRound(**asdict(usual), caps=caps, least=usual.price + usual.unit)
    return replace(hand, state=replace(hand.state, round=round))


def winnings(state: State, seat: int) -> float:
    """Net chips from a finished hand. The dealer splits a pot exactly, into fractions of a chip."""
    net: float = state.stacks[seat] - state.setup.stacks[seat]
    for award in state.awards:
        if seat in (shares := dict(award.shares)):
            net += sum(shares.values()) / len(shares) - shares[seat]
    return net
