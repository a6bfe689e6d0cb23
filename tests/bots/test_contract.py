"""What holds for every built-in opponent, and what is asked of a user's."""

import json
from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest
from scipy.stats import binomtest

from sidepot import Action, Bot
from sidepot.bots import BOTS, BotError, choose, odds_of
from sidepot.cards.deck import shuffled
from sidepot.cards.holdings import HOLDINGS
from sidepot.rules import GAMES, Act, Dealer, Hand, Stakes, Table
from tests.kit import draw, no_limit, random_action

SAMPLE = np.random.default_rng(0).random((60, 52)).argsort(axis=1)[:, :5].astype(np.uint8)
PAIRINGS = [(name, game) for name, bot in BOTS.items() for game in bot.games]


@cache
def turns(game, hands, most_seats):
    return list(random_turns(game, hands, most_seats))


def hands_for(name, game):
    """Bots that differ only in their numbers run the same code, so the first of a family gets the most hands."""
    code = {other: (bot.decide, bot.policy, getattr(bot, "bet", None)) for other, bot in BOTS.items()}
    first = next(other for other, plays in PAIRINGS if plays == game and code[other] == code[name])
    return 1 if name == "nash" else 12 if name == first else 3  # it solves every street


def random_turns(game, hands, most_seats):
    random = Random(game)
    for _ in range(hands):
        seats = random.randint(2, min(GAMES[game].max_seats, most_seats))
        stacks = tuple(random.randint(1, random.choice([40, 3000])) for _ in range(seats))
        dealer = Dealer(shuffled(random))
        table = Table.open(GAMES[game], Stakes(5, 10, faces=True), tuple("abcdefghij"[:seats]), stacks)
        hand = dealer.advance(Hand.start(table.setup()))
        while (seat := hand.state.actor) is not None:
            yield hand.view(seat)
            hand = dealer.advance(hand.apply(Act(seat, random_action(hand.view(seat), random))))


@pytest.mark.parametrize(("name", "game"), PAIRINGS)
def test_a_bot_states_legal_odds_for_every_holding_and_plays_its_own_row(name, game):
    for view in turns(game, hands_for(name, game), BOTS[name].max_seats):
        holdings = np.concatenate([SAMPLE[:, : len(view.hole)], np.array([view.hole[::-1]], np.uint8)])
        actions, odds = BOTS[name]().policy(view.public, holdings)
        actions = [action.with_cards(view.hole) for action in actions]

        assert odds.shape == (len(holdings), len(set(actions)))
        assert odds.min() >= 0
        assert np.allclose(odds.sum(axis=1), 1)
        assert view.to_call or Action.fold() not in actions
        for action in actions:
            view.state.apply(Act(view.seat, action))
        own = {action: chance for action, chance in zip(actions, odds[-1], strict=True) if chance}
        assert odds_of(BOTS[name](), view) == pytest.approx(own)


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_acts_at_the_odds_that_it_states(name):
    bot, random, draws = BOTS[name](), Random(name), 400
    for view in turns(bot.games[0], 5, bot.max_seats)[:30:3]:
        stated, answer = odds_of(bot, view), bot.decide(view)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(bot, "decide", lambda _, answer=answer: answer)  # asked twice, and not 400 times
            taken = Counter(choose(bot, view, random) for _ in range(draws))

        assert set(taken) <= set(stated)
        for action, chance in stated.items():
            assert binomtest(taken[action], draws, min(chance, 1)).pvalue > 1e-4


class Limper(Bot):
    def decide(self, view):
        return Action.call() if view.to_call <= view.big_blind else Action.fold()


def test_a_bot_that_only_bets_keeps_a_straight_face_and_stands_pat():
    assert odds_of(Limper(), draw(faces=True).view) == {Action.face("straight"): 1}
    assert odds_of(Limper(), draw().play("check, check").view) == {Action.discard([]): 1}


def test_only_a_pure_bot_is_asked_about_imagined_cards():
    class PairsOnly(Bot):
        pure = True

        def decide(self, view):
            return Action.call() if view.hole[0].rank == view.hole[1].rank else {Action.fold(): 1.0}

    actions, odds = PairsOnly().policy(no_limit().view.public, HOLDINGS)

    assert odds[:, actions.index(Action.call())].sum() == 13 * 6
    with pytest.raises(BotError, match="not pure"):
        Limper().policy(no_limit().view.public, HOLDINGS)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda: Action.raise_to(15), "the smallest raise is to 20"),
        (lambda: "call", "must answer with an Action"),
        (lambda: {Action.call(): 0.5}, "sum of 1"),
        (lambda: {Action.call(): float("nan")}, "sum of 1"),
        (lambda: [(Action.call(), 0.5), (Action.call(), 0.4)], "sum of 1"),
        (lambda: [(Action.call(), 1.5), (Action.call(), -0.5)], "sum of 1"),
        (lambda: [Action.call(), 1], "must answer with an Action"),
        (lambda: 1 / 0, r"ZeroDivisionError.*test_contract.py, line \d+"),
    ],
)
def test_a_bad_answer_is_an_error_and_not_a_fold(answer, reason):
    class Broken(Bot):
        def decide(self, view):
            return answer()

    with pytest.raises(BotError, match=reason):
        odds_of(Broken(), no_limit().view)


def answering(answer):
    class Mixer(Bot):
        pure = True

        def decide(self, view):
            return answer(view)

    return Mixer()


@pytest.mark.parametrize("form", [list, dict])
def test_a_mix_of_a_call_and_a_raise_is_a_call_where_no_raise_is_allowed(form):
    bot = answering(lambda view: form([(Action.call(), 0.7), (view.raise_by_pot(1), 0.3)]))
    all_in = no_limit(stacks=[100, 100]).play("raise 100").view

    assert odds_of(bot, no_limit().view) == {Action.call(): 0.7, Action.raise_to(35): 0.3}
    assert odds_of(bot, all_in) == {Action.call(): 1}
    assert bot.policy(all_in.public, HOLDINGS[:2])[1].tolist() == [[1], [1]]


def test_pairs_that_turn_out_alike_are_added_and_a_dicts_lost_odds_are_not_guessed():
    def mix(view):
        return [(Action.fold(), 0.5), (Action.call(), 0.25), (view.raise_by_pot(1), 0.25)]

    all_in = no_limit(stacks=[100, 100]).play("raise 100").view

    assert odds_of(answering(mix), all_in) == {Action.fold(): 0.5, Action.call(): 0.5}
    with pytest.raises(BotError, match="answer with a list"):
        odds_of(answering(lambda view: dict(mix(view))), all_in)


def test_a_fault_is_placed_at_the_bots_own_last_line_and_not_in_a_library():
    def helper():
        json.loads("")

    class Broken(Bot):
        def decide(self, view):
            helper()

    with pytest.raises(BotError, match=rf"\(test_contract.py, line {helper.__code__.co_firstlineno + 1}\)"):
        odds_of(Broken(), no_limit().view)
