import re

import pytest
from playwright.sync_api import expect

from tests.tracker_kit import TWO_SESSIONS, zipped

pytestmark = pytest.mark.slow


def test_a_zip_from_ggpoker_leads_to_winnings_in_dollars_the_biggest_leak_and_a_review(tab, run_jobs, monkeypatch):
    def press(name, role="link"):
        with tab.expect_navigation():
            tab.get_by_role(role, name=name, exact=True).last.click()

    monkeypatch.setattr("sidepot.web.study.review.whole_import.MOST_IN_FULL", 0)
    tab.goto("/imports")
    export = {"name": "export.zip", "mimeType": "application/zip", "buffer": zipped(TWO_SESSIONS)}
    tab.set_input_files("[name=files]", export)
    press("Import", "button")
    run_jobs()
    expect(tab.get_by_role("link", name="Results")).to_be_visible(timeout=30_000)
    press("Results")
    expect(tab.locator("#won")).to_contain_text("+$1.23")

    expect(tab.get_by_role("button", name="Find my leaks")).to_be_in_viewport()
    press("Find my leaks", "button")
    expect(tab.locator("#leaks progress")).to_be_in_viewport()
    run_jobs()
    expect(tab.locator(".leak h3").first).to_have_text("You open too little from the button", timeout=30_000)
    press("The hands")
    expect(tab.locator(".kept li")).to_have_count(10)
    expect(tab.locator(".kept .tag").first).to_have_text(re.compile(r"GGPoker \$.*/\$"))
    tab.locator(".kept a").first.click()
    press("Review")
    run_jobs()
    expect(tab.locator(".moment .headline").first).to_contain_text("Blunder", timeout=30_000)
    expect(tab.locator(".moment").first).to_contain_text("Preflop · BTN · pot")
    expect(tab.locator(".moment .values").first).to_contain_text("All-in $")

    tab.goto("/tracker/grid")
    for key in ("Tab", "Enter", "Tab"):
        tab.keyboard.press(key)
    expect(tab.locator(".tracker :focus")).to_have_count(1)
    squares = tab.locator(".result-grid a")
    squares.first.focus()
    for key in ("ArrowDown", "ArrowRight"):
        tab.keyboard.press(key)
    expect(squares.first).not_to_be_focused()
    expect(tab.locator(".result-grid [tabindex='0']")).to_be_focused()
    with tab.expect_navigation():
        tab.get_by_label("Position").select_option("CO")
    assert tab.url.endswith("/tracker/grid?position=CO")
    press("Clear all filters")
    tab.set_viewport_size({"width": 360, "height": 560})
    for page in ("Statistics", "Breakdown", "Starting hands", "Sessions", "Hands", "Overview"):
        with tab.expect_navigation():
            tab.locator(".report-tabs").get_by_role("link", name=page, exact=True).click()
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, page
    tab.goto("/imports")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
