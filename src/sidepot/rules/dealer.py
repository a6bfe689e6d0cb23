"""The dealer holds the deck, and does everything that takes no decision."""

from hashlib import sha256
from typing import TypeVar

from msgspec import Struct

from sidepot.cards.card import Cards
from sidepot.rules.events import DealBoard, DealHole, Event, Muck, Show
from sidepot.rules.full_state import FullState
from sidepot.rules.games import Phase

Dealt = TypeVar("Dealt", bound=FullState)


class Dealer(Struct, frozen=True):
    deck: Cards  # from the top

    def advance(self, hand: Dealt) -> Dealt:
        """Deals, shows and mucks until a player must decide or the hand is over."""
        while hand.state.actor is None and not hand.state.over:
            hand = hand.apply(self.next_event(hand))
        return hand

    def next_event(self, hand: FullState) -> Event:
        state, seats = hand.state, len(hand.holes)
        if state.phase is Phase.HOLE:
            seat = state.waiting[0]
            if state.step:
                return DealHole(seat, self._replacements(hand, seat))
            return DealHole(seat, self.deck[seat : seats * state.cards_owed(seat) : seats])  # one at a time
        if to_show := state.to_show:
            return Show(to_show[0], hand.holes[to_show[0]]) if _must_show(hand, to_show[0]) else Muck(to_show[0])
        burnt = 1 + sum([isinstance(event, DealBoard) for event in state.events])
        top = len(hand.seen) + burnt
        return DealBoard(self.deck[top : top + state.cards_due])

    def _replacements(self, hand: FullState, seat: int) -> Cards:
        """After one burn card. When the deck runs out, it goes on with the discards of those who drew earlier."""
        state = hand.state
        top = len(hand.holes) * state.game.hole_cards + 1 + sum(state.drawn[:seat])
        held = {card for hole in hand.holes for card in hole}
        earlier = [card for other in range(seat) for card in hand.discards(other) if card not in held]
        # Hashing with the whole deck shuffles them as secretly as the deck was, and a stored game deals the same again.
        earlier.sort(key=lambda card: sha256(bytes((*self.deck, card))).digest())
        return (*self.deck[top:], *earlier)[: state.drawn[seat]]


def _must_show(hand: FullState, seat: int) -> bool:
    """With anyone all-in every hand is turned over. Otherwise a hand that is already beaten is mucked."""
    state, score = hand.state, hand.state.game.ranking.score
    if not all(state.stacks[other] for other in state.live):
        return True
    own = score(hand.holes[seat], state.board)
    return all(score(cards, state.board) <= own for cards in state.shown if cards)
