import re

import pytest
from playwright.sync_api import expect

from sidepot.web.study.solver.ordering.presets import PRESETS

pytestmark = pytest.mark.slow


def test_a_spot_is_set_up_solved_walked_locked_and_played(tab, run_jobs):
    tab.goto("/solver/new")
    tab.get_by_role("button", name="Turn: add a card").click()
    tab.get_by_role("button", name="3 of diamonds").click()
    tab.get_by_label("Out of position: range").fill("AA")
    expect(tab.locator("#combos")).to_have_text(re.compile("^6 combos"))
    tab.click("#range-grid [data-hand='T9s']")
    expect(tab.get_by_label("Out of position: range")).to_have_value("AA, T9s")
    tab.get_by_label("In position: range").fill("JJ")
    tab.get_by_label("Stack behind").fill("900")
    expect(tab.locator("#status")).to_contain_text("solved exactly")
    tab.click("#solve")
    expect(tab.locator("#doing")).to_contain_text("Waiting")
    run_jobs()

    expect(tab.locator("#prompt")).to_have_text("Out of position to act")
    tab.goto(f"{tab.url}#hand=72o")
    tab.reload()
    expect(tab.locator("#absent")).to_contain_text("Your hand, 72o, isn’t here")
    tab.click(".move:has-text('Check')")
    expect(tab.locator("#prompt")).to_have_text("In position to act")
    expect(tab.locator("#absent")).to_be_hidden()
    tab.click(".move:has-text('Check')")
    tab.get_by_role("button", name="2 of spades").click()
    expect(tab.locator("#board .face")).to_have_count(5)
    tab.get_by_role("radio", name="Equity").check()
    expect(tab.locator("#grid [data-hand='AA']")).to_have_attribute("aria-label", "AA, 100%")

    tab.click("#lock")
    tab.click("#lock-rest")
    tab.click("#lock-solve")
    tab.wait_for_selector("#progress")
    run_jobs()
    expect(tab.locator(".move").first).to_have_text("Check100.0%")
    expect(tab.locator("#board .face")).to_have_count(5)
    expect(tab.locator("#grid [data-hand='AA']")).to_have_attribute("aria-label", "AA, Check 100%, locked")
    tab.get_by_role("button", name="Change locks").click()
    expect(tab.locator("#lock-grid [data-locked]")).to_have_count(2)
    tab.get_by_role("button", name="Cancel").click()

    tab.get_by_role("link", name="Play it").click()
    tab.click("#plays button:has-text('Check')")
    expect(tab.locator("#score")).to_contain_text("of 1 choice")
    expect(tab.locator(".verdict tr")).to_have_count(4)


def change_example(monkeypatch, key, **changes):
    monkeypatch.setitem(PRESETS, key, PRESETS[key]._replace(order=PRESETS[key].order.model_copy(update=changes)))


def test_a_student_goes_from_an_example_to_a_flop_strategy_and_on_to_the_river(tab, run_jobs, monkeypatch):
    change_example(monkeypatch, "button", oop="99, 76s, K9s", ip="AKo, QJs", bets="50", raises="none")
    tab.goto("/solver")
    tab.get_by_role("button", name="Button against big blind").click()
    tab.wait_for_selector("#progress")
    run_jobs()
    expect(tab.locator("#exact")).to_contain_text("A quick answer", timeout=30_000)

    for size in ({"width": 1440, "height": 900}, {"width": 390, "height": 664}):
        tab.set_viewport_size(size)
        tab.get_by_role("button", name="Start").click()
        expect(tab.locator(".move")).to_contain_text(["Check", "Bet 27550% pot"])
        for card in ("2 of clubs", "3 of diamonds"):
            tab.click(".move:has-text('Check')")
            tab.click(".turn:has-text('In position to act') .move:has-text('Bet')")
            tab.click(".move:has-text('Call')")
            tab.get_by_role("button", name=card).click()
            tab.wait_for_selector("#prompt:text-is('Out of position to act')")
        expect(tab.locator("#board .face")).to_have_count(5)
        expect(tab.locator("#chips")).to_contain_text("Pot 2,200")
        expect(tab.locator("#grid .filled").first).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") == size["width"]

    tab.get_by_role("button", name="Solve exactly").click()
    expect(tab.locator("#exact-news")).to_contain_text("Waiting")
    run_jobs()
    tab.get_by_role("link", name="Open it").click()
    expect(tab.locator(".solver-title").first).to_contain_text("Solved exactly")
    expect(tab.locator("#chips")).to_contain_text("Pot 2,200")


def test_money_is_shown_as_money_and_a_costly_lock_is_explained(tab, run_jobs, monkeypatch):
    change_example(monkeypatch, "bluffs", currency="USD", oop="AA", locks=["check=AA", "[allin] call=rest"])
    tab.goto("/solver")
    tab.get_by_role("button", name="Nuts or nothing").click()
    tab.wait_for_selector("#progress")
    run_jobs()

    expect(tab.locator(".move").last).to_contain_text("Bet $10.00all-in")
    expect(tab.locator(".solver-title").first).to_contain_text("Of the pot of $10.00, out of position gets $10.00")
    tab.get_by_role("link", name="Play it").click()
    tab.click("#plays button:has-text('Check')")

    expect(tab.locator(".verdict .headline")).to_have_text("Costly Check−$10.00")
    expect(tab.locator(".verdict")).to_contain_text("You followed the lock, but against the answer to it “Bet $10.00”")
