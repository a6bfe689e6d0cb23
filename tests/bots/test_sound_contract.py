"""What a bot that claims to play soundly must do on any hold'em line, however odd."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from sidepot import Action
from sidepot.bots import BOTS, odds_of
from sidepot.cards.card import mask_of
from sidepot.cards.holdings import HIGH_RANK, HOLDINGS, LOW_RANK, MASKS
from sidepot.cards.showdown import showdown_values
from sidepot.history.phh.codec import read_hand
from sidepot.rules.action import FOLD
from tests.kit import deal
from tests.odd_lines import a_little_larger, odd_action, odd_table

SOUND_BOTS = ["pro", "goldfish", "nash-fast", "nash"]
HANDS = 40
FAULTS = Path(__file__).parents[1] / "faults" / "coach"


def nuts(position):
    """By holding: aces, or the best hand on the board."""
    if not position.board:
        return (HIGH_RANK == 12) & (LOW_RANK == 12)
    board, values = mask_of(position.board), np.full(len(MASKS), -1)
    possible = MASKS & board == 0
    values[possible] = showdown_values(position.game.ranking, MASKS[possible], np.array(board), 2 + len(position.board))
    return values == values.max()


def policy(bot, position):
    """By action: its odds for each holding."""
    possible = MASKS & mask_of(position.board) == 0
    actions, odds = bot.policy(position.view.public, HOLDINGS[possible])
    table = np.zeros((len(actions), len(MASKS)))
    table[:, possible] = odds.T
    return dict(zip(actions, table, strict=True))


def decisions(bot, seed, hands):
    """Of one seat that plays as the bot does, among others that do anything. It never folds while it might go on.

    Each comes with its range, and with the same position had the last bet been 3% larger, where that is legal.
    """
    random = Random(seed)
    for _ in range(hands):
        position, twin, weights = odd_table(random), None, np.ones(len(MASKS))
        if position.game.key not in bot.games:
            continue
        seat = random.randrange(len(position.stacks))
        while not position.over and seat in position.live:
            if position.actor == seat:
                weights = weights * (MASKS & mask_of(position.board) == 0)
                if not weights.any():
                    break
                odds = policy(bot, position)
                yield position, odds, weights / weights.sum(), twin
                shares = [weights @ each * (1e-9 if action == FOLD else 1) for action, each in odds.items()]
                action = random.choices(list(odds), shares)[0]
                weights, twin = weights * odds[action], None
            else:
                action = odd_action(position.round, random)
                if action.kind != "raise":
                    twin = twin and twin.act(action)
                else:
                    twin = (larger := a_little_larger(position.round, action)) and position.act(larger)
            position = position.act(action)
            twin = twin if twin and (twin.street, twin.actor) == (position.street, position.actor) else None


@pytest.mark.parametrize(
    "name", [*SOUND_BOTS[:-1], pytest.param("nash", marks=[pytest.mark.slow, pytest.mark.marathon])]
)
def test_it_never_folds_the_nuts_and_a_slightly_larger_bet_changes_little(name):
    bot, compared, hands = BOTS[name](), set(), HANDS // 2 if name == "nash" else HANDS
    for position, odds, weights, twin in decisions(bot, seed=SOUND_BOTS.index(name), hands=hands):
        if FOLD in odds:
            assert not odds[FOLD][nuts(position)].any(), (position.setup, position.events)
        if twin:
            folds = weights @ odds[FOLD], weights @ policy(bot, twin)[FOLD]
            assert folds[0] == pytest.approx(folds[1], abs=0.1), (position.setup, position.events)
            compared.add(position.street)

    assert len(compared) >= 3


@pytest.mark.parametrize("name", SOUND_BOTS)
@pytest.mark.parametrize(
    "hand", ["QQ-facing-a-3-bet", "KK-facing-a-shove", "AKs-facing-a-short-shove", "nuts-in-a-raising-war"]
)
def test_it_plays_on_with_a_great_hand(name, hand):
    played = read_hand((FAULTS / f"{hand}.phh").read_text("utf-8")).replay()

    assert not odds_of(BOTS[name](), played.view(played.state.actor)).get(Action.fold())


@pytest.mark.parametrize("name", ["pro", "nash-fast"])
def test_a_stack_of_crumbs_behind_is_no_reason_to_re_raise_more(name):
    def folds(last_stack):
        position = deal("nlhe", stacks=(2500,) * 5 + (last_stack,), blinds=(50, 100)).play("raise 250")
        return policy(BOTS[name](), position)[FOLD].mean()

    assert folds(2) == pytest.approx(folds(2500), abs=0.05)
