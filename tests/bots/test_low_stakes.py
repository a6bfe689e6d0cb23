"""The people at the default table do what their descriptions say."""

import subprocess
import sys
from itertools import combinations
from random import Random

import numpy as np
import pytest

from sidepot import Range
from sidepot.bots import BOTS, DEFAULT_LINEUP, usual_lineup
from sidepot.bots.low_stakes.reading import read
from sidepot.bots.low_stakes.starting_ranks import starting_ranks
from sidepot.bots.low_stakes.strength import Strength
from sidepot.cards.card import DECK, parse_cards
from sidepot.cards.holdings import HOLDINGS
from sidepot.cards.value import STRAIGHT, score
from sidepot.rules import GAMES, Act, Action, DealBoard, Dealer, Hand, Public, Stakes, Table


def rows(*hands):
    return np.array([parse_cards(hand) for hand in hands], np.uint8)


def after(*steps, seats=6, stack=100, game="nlhe"):
    """Each step is f, c, a raise's total in big blinds, or cards for the board."""
    table = Table.open(GAMES[game], Stakes(5, 10), tuple("abcdef"[:seats]), (10 * stack,) * seats)
    state = Dealer(DECK).advance(Hand.start(table.setup())).state
    for step in steps:
        if isinstance(step, str) and len(step) > 1:
            state = state.apply(DealBoard(parse_cards(step)))
        else:
            action = {"f": Action.fold(), "c": Action.call()}.get(step) or Action.raise_to(10 * step)
            state = state.apply(Act(state.actor, action))
    return Public(state, state.actor)


def odds(name, public, kind, holdings=HOLDINGS):
    actions, table = BOTS[name]().policy(public, holdings)
    return table[:, [action.kind == kind for action in actions]].sum(axis=1)


def plays(name, public):
    return 1 - odds(name, public, "fold").mean()


FLOP = (3, "c", "Kd8s3c")  # heads-up: the caller is first, in a pot of 6


def test_hold_em_and_omaha_seat_five_different_people_who_all_look_at_their_cards():
    for game in (game for game in GAMES.values() if not game.draws):
        best, worst = ("AsAh", "7c2d") if game.hole_cards == 2 else ("AsAhKsKh", "2c2d2h7s")
        assert len(set(usual_lineup(game))) == 5
        for name in usual_lineup(game):
            assert odds(name, after(game=game.key), "raise", rows(best)) == 1
            assert odds(name, after(game=game.key), "fold", rows(worst)) == 1


def test_the_styles_differ_plainly_before_the_flop():
    first_in = after("f")
    limps = {name: odds(name, first_in, "call").mean() for name in DEFAULT_LINEUP}

    assert 0.12 < plays("timid", first_in) < plays("grinder", first_in) < plays("tourist", first_in)
    assert plays("tourist", first_in) < plays("gambler", first_in) < plays("sticky", first_in) < 0.45
    assert limps["sticky"] > 0.3
    assert limps["grinder"] == limps["gambler"] == 0
    assert plays("grinder", after("f", "f", "f")) > 2 * plays("grinder", after())
    assert plays("sticky", after("f", "f", "f")) == plays("sticky", after())


@pytest.mark.parametrize("name", DEFAULT_LINEUP)
def test_a_deep_shove_is_called_only_by_the_best_hands_and_a_short_one_by_many(name):
    calls = odds(name, after(100), "call")

    assert calls[Range.parse("QQ+").weights > 0].all()
    assert not calls[Range.parse("TT+, AQs+, AK").weights == 0].any()
    assert plays(name, after(8, stack=8)) > 4 * calls.mean()


@pytest.mark.parametrize("name", DEFAULT_LINEUP)
def test_a_short_stack_raises_more_hands_and_all_in(name):
    short = after(stack=8)

    assert odds(name, short, "raise").mean() > odds(name, after(), "raise").mean()
    assert {action.to for action in BOTS[name]().policy(short, HOLDINGS)[0]} == {0, 80}


@pytest.mark.parametrize("name", DEFAULT_LINEUP)
def test_a_huge_bet_folds_a_middle_pair_and_never_a_set(name):
    middle_pair, a_set = odds(name, after(*FLOP, 97, seats=2), "fold", rows("9h8h", "3h3d"))

    assert middle_pair > 0.8
    assert a_set == 0


@pytest.mark.parametrize("name", DEFAULT_LINEUP)
def test_a_re_raise_with_any_two_cards_does_not_win_at_once(name):
    opened = odds(name, after("f", "f", "f"), "raise")
    folds = np.average(odds(name, after("f", "f", "f", 3, "f", 11), "fold"), weights=opened)

    assert folds < 10 / (10 + 4.5)  # what the big blind risks, and what it would win


@pytest.mark.parametrize("name", DEFAULT_LINEUP)
def test_the_least_bet_folds_next_to_nothing(name):
    assert plays(name, after(*FLOP, 1, seats=2)) > 6 / 7


def test_sticky_calls_a_pot_bet_with_any_pair_or_draw_which_timid_folds():
    bet, hands = after(3, "c", "Kd8d3c", 6, seats=2), rows("4h3h", "9h8h", "7d2d")

    assert odds("sticky", bet, "fold", hands).tolist() == [0, 0, 0]
    assert odds("timid", bet, "fold", hands).min() > 0.9


def test_grinder_bluffs_once_gambler_keeps_on_and_timid_hardly_starts():
    flop, turn = after(*FLOP, "c", seats=2), after(*FLOP, "c", 4, "c", "2h", "c", seats=2)
    bluffs = {
        name: [odds(name, spot, "raise", rows("JhTh"))[0] > 0.5 for spot in (flop, turn)] for name in DEFAULT_LINEUP
    }

    assert (bluffs["grinder"], bluffs["gambler"], bluffs["timid"]) == ([True, False], [True, True], [False, False])


def test_the_size_of_tourists_bet_gives_its_hand_away():
    actions, table = BOTS["tourist"]().policy(after(*FLOP, "c", seats=2), rows("KhQh", "JhTh"))
    good, bluff = ([action.to for action, chance in zip(actions, row, strict=True) if chance] for row in table)

    assert (good, bluff) == ([0, 54], [0, 20])


@pytest.mark.parametrize(
    ("hole", "board", "strength"),
    [
        ("Kh5h", "Kd8s3c", Strength.TOP_PAIR),
        ("AhKh", "Kd8s3c", Strength.STRONG),
        ("Ah2h", "Kd8s3c", Strength.HIGH_CARDS),
        ("Qh2h", "Kd8s8c", Strength.AIR),
        ("3h3s", "Kd8d3c2d7d", Strength.MIDDLE_PAIR),  # any diamond beats it
        ("3h2s", "AdKsQcJhTd", Strength.MONSTER),  # nothing does
        ("AdKcJs7h", "Qd9d4d2d3c", Strength.AIR),  # one diamond is no flush in Omaha
        ("AdKd7s7h", "Qd9d4d", Strength.MONSTER),
        ("AhAs7s2h", "Kd8s3c", Strength.TOP_PAIR),
    ],
)
def test_a_hand_is_rated_by_what_the_board_allows(hole, board, strength):
    assert read(rows(hole), parse_cards(board))[0][0] == strength


def test_an_omaha_hand_has_a_draw_on_a_rainbow_flop_just_where_some_card_makes_it_a_straight():
    def has_straight(hole, board):
        fives = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
        return any(score(five) >> 26 == STRAIGHT for five in fives)

    random, board, drawing = Random(1), parse_cards("9d6s2c"), []
    rest = [card for card in DECK if card not in board]
    for hole in (random.sample(rest, 4) for _ in range(40)):
        ranks = {card % 13 for card in rest if card // 13 == 2 and has_straight(hole, (*board, card))}
        drawing.append(len(ranks))
        assert 3 * len(ranks) <= read(np.array([hole], np.uint8), board)[1][0] <= 4 * len(ranks)
    assert len(set(drawing)) > 2


def test_omaha_hands_rank_as_the_books_have_them_in_any_order_of_cards():
    hands = rows("AsAhKsKh", "JsTs9h8h", "Kc9d6h2s", "2c2d2h2s")

    assert (np.diff(starting_ranks(hands)) > 0).all()
    assert starting_ranks(hands)[1] < 0.2
    assert (starting_ranks(hands[:, ::-1]) == starting_ranks(hands)).all()


def test_the_first_deal_does_not_wait_for_numba():
    code = """
import sys
from sidepot.bots import DEFAULT_LINEUP
from sidepot.play import Player, Sitting
for game in "nlhe", "plo":
    sitting = Sitting.start([Player("You"), *map(Player.of_bot, DEFAULT_LINEUP)], game, button=0, seed=1)
    assert sitting.hand.state.history
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
