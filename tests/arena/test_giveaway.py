"""What a bot gives away to sound play, by the values of its decisions."""

from itertools import islice

import numpy as np
import pytest

from sidepot import Action, Bot
from sidepot.arena.giveaway import giveaways, shortfalls
from sidepot.bots import BOTS
from sidepot.cards.card import parse_cards
from sidepot.cards.holdings import HOLDINGS, INDEX
from sidepot.rules import GAMES
from tests.kit import no_limit


class Folder(Bot):
    pure = True

    def policy(self, public, holdings):
        return [Action.fold() if public.to_call else Action.call()], np.ones((len(holdings), 1))


def played(bot, hands):
    return np.array(list(islice(giveaways(bot, GAMES["nlhe"], 6, seed=1), hands)))


def test_sound_play_gives_nothing_away():
    lost, _, entered = played(BOTS["nash-fast"], 6).T

    assert lost == pytest.approx(0, abs=1e-4)
    assert 0.1 < entered.mean() < 0.5


def test_a_bot_that_always_folds_gives_away_about_its_blinds_and_enters_no_pot():
    lost, _, entered = played(Folder, 120).T

    assert lost.mean() == pytest.approx(1.5 / 6, abs=0.1)
    assert not entered.any()


def test_folding_aces_costs_much_and_folding_rubbish_nothing():
    short = shortfalls(no_limit(stacks=[1000] * 6).hand.state, {Action.fold(): np.ones(len(HOLDINGS))})

    assert short[INDEX[parse_cards("AsAh")]] > 3
    assert short[INDEX[parse_cards("7s2h")]] == pytest.approx(0)
