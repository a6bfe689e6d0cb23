import json
from itertools import combinations
from random import Random

import numpy as np
import pytest

import sidepot
from sidepot import Action, Bot
from sidepot.arena.referee import Referee
from sidepot.bots import BOTS, odds_of
from sidepot.bots.pro import Goldfish, Likeness, Pro
from sidepot.bots.pro.bands import banded
from sidepot.bots.pro.buckets.boards import board_texture, starting_texture
from sidepot.bots.pro.buckets.matchups import BUCKETS
from sidepot.bots.pro.opponent_model.gears import USUAL, WILD, advance, changes, gear_of
from sidepot.bots.pro.opponent_model.notes import opened
from sidepot.bots.pro.response import respond
from sidepot.bots.pro.street import street_from
from sidepot.cards.card import DECK, mask_of, parse_cards, write_cards
from sidepot.cards.deck import shuffled
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import HOLDINGS
from sidepot.errors import InvalidError
from sidepot.rules import GAMES
from tests.kit import deal, draw, no_limit

HEADS_UP = (1000, 1000)
TO_THE_RIVER = "call, check, check, check, check, check"


def cards(*holdings):
    return np.array([parse_cards(holding) for holding in holdings], np.uint8)


def chance_of(kind, bot, position):
    return sum(chance for action, chance in odds_of(bot, position.view).items() if action.kind == kind)


def watch(bot, position, times=1):
    """Shows the bot a finished hand from the first seat."""
    assert position.over
    for _ in range(times):
        bot.end_hand(position.hand.view(0))
    return bot


def said(bot):
    return " ".join(*bot.impressions(bot.notes_on("p2")).values())


def test_river_buckets_fare_against_each_other_as_their_hands_do():
    board = parse_cards("Kd 9d 6h 6c 2d")
    texture = board_texture(GAMES["nlhe"], mask_of(board))
    holdings = np.array(list(combinations(sorted(set(DECK) - set(board)), 2)), np.uint8)
    values = np.array([int(sidepot.evaluate([*hole, *board])) for hole in holdings.tolist()])
    members = np.eye(BUCKETS)[texture.locate(holdings)]
    pairs = np.outer(members.sum(axis=0), members.sum(axis=0))

    assert texture.edge * pairs == pytest.approx(members.T @ np.sign(values[:, None] - values) @ members / 2, abs=0.01)


@pytest.mark.parametrize(
    ("board", "hands"), [("", ["AsAh", "KdKc"]), ("", ["AsKh", "QdQc"]), ("Td9d2h", ["AdKd", "TsQc"])]
)
def test_buckets_are_near_the_true_equity_with_cards_to_come(board, hands):
    texture = board_texture(GAMES["nlhe"], mask_of(parse_cards(board))) if board else starting_texture(GAMES["nlhe"])
    own, other = texture.locate(cards(*hands))

    assert 0.5 + texture.edge[own, other] == pytest.approx(sidepot.equity(hands, board=board).equity[0], abs=0.1)


def test_omaha_hands_from_outside_the_sample_are_placed_by_two_cards_and_three():
    texture = board_texture(GAMES["plo"], mask_of(parse_cards("Kd 9d 6d 3d 2c")))
    flush, trips, lone_ace = texture.locate(cards("Ad Qd 7s 7c", "Ks Kh 8c 8s", "Ad Qs Jh 8c"))

    assert flush < trips < lone_ace


def test_a_pot_bet_with_nuts_or_air_is_called_half_the_time_and_holds_one_bluff_in_three():
    round = no_limit(stacks=(30, 30)).play(TO_THE_RIVER).play("check").round
    nuts, catcher, air = 0, 1, 2
    edge = np.sign(np.arange(BUCKETS) - np.arange(BUCKETS)[:, None]).astype(np.float32) / 2
    polar, catchers = np.zeros((2, BUCKETS), np.float32)
    polar[[nuts, air]], catchers[catcher] = 0.5, 1

    def solved(taken, ranges):
        street = street_from(round, 3, 0, taken, 1.0)
        terms = np.stack([street.stakes, street.stakes * [-1, 1, 1]])
        odds = respond(street, terms, np.stack(ranges), edge, edge, np.zeros(street.stakes.shape), trust=0)
        return dict(zip(street.actions, odds.T, strict=True))

    shove = Action.raise_to(20)
    assert solved(shove, [catchers, polar])[Action.call()][catcher] == pytest.approx(1 / 2, abs=0.06)
    assert solved(None, [polar, catchers])[shove][[nuts, air]] == pytest.approx([1, 1 / 2], abs=0.1)


@pytest.mark.parametrize(("fold", "raising", "bluffing"), [(0.4, 0.1, 0.0), (0, 0.6, 0.5), (0.8, 0.05, 0.2), (0, 1, 1)])
def test_a_believed_player_acts_as_often_as_believed(fold, raising, bluffing):
    weights = np.random.default_rng(0).dirichlet(np.ones(BUCKETS))
    odds = banded(weights, fold, raising, bluffing)

    assert odds @ weights == pytest.approx([fold, 1 - fold - raising, raising], abs=0.02)
    assert np.all(np.diff(odds[0]) >= -1e-9)


@pytest.mark.parametrize("stack", [30, 120, 1000, 10_000])
@pytest.mark.parametrize("seats", [2, 6, 10])
def test_it_stands_any_bet_with_aces_and_none_with_the_worst_hand(seats, stack):
    def facing_a_shove(hole):
        holes = ["", hole] if seats > 2 else [hole]
        start = no_limit(stacks=[stack] * seats, holes=holes).play("all-in")
        return start.play(", ".join(["fold"] * (seats - 2))) if seats > 2 else start

    assert chance_of("fold", Pro(), facing_a_shove("AsAh")) == 0
    assert stack == 30 or chance_of("fold", Pro(), facing_a_shove("7s2h")) == 1


@pytest.mark.parametrize("deep", [1000, 100_000])
def test_chips_that_it_cannot_match_do_not_scare_it(deep):
    def folds(stacks, line, hole):
        return chance_of("fold", Pro(), no_limit(stacks=stacks, holes=[hole]).play(line))

    assert [folds([short, deep, deep], "all-in", "AsKs") for short in (6, 50, 100)] == [0, 0, 0]
    for hole in ("AsKs", "Ks9h", "5s5h"):
        assert folds([120, deep], "all-in", hole) == pytest.approx(folds([120, 120], "all-in", hole), abs=0.15)
        assert folds([120, 120, deep], "all-in", hole) == folds([120, 120, 120], "all-in", hole)


def test_it_opens_more_hands_from_each_later_seat():
    position, shares = no_limit(stacks=[1000] * 9), []
    for _ in range(7):
        actions, odds = Pro().policy(position.view.public, HOLDINGS)
        shares.append(1 - odds[:, actions.index(Action.fold())].mean())
        position = position.play("fold")

    assert shares == sorted(set(shares))


@pytest.mark.parametrize("bot", [Pro, Likeness])
@pytest.mark.parametrize(("line", "charted"), [("fold", "fold"), ("raise 23, fold", "raise 2.3, fold")])
def test_among_strangers_it_plays_by_the_chart_and_expects_them_to(bot, line, charted):
    position, chart = no_limit(stacks=[1000] * 6).play(line), sidepot.solve_preflop(line=charted).point
    actions, odds = bot().policy(position.view.public, HOLDINGS)

    assert odds[:, actions.index(Action.fold())] == pytest.approx(chart.strategy[CELL, 0], abs=0.02)


@pytest.mark.parametrize(
    ("line", "charted"),
    [
        ("raise 23, fold, fold, raise 74, fold, fold", "raise, fold, fold, raise, fold, fold"),
        ("fold, fold, fold, raise 23, fold, raise 97", "fold, fold, fold, raise, fold, raise"),
    ],
)
def test_a_usual_three_bet_is_not_rare_for_being_larger_than_an_open(line, charted):
    position, chart = no_limit(stacks=[1000] * 6).play(line), sidepot.solve_preflop(line=charted).point
    bot, opened_with = Pro(), chart.ranges[chart.seat][CELL]
    usual = {"hands": [300, 78, 54], "sizes": [38, 10, 6, 0, 0] + [0] * 5}
    bot.memory = {"format": 1, "notes": {player: {"nlhe": usual} for player in position.setup.players}}
    _, odds = bot.policy(position.view.public, HOLDINGS)

    assert np.average(odds[:, 0], weights=opened_with) == pytest.approx(chart.frequencies[0], abs=0.05)


def test_it_calls_a_shove_wider_from_one_who_always_shoves():
    shoved = no_limit(stacks=HEADS_UP, holes=["Ad9c"]).play("all-in")

    assert chance_of("fold", Pro(), shoved) == 1
    assert chance_of("fold", watch(Pro(), shoved.play("fold"), 40), shoved) == 0


def test_it_opens_wider_against_blinds_that_always_fold():
    start, bot = no_limit(), Pro()
    for _ in range(40):
        bot.end_hand(start.play("raise 23, fold, fold").hand.view(2))
    stranger, known = (each.policy(start.view.public, HOLDINGS)[1][:, 0].mean() for each in (Pro(), bot))

    assert known < stranger - 0.15


def test_notes_that_were_counted_without_the_charts_still_describe_a_limper():
    # A hundred hands on the button, where the rule of thumb expected 42% to be played, and 15% of those to be limped.
    seen, usual = [40, 50, 10] + [0] * 57, [58, 6.3, 35.7] + [0] * 57
    likeness, start = Likeness(), no_limit()
    likeness.memory = {"format": 1, "notes": {"p3": {"nlhe": {"hands": [100, 60, 10], "seen": seen, "usual": usual}}}}
    _, odds = likeness.policy(start.view.public, HOLDINGS)

    assert odds.mean(axis=0)[:3] == pytest.approx([0.4, 0.5, 0.1], abs=0.08)


def test_it_stops_bluffing_one_who_calls_and_bluffs_one_who_folds():
    river = no_limit(stacks=HEADS_UP, holes=["3c4h", "QsJs"], board="Kd9d8hAcTs").play(TO_THE_RIVER)
    caller, folder = (watch(Pro(), river.play(f"bet 15, {answer}"), 40) for answer in ("call", "fold"))

    assert (chance_of("raise", caller, river), chance_of("raise", folder, river)) == (0, 1)
    assert "Folds to 0% of river bets (40 seen)" in said(caller)
    assert "Folds to 100% of river bets (40 seen)" in said(folder)


def test_it_calls_one_who_has_been_caught_bluffing():
    def facing_a_bet(hole):
        return no_limit(stacks=HEADS_UP, holes=["8c7h", hole], board="Kd9d8hAc2s").play(
            f"{TO_THE_RIVER}, check, bet 20"
        )

    wary, bold = Pro(), Pro()
    for bot, hole in ((wary, "AsKs"), (bold, "4s3s")):
        for _ in range(30):
            watch(bot, facing_a_bet(hole).play("call"))
            watch(bot, no_limit(stacks=HEADS_UP).play(f"{TO_THE_RIVER}, check, check"))

    assert chance_of("fold", bold, facing_a_bet("5s5h")) < chance_of("fold", wary, facing_a_bet("5s5h")) - 0.05
    assert "caught bluffing in 100%" in said(bold)


def test_it_learns_what_a_face_has_meant():
    def after_the_draw(hole, face):
        faces = f"face straight, face {face}"
        start = draw(faces=True, holes=["AsAh9c7d4s", hole])
        return start.play(f"{faces}, check, check, discard, discard, {faces}, check, bet 10")

    bot = Pro()
    for _ in range(60):
        watch(bot, after_the_draw("KsKhKd2c3c", "smile").play("call"))
        for hole in ("Ks8h6d2c3c", "KsKh6d2c3c"):
            watch(bot, after_the_draw(hole, "frown").play("call"))

    assert chance_of("fold", bot, after_the_draw("QsQhQd2c3c", "smile")) > 0.5
    assert chance_of("fold", bot, after_the_draw("QsQhQd2c3c", "frown")) == 0
    assert "A smile has meant a strong hand at 100% of showdowns" in said(bot)


def test_a_goldfish_forgets_what_total_recall_keeps():
    class Elephant(Pro):
        span = float("inf")

    folded, raised = (no_limit(stacks=HEADS_UP).play(line) for line in ("fold", "raise 30, fold"))
    goldfish, elephant = (watch(watch(bot(), folded, 100), raised, 25) for bot in (Goldfish, Elephant))
    dealt, entered, _ = goldfish.notes_on("p2")["nlhe"]["hands"]

    assert (dealt, entered) == pytest.approx((20, 20 * (1 - 0.95**25)), abs=0.15)
    assert "Enters 20% of pots (125 seen)" in said(elephant)


def test_it_notices_a_tight_player_going_wild():
    class Calls(Bot):
        def decide(self, view):
            return Action.call()

    bot, random, referee, setup = Pro(), Random(0), Referee(60), no_limit(stacks=HEADS_UP).setup

    def gears(name, hands):
        for _ in range(hands):
            bot.end_hand(referee.play(setup, shuffled(random), [Calls(), BOTS[name]()], random)[0].view(0))
            yield gear_of(opened(bot.notes_on("p2")["nlhe"]))

    assert set(gears("weak", 200)) == {USUAL}
    assert WILD in gears("aggressive", 100)
    assert "wilder than usual" in said(bot)


def test_it_learns_that_a_player_tilts_after_big_losses():
    notes, wild, usual = opened({"met": [100]}), np.array([0.05, 1, 0.01]), np.array([1, 0.05, 0.3])
    stranger = changes(notes)
    for _ in range(20):
        for likelihood, stung in [(usual, False)] * 20 + [(usual, True)] + [(wild, False)] * 10:
            advance(notes, likelihood, stung)

    # Twenty more tilts in twenty big losses, on top of a stranger's one in fifty.
    assert changes(notes)[1, USUAL, WILD] == pytest.approx(21 / 71.3, abs=0.03)
    assert changes(notes)[0, USUAL, WILD] < 2 * stranger[0, USUAL, WILD]


@pytest.mark.parametrize("game", ["nlhe", "plo"])
def test_a_bot_made_anew_from_stored_memory_plays_the_same(game):
    start, bot, fresh = deal(game), Pro(), Pro()
    watch(bot, start.play("raise 30, fold, fold"), 5)
    fresh.memory = json.loads(json.dumps(bot.memory))
    flop = start.play("raise 25, call, fold")
    odds_of(bot, start.play("raise 25").view)
    Pro.check_memory(fresh.memory)

    assert odds_of(fresh, flop.view) == odds_of(bot, flop.view)


def test_notes_are_the_same_whatever_cards_stayed_hidden():
    hands = [no_limit(stacks=HEADS_UP, holes=["9c9h", hole]).play("raise 30, fold") for hole in ("AsAh", "7s2h")]

    assert write_cards(hands[0].hand.holes[1]) == "AsAh"
    assert watch(Pro(), hands[0]).memory == watch(Pro(), hands[1]).memory


def test_a_likeness_plays_as_its_player_was_seen_to():
    start, likeness = no_limit(stacks=HEADS_UP), Likeness()
    likeness.memory = watch(watch(Pro(), start.play("fold"), 90), start.play("raise 25, fold"), 10).memory
    likeness.memory["notes"]["p2"]["nlhe"].pop("gears")
    actions, odds = likeness.policy(start.view.public, HOLDINGS)

    assert odds[:, actions.index(Action.fold())].mean() == pytest.approx(0.9, abs=0.1)


@pytest.mark.parametrize(
    "notes", [[], {"stud": {}}, {"nlhe": {"luck": [1]}}, {"nlhe": {"met": [1, 2]}}, {"nlhe": {"met": [float("nan")]}}]
)
def test_damaged_notes_are_refused(notes):
    with pytest.raises(InvalidError, match="notes"):
        Pro.check_memory({"format": 1, "notes": {"p2": notes}})
