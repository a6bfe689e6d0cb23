import pytest

from sidepot.play.frames import tell
from tests.kit import no_limit


@pytest.mark.parametrize(
    ("holes", "board", "ending"),
    [
        (["AcQh", "AsKd"], "Ah9c7d4s2h", ": Pair of aces (the king decides)"),
        (["7h3h", "8h2c"], "AhJh9h4h5s", ": Flush, ace high (the eight decides)"),
        (["QcQh", "AsKd"], "Ah9c7d4s2h", ": Pair of aces"),
        (["Ac3h", "As2d"], "AhKcQd9s7h", ": Pair of aces"),  # a split
    ],
)
def test_a_showdown_between_hands_of_one_name_says_which_card_decides(holes, board, ending):
    position = no_limit(stacks=(500, 500), blinds=(50, 100), holes=holes, board=board).play("all-in, call")

    assert tell(position.hand.view(0), (0, 1), 2)[-1].log.endswith(ending)
