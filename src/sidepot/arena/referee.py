"""Plays hands between bots, and stops at the first that fails, cheats or dawdles."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from random import Random, seed
from typing import NamedTuple, TypeVar

import numpy as np

from sidepot.bots import Bot, BotError, odds_of
from sidepot.bots.interrupt import interrupt
from sidepot.bots.turn import drawn_from, guarded, stored_memory
from sidepot.cards.card import Cards
from sidepot.history.origin import Origin
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.kernels.compiling import seconds_without_compiling
from sidepot.rules import Act, Action, Dealer, Hand, Setup

Result = TypeVar("Result")


class Turn(NamedTuple):
    odds: dict[Action, float]
    taken: Action


class Referee:
    def __init__(self, clock: float) -> None:
        self.clock = clock  # seconds for each answer
        self.where = ""  # which hand this is, for a message
        self._turn: tuple[float, str, Hand | None] | None = None
        self.stopped = False

    def play(self, setup: Setup, deck: Cards, bots: Sequence[Bot], random: Random) -> tuple[Hand, list[Turn]]:
        """`bots` are by seat. They learn from the hand only at `finish`."""
        dealer, turns = Dealer(deck), []
        hand = dealer.advance(Hand.start(setup))
        self.tell("start_hand", bots, hand)
        while (seat := hand.state.actor) is not None:
            odds = self.ask(bots[seat], hand, seat)
            turns.append(Turn(odds, drawn_from(odds, random)))
            hand = dealer.advance(hand.apply(Act(seat, turns[-1].taken)))
        return hand, turns

    def finish(self, hand: Hand, bots: Sequence[Bot]) -> None:
        self.tell("end_hand", bots, hand)

    def ask(self, bot: Bot, hand: Hand, seat: int) -> dict[Action, float]:
        return self.timed(bot.name, hand, odds_of, bot, hand.view(seat))

    def watch(self, work: Callable[[], Result]) -> Result:
        """Runs work that calls `play` on another thread, so that even a bot that never returns is caught."""
        outcome: Future[Result] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        self.stopped = False
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            while not wait([outcome], timeout=0.2).done:
                if (turn := self._turn) and seconds_without_compiling() - turn[0] > self.clock:
                    raise self.fault(self._too_slow(turn[1]), turn[2])
            return outcome.result()
        finally:
            self.stopped = True
            if self._turn:
                interrupt(thread)

    def tell(self, hook: str, bots: Sequence[Bot], hand: Hand) -> None:
        for seat, bot in enumerate(bots):
            if defines(type(bot), hook):
                self.timed(bot.name, hand, guarded, bot.name, getattr(bot, hook), hand.view(seat))
            # A user's bot must play here as it would at a table. Ours are known to.
            if hook == "end_hand" and bot.memory is not None and not type(bot).__module__.startswith("sidepot."):
                bot.memory = self.timed(bot.name, hand, stored_memory, bot)

    def timed(self, name: str, hand: Hand | None, question: Callable[..., Result], *arguments: object) -> Result:
        self._turn = began, _, _ = seconds_without_compiling(), name, hand
        try:
            if self.stopped:
                raise BotError("the match was stopped")
            answer = question(*arguments)
        except BotError as error:
            raise self.fault(error.details, hand) from None
        finally:
            self._turn = None
        if seconds_without_compiling() - began > self.clock:
            raise self.fault(self._too_slow(name), hand)
        return answer

    def _too_slow(self, name: str) -> str:
        return f"{name} overran its clock of {self.clock:g} s"

    def fault(self, reason: str, hand: Hand | None) -> BotError:
        if hand is None:
            return BotError(f"before the first deal: {reason}")
        phh = write_played(Played(hand, Origin()))
        return BotError(f"{self.where}: {reason}\n\nThe hand so far, to save and give to `sidepot ask`:\n{phh}")


def defines(bot: type[Bot], hook: str) -> bool:
    return getattr(bot, hook) is not getattr(Bot, hook)


def seed_globals(choices: Random) -> None:
    """Users' bots often draw on `random` and `numpy.random`, and should repeat with the seed too."""
    seed(choices.getrandbits(64))
    np.random.seed(choices.getrandbits(32))
