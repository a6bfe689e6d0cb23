"""One of our bots at somebody else's dealer."""

from collections.abc import Callable

from sidepot.arena.acpc.gamedef import GameDef
from sidepot.arena.acpc.notation import MatchState, write_action
from sidepot.arena.acpc.players import SeatScore, Steward
from sidepot.arena.acpc.wire import Wire, WireError, connect, require_seconds
from sidepot.arena.plan import BotSpec
from sidepot.errors import IllegalError, SidepotError, quoted
from sidepot.play import warm_up
from sidepot.rules import Hand, View


class Client:
    """Without a game definition it plays the standard game, for as many seats as the dealer deals to."""

    def __init__(
        self,
        bot: BotSpec,
        game: str | GameDef = "nlhe",
        stack: int | None = None,
        seed: int | None = None,
        clock: float = 60,
    ) -> None:
        self._game, self._stack = game, stack
        self._steward = Steward(clock, seed)
        self.bot = self._steward.hire(bot, played := self._definition(2).rules.game)
        warm_up([type(self.bot)], played)  # before the dealer's clock starts

    def play(
        self, host: str, port: int, timeout: float = 900, on_hand: Callable[[View], None] | None = None
    ) -> SeatScore:
        """Until the dealer closes the connection."""
        require_seconds("the timeout", timeout)
        with connect(host, port, timeout) as connection:
            wire = Wire(connection, "the dealer", timeout)
            try:
                self._steward.watch(lambda: self._play(wire, on_hand))
            except WireError as error:
                raise WireError(f"{error} (hands finished: {self._steward.score.hands:,})") from None
        return self._steward.score

    def _play(self, wire: Wire, on_hand: Callable[[View], None] | None) -> None:
        steward, playing = self._steward, None
        wire.send("VERSION:2.0.0")
        while (line := wire.receive()) is not None:
            told, dealt, hand = self._follow(line)
            seat, bots = told.position, {told.position: self.bot}
            if playing is None:
                playing, steward.where = told.hand_id, f"hand {told.hand_id} (seed {steward.score.seed})"
                steward.tell_seated("start_hand", bots, dealt)
            elif playing != told.hand_id:
                raise WireError(f"the dealer began a new hand before hand {playing} was over: {_SAME_GAME}")
            if hand.state.actor == seat:
                action = steward.choose(self.bot, hand, seat)
                wire.send(f"{line}:{write_action(action, hand.state, hand.state.street)}")
            elif hand.state.over:
                playing = None
                steward.score.add(hand.state, seat)
                steward.tell_seated("end_hand", bots, hand)
                if on_hand:
                    on_hand(hand.view(seat))
        if playing is not None:
            raise WireError(f"{wire.dropped()} in the middle of hand {playing}")
        if not steward.score.hands:
            raise WireError(f"{wire.dropped()} before the first hand")

    def _follow(self, line: str) -> tuple[MatchState, Hand, Hand]:
        """What the line says, its hand as dealt, and its hand as it stands."""
        try:
            told = MatchState.read(line)
        except SidepotError as error:
            raise WireError(f"the dealer's line is unreadable: {error}") from None
        try:
            seats = len(told.holes)
            if (game := self._definition(seats)).seats != seats:
                raise IllegalError(f"it has {seats} seats, not {game.seats}")
            # Positions move, but each opponent stays the same number of places to our left.
            places = [(seat - told.position) % seats for seat in range(seats)]
            dealt = told.dealt(game.start(tuple(f"opponent {nth}" if nth else self.bot.name for nth in places)))
            return told, dealt, told.played(dealt)
        except SidepotError as error:
            raise WireError(f"the dealer's line {quoted(line, 120)} doesn't fit: {error}; {_SAME_GAME}") from None

    def _definition(self, seats: int) -> GameDef:
        return self._game if isinstance(self._game, GameDef) else GameDef.standard(self._game, seats, self._stack)


_SAME_GAME = "check that --game and --stack, or --game-def, match the dealer's game"
