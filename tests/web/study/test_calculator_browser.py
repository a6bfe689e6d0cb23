"""The calculator in Chromium. The spots are on the turn and river, which are quick to work out."""

import re

import pytest
from playwright.sync_api import expect

from sidepot.cards.grid import CELL_NAMES
from sidepot.web.study.calculator import equity

pytestmark = pytest.mark.slow

TURN = "/equity?hand=AhKh&hand=QsQd&board=Qh7h2c9s"


def shares(tab):
    tab.wait_for_selector("#calculator[data-state=ready]", timeout=120_000)
    return tab.locator(".player .figure").all_inner_texts()


def cell(tab, name):
    return tab.locator(f"#range-grid [data-hand='{name}']")


def centre(tab, name):
    box = cell(tab, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_picked_cards_give_an_answer_that_the_link_brings_back(tab):
    tab.goto("/equity?hand=AhKh&hand=JJ&board=Qh7h2c9s")
    tab.get_by_label("Player 2: pick cards").click()
    deck = tab.locator("#picker")
    expect(deck.get_by_label("queen of hearts")).to_be_disabled()
    deck.get_by_label("ace of spades").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter", "ArrowDown"):
        tab.keyboard.press(key)
    expect(deck.get_by_label("queen of diamonds")).to_be_focused()  # past the queen of hearts
    expect(deck.locator(".deck [tabindex='0']")).to_have_count(1)
    tab.keyboard.press("Enter")
    assert shares(tab) == ["15.9%", "84.1%"]  # 7 of 44 rivers

    tab.click("#next-cards [data-card='3h']")
    assert shares(tab) == ["100.0%", "0.0%"]
    tab.wait_for_url(re.compile("hand=QsQd&board=Qh7h2c9s3h"))
    tab.reload()
    assert shares(tab) == ["100.0%", "0.0%"]


def test_the_grid_and_the_text_stay_in_step_by_mouse_keyboard_and_touch(tab):
    tab.goto("/equity?hand=&hand=4s3d&board=Qh7h2c9s5d")
    text = tab.get_by_label("Player 1: hand or range")
    names = tab.locator("#range-grid [data-hand]").evaluate_all("cells => cells.map(cell => cell.dataset.hand)")
    assert names == list(CELL_NAMES)

    tab.mouse.move(**centre(tab, "AKs"))
    tab.mouse.down()
    tab.mouse.move(**centre(tab, "ATs"))
    tab.mouse.up()
    expect(text).to_have_value("ATs+")

    tab.fill("#weight", "50")
    cell(tab, "AA").focus()
    tab.keyboard.press("Shift+ArrowDown")
    expect(text).to_have_value("AA:0.5, ATs+, AKo:0.5")
    tab.keyboard.press("Space")
    expect(text).to_have_value("AA:0.5, ATs+")
    tab.click("#undo")
    expect(text).to_have_value("AA:0.5, ATs+, AKo:0.5")

    text.fill("JJ+")
    expect(tab.locator("#range-grid [aria-selected=true]")).to_have_text(["AA", "KK", "QQ", "JJ"])

    tab.set_viewport_size({"width": 390, "height": 844})
    tab.locator("#range-grid").scroll_into_view_if_needed()
    finger = tab.context.new_cdp_session(tab)
    for kind, points in [("Start", [centre(tab, "AKo")]), ("Move", [centre(tab, "AJo")]), ("End", [])]:
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(text).to_have_value("JJ+, AJo+:0.5")
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


def test_faults_are_told_in_place_and_a_busy_server_is_asked_again(tab, monkeypatch):
    monkeypatch.setattr(equity, "WAIT", 0.01)
    with equity._one_at_a_time():
        tab.goto(TURN)
        expect(tab.locator("#status")).to_contain_text("busy")
    assert shares(tab) == ["15.9%", "84.1%"]

    text = tab.get_by_label("Player 2: hand or range")
    text.fill("QQ+, XYZ")
    expect(tab.locator(".player .fault").last).to_contain_text('"XYZ"')
    expect(tab.locator(".player .figure")).to_have_text(["–", "–"])
    text.fill("AhAd")
    expect(tab.locator("#status")).to_have_text("Ah is used twice.")

    tab.route("**/equity/*", lambda route: route.abort())
    text.fill("QsQd")
    expect(tab.locator("#status")).to_contain_text("reach the server")
    tab.unroute("**/equity/*")
    tab.click("#retry")
    assert shares(tab) == ["15.9%", "84.1%"]


def test_the_grid_stacks_action_colours_in_proportion(tab):
    tab.goto("/rules")
    paint, height, label = tab.evaluate("""async () => {
        const { Grid, CELL_NAMES } = await import("/static/js/grid.js");
        const root = document.createElement("div");
        const actions = [{ name: "Raise", colour: "red" }, { name: "Call", colour: "green" }];
        new Grid(root, { label: "Strategy" }).showActions(actions, CELL_NAMES.map(() => [0.25, 0.75]), [0.5]);
        const { style, ariaLabel } = root.querySelector("[data-hand=AA]");
        return [style.getPropertyValue("--paint"), style.getPropertyValue("--height"), ariaLabel];
    }""")

    assert "red 0% 25%,green 25% 100%" in paint
    assert float(height) == pytest.approx(0.5)
    assert label == "AA, Raise 25%, Call 75%"
