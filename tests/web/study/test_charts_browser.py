"""The preflop charts in Chromium, on a phone."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_line_is_walked_by_touch_and_keys_and_its_address_brings_it_back(tab):
    tab.set_viewport_size({"width": 390, "height": 664})
    tab.goto("/charts?seats=2", timeout=120_000)  # kernels may have to be compiled
    tab.get_by_label("Players").select_option("4")
    expect(tab.locator("#prompt")).to_have_text("UTG to act")
    tab.get_by_role("group", name="BTN").get_by_role("link", name="Raise").tap()
    expect(tab.locator("#prompt")).to_have_text("SB to act")

    assert tab.locator("#grid").bounding_box()["height"] < 390
    assert min(tab.locator("#strip a").evaluate_all("links => links.map(link => link.offsetHeight)")) >= 44

    tab.tap("#grid [data-hand=AKs]")
    tab.keyboard.press("ArrowLeft")
    tab.locator(".move", has_text="Fold").tap()
    expect(tab.locator("#prompt")).to_have_text("BB to act")
    tab.get_by_role("radio", name="Fold").check()
    expect(tab).to_have_url(re.compile(r"seats=4&stack=100&line=fold,raise\+[0-9.]+,fold&hand=AA&show=fold$"))

    tab.reload()
    expect(tab.locator("#grid [aria-selected=true]")).to_have_attribute("aria-label", "AA, 0%")
    expect(tab.locator("#hand-title")).to_have_text("AA")
    expect(tab.locator("#range-title")).to_have_text("BB: Fold")
    assert tab.evaluate("document.documentElement.scrollWidth") == 390

    tab.locator(".move", has_text="Call").tap()
    tab.get_by_role("link", name="Solve the flop").tap()
    expect(tab.get_by_label("Name (optional)")).to_have_value("BTN against BB")
