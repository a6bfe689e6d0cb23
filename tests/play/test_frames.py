import pytest

from sidepot.cards.card import parse_cards
from sidepot.play.frames import tell
from sidepot.rules import Dealer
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


def test_only_one_who_mucks_is_told_which_card_beat_them():
    position = no_limit(holes=["AdTh", "Td7c", "2c3d"], board="4h6d6s4s8d").play("fold, call" + ", check" * 7)
    winner, loser = (tell(position.hand.view(seat), (0, 1, 2), 3)[-1].log for seat in (0, 1))

    assert winner.endswith("Two pair, sixes and fours")
    assert loser.endswith("Two pair, sixes and fours (the ace decides)")


def run_twice():
    """Aces hold on the first board. On the second, the kings make a set."""
    position = no_limit(stacks=(500, 500), holes=["AcAd", "KcKd"], board="2h7s9dJc3s", runs=2)
    first, second = position.dealer.deck[:12], parse_cards("Kh 4c")
    burnt, *rest = (card for card in position.dealer.deck if card not in first + second)
    position.dealer = Dealer((*first, burnt, *second, *rest))
    return position.play("call, check, all-in, call")


def hands(frame):
    return [(place.made_on, place.made) for place in frame.places]


def test_run_twice_both_boards_are_shown_and_each_winner_is_named_by_the_hand_that_won():
    *_, dealt, first, last = tell(run_twice().hand.view(0), (0, 1), 2)

    assert dealt.boards == last.boards == (("2h", "7s", "9d", "Jc", "3s"), ("2h", "7s", "9d", "Kh", "4c"))
    assert hands(first) == [(1, "Pair of aces"), (1, "Pair of kings")]
    assert hands(last) == [(1, "Pair of aces"), (2, "Three of a kind, kings")]
    assert (last.run, last.say) == (2, "Three of a kind, kings")
