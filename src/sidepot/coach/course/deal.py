"""A hand of no-limit hold'em that is dealt to order, and played along a written line."""

from dataclasses import replace

from msgspec import Struct

from sidepot.bots import DEFAULT_LINEUP, find_bot
from sidepot.cards.card import UNKNOWN, Cards, parse_cards
from sidepot.coach.drills.custom_spot import read_action, split_actions, table_for
from sidepot.errors import InvalidError, SidepotError, quoted
from sidepot.rules import GAMES, Act, DealBoard, DealHole, Hand, Public, Setup, Show
from sidepot.rules.games import Phase
from sidepot.rules.positions import seat_positions


class StackedDeal(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Who sits where, and the cards. The seats that it doesn't name go to the default table's bots."""

    you: str = ""  # a position and two cards: "BTN Ah Kh"
    rival: str = ""  # a position, a bot, and its cards if they matter: "BB sticky Kd 4d"
    board: str = ""
    seats: int = 6
    stack: int = 100  # everyone's, in big blinds
    stacks: tuple[int, ...] = ()  # or else each seat's, from the button's left
    prizes: tuple[int, ...] = ()

    @property
    def seat(self) -> int:
        return self._seat_of(self.you)

    @property
    def rival_seat(self) -> int | None:
        return self._seat_of(self.rival) if self.rival else None

    def bots(self) -> list[str | None]:
        """By seat, with None in the learner's."""
        named: dict[int, str | None] = {self.seat: None}
        if self.rival_seat is not None:
            named[self.rival_seat] = self.rival.split()[1]
        others = (bot for bot in DEFAULT_LINEUP if bot not in named.values())
        return [named[seat] if seat in named else next(others) for seat in range(self.seats)]

    def play(self, line: str) -> Hand:
        """After these actions, such as "fold, raise 300, call", and whatever the dealer then does."""
        hand = self._dealt_on(Hand.start(self._setup([find_bot(bot).title if bot else "You" for bot in self.bots()])))
        for words in split_actions(line):
            if (actor := hand.state.actor) is None:
                raise InvalidError(f"{quoted(words)} comes after the end of the hand")
            try:
                hand = hand.apply(Act(actor, read_action(words, Public(hand.state, actor), own=True)))
            except SidepotError as error:
                raise InvalidError(f"{quoted(words)} by {hand.state.setup.players[actor]}: {error}") from None
            hand = self._dealt_on(hand)
        return hand

    def _setup(self, names: list[str]) -> Setup:
        """With the names in the order of the seats."""
        clockwise = [names[-1], *names[:-1]]
        stacks = [*self.stacks[-1:], *self.stacks[:-1]] or [self.stack]
        return replace(table_for(GAMES["nlhe"], clockwise, "BTN", stacks).setup(), prizes=self.prizes)

    def _seat_of(self, player: str) -> int:
        positions, position = seat_positions(self._setup([*map(str, range(self.seats))])), player.partition(" ")[0]
        if position not in positions:
            raise InvalidError(f"there is no seat {quoted(position)}: choose from {', '.join(positions)}")
        return positions.index(position)

    def _hole(self, seat: int) -> Cards:
        written = {self.seat: self.you.split()[1:], self.rival_seat: self.rival.split()[2:]}.get(seat)
        return parse_cards(" ".join(written)) if written else (UNKNOWN, UNKNOWN)

    def _dealt_on(self, hand: Hand) -> Hand:
        """Nobody mucks: a learner wants to see the other hand."""
        while (state := hand.state).actor is None and not state.over:
            if state.phase is Phase.HOLE:
                hand = hand.apply(DealHole(state.waiting[0], self._hole(state.waiting[0])))
            elif state.to_show:
                hand = hand.apply(Show(state.to_show[0], hand.holes[state.to_show[0]]))
            else:
                cards = parse_cards(self.board)[len(state.board) :][: state.cards_due]
                if len(cards) < state.cards_due:
                    raise InvalidError(f"the board has no {state.game.streets[state.street]}")
                hand = hand.apply(DealBoard(cards))
        return hand
