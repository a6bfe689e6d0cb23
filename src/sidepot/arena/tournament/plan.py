"""What a series of tournaments is to be. Each one depends only on the seed and its number."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

from msgspec.structs import replace

from sidepot.arena.plan import BotSpec, bot_class, portable, require_range, told_apart
from sidepot.arena.sources import SourceFile, sources_of
from sidepot.bots.registry import require_plays
from sidepot.errors import InvalidError, quoted
from sidepot.play.tournament.presets import PRESETS, fitted_to
from sidepot.play.tournament.prizes import split_pool
from sidepot.play.tournament.structure import LONGEST_LEVEL, MOST_CHIPS, MOST_ENTRANTS, TournamentStructure
from sidepot.rules import find_game

MAX_TOURNAMENTS = 10**7
_LEAST_BATCHES, _LARGEST_BATCH = 100, 200  # entries


@dataclass(frozen=True)
class SeriesPlan:
    specs: tuple[BotSpec, ...]  # each bot once
    names: tuple[str, ...]  # told apart
    listed: tuple[int, ...]  # the bots as they were named, some perhaps more than once
    structure: TournamentStructure
    entrants: int
    tournaments: int
    seed: int
    clock: float
    sources: tuple[SourceFile, ...]

    @classmethod
    def make(
        cls,
        bots: Sequence[BotSpec],
        structure: TournamentStructure,
        entrants: int,
        tournaments: int,
        seed: int | None,
        clock: float,
    ) -> "SeriesPlan":
        if isinstance(bots, str) or not isinstance(bots, Sequence):
            raise InvalidError('give a list of bots, like ["tight", "weak"]')
        require_range("tournaments", tournaments, MAX_TOURNAMENTS)
        if not (isinstance(entrants, int) and 2 <= entrants <= MOST_ENTRANTS):
            raise InvalidError(f"a tournament has 2 to {MOST_ENTRANTS} entrants, not {quoted(entrants)}")
        if len(bots) > entrants:
            raise InvalidError(
                f"there are {len(bots)} bots for {entrants} entrants: name fewer, or ask for more entrants"
            )
        if structure.payouts and len(structure.payouts) > entrants:
            raise InvalidError(f"there are {len(structure.payouts)} payouts for {entrants} entrants")
        if not (isinstance(clock, Real) and clock > 0):
            raise InvalidError("the clock must be above zero")
        game, seats = find_game(structure.game), min(structure.seats, entrants)
        classes = [require_plays(bot_class(spec), game, seats) for spec in bots]
        specs = dict(zip(classes, map(portable, bots), strict=True))
        if len(specs) < 2:
            raise InvalidError("name at least two different bots: against itself, a bot's return is zero")
        names = [bot.name for bot in specs]
        return cls(
            tuple(specs.values()),
            told_apart(names),
            tuple(map(list(specs).index, classes)),
            structure,
            entrants,
            tournaments,
            secrets.randbelow(10**9) if seed is None else seed,
            clock,
            sources_of(bots),
        )

    @property
    def prizes(self) -> tuple[int, ...]:
        return split_pool(self.entrants * self.structure.buy_in, self.entrants, self.structure.payouts)

    def lineup(self, number: int) -> list[int]:
        """The bot of each entrant. The list is repeated, and the odd entries go to each bot in turn."""
        return [self.listed[(number + entrant) % len(self.listed)] for entrant in range(self.entrants)]

    def batches(self) -> list[range]:
        size = max(min(self.tournaments // _LEAST_BATCHES, _LARGEST_BATCH // self.entrants), 1)
        return [range(first, min(first + size, self.tournaments)) for first in range(0, self.tournaments, size)]


def preset_structure(
    preset: str, game: str, stack: int | None, level_hands: int | None, payouts: Sequence[float] | None
) -> tuple[TournamentStructure, int]:
    """With its usual number of entrants. `stack` is in big blinds."""
    if str(preset) not in PRESETS:
        raise InvalidError(f"there is no preset {quoted(preset)}: choose from {', '.join(PRESETS)}")
    chosen = PRESETS[str(preset)]
    structure = fitted_to(chosen.structure, find_game(game))
    if stack is not None:
        big_blind = structure.level(1).stakes.big_blind
        require_range("the stack", stack, MOST_CHIPS // big_blind)
        structure = replace(structure, stack=stack * big_blind, big_blind=big_blind)
    if level_hands is not None:
        require_range("the hands in a level", level_hands, LONGEST_LEVEL)
        structure = replace(structure, level_hands=level_hands)
    if payouts is not None:
        if isinstance(payouts, str) or not (
            isinstance(payouts, Sequence) and all(isinstance(x, Real) for x in payouts)
        ):
            raise InvalidError(f"payouts are a list of percentages, like [50, 30, 20], not {quoted(payouts)}")
        structure = replace(structure, payouts=tuple(payouts))
    return structure, chosen.entrants
