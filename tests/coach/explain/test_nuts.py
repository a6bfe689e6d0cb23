import pytest

from sidepot.coach.advice import advise
from sidepot.coach.drills.custom_spot import set_up
from sidepot.coach.explain.nuts import is_unbeatable
from sidepot.rules import GAMES


def against_a_stranger(game, hole, board):
    checks = ", check" * (len(board) - 4)  # two for each street that is over, and the big blind's
    return set_up(GAMES[game], [None], "BTN", hole, board, f"call{checks}", [3])


@pytest.mark.parametrize(
    ("game", "hole", "board", "unbeatable"),
    [
        ("nlhe", "AhKh", "QhJhTh", True),
        ("nlhe", "9h8h", "QhJhTh", False),  # AhKh is a royal flush
        ("nlhe", "2c2d", "AhKhQhJhTh", False),  # everyone ties
        ("nlhe", "AcAd", "AhAs7c2d", True),
        ("nlhe", "AcAd", "AhAs7c", False),  # 8c9c may come, for Tc6c
        ("plo", "AhKh2c2d", "QhJhTh", True),
        ("plo", "Ah3h2c2d", "Kh8h4hQcJs", True),
        ("plo", "Ah3h2c2d", "Kh8h4hQc", False),  # the board may pair
    ],
)
def test_only_a_hand_that_nothing_can_beat_or_tie_is_unbeatable(game, hole, board, unbeatable):
    assert is_unbeatable(against_a_stranger(game, hole, board).view()) == unbeatable


def test_a_royal_flush_is_told_that_it_wins_every_time():
    spot = against_a_stranger("nlhe", "AhKh", "QhJhTh2c3d")

    assert "your chance to win is 100%" in advise(spot.view(), spot.opponents(), effort=0.1).why
