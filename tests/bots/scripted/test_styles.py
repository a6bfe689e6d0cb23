from random import Random

import numpy as np
import pytest

from sidepot import Range
from sidepot.bots import BOTS, odds_of
from sidepot.cards.card import DECK, parse_cards
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import HOLDINGS
from sidepot.cards.value import FLUSH, STRAIGHT, score
from tests.kit import deal, limit, no_limit

WEAK = "AA KK QQ JJ AKs AQs AJs KQs KJs AKo"
TIGHT = WEAK + " TT 99 ATs A9s KTs QJs QTs JTs AQo KQo"
CHARTS = {
    "weak": (
        WEAK,
        "TT 99 88 77 ATs A9s A8s A7s A6s A5s A4s A3s A2s KTs K9s K8s QJs QTs Q9s JTs J9s T9s T8s "
        "AQo AJo ATo KQo KJo QJo",
    ),
    "tight": (TIGHT, "88 77 66 55 44 33 A8s A7s A5s A4s A3s A2s K9s Q9s J9s T9s T8s 98s 87s AJo ATo KJo QJo QTo JTo"),
    "aggressive": (
        TIGHT + " 88 77 66 55 A8s A7s A6s A5s A4s A3s A2s K9s Q9s J9s T9s T8s 98s AJo ATo KJo KTo QJo QTo JTo",
        "44 33 22 K8s K7s K6s K5s K2s Q8s J8s T7s 97s 87s 86s 76s 75s 65s 54s A9o A8o Q9o T9o 98o",
    ),
}


def ranges(name, hand):
    actions, odds = BOTS[name]().policy(hand.view.public, HOLDINGS)
    return {str(action): Range(column) for action, column in zip(actions, odds.T, strict=True) if column.any()}


def does(name, hand):
    return {str(action): chance for action, chance in odds_of(BOTS[name](), hand.view).items()}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_player_follows_its_chart(name):
    raises, calls = map(Range.parse, CHARTS[name])

    assert (ranges(name, no_limit())["cbr 30"], ranges(name, no_limit())["cc"]) == (raises, calls)
    assert ranges(name, no_limit().play("call"))["cbr 40"] == raises
    assert ranges(name, no_limit().play("raise 25"))["cbr 75"] == raises
    assert ranges(name, limit().play("raise 20, raise 30"))["cbr 40"] == raises


@pytest.mark.parametrize(("name", "best"), [("weak", "QQ+ AK"), ("tight", "QQ+ AK"), ("aggressive", "99+ AQ+")])
def test_without_limit_a_chart_player_gives_way_to_pressure(name, best):
    for actions, hands in [("raise 30, raise 90", CHARTS[name][0]), ("raise 20, raise 40, raise 80", best)]:
        answer = ranges(name, no_limit().play(actions))
        assert (set(answer), answer["cc"]) == ({"f", "cc"}, Range.parse(hands))
    assert ranges(name, no_limit().play("raise 160"))["cc"] == Range.parse(best)


@pytest.mark.parametrize(
    ("hole", "board", "tier"),
    [
        ("AsAd", "Kc9d4h", Tier.TOP_PAIR),
        ("KsQd", "Kc9d4h", Tier.TOP_PAIR),
        ("TsTd", "Kc9d4h", Tier.MIDDLE_PAIR),
        ("9sAd", "Kc9d4h", Tier.MIDDLE_PAIR),
        ("4sAd", "Kc9d4h", Tier.BOTTOM_PAIR),
        ("3s3d", "Kc9d4h", Tier.BOTTOM_PAIR),
        ("9s4d", "Kc9d4h", Tier.TWO_PAIR),
        ("4s4d", "Kc9d4h", Tier.TRIPS_OR_BETTER),
        ("AsQd", "KcKd4h", Tier.NOTHING),
        ("As4d", "KcKd4h", Tier.BOTTOM_PAIR),
        ("Ks2d", "KcKd4h", Tier.TRIPS_OR_BETTER),
        ("AsQd", "KcKdKh", Tier.NOTHING),
        ("2s2d", "KcKdKh", Tier.TRIPS_OR_BETTER),
        ("As9d", "5c6d7h8s9c", Tier.NOTHING),
        ("AsTd", "5c6d7h8s9c", Tier.TRIPS_OR_BETTER),
        ("2h2d", "KhJh9h7h4h", Tier.NOTHING),
        ("AsAd", "KcKdKh4s4c", Tier.TRIPS_OR_BETTER),
    ],
)
def test_a_hand_counts_only_where_a_hole_card_makes_it(hole, board, tier):
    assert read_hands(np.array([parse_cards(hole)], np.uint8), parse_cards(board))[0][0] == tier


def test_outs_are_the_cards_that_make_a_straight_or_flush_by_brute_force():
    random, draws = Random(0), 0
    for _ in range(1500):
        cards = tuple(random.sample(DECK, random.choice([5, 6])))
        hole, board, now = cards[:2], cards[2:], score(cards) >> 26
        if now <= FLUSH:
            after = [(score((*cards, card)), score((*board, card))) for card in DECK if card not in cards]
            outs = sum(
                now < own >> 26 in (STRAIGHT, FLUSH, 8) and now != FLUSH and own > shared for own, shared in after
            )
            if all(shared >> 26 < FLUSH for _, shared in after):
                assert read_hands(np.array([hole], np.uint8), board)[1][0] == outs, cards
                draws += outs >= 8
    assert draws > 100


@pytest.mark.parametrize(
    ("name", "hole", "bet", "answer"),
    [
        ("weak", "9s4d", 10, "cc"),
        ("weak", "4s4d", 10, "cbr 30"),
        ("weak", "9sAd", 10, "f"),
        ("tight", "KsQd", 10, "cbr 30"),
        ("tight", "9sAd", 10, "cc"),
        ("tight", "4sAd", 10, "f"),
        ("aggressive", "9sAd", 10, "cbr 30"),
        ("aggressive", "4sAd", 20, "cc"),
        ("aggressive", "4sAd", 21, "f"),  # over the pot
        ("tight", "KsQd", 21, "cc"),
        ("weak", "2h3h", 23, "cc"),  # nine outs hit 34.97% of the time, and the price is 34.85%
        ("weak", "2h3h", 24, "f"),
        ("weak", "QsJd", 10, "f"),  # four outs
    ],
)
def test_a_chart_player_answers_a_bet_by_its_made_hand_or_its_draw(name, hole, bet, answer):
    hand = no_limit(stacks=[1000, 1000], holes=["", hole], board="Kh9h4c").play(f"call, check, bet {bet}")

    assert does(name, hand) == {answer: 1}


def test_a_chart_player_bets_two_thirds_of_the_pot():
    assert does("tight", no_limit(holes=["KsQd"], board="Kh9h4c").play("call, call, check")) == {"cbr 20": 1}


@pytest.mark.parametrize(
    ("game", "stacks", "actions", "odds"),
    [
        ("nlhe", [1000, 1000], "raise 30", {"cc": 0.7, "cbr 50": 0.3}),
        ("nlhe", [39, 1000], "raise 30", {"f": 0.3, "cc": 0.7}),
        ("lhe", [1000, 1000], "raise 20, raise 30, raise 40", {"f": 0.3, "cc": 0.7}),
        ("nlhe", [1000, 1000], "call, check", {"cc": 0.5, "cbr 10": 0.5}),
        ("nlhe", [19, 1000], "call, check", {"cc": 1}),
    ],
)
def test_chump_plays_by_whim(game, stacks, actions, odds):
    assert does("chump", deal(game, stacks=stacks).play(actions)) == odds


def test_conservative_pays_only_with_suited_paired_or_connected_cards():
    suited = "A2s+ K2s+ Q2s+ J2s+ T2s+ 92s+ 82s+ 72s+ 62s+ 52s+ 42s+ 32s"

    assert ranges("conservative", no_limit())["f"] == Range(1 - Range.parse(f"22+ AKo-32o {suited}").weights)
    assert "f" not in ranges("conservative", no_limit().play("call, call"))
