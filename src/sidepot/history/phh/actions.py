"""A PHH hand's actions, played through the rules. The format allows more ways to write a hand than the rules take."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from msgspec import structs

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.errors import IllegalError, SidepotError, quoted
from sidepot.history.first_deal import dealt_at_once
from sidepot.history.phh.amounts import CENTS
from sidepot.history.phh.notation import read_event
from sidepot.history.phh.showdown import settle
from sidepot.history.played import Turns
from sidepot.rules import Act, DealBoard, DealHole, Event, Forfeit, Hand, Setup, Show, State
from sidepot.rules.games import Phase

_Paid = Callable[[], Container[int]]


class ActionError(SidepotError):
    """One action of a hand is at fault. `number` counts from 1."""

    def __init__(self, number: int, action: str, rule: str) -> None:
        super().__init__(f"action {number} {quoted(action.strip())}: {rule}")
        self.number = number


def play_actions(setup: Setup, actions: Sequence[str], scale: int, open_cap: bool, paid: _Paid) -> tuple[Hand, Turns]:
    """With `open_cap`, the cap on raises is lifted as far as the hand goes. `paid` gives the seats said to have won."""
    player = _Player(setup, actions, scale, open_cap)
    dealt = player.deal_at_once()
    for number, action in enumerate(actions[dealt:], dealt + 1):
        try:
            event = read_event(action, scale)
            if event and ("#" not in action or setup.rules.faces or not action.lstrip().startswith("#")):
                player.play(number, event)
        except ActionError:
            raise
        except SidepotError as error:
            raise player.fault(number, error) from None
    hand = player.finish(paid)
    is_as_dealt = hand.state.setup is setup and not setup.rake and setup.runs == 1
    return hand, Turns(player.turns if is_as_dealt else ())


class _Player:
    def __init__(self, setup: Setup, actions: Sequence[str], scale: int, open_cap: bool) -> None:
        self.hand = Hand.start(setup)
        self.turns: list[State] = []
        self.actions, self.scale, self.open_cap = actions, scale, open_cap
        # By seat, with the number of the action. The board's seat is None.
        self.part_deals: dict[int | None, tuple[int, Cards]] = {}
        self.part_shows: dict[int, tuple[int, Cards]] = {}

    def deal_at_once(self) -> int:
        """Gives how many actions that took. Any fault is left for `play`, which knows whose it is."""
        first = self.actions[: len(self.hand.holes)]
        try:
            hand = dealt_at_once(self.hand, [read_event(action, self.scale) for action in first])
        except SidepotError:
            return 0
        self.hand = hand or self.hand
        return len(first) if hand else 0

    def play(self, number: int, event: Event) -> None:
        if isinstance(event, Act) and event.seat == self.hand.state.actor and not (self.open_cap or self.part_deals):
            self.turns.append(self.hand.state)
            self.hand = self.hand.apply(event)  # most are just as the rules take them
            return
        if isinstance(event, DealHole | DealBoard):
            self._deal(number, event)
            return
        if self.part_deals:
            self._refuse_short_deal()
        if isinstance(event, Act):
            self._act(event)
        elif isinstance(event, Show):
            self._show(number, event)
        else:
            self.hand = self.hand.apply(event)

    def finish(self, paid: _Paid) -> Hand:
        if not self.part_shows:
            return self.hand
        self.hand = settle(self.hand, {seat: cards for seat, (_, cards) in self.part_shows.items()}, paid())
        for seat, (number, cards) in self.part_shows.items():
            if self.hand.state.over and set(cards) != {UNKNOWN}:
                with self._blaming(number):
                    self.hand = self.hand.apply(Show(seat, cards))
        return self.hand

    def fault(self, number: int, error: SidepotError) -> ActionError:
        action, unit = self.actions[number - 1], "cents" if self.scale == CENTS else f"chips of 1/{self.scale:,}"
        counted = self.scale > 1 and isinstance(error, IllegalError) and "cbr" in action.lower()
        return ActionError(number, action, f"{error}{f' (counting in {unit})' * counted}")

    @contextmanager
    def _blaming(self, number: int) -> Iterator[None]:
        try:
            yield
        except SidepotError as error:
            raise self.fault(number, error) from None

    def _deal(self, number: int, event: DealHole | DealBoard) -> None:
        """Cards that come one at a time are gathered into one deal."""
        state, seat = self.hand.state, event.seat if isinstance(event, DealHole) else None
        if seat is None and state.phase is Phase.HOLE:
            self._refuse_short_deal()
        if seat in self.part_deals:
            event = _deal_to(seat, self.part_deals.pop(seat)[1] + event.cards)
        if len(event.cards) < _cards_owed(state, seat):
            self.part_deals[seat] = number, event.cards
        else:
            self.hand = self.hand.apply(event)

    def _refuse_short_deal(self) -> None:
        for seat, (number, cards) in self.part_deals.items():
            with self._blaming(number):
                self.hand.apply(_deal_to(seat, cards))

    def _act(self, event: Act) -> None:
        state, kind = self.hand.state, event.action.kind
        if event.seat != state.actor:
            if kind == "fold" and state.may_forfeit(event.seat):
                self.hand = self.hand.apply(Forfeit(event.seat))
                return
            if kind == "call" and _has_idle_turn(state, event.seat):
                return
        elif self.open_cap and kind == "raise" and state.round.full_bets > (state.setup.rules.max_raises or 0):
            self.hand = _with_cap(self.hand, state.round.full_bets)
        self.turns.append(state)
        self.hand = self.hand.apply(event)

    def _show(self, number: int, event: Show) -> None:
        """Players who are all-in may be asked again on each street, and turn over more cards each time."""
        state, seat = self.hand.state, event.seat
        if seat < len(state.shown):
            cards = event.cards or self.hand.holes[seat]
            earlier = state.shown[seat] or self.part_shows.pop(seat, (0, ()))[1]
            known = (*(c for c in cards if c != UNKNOWN), *(c for c in earlier if c != UNKNOWN and c not in cards))
            missing = state.game.hole_cards - len(known)
            if state.shown[seat] and set(known) == set(earlier) and (UNKNOWN in cards or not state.over):
                return
            if missing > 0 and not state.over and seat in state.to_show and len(cards) == state.game.hole_cards:
                self.part_shows[seat] = number, known + (UNKNOWN,) * missing
                return
            event = Show(seat, known) if UNKNOWN in cards and not missing else event
        self.hand = self.hand.apply(event)


def _deal_to(seat: int | None, cards: Cards) -> DealHole | DealBoard:
    return DealBoard(cards) if seat is None else DealHole(seat, cards)


def _cards_owed(state: State, seat: int | None) -> int:
    if seat is None:
        return state.cards_due if state.phase is Phase.BOARD else 0
    return state.cards_owed(seat) if state.phase is Phase.HOLE and seat in state.waiting else 0


def _has_idle_turn(state: State, seat: int) -> bool:
    """Some programs give a turn to the last player with chips, who has nothing to call and nobody to bet at."""
    return (
        state.actor is None
        and seat in state.to_show
        and state.stacks[seat] > 0
        and state.round.faced[seat] is None
        and isinstance(state.events[-1], Act)
    )


def _with_cap(hand: Hand, max_raises: int) -> Hand:
    state = hand.state
    rules = replace(state.setup.rules, max_raises=max_raises)
    setup, round = replace(state.setup, rules=rules), structs.replace(state.round, rules=rules)
    return structs.replace(hand, state=structs.replace(state, setup=setup, round=round))
