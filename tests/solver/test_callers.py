"""The ranges with which callers see a flop."""

from sidepot.cards.card import parse_cards
from sidepot.cards.holdings import INDEX
from sidepot.solver.sound.hand import sound_point
from tests.kit import deal


def test_a_third_player_who_calls_has_more_than_a_few_pairs_and_still_no_junk():
    table = deal("nlhe", stacks=(1000,) * 6, board="5c4c9c").play("fold, raise 40, fold, call, call, fold")
    weights = sound_point(table.hand.state).ranges[0]

    assert weights.sum() > 50
    assert weights[INDEX[parse_cards("AhJh")]] > 20 * weights[INDEX[parse_cards("7h2d")]]
