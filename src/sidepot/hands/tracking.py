"""A bot's range, from what it has done."""

from functools import partial

import numpy as np

from sidepot.arena.plan import BotSpec, bot_class
from sidepot.bots import Bot
from sidepot.bots.registry import require_plays
from sidepot.cards.card import UNKNOWN, mask_of
from sidepot.cards.holdings import HOLDINGS, index_of
from sidepot.cards.ranges import Range
from sidepot.coach.opponents import ask
from sidepot.coach.turns import turns_of
from sidepot.errors import InvalidError, quoted
from sidepot.hands.arguments import whole
from sidepot.ranges.tracker import RangeTracker
from sidepot.ranges.weighted import HoldingRows, WeightedRange
from sidepot.rules import Public, View


def track_range(bot: Bot | BotSpec, view: Public, seat: int) -> Range:
    """The hold'em range of a pure bot in this seat: each holding's weight is the chance that it would have played so.

    Holdings with a card of the board, or of another seat's `view`, have none. An action that the bot would never take
    is read as the nearest that it would, and rules no holding out.
    """
    if not isinstance(view, Public):
        raise InvalidError(f"expected a View, such as world.view(0), not {quoted(view)}")
    game, seat = view.state.game, whole("the seat", seat, 0, len(view.players) - 1)
    if game.hole_cards != 2:
        raise InvalidError(f"a range is of two-card holdings, and a hand in {game.key} has more")
    if UNKNOWN in view.board:
        raise InvalidError("a range needs the board, and it is not known")
    player = bot if isinstance(bot, Bot) else bot_class(bot)()
    require_plays(type(player), game, len(view.players))
    if not player.pure:
        raise InvalidError(f"{player.name} is not pure, so it can't be asked about cards that it doesn't hold")

    own = view.hole if isinstance(view, View) and view.seat != seat else ()
    rows = HoldingRows.every(mask_of({*own, *view.board} - {UNKNOWN}))
    tracker = RangeTracker(partial(ask, player), WeightedRange.even(rows))
    for state, action in turns_of(View(view.state, seat, ()))[0]:
        if state.actor == seat:
            tracker = tracker.after(state, action)
    return Range(np.bincount(index_of(rows.cards), tracker.range.weights, len(HOLDINGS)))
