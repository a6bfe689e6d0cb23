"""For search: one way that the hidden cards might lie, and the hand played on from there."""

from random import Random

from msgspec import Struct

from sidepot.cards.card import DECK, UNKNOWN, Cards, high_to_low
from sidepot.errors import IllegalError
from sidepot.rules.action import Action
from sidepot.rules.dealer import Dealer
from sidepot.rules.events import Act, DealHole
from sidepot.rules.hand import Hand
from sidepot.rules.view import View


class World(Struct, frozen=True):
    """Immutable. Every card in it that the view didn't show is made up."""

    hand: Hand
    dealer: Dealer

    @property
    def actor(self) -> int | None:
        return self.hand.state.actor

    @property
    def over(self) -> bool:
        return self.hand.state.over

    @property
    def winnings(self) -> tuple[int, ...]:
        """Each seat's chips, less what it had at the deal."""
        state = self.hand.state
        return tuple(now - start for now, start in zip(state.stacks, state.setup.stacks, strict=True))

    def view(self, seat: int) -> View:
        return self.hand.view(seat)

    def play(self, action: Action) -> "World":
        """The seat to act does this, and the dealer goes on to the next decision."""
        view = self.hand.view_to_act()
        view.require_legal(action := action.with_cards(view.hole))
        return World(self.dealer.advance(self.hand.apply(Act(view.seat, action))), self.dealer)


def sample_world(view: View, random: Random) -> World:
    """Unseen cards are all equally likely: nothing is read into how the others have played."""
    state, events = view.state, view.events
    if state.actor is None:
        raise IllegalError("nobody has a decision left to search")
    known = {card for event in events for card in getattr(event, "cards", ())} - {UNKNOWN}
    stub = [card for card in DECK if card not in known]
    random.shuffle(stub)
    holes: list[Cards] = [()] * len(state.stacks)
    secrets: list[list[DealHole | Act]] = [[] for _ in holes]
    for event in events:
        if isinstance(event, DealHole):
            if UNKNOWN in event.cards:
                # When the deck runs out, the discards of those who drew earlier are dealt.
                held = {card for hole in holes for card in hole} | set(view.hole)
                earlier = [
                    card
                    for own in secrets[: event.seat]
                    for act in own
                    if isinstance(act, Act)
                    for card in act.action.cards
                ]
                random.shuffle(earlier)
                supply = iter([*stub, *(card for card in earlier if card not in held)])
                stub = stub[event.cards.count(UNKNOWN) :]
                event = DealHole(event.seat, tuple(next(supply) if card == UNKNOWN else card for card in event.cards))
            holes[event.seat] += event.cards
            secrets[event.seat].append(event)
        elif isinstance(event, Act) and (thrown := event.action.cards):
            made_up = [card for card in holes[event.seat] if card not in view.hole]
            action = Action.discard(random.sample(made_up, len(thrown)) if UNKNOWN in thrown else thrown)
            holes[event.seat] = tuple(card for card in holes[event.seat] if card not in action.cards)
            secrets[event.seat].append(Act(event.seat, action))
    dealt = tuple(card for card in DECK if card not in stub)
    arranged = tuple(map(high_to_low, holes) if state.game.draws else holes)
    return World(Hand(state, arranged, tuple(map(tuple, secrets)), frozenset(dealt)), Dealer((*dealt, *stub)))
