"""Random hands, played in step with pokerkit, away from the rulings on which the two differ."""

import warnings
from random import Random

import pytest
from pokerkit import HandHistory

from sidepot.cards.deck import shuffled
from sidepot.history.phh.codec import write_hand
from sidepot.rules import GAMES, Act, Dealer, Hand, Stakes, Table
from tests.kit import random_action

# Every amount is a multiple of this, so that no pot has an odd chip.
UNIT = 2520


def play(game, random):
    seats = random.randint(2, min(9, GAMES[game].max_seats))
    stacks = tuple(random.randint(4, random.choice([12, 80])) * UNIT for _ in range(seats))
    stakes = Stakes(UNIT, 2 * UNIT, random.choice([0, UNIT]))
    dealer = Dealer(shuffled(random))
    hand = dealer.advance(Hand.start(Table.open(GAMES[game], stakes, tuple("abcdefghi"[:seats]), stacks).setup()))
    turns = []
    while not (state := hand.state).over:
        action = random_action(hand.view(state.actor), random)
        if action.to:
            action = action.raise_to(action.to // UNIT * UNIT)
        short_all_in = state.round.price != state.round.counted or (
            state.game.structure.fixed_sizes and state.round.price % state.round.unit
        )
        turns.append((state.actor, state.legal, short_all_in, action))
        hand = dealer.advance(hand.apply(Act(state.actor, action)))
    return hand, turns


@pytest.mark.parametrize("game", ["nlhe", "lhe", "plo"])
def test_turns_limits_and_stacks_agree_with_pokerkit(game):
    random, compared = Random(game), 0
    for _ in range(150):
        hand, turns = play(game, random)
        if any(short and action.to for _, _, short, action in turns):
            continue  # raising over a short all-in is a ruling
        history = HandHistory.loads(write_hand(hand))
        with warnings.catch_warnings(action="ignore"):
            offers, pending = [], None
            for theirs, action in history.state_actions:
                if action and action.split()[1] in ("f", "cc", "cbr"):
                    offers.append(pending)
                if theirs.actor_index is not None:
                    least = theirs.min_completion_betting_or_raising_to_amount
                    pending = theirs.actor_index, theirs.checking_or_calling_amount, least

        assert tuple(theirs.stacks) == hand.state.stacks
        for (seat, legal, short, _), (their_seat, to_call, least) in zip(turns, offers, strict=True):
            assert (seat, legal.to_call) == (their_seat, to_call)
            if not short and least and legal.can_raise:
                assert least <= legal.min_raise_to  # pokerkit lowers the minimum to what an opponent can call
            elif not short and game == "nlhe":
                assert least is None is legal.min_raise_to
        compared += 1
    assert compared > 90
