import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from pokerkit import StandardHighHand

from sidepot.bots import find_bot, odds_of
from sidepot.cards.card import parse_cards, write_cards
from sidepot.coach.drills import quizzes
from sidepot.coach.drills.custom_spot import set_up
from sidepot.coach.drills.play_on import play_from
from sidepot.coach.drills.puzzle import judge, second_chance
from sidepot.coach.drills.schedule import next_step
from sidepot.coach.drills.spot import DrillSpot, other_suits
from sidepot.coach.results import Decision
from sidepot.errors import SidepotError
from sidepot.history.phh.codec import read_hand
from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Act, Action, Hand, Stakes, View
from tests.kit import no_limit, random_action

HOLDEM = GAMES["nlhe"]


def test_a_mistake_comes_back_later_each_time_and_soon_after_a_slip():
    streak, waits = 0, []
    for right in (True, True, False, True, True, True, True, True):
        streak, wait = next_step(streak, right)
        waits.append(wait and wait / timedelta(days=1))

    assert waits == [1, 3, 10 / 1440, 1, 3, 7, 21, None]


def test_a_spot_is_set_up_from_words():
    actions = "\ufeffRaise to 3 BB, fold, CALL\r\n\r\nbet 1,000"
    spot = set_up(HOLDEM, ["weak", "Weak"], "BTN", "A♥ kh", "Kd 7s 2c", actions, [50, 100, 20])
    view = spot.view()

    assert view.players == ("Weak", "Weak 2", "You")
    assert (view.pot, view.to_call, view.stacks) == (1650, 1000, (9950, 700, 4700))
    assert write_cards(view.hole + view.board) == "AhKhKd7s2c"
    assert [bot and bot.name for bot in spot.opponents()] == ["weak", "weak", None]


@pytest.mark.parametrize("call", ["call 200", "Calls 300", "call 2 BB", "call."])
def test_a_call_may_say_what_it_adds_or_what_it_comes_to(call):
    view = set_up(HOLDEM, ["weak"], "BTN", "AhKh", "Kd7s2c", f"raise 300, {call}, all in for 9,700").view()

    assert (view.pot, view.to_call) == (600 + 9700, 9700)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"hole": "Ah"}, "you hold 2 cards"),
        ({"dealt": "Ah 7s 2c"}, "Ah"),
        ({"dealt": "Kd 7s"}, "the flop, which needs 1 more"),
        ({"dealt": "Kd 7s 2c 3c"}, "stop at the flop"),
        ({"actions": "raise 150"}, "action 1, .* by You: the smallest raise is to 200"),
        ({"actions": "raise 300, check"}, "action 2, .* by Weak: there is 200 to call"),
        ({"actions": "raise 300, call"}, "Weak is next to act"),
        ({"actions": "raise 300, fold"}, "nothing left to decide"),
        ({"actions": "all-in, call"}, "nothing left to decide"),
        ({"actions": "raise 300, call 250"}, "action 2, .* by Weak: a call is 200 here"),
        ({"actions": "all-in 500"}, "all-in is 9,950 here"),
        ({"actions": "dance"}, "write fold"),
        ({"position": "CO"}, "no seat"),
        ({"bots": ["nobody"]}, "no bot"),
        ({"bots": ["weak"] * 10}, "2 to 10"),
        ({"stacks_bb": [1, 2, 3]}, "one stack for everyone, or 2"),
    ],
)
def test_a_spot_that_cannot_be_is_refused_in_words(change, refusal):
    sound = {
        "bots": ["weak"],
        "position": "BTN",
        "hole": "AhKh",
        "dealt": "Kd7s2c",
        "actions": "raise 300, call, check",
    }

    with pytest.raises(SidepotError, match=refusal):
        set_up(HOLDEM, **sound | change)


def spots(game, bots, count):
    """The player's decisions in some random play."""
    random, found = Random(game), []
    for seed in range(200):
        players = [Player("You"), *map(Player.of_bot, bots)]
        sitting = Sitting.start(players, game, Stakes(ante=10), seed=seed, button=seed % len(players))
        while not sitting.hand_over:
            view = sitting.view(0)
            found.append(DrillSpot.of(view, sitting.opponents()))
            sitting = sitting.act(0, random_action(view, random) if view.kind != "bet" else Action.call())
        if len(found) >= count:
            return found
    raise AssertionError


TABLES = [("nlhe", ["weak", "chump", "tight"]), ("lhe", ["chump"]), ("plo", ["chump"]), ("draw", ["chump", "chump"])]


@pytest.mark.parametrize(("game", "bots"), TABLES)
def test_other_suits_change_every_card_and_nothing_else(game, bots):
    for spot in spots(game, bots, 6):
        old, new = spot.view(), spot.with_suits(other_suits(Random(1))).view()
        score = old.state.game.ranking.score

        assert (new.history, new.stacks, new.seat) == (old.history, old.stacks, old.seat)
        assert [card.rank for card in new.hole + new.board] == [card.rank for card in old.hole + old.board]
        assert all(a != b for a, b in zip(new.board, old.board, strict=True))
        assert sorted(Counter(card.suit for card in new.hole + new.board).values()) == sorted(
            Counter(card.suit for card in old.hole + old.board).values()
        )
        assert not old.board or score(new.hole, new.board) == score(old.hole, old.board)


@pytest.mark.parametrize(("game", "bots"), TABLES)
def test_playing_on_starts_from_what_the_player_saw_and_can_be_finished(game, bots):
    for spot in spots(game, bots, 8):
        sitting, chair = play_from(spot, Random(2))

        assert sitting.view(chair).events == spot.view().events
        assert sitting.view(chair).stacks == spot.view().stacks
        while not sitting.hand_over:
            sitting = sitting.act(chair, random_action(sitting.view(chair), Random(3)))


def test_playing_on_deals_an_opponent_only_hands_that_it_plays_that_way():
    spot = set_up(HOLDEM, ["weak"], "BB", "7c2d", actions="raise 300")
    held, next_cards = set(), set()
    for seed in range(25):
        sitting, chair = play_from(spot, Random(seed))
        high, low = sorted(sitting.hand.holes[1 - chair], key=lambda card: -card.rank)
        held.add(str(high)[0] + str(low)[0] + "s" * (high.suit == low.suit))
        next_cards.add(sitting.deck.cards[5])

    assert held <= {"AA", "KK", "QQ", "JJ", "AKs", "AQs", "AJs", "KQs", "KJs", "AK"}
    assert len(held) >= 5
    assert len(next_cards) >= 10


def test_a_dead_small_blind_can_be_played_on_and_a_straddle_cannot():
    def spot(blinds):
        return DrillSpot.of(no_limit(stacks=[1000] * 4, blinds=blinds).view, [find_bot("weak")()] * 4)

    sitting, chair = play_from(spot((10, 0)), Random(0))
    assert sitting.view(chair).bets == (10, 0, 0, 0)
    assert sum(sitting.act(chair, Action.fold()).next_hand().table.stacks) == 4000
    with pytest.raises(SidepotError, match="blinds"):
        play_from(spot((5, 10, 20)), Random(0))


def test_the_named_hand_is_the_one_that_pokerkit_finds():
    for seed in range(30):
        puzzle = quizzes.name_the_hand(Random(seed))
        view = puzzle.spot.view()
        best = StandardHighHand.from_game(write_cards(view.hole), write_cards(view.board))

        assert puzzle.answers[puzzle.right] == best.entry.label.value
        assert len(set(puzzle.answers)) == 4


def test_pot_odds_answers_follow_from_the_chips():
    seen = set()
    for seed in range(30):
        puzzle = quizzes.pot_odds(Random(seed))
        view, answer = puzzle.spot.view(), puzzle.answers[puzzle.right]
        if answer.endswith("%"):
            assert abs(int(answer[:-1]) - 100 * view.to_call / (view.pot + view.to_call)) <= 0.5
        else:
            hits = 0
            for river in {rank + suit for rank in "23456789TJQKA" for suit in "cdhs"} - {
                *map(str, view.hole + view.board)
            }:
                made = StandardHighHand.from_game(write_cards(view.hole), write_cards(view.board) + river)
                hits += bool(re.search("traight|lush", made.entry.label.value))
            assert puzzle.why.startswith(f"{hits} of the 46")
            assert answer == ("Call" if hits * view.pot > (46 - hits) * view.to_call else "Fold")
        seen.add(answer if answer.isalpha() else "price")

    assert seen == {"Call", "Fold", "price"}


def test_only_the_right_hand_could_have_been_played_as_the_opponent_played():
    def fits(spot, hole):
        view = spot.view()
        bot, state = spot.opponents()[1 - view.seat], Hand.start(view.state.setup).state
        for event in view.state.events:
            theirs = isinstance(event, Act) and event.seat != view.seat
            if theirs and event.action not in odds_of(bot, View(state, event.seat, parse_cards(hole))):
                return False
            state = state.apply(event)
        return True

    for seed in range(4):
        puzzle = quizzes.read_the_opponent(Random(seed))

        assert [fits(puzzle.spot, hole) for hole in puzzle.answers] == [nth == puzzle.right for nth in range(4)]


def test_a_draw_is_set_up_with_the_cards_thrown_and_drawn():
    actions = "check, check, draw 3, discard 7c 2d, bet 200"
    view = set_up(GAMES["draw"], ["mirror"], "BTN", "Ah Ad Kh 7c 2d", "As 9s", actions).view()

    assert sorted(map(str, view.hole)) == ["9s", "Ad", "Ah", "As", "Kh"]
    assert (view.drawn, view.to_call) == ((3, 2), 200)


def test_a_spot_from_a_history_has_the_cards_shown_at_its_end_and_not_its_rake():
    history = """
        variant = "NT"
        antes = [0, 0]
        blinds_or_straddles = [5, 10]
        min_bet = 10
        starting_stacks = [100, 100]
        _rake = 2
        _pot_rakes = [2]
        actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 100", "p1 cc", "p1 sm 2c2d", "p2 sm AhKh",
                   "d db 3c7d9s", "d db Jd", "d db Qc"]
    """
    spot = DrillSpot.of(read_hand(history).replay().view(1), [None, None], event=2)

    assert spot.view().hole == parse_cards("AhKh")
    assert "2c" not in spot.phh
    assert "rake" not in spot.phh


@pytest.mark.parametrize("seed", range(4))
def test_repeating_a_mistaken_discard_is_wrong_in_any_suits_whatever_its_grade(seed, monkeypatch):
    spot = set_up(GAMES["draw"], ["chump"], "first", "9s 9h Kh 7h 2h", "", "check, check")
    thrown = Action.discard("9s").with_mask(spot.view().hole)
    puzzle = second_chance(spot, Decision(0, 1, thrown, thrown, [], 5, "blunder", "", "bad_draw", ()), Random(seed))
    hole = puzzle.spot.view().hole

    def graded_good(view, _, played, **_options):
        return Decision(0, 1, played.with_mask(view.hole), thrown, [], 0, "good", "", "", ())

    monkeypatch.setattr("sidepot.coach.grades.grade", graded_good)
    flush = max({card.suit for card in hole}, key=[card.suit for card in hole].count)
    nines = [card for card in hole if str(card)[0] == "9"]

    assert [judge(puzzle, f"sd {nine}").right for nine in nines] == [nine.suit == flush for nine in nines]
