"""The coach in Chromium, as a learner uses it."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from sidepot.web.drills.models import Mistake
from tests.web.coach_kit import facing_the_bet
from tests.web.test_browser import LAYOUT_FAULTS, SIZES


@pytest.fixture(autouse=True)
def usual_preferences(tab):
    tab.goto("/healthz")
    tab.evaluate("""localStorage["sidepot.preferences.v1"] = '{"speed": "instant"}'""")


def cards_shown(tab):
    return tab.locator("#stage .card[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card).sort()")


def test_a_learner_blunders_reads_the_review_tries_again_and_meets_the_drill_later(tab, sit, run_jobs):
    sit(facing_the_bet())
    dealt = cards_shown(tab)
    expect(tab.locator("#meter")).to_contain_text("Need", timeout=60_000)  # kernels may have to compile
    for width, height in SIZES[::-1]:
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate(LAYOUT_FAULTS) == []
    tab.keyboard.press("h")
    expect(tab.locator("#best")).to_have_text("Fold", timeout=60_000)
    expect(tab.locator('#range-grid [data-hand="99"]')).to_have_class("pair filled")
    tab.click("#call")
    expect(tab.locator("#coach-sheet")).to_be_hidden()

    tab.get_by_role("link", name="Review this hand").click()
    expect(tab.get_by_text("The coach is working out")).to_be_visible()
    run_jobs()
    worst = tab.locator(".moment").first
    expect(worst).to_contain_text("Blunder Call", timeout=30_000)
    expect(worst.locator(".why")).to_be_hidden()
    worst.get_by_role("link", name="Try again").click()
    tab.wait_for_selector(".seat")
    assert cards_shown(tab) == dealt
    tab.get_by_role("button", name="Fold").click()
    expect(tab.locator("#verdict")).to_have_text("Best Fold")
    tab.get_by_role("link", name="Back to the review").click()
    worst.get_by_text("Show the answer").click()
    expect(worst.locator(".why")).to_contain_text("Weak")

    tab.get_by_role("link", name="Drills").last.click()
    expect(tab.get_by_text("will come back")).to_be_visible()
    Mistake.objects.filter(pk=Mistake.objects.latest("event").pk).update(due=F("due") - timedelta(minutes=10))
    tab.reload()
    tab.get_by_role("button", name="Practise").click()
    tab.wait_for_selector(".seat")
    assert [card[0] for card in cards_shown(tab)] == [card[0] for card in dealt]
    assert not set(cards_shown(tab)) & set(dealt)
    tab.get_by_role("button", name="Fold").click()
    expect(tab.get_by_text("comes back in 1 day")).to_be_visible()
    tab.get_by_role("button", name="Play on from here").click()
    expect(tab.locator("#prompt")).to_contain_text("Your turn")


def test_play_never_waits_for_the_meter_and_it_can_be_switched_off(tab, sit):
    unanswered = []
    tab.route("**/meter?*", lambda route: unanswered.append(route))
    sit(facing_the_bet())
    expect(tab.locator("#meter")).to_have_text("Reading…")
    tab.click("#fold")
    expect(tab.locator("#next")).to_be_visible()

    tab.get_by_role("button", name="Settings and help").click()
    tab.get_by_label("Hide").check()
    sit(facing_the_bet())
    tab.keyboard.press("h")

    expect(tab.locator("#meter")).to_be_hidden()
    expect(tab.locator("#coach-sheet")).to_be_hidden()
    assert len(unanswered) == 1
