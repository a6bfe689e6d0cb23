from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidepot import IllegalError
from sidepot.rules import GAMES, Stakes, Table


def table_of(chairs, **options):
    return Table.open(GAMES["nlhe"], Stakes(5, 10), tuple("ABCDEFGHIJ"[:chairs]), (100,) * chairs, **options)


def busting(table, *chairs):
    return table.next_hand(tuple(0 if chair in chairs else 100 for chair in table.chairs))


@given(st.integers(2, 10), st.lists(st.sets(st.integers(0, 9), max_size=2), max_size=15))
def test_nobody_skips_the_big_blind_or_posts_it_twice(chairs, busts):
    tables = [table_of(chairs)]
    for out in busts:
        if len(set(tables[-1].chairs) - out) >= 2:
            tables.append(busting(tables[-1], *out))

    for before, table in pairwise(tables):
        setup = table.setup()
        poster = table.chairs[setup.blinds.index(10)]
        assert poster == min(table.chairs, key=lambda chair: (chair - before.big_blind - 1) % chairs)
        assert poster != before.big_blind
        assert setup.blinds[:2] in ([(10, 5)] if len(setup.blinds) == 2 else [(5, 10), (10, 0)])


def test_when_the_big_blind_busts_the_next_small_blind_is_dead():
    assert busting(table_of(5), 2).setup().blinds == (10, 0, 0, 0)


def test_a_rebuy_restores_the_starting_stack():
    assert table_of(2, rebuys=True).next_hand((0, 200)).stacks == (200, 100)


def test_without_rebuys_the_game_ends_when_one_player_has_every_chip():
    with pytest.raises(IllegalError, match="game is over"):
        table_of(2).next_hand((0, 200))
