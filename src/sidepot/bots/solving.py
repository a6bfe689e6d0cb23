"""`sidepot.solve`: the solver, with either player free or held to a bot's strategy."""

from collections.abc import Callable

import numpy as np

from sidepot.bots.bot import Bot, BotError, Policy
from sidepot.bots.loading import load_bot
from sidepot.bots.nash import NashFast
from sidepot.bots.policy import stated_odds
from sidepot.bots.registry import require_plays
from sidepot.bots.turn import guarded
from sidepot.cards.card import CardsLike
from sidepot.cards.holdings import Holdings
from sidepot.errors import InvalidError
from sidepot.rules import Game, Public, find_game
from sidepot.solver.core.sizes import SizesLike
from sidepot.solver.postflop.locks import ByHand, Player
from sidepot.solver.postflop.solution import Solution
from sidepot.solver.postflop.solving import MAX_ITERATIONS, Progress, solve_spot
from sidepot.solver.postflop.spot import USUAL_BETS, USUAL_RAISES, RangeLike, Spot


def solve(
    board: CardsLike,
    oop: RangeLike,
    ip: RangeLike,
    pot: int,
    stack: int,
    *,
    bets: SizesLike = USUAL_BETS,
    raises: SizesLike = USUAL_RAISES,
    game: str = "nlhe",
    big_blind: int | None = None,
    max_raises: int | None = None,
    rake: float = 0,
    rake_cap: float | None = None,
    quick: bool = False,
    target: float = 0.5,
    iterations: int = MAX_ITERATIONS,
    threads: int | None = None,
    memory: float | None = None,
    locks: ByHand | None = None,
    lock_oop: str | type[Bot] | Bot | None = None,
    lock_ip: str | type[Bot] | Bot | None = None,
    progress: Callable[[Progress], bool | None] = lambda _: None,
) -> Solution:
    """Solves a heads-up flop, turn or river until its exploitability is under `target` percent of the pot.

    With `quick`, it solves the first street in seconds, and each later one when `at` reaches it.
    """
    spot = Spot.of(board, oop, ip, pot, stack, bets, raises, game, big_blind, max_raises, rake, rake_cap)
    players = {side: player_of(bot, find_game(game)) for side, bot in enumerate((lock_oop, lock_ip)) if bot}
    return solve_spot(
        spot,
        target,
        iterations=iterations,
        threads=threads,
        memory=memory,
        locks=locks,
        players=players,
        progress=progress,
        quick=quick,
    )


def player_of(bot: str | type[Bot] | Bot, game: Game) -> Player:
    """A bot as the solver asks it, with its answers checked."""
    kind = load_bot(bot) if isinstance(bot, str) else bot if isinstance(bot, type) else type(bot)
    if not require_plays(kind, game).pure:
        raise BotError(f"{kind.name} is not pure, so it can't be asked about cards that it doesn't hold")
    if issubclass(kind, NashFast):
        raise InvalidError(f"{kind.name} plays from the whole hand, which a spot lacks: leave its side free instead")
    made = bot if isinstance(bot, Bot) else guarded(kind.name, kind)

    def ask(public: Public, holdings: Holdings) -> Policy:
        odds = stated_odds(made, public.state, public.seat, holdings)
        return list(odds), np.column_stack(list(odds.values()))

    return ask
