import pytest

from sidepot import Action, IllegalError
from sidepot.cards.card import UNKNOWN, parse_cards, write_cards
from sidepot.history.phh.codec import read_hand, write_hand
from sidepot.rules import GAMES, Stakes, Table
from tests.kit import draw, no_limit


def test_everyone_antes_and_heads_up_the_non_dealer_starts_both_rounds():
    setup = Table.open(GAMES["draw"], Stakes(50, 100), ("a", "b"), (1000, 1000)).setup()
    assert (setup.antes, setup.blinds, setup.rules.min_bet) == ((50, 50), (0, 0), 100)

    assert draw().actor == draw().play("check, check, discard, discard").actor == 0


def test_a_hand_is_sorted_and_only_the_number_of_discards_is_public():
    hand = draw(holes=["2cAs7dKh7s"]).play("check, check")
    assert write_cards(hand.view.hole) == "AsKh7s7d2c"

    view = hand.play("discard 2c Kh").view

    assert view.drawn == (2, 0)
    assert view.history[-1][2].cards == (UNKNOWN, UNKNOWN)


def test_replacements_come_after_one_burn_card_and_kickers_decide():
    hand = draw(holes=["AsAd9c8c2h", "AhAc9d8d3s"]).play("check, check")

    assert hand.play("discard, discard, check, check").stacks == (995, 1005)
    assert set(hand.play("discard 2h, discard 3s 8d").hand.holes[1]) == {
        *parse_cards("AhAc9d"),
        *hand.dealer.deck[12:14],
    }


@pytest.mark.parametrize(
    "actions", ["check, check, discard Qs", "check, check, discard 2c 2c", "check, check, bet 10", "discard"]
)
def test_only_cards_held_can_be_thrown_and_only_at_the_draw(actions):
    with pytest.raises(IllegalError):
        draw(holes=["2cAs7dKh7s"]).play(actions)


def test_a_player_who_is_all_in_still_draws():
    assert draw().play("all-in, call").view.kind == "discard"


def test_when_the_deck_runs_out_earlier_discards_come_back_but_never_ones_own():
    hand = draw(stacks=[100] * 6).play(", ".join(["check"] * 6))
    first = hand.hand.holes
    for hole in first:
        hand = hand.act(Action.discard(hole))

    assert len({card for hole in hand.hand.holes for card in hole}) == 30
    for seat, hole in enumerate(hand.hand.holes):
        assert not set(hole) & {card for later in first[seat:] for card in later}
    assert set(hand.hand.holes[5]) <= {card for earlier in first for card in earlier}
    ended = hand.play(", ".join(["check"] * 6)).hand
    assert read_hand(write_hand(ended)).replay() == ended
    assert all(read_hand(write_hand(ended.view(seat))).replay().state == ended.state for seat in range(6))


def test_faces_come_after_the_deal_and_after_the_draw():
    hand = draw(faces=True).play("face smile, face angry, check, check, discard, discard, face frown")

    assert (hand.view.kind, hand.view.faces) == ("face", ("frown", "angry"))


def test_faces_in_holdem_are_commentary_to_other_readers():
    hand = no_limit(rules={"faces": True}).play("face smile, face frown, face angry, fold, fold")

    without = read_hand(write_hand(hand.hand).replace("_faces = true", "")).replay().state

    assert (without.stacks, without.faces) == (hand.stacks, ("", "", ""))
