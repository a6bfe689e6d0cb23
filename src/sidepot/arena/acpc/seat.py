"""A seat for an outside program, in a match that we deal."""

import re
import socket
from collections.abc import Callable, Sequence

from sidepot.arena.acpc.gamedef import GameDef
from sidepot.arena.acpc.notation import read_action, write_state
from sidepot.arena.acpc.players import SeatScore, Steward
from sidepot.arena.acpc.wire import Wire, WireError, accept
from sidepot.arena.plan import MAX_HANDS, BotSpec, require_range
from sidepot.cards.deck import chance, shuffled
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.history.phh.codec import write_hand
from sidepot.play import warm_up
from sidepot.rules import Act, Dealer, Event, Hand, Muck, Show
from sidepot.rules.full_state import FullState

GUEST = "guest"


class ProgramSeat:
    """Every hand has a new deck: a program that remembers would know a duplicate deal's hidden cards."""

    def __init__(
        self, bots: Sequence[BotSpec], game: GameDef, hands: int, seed: int | None = None, clock: float = 60
    ) -> None:
        if game.seats != len(bots) + 1:
            raise InvalidError(
                f"the game has {game.seats} seats, so name {game.seats - 1} of our bots, not {len(bots)}"
            )
        require_range("hands", hands, MAX_HANDS)
        self._game, self._hands = game, hands
        self._steward = Steward(clock, seed)
        self._bots = [self._steward.hire(bot, game.rules.game) for bot in bots]
        names = [GUEST, *(bot.name for bot in self._bots)]
        self._names = [
            f"{name} {names[:nth].count(name) + 1}" if name in names[:nth] else name for nth, name in enumerate(names)
        ]

    def deal(self, listener: socket.socket, on_hand: Callable[[Hand], None] | None = None) -> SeatScore:
        """Waits for the program, plays the match, and returns the program's score."""
        warm_up(map(type, self._bots), self._game.rules.game)  # so that the program never waits in mid-hand
        with accept(listener) as connection:
            wire = Wire(connection, "the program", self._steward.clock)
            self._steward.watch(lambda: self._deal(wire, on_hand))
        return self._steward.score

    def _deal(self, wire: Wire, on_hand: Callable[[Hand], None] | None) -> None:
        if (greeting := wire.receive()) is None:
            raise WireError(f"{wire.dropped()} before the first hand")
        if not re.fullmatch(r"VERSION:\d+\.\d+\.\d+", greeting):
            raise WireError(f"the program must begin with VERSION:2.0.0, not {quoted(greeting)}")
        cards = chance(self._steward.score.seed, "cards")
        for hand_id in range(self._hands):
            hand = self._play(wire, hand_id, _NoMucking(shuffled(cards)))
            if on_hand:
                on_hand(hand)

    def _play(self, wire: Wire, hand_id: int, dealer: Dealer) -> Hand:
        steward, seats = self._steward, self._game.seats
        guest = -hand_id % seats  # the button moves left
        steward.where = f"hand {hand_id} (seed {steward.score.seed})"
        bots = {(guest + nth) % seats: bot for nth, bot in enumerate(self._bots, 1)}
        names = tuple(self._names[(seat - guest) % seats] for seat in range(seats))
        hand = dealer.advance(self._game.start(names))
        steward.tell_seated("start_hand", bots, hand)
        while True:
            try:
                wire.send(line := write_state(hand.view(guest), hand_id))
                if hand.state.actor == guest:
                    hand = dealer.advance(_answered(wire, line, hand, guest))
                    continue
            except WireError as error:
                raise WireError(f"{steward.where}: {error}\n\nThe hand so far:\n{write_hand(hand)}") from None
            if (seat := hand.state.actor) is None:
                break
            hand = dealer.advance(hand.apply(Act(seat, steward.choose(bots[seat], hand, seat))))
        steward.score.add(hand.state, guest)
        steward.tell_seated("end_hand", bots, hand)
        return hand


class _NoMucking(Dealer, frozen=True):
    def next_event(self, hand: FullState) -> Event:
        event = Dealer.next_event(self, hand)
        return Show(event.seat) if isinstance(event, Muck) else event


def _answered(wire: Wire, line: str, hand: Hand, seat: int) -> Hand:
    if (reply := wire.receive()) is None:
        raise wire.dropped()
    echo, _, word = reply.rpartition(":")
    if echo != line:
        raise WireError(f"the program sent {quoted(reply, 200)}, but a reply is {line}, a colon and an action")
    try:
        return hand.apply(Act(seat, read_action(word, hand.view(seat))))
    except SidepotError as error:
        raise WireError(f"the program answered {quoted(word)} to {line}, but {error}") from None
