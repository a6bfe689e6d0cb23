from itertools import combinations
from random import Random

import numpy as np
import pytest

from sidepot import Action, Bot, IllegalError, InvalidError, advise, equity, read_meter
from sidepot.bots import BOTS, BotError
from sidepot.cards.card import DECK, parse_cards
from sidepot.cards.ranking import TWO_AND_THREE
from sidepot.cards.value import score
from sidepot.rules import GAMES
from tests.coach.spots import Caller, choice_of, heads_up, scripted, values
from tests.kit import deal, draw, no_limit

RIVER = "Kd8c5s2h3d"
TO_THE_RIVER = "call, check, check, check, check, check"
QUICK = {"effort": 0.01}


def test_a_bluff_catcher_is_worth_the_share_of_bluffs_less_the_price():
    # Six aces always bet, and sixteen queen-jacks a quarter of the time: 4 bluffs in 10.
    bettor = scripted("AA, QJ", bets="AA, QJ:0.25", calls="AA")
    view = heads_up("9h9d", RIVER, TO_THE_RIVER + ", check, bet 20").view

    advice = advise(view, [None, bettor])

    assert advice.exact
    assert advice.best == Action.call()
    assert values(advice)["f"] == 0
    assert values(advice)["cc"] == pytest.approx(0.4 * 4 - 0.6 * 2)
    assert values(advice)["cbr 40"] == pytest.approx(0.4 * 4 - 0.6 * 4)
    assert {choice.error for choice in advice.choices} == {0}


def test_a_check_is_worth_the_best_reply_to_a_bet_and_a_bet_any_size_played():
    bettor = scripted("AA, QJ", bets="AA, QJ:0.25", calls="AA, QJ:0.5")
    view = heads_up("9h9d", RIVER, TO_THE_RIVER).view

    found = values(advise(view, [None, bettor], Action.raise_to(33)))

    assert found["cc"] == pytest.approx((12 * 2 + 4 * 4 - 6 * 2) / 22)
    assert found["cbr 33"] == pytest.approx((8 * 2 + 8 * 5.3 - 6 * 3.3) / 22)


def test_the_viewers_cards_block_the_opponents():
    bettor = scripted("AA, QJ", bets="AA, QJ:0.25", calls="AA")
    view = heads_up("AhKh", RIVER, TO_THE_RIVER + ", check, bet 20").view

    assert values(advise(view, [None, bettor]))["cc"] == pytest.approx((4 * 4 - 3 * 2) / 7)


@pytest.mark.parametrize(
    ("board", "betting"), [("", "all-in"), ("Ks7h2h", "call, check, check, all-in")], ids=["preflop", "flop"]
)
def test_calling_all_in_is_exact_and_counts_only_the_chips_in_reach(board, betting):
    class Shover(Bot):
        pure = True

        def policy(self, public, holdings):
            pairs = holdings[:, 0] % 13 == holdings[:, 1] % 13
            shoves = pairs & (holdings[:, 0] % 13 >= 10) & (len(public.board) == len(parse_cards(board)))
            return [public.raise_near(10**6), Action.call()], np.column_stack([shoves, ~shoves]) * 1.0

    view = heads_up("AhJh", board, betting, stacks=(300, 1000)).view

    advice = advise(view, [None, Shover()])

    assert advice.exact
    assert values(advice)["cc"] == pytest.approx(60 * equity(["AhJh", "QQ+"], board, threads=1).equity[0] - 29)


def test_side_pots_are_each_won_from_their_own_players_who_never_share_a_card():
    position = no_limit(stacks=(100, 400, 1000), holes=["", "", "KhKd"], board="9c6d2s")
    view, hands = position.play("call, call, check, all-in, all-in").view, "AA, QQ"

    class Shover(Bot):
        pure = True

        def policy(self, public, holdings):
            if public.street:
                return [public.raise_near(10**6)], np.ones((len(holdings), 1))
            return scripted(hands).policy(public, holdings)

    main, side = (equity(["KhKd", *[hands] * rivals], "9c6d2s", threads=1).equity[0] for rivals in (2, 1))

    call = choice_of(advise(view, [Shover(), Shover(), None], effort=0.2), "cc")

    # Taken as independent, both would hold queens a quarter of the time and not a fourteenth: 5 big blinds more.
    assert 0 < call.error < 0.7
    assert call.ev_bb == pytest.approx(30 * main + 60 * side - 39, abs=3 * call.error + 0.1)


def test_later_play_is_the_best_that_the_cards_then_seen_allow():
    """Against a caller in limit, the river is bet when the hand beats more than half, and no peek can do better."""
    hole, board = parse_cards("9h8h"), parse_cards("Kh6h2c5s")
    unseen = [card for card in DECK if card not in hole + board]
    shares = []
    for river in unseen:
        own, others = score((*hole, *board, river)), [card for card in unseen if card != river]
        beaten = [np.sign(own - score((*pair, *board, river))) for pair in combinations(others, 2)]
        shares.append((1 + np.mean(beaten)) / 2)
    expected = np.mean([2 * share + 2 * max(2 * share - 1, 0) for share in shares])
    view = heads_up(hole, board, "call, check, check, check", "lhe").view

    check = choice_of(advise(view, [None, Caller()], effort=0.2), "cc")

    assert 0 < check.error < 0.05
    assert check.ev_bb == pytest.approx(expected, abs=3 * check.error)


def test_omaha_is_within_its_error_of_plain_deals():
    view = heads_up("AhKd8s7s", "Ks9h6h2c2d", TO_THE_RIVER, "plo").view
    random, unseen = Random(0), [card for card in DECK if card not in view.hole + view.board]
    own = TWO_AND_THREE.score(view.hole, view.board)
    deals = [np.sign(own - TWO_AND_THREE.score(tuple(random.sample(unseen, 4)), view.board)) for _ in range(1500)]

    advice = advise(view, [None, Caller()])

    bet = choice_of(advice, "cbr 20")
    assert not advice.exact
    assert "Ranges are a sample of the possible hands." in advice.caveats
    assert bet.ev_bb == pytest.approx(1 + 3 * np.mean(deals), abs=3 * np.hypot(bet.error, 3 / 1500**0.5))


def test_a_draw_is_worth_its_odds_of_coming_in():
    """All in, against three of a kind, which only the flush can beat."""

    class Trips(Bot):
        pure = True

        def policy(self, public, holdings):
            if public.kind == "discard":
                return [Action.discard()], np.ones((len(holdings), 1))
            trips = np.array([score(hand) >> 26 == 3 for hand in holdings.tolist()])
            return [Action.call(), Action.fold()], np.column_stack([trips, ~trips]) * 1.0

    view = draw(stacks=(50, 50), holes=["Ah9h6h3hKd"]).play("all-in, call").view

    advice = advise(view, [None, Trips()], Action.discard("Ah9h6h3h"), effort=0.5)

    one = next(choice for choice in advice.choices if choice.label == "Discard K♦")
    assert advice.best == one.action
    assert one.ev_bb == pytest.approx(10 * 9 / 47, abs=0.12)
    assert choice_of(advice, "sd").ev_bb == 0


@pytest.mark.parametrize("game", GAMES)
def test_dealing_the_hidden_cards_differently_never_changes_the_advice(game):
    cards = ["Ah Kd 9c 9s 2h", "Qs Qc 7d 4h 3c", "Jh Ts 8d 6c 5s", "As Ac Kh Ks 7h"]
    hero, *hidden = (parse_cards(hand)[: GAMES[game].hole_cards] for hand in cards)
    bots, table = [None, BOTS["chump"](), BOTS["chump"]()], {"stacks": (40, 60, 30)}
    table |= {"blinds": (0, 0), "ante": 5} if game == "draw" else {}
    positions = [
        deal(game, holes=[hero, *others], board=board, **table)
        for others, board in ((hidden[:2], "2c3d4s5d6d"), (hidden[1:], "TcJcQd2d2s"))
    ]
    first, second = (position.view if game == "draw" else position.play("call").view for position in positions)

    assert advise(first, bots, **QUICK) == advise(second, bots, **QUICK)
    assert read_meter(first, bots) == read_meter(second, bots)


def test_the_choice_played_never_changes_the_values_of_the_others():
    view, bots = heads_up("Kh9s", "Qd9c4s", "raise 30, call").view, [None, BOTS["tight"]()]

    hint, review = (values(advise(view, bots, played, effort=0.05)) for played in (None, Action.raise_to(47)))

    assert review == hint | {"cbr 47": review["cbr 47"]}


def test_it_says_when_it_guesses_and_when_it_uses_a_stand_in():
    class Secretive(Bot):
        def decide(self, view):
            raise AssertionError("a bot that is not pure is never asked")

    class Slow(Caller):
        def stand_in(self):
            return Caller()

    turn, river = (heads_up("9h9d", RIVER, line).view for line in ("call, check, check, check", TO_THE_RIVER))

    for opponent in (None, Secretive(), BOTS["mirror"]()):
        advice = advise(river, [None, opponent])
        assert not advice.exact
        assert advice.caveats == ("The coach can't know the odds of p2, and uses Pro's model of a player.",)
    assert advise(turn, [None, Slow()], **QUICK).caveats == (
        "In looking ahead, the coach uses a quick stand-in for Slow.",
    )
    assert advise(river, [None, Slow()]).exact


def test_a_play_that_the_named_bot_never_makes_is_read_as_its_nearest():
    view = heads_up("9h9d", RIVER, "raise 35, call, check, check, check, check").view

    advice = advise(view, [None, BOTS["weak"]()])

    assert advice.caveats == ("Weak made a play that it never makes, so its range is partly a guess.",)
    assert read_meter(view, [None, BOTS["weak"]()]).grids[1][168] < 0.01  # twos


def test_a_strangers_huge_bet_means_more_than_an_ordinary_one():
    small, huge = (read_meter(heads_up("Kh9s", "", bet).view, [None, None]).chance for bet in ("raise 30", "all-in"))

    assert huge < 0.45 < small


def test_bad_questions_are_refused_with_the_cause():
    class Broken(Caller):
        def policy(self, public, holdings):
            return [Action.call()], np.full((len(holdings), 1), 0.5)

    position = heads_up("9h9d", RIVER, "call")

    with pytest.raises(InvalidError, match="each of the 2 seats"):
        advise(position.view, [None])
    with pytest.raises(InvalidError, match="an instance of Bot"):
        advise(position.view, [None, "tight"])
    with pytest.raises(InvalidError, match="effort"):
        advise(position.view, [None, None], effort=0)
    with pytest.raises(IllegalError, match="smallest raise"):
        advise(position.view, [None, None], Action.raise_to(11))
    with pytest.raises(IllegalError, match="p2 has no decision to make: it is p1's turn"):
        advise(position.hand.view(1), [None, None])
    with pytest.raises(BotError, match="not probabilities"):
        advise(position.view, [None, Broken()])


def test_folding_junk_to_nash_is_no_mistake_whatever_its_stand_in_gives_away():
    view = heads_up("7h2c", RIVER, "raise 30").view
    advice = advise(view, [None, BOTS["nash"]()], **QUICK)

    assert choice_of(advice, "f").top
    assert "because of Nash" not in advice.why
    assert "easier to beat" in advice.caveats[-1]
