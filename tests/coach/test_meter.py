import pytest

from sidepot import equity, read_meter
from sidepot.bots import BOTS
from sidepot.cards.grid import CELL_NAMES
from sidepot.coach.meter import _stranger
from tests.coach.spots import Caller, heads_up, scripted
from tests.kit import draw, no_limit


def test_the_chance_is_the_equity_against_the_range_that_bayes_gives():
    view = heads_up("AhJh", "Kh7h2c", "raise 30, call").view

    meter = read_meter(view, [None, BOTS["weak"]()])

    assert meter.error == 0
    assert meter.chance == pytest.approx(equity(["AhJh", "JJ+, AJs+, KJs+, AKo"], "Kh7h2c", threads=1).equity[0])
    held = {name for name, weight in zip(CELL_NAMES, meter.grids[1], strict=True) if weight}
    assert held == {"AA", "KK", "QQ", "JJ", "AKs", "AQs", "AJs", "KQs", "KJs", "AKo"}


def test_several_ranges_never_share_a_card():
    view = no_limit(holes=["KhKd"], board="9c6d2s").play("call, call, check").view

    meter = read_meter(view, [None, scripted("AA, QQ"), scripted("AA, QQ")])

    exact = equity(["KhKd", "AA, QQ", "AA, QQ"], "9c6d2s", threads=1).equity[0]
    assert 0 < meter.error < 0.01
    assert meter.chance == pytest.approx(exact, abs=4 * meter.error)


def test_what_a_player_folded_is_not_in_the_others_hands():
    folds_only_aces = scripted("KK-22, A2+, K2+, Q2+, J2+, T2+, 92+, 82+, 72+, 62+, 52+, 42+, 32")
    view = no_limit(holes=["KhKd"], board="9c6d2s").play("fold, call, check").view

    meter = read_meter(view, [None, scripted("AA, QQ"), folds_only_aces])

    assert meter.summaries[1] == {"a pair above the board": pytest.approx(1)}
    assert meter.chance == pytest.approx(equity(["KhKd", "AA:0.1666667, QQ"], "9c6d2s", threads=1).equity[0])


def test_outs_are_the_cards_that_take_the_lead_and_the_price_is_the_pot_odds():
    view = heads_up("9h8h", "Kh6h2c5s", "call, check, check, check, check, bet 10").view
    bettor = scripted("AA")

    meter = read_meter(view, [None, bettor])

    hearts, sevens = {"Ah", "Qh", "Jh", "Th", "7h", "5h", "4h", "3h", "2h"}, {"7s", "7d", "7c"}
    assert set(meter.outs) == hearts | sevens
    assert meter.price == 0.25
    assert read_meter(heads_up("KsKd", "Kh6h2c", "call, check").view, [None, bettor]).outs == ()


def test_in_omaha_and_draw_a_range_is_summed_up_by_kinds_of_hand():
    omaha = read_meter(heads_up("AhKd8s7s", "Ks9h6h", "call, check", "plo").view, [None, Caller()])
    fives = read_meter(draw(holes=["Ah9h6h3hKd"]).view, [None, Caller()])

    assert omaha.grids == fives.grids == {}
    assert sum(omaha.summaries[1].values()) == pytest.approx(1)
    assert fives.summaries[1]["a high pair"] + fives.summaries[1]["a low pair"] == pytest.approx(0.4226, abs=0.03)
    assert 0 < fives.error < 0.02


def test_a_draw_tells_what_it_may_have_made():
    """Eye for Eye takes two cards only to three of a kind."""
    position = draw(holes=["", "9h9d6h3sKd"]).play("bet 10, call")
    view = position.play("discard " + " ".join(map(str, position.view.hole[:2]))).view

    kinds = read_meter(view, [BOTS["mirror"](), None]).summaries[0]

    assert kinds == pytest.approx({"a full house or better": 0.104, "three of a kind": 0.896}, abs=0.05)


def test_cards_that_are_shown_are_known():
    view = no_limit(stacks=(100, 100), holes=["KhKd", "AsAd"], board="9c6d2s3h8d").play("all-in, call").hand.view(0)

    assert read_meter(view, [None, None]).chance == 0


def test_a_wide_range_on_the_flop_is_sampled_within_its_stated_error():
    meter = read_meter(heads_up("AhJh", "Kh7h2c", "call, check").view, [None, Caller()])

    assert 0 < meter.error < 0.01
    assert meter.chance == pytest.approx(equity(["AhJh", "random"], "Kh7h2c", threads=1).equity[0], abs=3 * meter.error)


def test_a_strangers_range_is_the_same_whatever_was_asked_before():
    preflop = no_limit(holes=["KhKd"], board="9c6d2s").play("raise 30")
    flop = preflop.play("call, call, check, bet 40, fold").view

    read_meter(preflop.view, [None] * 3)
    carried = read_meter(flop, [None] * 3)
    _stranger.cache_clear()

    assert read_meter(flop, [None] * 3) == carried
