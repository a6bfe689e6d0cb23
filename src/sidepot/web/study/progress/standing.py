"""What the progress pages and the API say."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from django.db.models import Q, QuerySet, Sum
from django.urls import reverse
from numpy.typing import NDArray

from sidepot.bots.ratings import league_ratings
from sidepot.coach.leaks.counting import HANDS
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.coach.leaks.naming import NamedLeak, named_leaks
from sidepot.errors import InvalidError, quoted
from sidepot.rules import GAMES, find_game
from sidepot.stats.hud import Figure, figures
from sidepot.stats.report.facts import POSITIONS
from sidepot.stats.win_rate import Rate, win_rate
from sidepot.web.study.notepad.models import (
    EXPLOIT,
    MISSED_READ,
    SUMMED_SOURCES,
    TOURNAMENTS,
    BotRecord,
    Entry,
    Source,
    StatTally,
)
from sidepot.web.study.notepad.rivals import Rival
from sidepot.web.study.notepad.search.finding import from_source

MOST_NAMED = 6  # leaks
_DEALT = "dealt"  # hands, with the bomb pots that the count "hands" leaves out


@dataclass(frozen=True)
class PositionLine:
    """A person's play from one position, or from all."""

    position: str
    hands: int
    won: Rate | None
    deserved: Rate | None
    statistics: list[Figure]

    @classmethod
    def of(cls, position: str, sums: Counter[str]) -> "PositionLine":
        won, deserved = (win_rate(sums[_DEALT], sums[name], sums[f"{name} squares"]) for name in ("won", "deserved"))
        return cls(position, sums[_DEALT], won, deserved, figures(sums))


@dataclass(frozen=True)
class LeakTotal:
    key: str
    title: str
    advice: str
    times: int
    loss_bb: float


@dataclass(frozen=True)
class Reads:
    """Decisions in which the bots called for something other than sound play."""

    exploits: int
    missed: int


@dataclass(frozen=True)
class ResultAgainst:
    """Against one bot, or from its side. Heads-up hands are among `overall` too."""

    bot: str
    title: str
    key: str
    overall: Rate | None
    heads_up: Rate | None
    league: Rate | None


class Series(NamedTuple):
    """In the order of play, in big blinds. `lost` has only the hands that are graded in full."""

    won: NDArray[np.float64]
    deserved: NDArray[np.float64]
    lost: NDArray[np.float64]

    @property
    def value_lost(self) -> Rate | None:
        return win_rate(len(self.lost), float(self.lost.sum()), float((self.lost**2).sum()))


class PlayerProgress:
    """One person in one game: by default the game that they have played most. Tournaments count only alone."""

    def __init__(self, user_id: int, game: str = "", source: str = "") -> None:
        if source not in ("", *SUMMED_SOURCES):
            raise InvalidError(f"there is no source {quoted(source)}: choose from {', '.join(SUMMED_SOURCES)}")
        own = StatTally.objects.filter(user_id=user_id, topic=StatTally.Topic.POSITION, hands__gt=0)
        played = list(own.values_list("game", "source").annotate(total=Sum("hands")).order_by("-total", "game"))
        self.games = [GAMES[key] for key in dict.fromkeys(key for key, _, _ in played)]
        self.game = find_game(game) if game else next(iter(self.games), GAMES["nlhe"])
        met = {source for game, source, _ in played if game == self.game.key}
        self.sources = {key: label for key, label in SUMMED_SOURCES.items() if key in met}
        self.source = source or (TOURNAMENTS if met == {TOURNAMENTS} else "")
        self._in_game = Q(user_id=user_id, game=self.game.key)
        self._whose = self._in_game & Q(source__in=[self.source] if self.source else Source.values)

    @property
    def hands_address(self) -> str:
        return f"{reverse('notepad:list')}?game={self.game.key}&source={self.source}"

    def _sums(self, topic: str) -> dict[str, Counter[str]]:
        by_key: dict[str, Counter[str]] = defaultdict(Counter)
        for key, hands, sums in StatTally.objects.filter(self._whose, topic=topic).values_list("key", "hands", "sums"):
            by_key[key].update(sums | {_DEALT: hands} if topic == StatTally.Topic.POSITION else sums)
        return by_key

    def lines(self) -> tuple[PositionLine, list[PositionLine]]:
        """All positions together, and each in the order of acting."""
        by_position, total = self._sums(StatTally.Topic.POSITION), Counter[str]()
        for sums in by_position.values():
            total.update(sums)
        each = [PositionLine.of(name, by_position[name]) for name in POSITIONS if by_position[name][_DEALT]]
        return PositionLine.of("all", total), each

    def named_leaks(self) -> list[NamedLeak]:
        return named_leaks(self._sums(StatTally.Topic.SITUATION))[:MOST_NAMED]

    def first_graded(self) -> int:
        """How many hands have only their first grades."""
        hands = self._sums(StatTally.Topic.SITUATION)[HANDS]
        return hands["graded"] - hands["in full"]

    def leaks(self, most: int = 3) -> list[LeakTotal]:
        """The costliest kinds of mistake."""
        found = [
            LeakTotal(key, LEAKS[key].title, LEAKS[key].advice, sums["times"], sums["loss"])
            for key, sums in self._sums(StatTally.Topic.LEAK).items()
            if key in LEAKS and sums["times"] > 0
        ]
        return sorted(found, key=lambda leak: -leak.loss_bb)[:most]

    def reads(self) -> Reads:
        sums = self._sums(StatTally.Topic.LEAK)
        return Reads(sums[EXPLOIT]["times"], sums[MISSED_READ]["times"])

    def series(self) -> Series:
        source = from_source(self.source) if self.source else Q(tournament=False)
        entries = Entry.objects.filter(self._in_game, source, counted=True, won_bb__isnull=False)
        rows = entries.order_by("played", "id").values_list("won_bb", "deserved_bb", "full_loss_bb")
        won, deserved, lost = np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, 3).T
        return Series(won, deserved, lost[~np.isnan(lost)])

    def records(self) -> list[ResultAgainst]:
        return _results(BotRecord.objects.filter(self._whose), self.game.key, sign=1)


def _played_here() -> QuerySet[BotRecord]:
    """A file may claim anything, so imported hands count for their owner alone."""
    return BotRecord.objects.exclude(source=Source.IMPORTED)


def games_with_records() -> list[str]:
    met = set(_played_here().values_list("game", flat=True).distinct())
    return [key for key in GAMES if key in met]


def bots_side(game: str) -> list[ResultAgainst]:
    """What each bot has won from everyone in the room, the best first."""
    results = _results(_played_here().filter(game=game), game, sign=-1)
    return sorted(results, key=lambda result: -result.overall.bb_per_100 if result.overall else 0)


def _results(records: QuerySet[BotRecord], game: str, sign: int) -> list[ResultAgainst]:
    """The most met first. A bot that the room no longer has is left out."""
    sums: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros((2, 3)))
    summed = records.values_list("rival", "heads_up").annotate(Sum("hands"), Sum("won"), Sum("squares"))
    for key, heads_up, hands, won, squares in summed:
        sums[key][int(heads_up)] = hands, sign * won, squares
    bots, league = Rival.bots(), league_ratings(game)
    return [
        ResultAgainst(
            bot.name, bot.title, key, win_rate(*own.sum(0).tolist()), win_rate(*own[1].tolist()), league.get(bot.name)
        )
        for key, own in sorted(sums.items(), key=lambda item: (-item[1][:, 0].sum(), item[0]))
        if (bot := bots.get(key))
    ]
