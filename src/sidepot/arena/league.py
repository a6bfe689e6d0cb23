"""Everyone against everyone, heads-up."""

import math
import secrets
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from sidepot.arena.chunk import Chunk
from sidepot.arena.league_state import LeagueState, PairingResult, digest, fingerprint
from sidepot.arena.match import CLOCK, run_match
from sidepot.arena.plan import BotSpec, Plan, bot_class
from sidepot.arena.sources import package_digest
from sidepot.arena.workers import Workers
from sidepot.bots.registry import quick_bots
from sidepot.errors import InvalidError
from sidepot.rules import find_game

MAX_BOTS = 64
LEAST_HANDS = 100  # fewer give no interval worth showing


@dataclass(frozen=True)
class Rating:
    """A bot's average result against the others, in big blinds per 100 hands."""

    name: str
    version: int
    bb_per_100: float
    ci95: float


@dataclass(frozen=True)
class Standings:
    game: str
    hands: int  # in each pairing
    stack: int
    seed: int
    ratings: list[Rating]  # best first
    pairings: list[PairingResult]

    def between(self, bot: str, other: str) -> tuple[float, float]:
        """What `bot` wins from `other`, and the interval."""
        return _between(self.pairings, bot, other)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class League:
    """Each pairing is stored as it ends, and is played again only if one of its bots or a setting has changed."""

    def __init__(
        self, bots: Sequence[BotSpec], game: str, hands: int, stack: int, seed: int | None, file: Path | None
    ) -> None:
        self._game = find_game(game).key
        specs = list(bots) or [bot.name for bot in quick_bots(self._game)]
        if not 2 <= len(specs) <= MAX_BOTS:
            raise InvalidError(f"a league takes 2 to {MAX_BOTS} bots, not {len(specs)}")
        if hands < LEAST_HANDS:
            raise InvalidError(f"a league needs at least {LEAST_HANDS} hands in each pairing")
        classes = [bot_class(spec) for spec in specs]
        names = [bot.name for bot in classes]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InvalidError(f"two of these bots are named {twice[0]}: list each once, under a `name` of its own")
        self._versions, self._stack = {bot.name: bot.version for bot in classes}, stack
        self._state = LeagueState(file)
        self._seed = next(one for one in (seed, self._state.seed, secrets.randbelow(10**9)) if one is not None)
        package = package_digest()
        prints = {bot.name: (package, fingerprint(bot)) for bot in classes}
        self._plans: dict[str, Plan] = {}
        for pair in combinations(sorted(zip(names, specs, strict=True)), 2):
            plan = Plan.make([spec for _, spec in pair], game, hands, stack, 0, CLOCK)
            # Each pairing has cards of its own, so the errors are independent, and a newcomer disturbs nobody.
            plan = replace(plan, seed=int(digest(self._seed, *plan.names), 16) % 10**9)
            self._hands = 2 * plan.rotations
            self._plans[digest(self._game, self._hands, stack, self._seed, *map(prints.get, plan.names))] = plan
        self._state.begin(self._seed)

    @property
    def pairings(self) -> int:
        return len(self._plans)

    @property
    def to_play(self) -> list[Plan]:
        return [plan for key, plan in self._plans.items() if key not in self._state.results]

    @property
    def outdated(self) -> list[Plan]:
        """Those still to play that were played before, with other settings or another version of a bot."""
        met = {(result.bot, result.opponent) for result in self._state.results.values() if result.game == self._game}
        return [plan for plan in self.to_play if plan.names in met]

    def play(self, workers: Workers, on_chunk: Callable[[Chunk], None] | None = None) -> Standings:
        for key, plan in self._plans.items():
            if key not in self._state.results:
                own, other = run_match(plan, workers, on_chunk=on_chunk).bots
                ci95 = max(own.ci95, other.ci95)
                self._state.add(key, PairingResult(self._game, own.name, other.name, plan.seed, own.bb_per_100, ci95))
        results = [self._state.results[key] for key in self._plans]
        return Standings(self._game, self._hands, self._stack, self._seed, rate(self._versions, results), results)


def rate(versions: dict[str, int], results: Sequence[PairingResult]) -> list[Rating]:
    ratings = []
    for name, version in versions.items():
        means, errors = zip(*(_between(results, name, other) for other in versions if other != name), strict=True)
        ratings.append(Rating(name, version, sum(means) / len(means), math.hypot(*errors) / len(errors)))
    return sorted(ratings, key=lambda rating: (-rating.bb_per_100, rating.name))


def _between(results: Sequence[PairingResult], bot: str, other: str) -> tuple[float, float]:
    result = next(result for result in results if {result.bot, result.opponent} == {bot, other})
    return result.bb_per_100 if result.bot == bot else 0.0 - result.bb_per_100, result.ci95
