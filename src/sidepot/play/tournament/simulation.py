"""Hands, and whole tournaments, among bots."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from sidepot.bots import Bot, choose
from sidepot.bots.turn import guarded
from sidepot.cards.deck import chance
from sidepot.play.live.deal import DealtHand
from sidepot.play.live.house import new_deck
from sidepot.play.live.seating import LONGEST_NAME
from sidepot.play.tournament import entries, hands
from sidepot.play.tournament.state import TournamentState
from sidepot.play.tournament.structure import TournamentStructure
from sidepot.rules import Act, Dealer, Hand


class TournamentHand(Struct, frozen=True):
    """A finished hand. Its setup has the prizes and the field as they were at the deal."""

    table: int
    number: int  # at that table
    entrants: tuple[int, ...]  # by seat
    hand: Hand


def play_tournament(
    structure: TournamentStructure,
    bots: Sequence[Bot],
    seed: int | str | None,
    on_hand: Callable[[TournamentHand], None] | None = None,
    play: Callable[[DealtHand, Sequence[Bot], Random], Hand] | None = None,
) -> TournamentState:
    """To its end. Its entrants are in the order of `bots`, each with a `place` and a `prize`.

    With one seed, any line-up of the same size gets the same seats, and the same deck for each hand of each table.
    `play` takes the place of `play_hand`.
    """
    tournament = entries.open_tournament(structure, len(bots))
    for bot in bots:
        entries.enter(tournament, bot.name[:LONGEST_NAME], bot.name)
    entries.start(tournament, chance(seed, "seats"))
    hands.settle(tournament)
    while not tournament.over:
        table = hands.due_tables(tournament)[0]
        which = (table.number, table.hands + 1)
        deal = hands.next_hand(tournament, table, new_deck(chance(seed, "deck", *which)))
        hands.begin(tournament, table, deal)
        seated = [bots[number] for number in table.dealt]
        hand = (play or play_hand)(deal, seated, chance(seed, "choice", *which))
        if on_hand:
            on_hand(TournamentHand(*which, table.dealt, hand))
        hands.finish(tournament, table, hand.state.stacks)
    return tournament


def play_hand(deal: DealtHand, bots: Sequence[Bot], random: Random) -> Hand:
    """`bots` are by seat."""
    dealer, hand = Dealer(deal.deck.cards), deal.hand
    for seat, bot in enumerate(bots):
        guarded(bot.name, bot.start_hand, hand.view(seat))
    while (actor := hand.state.actor) is not None:
        hand = dealer.advance(hand.apply(Act(actor, choose(bots[actor], hand.view(actor), random))))
    for seat, bot in enumerate(bots):
        guarded(bot.name, bot.end_hand, hand.view(seat))
    return hand
