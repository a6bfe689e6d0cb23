"""The estimate of the bots' ratings, beside hands that are plainly dealt and graded."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from sidepot.bots import BOTS, DEFAULT_LINEUP, choose
from sidepot.cards.card import DECK, mask_of
from sidepot.cards.deck import shuffled
from sidepot.cards.holdings import HOLDINGS, MASKS
from sidepot.coach.grades import grade
from sidepot.coach.rating import bot_losses
from sidepot.coach.rating.bot_losses import losses_by_round
from sidepot.coach.rating.graded_play import SharedTurn
from sidepot.coach.rating.range_loss import range_loss
from sidepot.coach.rating.rating import rated_loss
from sidepot.rules import GAMES, Act, Action, Dealer, Hand, Public, Stakes, Table, View


def start(seats, stack):
    names = tuple(map(str, range(seats)))
    return Hand.start(Table.open(GAMES["nlhe"], Stakes(), names, (stack * Stakes().big_blind,) * seats).setup())


def plainly_dealt(name, lineup, stack, hands, loss_of):
    """By hand: the sum of `loss_of` over the bot's decisions."""
    by_chair, random = [BOTS[each]() for each in (name, *lineup)], Random(1)
    first, losses = start(len(by_chair), stack), np.zeros(hands)
    for number in range(hands):
        dealer, own = Dealer(shuffled(random)), number % len(by_chair)
        hand = dealer.advance(first)
        while (seat := hand.state.actor) is not None and own in hand.state.live:
            action = choose(by_chair[(seat - own) % len(by_chair)], hand.view(seat), random)
            if seat == own:
                losses[number] += loss_of(hand.view(seat), action)
            hand = dealer.advance(hand.apply(Act(seat, action)))
    return losses


def assert_same_mean(first, second, within):
    """`within` is a share of the mean: any larger bias would show."""
    margin = 3 * np.hypot(*(np.std(each) / len(each) ** 0.5 for each in (first, second)))
    assert abs(np.mean(first) - np.mean(second)) < margin < within * np.mean(second)


@pytest.mark.slow
def test_lots_and_shared_lines_bias_nothing(monkeypatch):
    """A made-up loss needs no solve. It depends on the holding, the street and the action, as a real one does."""

    def made_up(public, action, holdings):
        return (holdings % 13).max(axis=1) * (1 + public.street) * {"fold": 0, "call": 1, "raise": 2}[action.kind] / 100

    def over_ranges(turn, *_):
        return sum(chances @ made_up(turn.public, action, HOLDINGS) for action, chances in turn.moves.items())

    monkeypatch.setattr(bot_losses, "range_loss", over_ranges)
    names = ["sticky", "chump"]

    estimates = np.array(list(islice(losses_by_round([BOTS[name] for name in names], 1, effort=100), 120)))

    for name, estimated in zip(names, estimates.T, strict=True):
        plain = plainly_dealt(
            name, DEFAULT_LINEUP, 100, 1500, lambda view, act: made_up(view, act, np.array([view.hole]))[0]
        )
        assert_same_mean(estimated, plain, within=0.25)


@pytest.mark.slow
@pytest.mark.parametrize("street", [0, 3])
def test_a_ranges_loss_is_the_mean_of_its_holdings_grades(street):
    """A bet of 12 big blinds is far from any on offer, so only the sample of real grades can value it."""
    dealer = Dealer(shuffled(Random(1)))
    hand = dealer.advance(start(3, 100))
    while hand.state.street < street:
        hand = dealer.advance(hand.apply(Act(hand.state.actor, Action.call())))
    state, seat = hand.state, hand.state.actor
    held = (MASKS & mask_of(state.board) == 0) & (np.arange(len(MASKS)) % 20 == 0)
    actions = Action.call(), Action.raise_to(12 * Stakes().big_blind)
    views = [View(state, seat, tuple(DECK[card] for card in hole)) for hole in HOLDINGS[held]]
    graded = np.mean([rated_loss(grade(view, [None] * 3, action)) for view in views for action in actions])
    turn, random = SharedTurn(Public(state, seat), dict.fromkeys(actions, held[None] / held.sum() / 2), 0), Random(1)

    estimates = [range_loss(turn, np.ones(1), random)[0] for _ in range(300)]

    assert np.ptp(estimates) > 0.01
    assert_same_mean(estimates, [graded], within=0.35)


@pytest.mark.slow
def test_the_estimate_agrees_with_hands_that_are_dealt_and_graded():
    """With ten big blinds these bots shove or fold, so few solves are needed."""
    lineup = ["grinder", "grinder"]
    estimated = [lost[0] for lost in islice(losses_by_round([BOTS["gambler"]], 1, 10, lineup, stack=10), 200)]

    plain = plainly_dealt("gambler", lineup, 10, 4000, lambda view, act: rated_loss(grade(view, [None] * 3, act)))

    assert_same_mean(estimated, plain, within=0.15)
