import numpy as np
import pytest

from sidepot import equity
from sidepot.bots import BOTS, odds_of
from sidepot.cards.card import parse_cards
from sidepot.cards.equity.against_random import against_random
from sidepot.rules import GAMES
from tests.kit import no_limit


@pytest.mark.parametrize(
    ("hole", "board", "opponents"),
    [
        ("AsKs", "", 3),
        ("8h7h", "9h6h2c", 1),
        ("KdQs", "Kh9c4d2s", 4),
        ("AsAdKsKd", "", 1),
        ("JhTh9c8c", "Qh7h2c", 2),
        ("AsQd5c5h", "Qh7s2c9dJs", 3),
    ],
)
def test_its_chance_is_close_to_the_calculators(hole, board, opponents):
    game = "plo" if len(hole) == 8 else "nlhe"
    expected = equity([hole] + ["random"] * opponents, board, game=game, trials=20_000, seed=0).equity[0]

    chance = against_random(GAMES[game].ranking, np.array([parse_cards(hole)], np.uint8), parse_cards(board), opponents)

    assert chance[0] == pytest.approx(expected, abs=0.08)


@pytest.mark.parametrize(
    ("hole", "stack", "actions", "odds"),
    [
        # Heads-up, 32o wins 32.3% and AA 85.2%. The big blind's price against a raise to R is (R - 10) / 2R.
        ("3c2d", 1000, "raise 100", {"f": 0.95, "cbr 300": 0.05}),
        ("3c2d", 1000, "raise 40", {"f": 0.8, "cc": 0.05, "cbr 120": 0.15}),
        ("3c2d", 1000, "raise 25", {"cc": 0.6, "cbr 75": 0.4}),
        ("AsAd", 1000, "raise 25", {"cc": 0.3, "cbr 75": 0.7}),
        ("3c2d", 1000, "call", {"cc": 0.95, "cbr 40": 0.05}),  # its own bet would cost 30 to win 20
        ("3c2d", 64, "raise 25", {"f": 1}),  # a call would leave under four big blinds
        ("AsKd", 1000, "call, raise 40, raise 70", {"cc": 1}),  # it has raised once
        ("AsAd", 1000, "call, raise 40, raise 70", {"cc": 0.3, "cbr 210": 0.7}),
    ],
)
def test_it_acts_by_its_rate_of_return(hole, stack, actions, odds):
    view = no_limit(stacks=[stack, 1000], holes=[hole]).play(actions).view

    assert {str(action): chance for action, chance in odds_of(BOTS["odds"](), view).items()} == pytest.approx(odds)
