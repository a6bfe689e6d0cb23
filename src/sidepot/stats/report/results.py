"""What a player's hands won, in big blinds and in money: in all, or by session, stakes or any other group."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.stats.report.sample import Groups, Sample
from sidepot.stats.win_rate import Rate, win_rate


class Takings(NamedTuple):
    """In one unit: big blinds, or a currency."""

    won: float  # after rake
    deserved: float  # with the luck of all-ins taken out
    at_showdown: float
    rake: float

    @property
    def without_showdown(self) -> float:
        return self.won - self.at_showdown


class Results(NamedTuple):
    hands: int
    big_blinds: Takings
    money: dict[str, Takings]  # by currency, of cash games alone
    rate: Rate | None
    deserved_rate: Rate | None
    could_enter: int  # hands, but for bomb pots
    entered: int
    raised: int
    graded: int
    lost: float  # big blinds, to mistakes in the hands that are graded

    @property
    def rake_per_100(self) -> float:
        """In big blinds."""
        return 100 * self.big_blinds.rake / self.hands

    def takings(self, currency: str) -> Takings:
        """Without a currency, in big blinds."""
        return self.money[currency] if currency else self.big_blinds


def amounts_in(sample: Sample) -> list[NDArray[np.float64]]:
    """By hand, in big blinds: each field of `Takings`."""
    won = np.ascontiguousarray(sample.rows["won"])
    return [won, sample.rows["deserved"].copy(), won * sample.count("showdowns"), sample.rows["rake"].copy()]


def big_blind_worth(sample: Sample, currency: str) -> NDArray[np.float64]:
    """By hand, and 0 for one in another currency."""
    return sample.of_venue(lambda venue: venue.big_blind * (venue.currency == currency))


def currencies_in(sample: Sample) -> list[str]:
    """Those of its cash games, the most played first."""
    keys, groups = sample.by_venue(lambda venue: "" if venue.tournament else venue.currency)
    return [keys[group] for group in np.argsort(-np.bincount(groups), kind="stable") if keys[group]]


def sole_currency(sample: Sample) -> str:
    """The one in which every hand was played, if there is one."""
    keys, _ = sample.by_venue(lambda venue: "" if venue.tournament else venue.currency)
    return keys[0] if len(keys) == 1 else ""


class GroupedResults:
    """The results of each group, by its number."""

    def __init__(self, sample: Sample, groups: Groups, count: int) -> None:
        def sums(*columns: NDArray[np.generic]) -> NDArray[np.float64]:
            return np.array([np.bincount(groups, column, count) for column in columns], np.float64).T

        amounts, graded = amounts_in(sample), ~np.isnan(sample.lost)
        self._hands = np.bincount(groups, minlength=count)
        self._big_blinds, self._squares = sums(*amounts), sums(amounts[0] ** 2, amounts[1] ** 2)
        self._counts = sums(sample.count("hands"), sample.count("entered"), sample.count("raised"), graded)
        self._lost = sums(np.where(graded, sample.lost, 0))[:, 0]
        self._money = {}
        for currency in currencies_in(sample):
            worth = big_blind_worth(sample, currency)
            self._money[currency] = sums(worth, *(amount * worth for amount in amounts))

    def __getitem__(self, group: int) -> Results:
        hands, big_blinds = int(self._hands[group]), Takings(*self._big_blinds[group].tolist())
        squares, deserved_squares = self._squares[group].tolist()
        played = {currency: sums[group] for currency, sums in self._money.items() if sums[group, 0]}
        could_enter, entered, raised, graded = map(round, self._counts[group].tolist())
        return Results(
            hands,
            big_blinds,
            {currency: Takings(*sums[1:].round(6).tolist()) for currency, sums in played.items()},
            win_rate(hands, big_blinds.won, squares),
            win_rate(hands, big_blinds.deserved, deserved_squares),
            could_enter,
            entered,
            raised,
            graded,
            float(self._lost[group]),
        )


def results_of(sample: Sample) -> Results:
    return GroupedResults(sample, np.zeros(len(sample), np.intp), 1)[0]
