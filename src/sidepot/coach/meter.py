"""The chance to win against the ranges, beside the price of calling."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sidepot.bots import Bot
from sidepot.bots.pro import Likeness
from sidepot.cards.card import DECK, Cards, high_to_low, mask_of
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import index_of
from sidepot.coach.hand_kinds import Kinds, kinds_of, shares_of
from sidepot.coach.opponent_ranges import OpponentRanges, read_ranges
from sidepot.coach.opponents import meet
from sidepot.coach.results import Meter
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.ranges import draw
from sidepot.ranges.deals import SampledDeals, leading
from sidepot.ranges.weighted import Numbers, WeightedRange, unseen_cards
from sidepot.rules import Setup, View
from sidepot.rules.games import Phase
from sidepot.solver.prizes import call_price

_DEALS = 16_000
_PARTS = 10
_GLANCE = 4000  # deals for the meter in hold'em, which leave an error of about a point at most
_NARROW = 400  # holdings: heads-up on the flop, so few are met on every turn and river
_LIKELY = 0.5 + 1e-9


def read_meter(view: View, opponents: Sequence[Bot | None]) -> Meter:
    """`opponents` is by seat: a bot with its memory at the deal, or None for one's own seat and for a stranger."""
    beliefs = read_ranges(view, meet(view, opponents, _stranger(view.state.setup)))
    chance, error = _at_a_glance(beliefs) or chance_to_win(beliefs, beliefs.ranges)
    grids = {seat: _grid(hands) for seat, hands in beliefs.likelihoods.items() if not beliefs.sampled}
    return Meter(chance, error, call_price(view), _outs(beliefs), grids, _summaries(beliefs), beliefs.caveats)


@lru_cache(32)
def _stranger(_: Setup) -> Likeness:
    """One for each hand in play. It carries its ranges on from one decision to the next, which only saves time."""
    return Likeness()


def _summaries(beliefs: OpponentRanges) -> dict[int, dict[str, float]]:
    game, board, summaries = beliefs.state.game, beliefs.view.board, {}
    sorted_into: dict[int, tuple[Kinds, Numbers]] = {}  # in hold'em the seats share one array of holdings
    for seat, hands in beliefs.ranges.items():
        cards = hands.rows.cards
        if id(cards) not in sorted_into:
            sorted_into[id(cards)] = kinds_of(game, cards, board, drawing=hands.rows.spare is not None)
        summaries[seat] = shares_of(*sorted_into[id(cards)], beliefs.shares(seat))
    return summaries


def _at_a_glance(beliefs: OpponentRanges) -> tuple[float, float] | None:
    """In hold'em, where no exact answer is cheap. Its ranges are whole, so the deals' own spread is all the error."""
    view, ranges = beliefs.view, beliefs.ranges
    if beliefs.sampled or view.seat not in view.live or not ranges:
        return None
    if len(ranges) == 1 and view.board and (len(view.board) > 3 or len(next(iter(ranges.values())).held) <= _NARROW):
        return None
    held = {seat: (hands.rows.final[hands.held], hands.weights[hands.held]) for seat, hands in ranges.items()}
    known = mask_of(view.hole), mask_of(view.board), beliefs.seen
    deals = SampledDeals(held, *known, beliefs.state.game, _GLANCE, beliefs.random(4))
    if np.count_nonzero(deals.weights) < _GLANCE / 2:  # narrow ranges that block each other need more deals
        return None
    shares, dealt = deals.shares(ranges), deals.weights.sum()
    chance = float(deals.weights @ shares / dealt)
    return chance, float(np.linalg.norm(deals.weights * (shares - chance)) / dealt)


def chance_to_win(
    beliefs: OpponentRanges, ranges: dict[int, WeightedRange], keeping: Cards | None = None
) -> tuple[float, float]:
    """The hero's equity against these ranges, and its standard error. A draw to come is a sound one."""
    view = beliefs.view
    game = beliefs.state.game
    random = beliefs.random(4)
    size = game.hole_cards
    if view.seat not in view.live or not ranges:
        return float(view.seat in view.live), 0.0
    if size == 2 and len(ranges) == 1 and view.board:
        equity = HeroEquity.of(view.hole, view.board, beliefs.seen, game, 1081, random)
        return equity.share([hands.packed() for hands in ranges.values()]), 0.0
    hole = view.hole if keeping is None else keeping
    if keeping is None and size == 5 and _yet_to_draw(view):
        hole = draw.kept(hole, draw.sound_discard(hole))

    # Each part has its own deals, and its own share of a sampled range, so their spread is the whole error.
    won, dealt = np.zeros(_PARTS), np.zeros(_PARTS)
    count = _DEALS // _PARTS // (1 + (len(ranges) > 2) + (size > 2))
    for part in range(_PARTS):
        held = {
            seat: (hands.rows.final, hands.part(part, _PARTS) if beliefs.sampled else hands.weights)
            for seat, hands in ranges.items()
        }
        deals = SampledDeals(held, mask_of(hole), mask_of(view.board), beliefs.seen, game, count, random)
        won[part] = (deals.weights * deals.shares(ranges)).sum()
        dealt[part] = deals.weights.sum()
    if not dealt.any():  # so many narrow ranges that no deal fitted
        return HeroEquity.of(hole, view.board, beliefs.seen, game, 256, random).share(ranges.values()), 0.1
    chance = float(won.sum() / dealt.sum())
    return chance, float(np.std(won - chance * dealt, ddof=1) / dealt.mean() / _PARTS**0.5)


def _yet_to_draw(view: View) -> bool:
    return not view.street or (view.state.phase is Phase.DISCARD and view.seat in view.state.waiting)


def _grid(hands: WeightedRange) -> list[float]:
    cells = CELL[index_of(hands.rows.cards)]
    means = np.bincount(cells, hands.weights, 169) / np.maximum(np.bincount(cells, minlength=169), 1)
    return [float(mean) for mean in (means / means.max()).round(4)]


def _outs(beliefs: OpponentRanges) -> tuple[str, ...]:
    """The next cards that would make the hand probably the best as it stands, where now it probably is not."""
    view, size = beliefs.view, len(beliefs.view.hole)
    if len(view.board) not in (3, 4) or view.seat not in view.live or not beliefs.ranges:
        return ()
    ranges = [hands.thinned(1326 if size == 2 else 200, beliefs.random(5)) for hands in beliefs.ranges.values()]
    if leading(view.state.game, view.hole, view.board, np.zeros((1, 0), np.uint8), ranges)[0] > _LIKELY:
        return ()
    cards = unseen_cards(beliefs.seen)
    outs = cards[leading(view.state.game, view.hole, view.board, cards[:, None], ranges) > _LIKELY]
    return tuple(map(str, high_to_low(DECK[card] for card in outs)))
