"""Kinds of hand, as a player would name them, and a range described by the kinds in it."""

from typing import NamedTuple

import numpy as np

from sidepot.cards.card import Cards, mask_of
from sidepot.cards.equity.outs import outs
from sidepot.cards.hand_classes.five_card_draw import read_fives
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import INDEX, Holdings, Weights
from sidepot.cards.showdown import HandValues, showdown_values
from sidepot.cards.starting_hands import starting_equity
from sidepot.cards.value import CATEGORIES, FULL_HOUSE, HIGH_CARD, ONE_PAIR, QUADS, TRIPS
from sidepot.coach.phrases import listed, percent
from sidepot.ranges.weighted import Numbers, masks_of
from sidepot.rules import Game, View

_TEN, _JACK, _KING, _ACE = 8, 9, 11, 12
_BIG = ("a full house or better", "a flush", "a straight", "three of a kind", "two pair")
_DRAW, _NOTHING = "a draw", "nothing"


class Kinds(NamedTuple):
    names: tuple[str, ...]  # the strongest first
    strong: int = 0  # how many of them count as strong. 0 for starting hands, which make no ladder
    weaker: str = ""  # the other made hands, together


_HOLDEM = Kinds(
    (*_BIG, "a pair above the board", "top pair", "a middle pair", "a low pair", _DRAW, _NOTHING),
    7,
    "a middle or low pair",
)
_OMAHA = Kinds((*_BIG, "one pair", "no pair"), 4, "one or two pair")
_FIVES = Kinds((*_BIG, "a high pair", "a low pair", _DRAW, _NOTHING), 5, "one pair")
_HOLDEM_STARTS = Kinds(
    (
        "a pair of tens or better",
        "a pair below tens",
        "two high cards",
        "an ace and a low card",
        "suited or connected cards",
        "weak offsuit cards",
    )
)
_OMAHA_STARTS = Kinds(("a pair of aces or kings", "a pair below kings", "three or four high cards", "mostly low cards"))


def kinds_of(game: Game, cards: Holdings, board: Cards, drawing: bool) -> tuple[Kinds, Numbers]:
    """The kinds for this stage of the game, and each holding's. `drawing` is for five cards yet to be drawn to."""
    ranks = np.sort(cards % 13, axis=1).astype(np.intp)
    if cards.shape[1] == 5:
        fives = read_fives(cards, 0)
        high = ((ranks[:, 1:] == ranks[:, :-1]) & (ranks[:, 1:] >= _JACK)).any(axis=1)
        small = [fives.category == ONE_PAIR, fives.category == HIGH_CARD]
        return _FIVES, np.select(small, [6 - high, 8 - (fives.drawing & drawing)], _big(fives.category))
    if not board and cards.shape[1] == 4:
        pairs = np.where(ranks[:, 1:] == ranks[:, :-1], ranks[:, 1:], -1).max(axis=1)
        return _OMAHA_STARTS, np.select([pairs >= _KING, pairs >= 0, ranks[:, 1] >= _TEN], [0, 1, 2], 3)
    low, high = ranks[:, 0], ranks[:, -1]
    if not board:
        fitting = (cards[:, 0] // 13 == cards[:, 1] // 13) | (high - low == 1)
        tests = [(low == high) & (low >= _TEN), low == high, low >= _TEN, high == _ACE, fitting]
        return _HOLDEM_STARTS, np.select(tests, range(5), 5)
    category = showdown_values(game.ranking, masks_of(cards), mask_of(board), game.hole_cards + len(board)) >> 26
    if cards.shape[1] == 4:
        return _OMAHA, _big(category)
    tiers, hits = read_hands(cards, board)
    tests = [tiers == Tier.TRIPS_OR_BETTER, (tiers == Tier.TOP_PAIR) & (low == high), tiers == Tier.TWO_PAIR, tiers > 0]
    return _HOLDEM, np.select([*tests, hits > 0], [_big(np.maximum(category, TRIPS)), 5, 4, 9 - tiers, 9], 10)


def _big(category: HandValues) -> Numbers:
    return np.asarray(FULL_HOUSE - np.minimum(category, FULL_HOUSE), np.intp)


def shares_by_kind(
    game: Game, cards: Holdings, weights: Weights, board: Cards, drawing: bool
) -> tuple[Kinds, dict[str, float]]:
    kinds, each = kinds_of(game, cards, board, drawing)
    return kinds, shares_of(kinds, each, weights)


def shares_of(kinds: Kinds, each: Numbers, weights: Weights) -> dict[str, float]:
    shares = np.bincount(each, weights / weights.sum(), len(kinds.names)).tolist()
    return {name: share for name, share in zip(kinds.names, shares, strict=True) if share > 1e-9}


def only(kinds: Kinds, shares: dict[str, float]) -> str:
    """Such as "top pair or better, or a draw", where that is the whole of a range. Otherwise it is empty."""
    if not kinds.strong:
        return listed(list(shares), "or") if len(shares) < 3 else ""
    if kinds.names[-1] in shares:
        return next(iter(shares)) if len(shares) == 1 else ""
    made = [name for name in shares if name != _DRAW]
    return _at_least(made) + f", or {_DRAW}" * (_DRAW in shares) if made else _DRAW


def mixture(kinds: Kinds, shares: dict[str, float]) -> str:
    """Such as "top pair or better 60% of the time, a low pair 25% and a draw 12%"."""
    groups = shares
    if kinds.strong:
        strong = [name for name in shares if name in kinds.names[: kinds.strong]]
        weak = [name for name in shares if name in (_DRAW, kinds.names[-1])]
        between = [name for name in shares if name not in strong + weak]
        groups = {_at_least(strong): sum(map(shares.__getitem__, strong))} if strong else {}
        groups[between[0] if len(between) == 1 else kinds.weaker] = sum(map(shares.__getitem__, between))
        groups |= {name: shares[name] for name in weak}
    parts = [f"{name} {percent(share)}" for name, share in groups.items() if share >= 0.03]
    return listed([parts[0] + " of the time", *parts[1:]])


def _at_least(names: list[str]) -> str:
    return names[-1] if len(names) == 1 else names[-1] + " or better"


def share_of_stronger_hands(hole: Cards) -> float:
    """Among hold'em's starting hands, by their equity against two random ones."""
    strength = starting_equity(2)
    return float((strength > strength[INDEX[hole]]).mean())


def is_premium(hole: Cards) -> bool:
    return len(hole) == 2 and share_of_stronger_hands(hole) < 0.09


def own_kind(view: View) -> str:
    """The hero's hand, once there is more to it than a starting hand."""
    hole = np.array([view.hole], np.uint8)
    category = view.state.game.ranking.score(view.hole, view.board) >> 26
    (kind,) = shares_by_kind(view.state.game, hole, np.ones(1), view.board, not view.street)[1]
    if kind == _BIG[0]:
        return "four of a kind" if category == QUADS else f"a {CATEGORIES[category]}"
    names = outs(view.hole, view.board).draws if len(view.hole) == 2 and len(view.board) < 5 else ()
    draws = ["a flush draw"] * any(name in ("flush draw", "nut flush draw") for name in names)
    draws += ["a straight draw"] * any("gutshot" in name or "open-ended" in name for name in names)
    if kind == _NOTHING:
        kind = "no pair" if category == HIGH_CARD else "nothing beyond the board"
    return listed(draws if kind == _DRAW and draws else [kind, *draws])
