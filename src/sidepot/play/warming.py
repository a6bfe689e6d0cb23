"""Loading or compiling kernels before anyone waits for them."""

from collections.abc import Iterable

import numpy as np

from sidepot.bots import Bot, odds_of
from sidepot.bots.character import Character
from sidepot.cards.card import DECK
from sidepot.cards.holdings import HOLDINGS
from sidepot.rules import GAMES, Act, Action, Dealer, Game, Hand, Stakes, Table


def warm_up(bots: Iterable[type[Bot]] = (), game: Game | None = None) -> None:
    """Readies the kernels that read hands, and those that these bots use at this game, or at every game.

    A user's bot is passed over: its code runs only when it is seated.
    """
    from sidepot.cards.hand_classes.five_card_draw import read_fives
    from sidepot.cards.hand_classes.made_hands import read_hands

    read_hands(HOLDINGS[:1], DECK[-3:])
    read_fives(np.array([DECK[:5]], np.uint8), 0)
    warm = set()
    for bot in bots:
        if not issubclass(bot, Character):
            continue
        for played in [game] if game else [GAMES[key] for key in bot.games]:
            # A family shares its code, and kernels depend on the cards, not on the betting structure.
            if (family := (bot.policy, bot.bet, bot.draw, bot.stand_in, played.hole_cards)) not in warm:
                warm.add(family)
                _rehearse(bot(), played)


def _rehearse(bot: Bot, game: Game) -> None:
    """Asks the bot at every turn of a hand that has a bet on each street and goes to a showdown."""
    table = Table.open(game, Stakes(faces=True), ("first", "second"), (10_000, 10_000))
    dealer = Dealer(DECK)
    hand = dealer.advance(Hand.start(table.setup()))
    bot.start_hand(hand.view(0))
    while (seat := hand.state.actor) is not None:
        view = hand.view(seat)
        action = next(iter(odds_of(bot, view)))
        if view.kind == "bet":
            action = Action.call() if view.to_call else view.raise_near(0)
        hand = dealer.advance(hand.apply(Act(seat, action)))
    bot.end_hand(hand.view(0))
