"""What holds for every game, over random legal play."""

import gc
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidepot.cards.card import UNKNOWN, Card
from sidepot.cards.deck import shuffled
from sidepot.history.phh.codec import read_hand, write_hand
from sidepot.rules import GAMES, Act, Action, Dealer, Hand, Stakes, Table
from tests.kit import random_action

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
seeds = given(seed=st.integers(0, 2**32))


def random_hand(game, seed):
    """The hand at each decision, and at its end. Stacks are often short, to make side pots."""
    random = Random(seed)
    seats = random.randint(2, game.max_seats)
    stacks = tuple(random.randint(1, random.choice([12, 60, 400])) for _ in range(seats))
    stakes = Stakes(5, 10, random.choice([0, 0, 3]), random.choice([None, None, 1, 4]), faces=random.random() < 0.3)
    setup = Table.open(game, stakes, tuple('ab"\n\\éghij'[:seats]), stacks).setup(people=[1])
    dealer = Dealer(shuffled(random))
    hands = [dealer.advance(Hand.start(replace(setup, trim_antes=random.random() < 0.5)))]
    while not (state := hands[-1].state).over:
        assert len(hands) < 500
        action = random_action(hands[-1].view(state.actor), random)
        action = Action.fold() if action.answers == "bet" and random.random() < 0.05 else action
        hands.append(dealer.advance(hands[-1].apply(Act(state.actor, action))))
    return hands


def cards_within(thing):
    """Every card that can be reached from an object, by any attribute."""
    found, visited, pending = set(), set(), [thing]
    while pending:
        if isinstance(item := pending.pop(), Card):
            found.add(item)
        elif id(item) not in visited and not callable(item) and type(item).__name__ != "Game":
            visited.add(id(item))
            pending += gc.get_referents(item)
    return found - {UNKNOWN}


@every_game
@seeds
def test_every_hand_ends_and_chips_are_conserved(game, seed):
    hands = random_hand(game, seed)

    for hand in hands:
        assert sum(hand.state.stacks) + hand.state.pot == sum(hand.state.setup.stacks)
        assert min(hand.state.stacks) >= 0
    assert hands[-1].state.pot == 0


@every_game
@seeds
def test_nobody_wins_more_from_another_than_they_had_themselves(game, seed):
    state = random_hand(game, seed)[-1].state
    start, antes = state.setup.stacks, 0 if state.setup.trim_antes else sum(state.setup.antes)

    for seat, stack in enumerate(state.stacks):
        assert stack <= sum(min(other, start[seat]) for other in start) + antes


@every_game
@seeds
def test_no_view_holds_a_hidden_card(game, seed):
    for hand in random_hand(game, seed)[-3:]:
        open_cards = {card for cards in (*hand.state.boards, *hand.state.shown) for card in cards}
        for seat, own in enumerate(hand.secrets):
            assert cards_within(hand.view(seat)) == open_cards | cards_within(own)
            assert cards_within(hand.view(seat).public) == open_cards


@every_game
@seeds
def test_a_hand_written_to_phh_reads_back_the_same(game, seed):
    hands = random_hand(game, seed)

    for hand in (hands[len(hands) // 2], hands[-1]):
        assert read_hand(write_hand(hand)).replay() == hand
        assert read_hand(write_hand(hand.view(0))).replay().state == hand.state


@every_game
@given(seed=st.integers(0, 2**32))
@settings(max_examples=40)
def test_a_sampled_world_fits_the_view_and_plays_to_the_end(game, seed):
    random = Random(seed)
    for hand in random_hand(game, seed)[-4:-1]:
        view = hand.view(hand.state.actor)
        world = view.sample(random)

        assert (world.view(view.seat).hole, world.view(view.seat).events) == (view.hole, view.events)
        assert list(map(len, world.hand.holes)) == list(map(len, hand.holes))
        while not world.over:
            world = world.play(random_action(world.view(world.actor), random))
        cards = [*world.hand.state.board, *(card for hole in world.hand.holes for card in hole)]
        assert len(set(cards) - {UNKNOWN}) == len(cards)
        assert sum(world.winnings) == 0
