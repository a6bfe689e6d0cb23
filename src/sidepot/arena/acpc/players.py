"""What both ends share: our bots under a clock, and one seat's score."""

import math
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from sidepot.arena.acpc.rules import winnings
from sidepot.arena.acpc.wire import require_seconds
from sidepot.arena.plan import BotSpec, bot_class
from sidepot.arena.referee import Referee, seed_globals
from sidepot.bots import Bot
from sidepot.bots.registry import require_plays
from sidepot.bots.turn import drawn_from, guarded
from sidepot.cards.deck import chance
from sidepot.rules import Action, Game, Hand, State
from sidepot.stats.intervals import half_width
from sidepot.stats.unseen_pots import most_at_stake, unseen_variance


@dataclass
class SeatScore:
    seed: int
    hands: int = 0
    chips: float = 0
    free_folds: int = 0  # by our bots, played as checks
    _mean: float = 0  # big blinds a hand
    _spread: float = 0  # the sum of squared distances from the mean
    _stake: float = 0  # big blinds

    def add(self, state: State, seat: int) -> None:
        net = winnings(state, seat)
        self.hands += 1
        self._stake = max(self._stake, most_at_stake(state.setup))
        self.chips += net
        distance = net / max(state.setup.blinds) - self._mean
        self._mean += distance / self.hands
        self._spread += distance**2 * (self.hands - 1) / self.hands

    @property
    def bb_per_100(self) -> float:
        return 100 * self._mean

    @property
    def ci95(self) -> float:
        if self.hands < 2:
            return math.inf
        variance = 1e4 * self._spread / (self.hands - 1) / self.hands
        return half_width(variance + unseen_variance(self._stake, self.hands), self.hands)


class Steward(Referee):
    """A referee for hands in which only some seats are our bots."""

    def __init__(self, clock: float, seed: int | None) -> None:
        require_seconds("the clock", clock)
        super().__init__(clock)
        self.score = SeatScore(secrets.randbelow(10**15) if seed is None else seed)
        self._choices = chance(self.score.seed, "choices")
        seed_globals(self._choices)

    def hire(self, spec: BotSpec, game: Game) -> Bot:
        bot = require_plays(bot_class(spec), game)
        return guarded(bot.name, bot)

    def tell_seated(self, hook: str, bots: Mapping[int, Bot], hand: Hand) -> None:
        self.tell(hook, [bots[seat] if seat in bots else Bot() for seat in range(len(hand.holes))], hand)

    def choose(self, bot: Bot, hand: Hand, seat: int) -> Action:
        action = drawn_from(self.ask(bot, hand, seat), self._choices)
        if action.kind == "fold" and not hand.view(seat).to_call:  # legal for a bot, but the protocol has no such move
            self.score.free_folds += 1
            return Action.call()
        return action
