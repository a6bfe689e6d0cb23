"""Whole six-handed no-limit hands, played and then replayed from PHH, beside pokerkit, on one core.

Each player folds 20% of the time, calls 60% and raises the minimum 20%. A fold that would be free is a check, as
pokerkit requires. sidepot's time includes the shuffle, a view for each decision and the showdown.
"""

import sys
from random import Random

from _race import best_times, processor, report
from pokerkit import Automation, HandHistory, NoLimitTexasHoldem

from sidepot.cards.deck import shuffled
from sidepot.history.phh.codec import read_hands, write_hand
from sidepot.rules import GAMES, Act, Action, Dealer, Hand, Stakes, Table

HANDS = 200


def play_ours() -> list[Hand]:
    random, hands = Random(0), []
    table = Table.open(GAMES["nlhe"], Stakes(50, 100), tuple("abcdef"), (10_000,) * 6)
    for _ in range(HANDS):
        dealer = Dealer(shuffled(random))
        hand = dealer.advance(Hand.start(table.setup()))
        while (seat := hand.state.actor) is not None:
            view, roll = hand.view(seat), random.random()
            if roll < 0.2 and view.to_call:
                action = Action.fold()
            elif roll > 0.8 and view.min_raise_to:
                action = Action.raise_to(view.min_raise_to)
            else:
                action = Action.call()
            hand = dealer.advance(hand.apply(Act(seat, action)))
        hands.append(hand)
    return hands


def play_theirs() -> None:
    random = Random(0)
    for _ in range(HANDS):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (50, 100), 100, 10_000, 6)
        while state.status:
            roll = random.random()
            if roll < 0.2 and state.checking_or_calling_amount:
                state.fold()
            elif roll > 0.8 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            else:
                state.check_or_call()


text = "\n".join(write_hand(hand, number) for number, hand in enumerate(play_ours(), 1))


def replay_ours() -> list[object]:
    return [record.replay().state.stacks for record in read_hands(text)]


def replay_theirs() -> list[object]:
    return [list(history)[-1].stacks for history in HandHistory.loads_all(text)]


print(processor())
met = []
for work, ours, theirs, target in [("play", play_ours, play_theirs, 15), ("replay", replay_ours, replay_theirs, 2)]:
    our_time, their_time = best_times(ours, theirs)
    rates = f"{HANDS / our_time:,.0f} hands/s", f"pokerkit {HANDS / their_time:,.0f} hands/s"
    met.append(report(work, *rates, their_time / our_time, target))
sys.exit(not all(met))
