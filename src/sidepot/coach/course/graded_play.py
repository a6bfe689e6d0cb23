"""A bot in a person's chair at the default table, graded as that person would be."""

from collections.abc import Iterator
from itertools import count

from sidepot.bots import BOTS, DEFAULT_LINEUP, Bot, choose
from sidepot.cards.deck import chance, shuffled
from sidepot.coach.course.rating import GAME, SEATS
from sidepot.coach.grades import grade
from sidepot.rules import GAMES, Act, Action, Dealer, Hand, Stakes, Table, View

STACK = 100  # big blinds


def played_hands(bot: type[Bot], seed: int) -> Iterator[tuple[list[tuple[View, Action]], list[Bot | None], View]]:
    """Endless. Of each hand: the bot's decisions, the opponents by seat, and its last view.

    It takes each seat in turn. A seed deals every bot the same cards, and nobody remembers a hand.
    """
    stakes, names = Stakes(), tuple(f"p{chair}" for chair in range(SEATS))
    for number in count():
        table = Table.open(GAMES[GAME], stakes, names, (STACK * stakes.big_blind,) * SEATS, number % SEATS)
        by_chair = [bot(), *(BOTS[name]() for name in DEFAULT_LINEUP)]
        bots, own = [by_chair[chair] for chair in table.chairs], table.chairs.index(0)
        random = chance(seed, "rating", number)
        dealer = Dealer(shuffled(random))
        hand, decisions = dealer.advance(Hand.start(table.setup())), []
        bots[own].start_hand(hand.view(own))
        while (seat := hand.state.actor) is not None and own in hand.state.live:
            action = choose(bots[seat], hand.view(seat), random)
            if seat == own:
                decisions.append((hand.view(own), action))
            hand = dealer.advance(hand.apply(Act(seat, action)))
        yield decisions, [None if seat == own else each for seat, each in enumerate(bots)], hand.view(own)


def losses(bot: type[Bot], seed: int) -> Iterator[float]:
    """The big blinds that it loses in each hand, as the hand's review would add them up."""
    for decisions, opponents, _ in played_hands(bot, seed):
        # The search against the opponents can only excuse an error, so it is run only for one.
        errors = [(view, action) for view, action in decisions if grade(view, [None] * SEATS, action).erred]
        yield sum(grade(view, opponents, action).cost_bb for view, action in errors)
