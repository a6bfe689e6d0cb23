"""The rules page and the demo."""

import re
from dataclasses import replace
from html import unescape

import pytest
from phevaluator import evaluate_cards
from playwright.sync_api import expect

from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Action
from sidepot.web.play.learn import demo, examples, views


def peer_rank(cards):
    """Lower wins."""
    return evaluate_cards(*map(str, cards))


def test_the_rankings_run_from_best_to_worst_through_all_nine_kinds():
    hands = [hand for hand, _ in examples.rankings()]
    ranks = [peer_rank(hand.best) for hand in hands]

    assert ranks == sorted(ranks)
    assert len({hand.category for hand in hands}) == 9


def test_the_rules_give_the_ranks_in_the_order_that_another_evaluator_has(client, db):
    told = re.search(r'id="ranks">.*?<strong>(.*?)</strong>', client.get("/rules").text)[1]
    ranks = re.findall(r"[AKQJT2-9]", told.replace("10", "T"))

    def four_of(rank):
        return peer_rank([*(rank + suit for suit in "cdhs"), "3c" if rank == "2" else "2c"])

    assert ranks == sorted("23456789TJQKA", key=four_of)


def test_each_kicker_example_has_the_winner_that_another_evaluator_finds():
    for example in examples.kickers():
        first, second = (peer_rank(player.hole + example.board) for player in example.contenders)
        results = ["Splits"] * 2 if first == second else ["Wins", "Loses"][:: 1 if first < second else -1]
        assert [player.result for player in example.contenders] == results
        assert len({str(player.hand) for player in example.contenders}) == 1
    assert examples.kickers()[1].reason == "The nine beats the eight."


def test_the_rules_have_a_section_for_each_game_and_for_no_other(client, db, monkeypatch):
    def sections():
        return re.findall(r'class="variant" id="(\w+)"', client.get("/rules").text)

    assert sections() == list(GAMES)
    monkeypatch.setattr(views, "GAMES", {key: replace(GAMES["nlhe"], key=key) for key in ("plhe", "draw", "new")})
    assert sections() == ["plhe", "draw", "new"]
    page = unescape(client.get("/rules").text)
    assert all(words in page for words in ("raise to 600", "Pair of tens", "Each player gets 2 cards"))


def test_the_demo_ends_with_the_side_pot_and_the_main_pot_going_to_different_players():
    frames, steps = demo.demo()["display"]["scene"]["frames"], demo.demo()["steps"]

    # The main pot is three stakes of 800 and a folded small blind; the side pot is two bets of 1,000.
    assert [frame["log"] for frame in frames[-2:]] == [
        "You win side pot 1 of 2,000: Pair of aces (the king decides)",
        "Chump wins the main pot of 2,450: Flush, ace high",
    ]
    assert "side pot of 2,000" in steps[-2]["note"]
    assert [frame["log"].split()[0] for frame in frames if frame["kind"] == "show"] == [
        step["title"].split()[0] for step in steps if " show" in step["title"]
    ]


@pytest.mark.slow
def test_the_demo_steps_forward_and_back_and_plays_by_mouse_alone(tab):
    tab.clock.install()
    tab.emulate_media(reduced_motion="reduce")
    tab.goto("/demo")
    expect(tab.locator("#back")).to_be_disabled()
    tab.click("#next")
    expect(tab.locator(".mine [data-card]")).to_have_count(2)
    tab.click("#back")
    expect(tab.locator(".card")).to_have_count(0)
    tab.click("#play")
    tab.clock.run_for(15_000)
    tab.get_by_role("button", name="Pause").click()
    paused = tab.inner_text("#count")
    tab.clock.run_for(60_000)
    assert tab.inner_text("#count") == paused
    tab.click("#play")
    tab.clock.run_for(300_000)

    expect(tab.locator("#title")).to_have_text("Chump wins the main pot")
    expect(tab.locator(".verdict")).to_have_text("Flush, ace high")
    tab.set_viewport_size({"width": 844, "height": 390})
    assert tab.locator(".seat[data-spot=top] .card").first.bounding_box()["y"] >= 8


@pytest.mark.slow
def test_the_players_own_cards_stay_bright_after_a_lost_showdown(tab, sit):
    for seed in range(20):
        sitting = Sitting.start([Player("You"), Player("Other")], seed=seed)
        while not sitting.hand_over:
            sitting = sitting.act(sitting.actor, Action.call())
        if sitting.hand.state.mucked:
            break
    sit(sitting)

    expect(tab.locator(".mine .bubble")).to_have_text("Muck")
    expect(tab.locator(".mine .card").first).to_have_css("filter", "none")
