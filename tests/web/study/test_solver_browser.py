from playwright.sync_api import expect


def test_a_spot_is_set_up_solved_walked_locked_and_played(tab, run_jobs):
    tab.goto("/solver/new")
    tab.get_by_label("Out of position: range").fill("AA")
    tab.click("#range-grid [data-hand='43s']")
    expect(tab.get_by_label("Out of position: range")).to_have_value("AA, 43s")
    tab.get_by_label("In position: range").fill("JJ")
    expect(tab.locator("#status")).to_contain_text("MB allowed")
    tab.click("#solve")
    expect(tab.locator("#doing")).to_contain_text("Waiting")
    run_jobs()

    tab.click(".move:has-text('Check')")
    expect(tab.locator("#prompt")).to_have_text("In position to act")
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

    tab.get_by_role("link", name="Play it").click()
    tab.click("#plays button:has-text('Check')")
    expect(tab.locator("#score")).to_contain_text("of 1 choice")
    expect(tab.locator(".verdict tr")).to_have_count(4)
