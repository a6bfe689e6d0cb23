"""The coach in Chromium, as a learner uses it."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from sidepot.web.study.drills.models import Mistake
from sidepot.web.study.notepad.models import Entry
from tests.history.site_hands import CASH
from tests.web.coach_kit import facing_the_bet
from tests.web.play.test_browser import assert_laid_out

pytestmark = pytest.mark.slow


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
    assert_laid_out(tab)
    tab.keyboard.press("h")
    expect(tab.locator("#best")).to_have_text("Fold", timeout=60_000)
    expect(tab.locator('#range-grid [data-hand="99"]')).to_have_class("pair filled")
    tab.click("#call")
    expect(tab.locator("#coach-sheet")).to_be_hidden()

    tab.get_by_role("link", name="Review this hand").click()
    expect(tab.get_by_text("The coach is working out")).to_be_visible()
    run_jobs()
    worst = tab.locator(".moment").first
    expect(worst).to_contain_text("Mistake Call", timeout=30_000)
    expect(worst.locator(".often")).to_contain_text("Fold 100%")
    expect(worst.locator(".against")).to_be_hidden()
    worst.get_by_role("link", name="Try again").click()
    tab.wait_for_selector(".seat")
    assert cards_shown(tab) == dealt
    tab.get_by_role("button", name="Fold").click()
    expect(tab.locator("#verdict")).to_have_text("Best Fold")
    tab.get_by_role("link", name="Back to the review").click()
    worst.get_by_text("The numbers").click()
    expect(worst.locator(".against")).to_contain_text("Weak")
    tab.get_by_text("The chart and the numbers").click()
    expect(tab.locator(".own-chart [aria-selected]")).to_have_text("32s")

    tab.locator(".all-rooms").click()
    tab.locator("main").get_by_role("link", name="Drills").last.click()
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


def test_an_imported_cash_hand_is_reviewed_and_tried_again_in_its_own_money(tab, run_jobs):
    tab.goto("/imports")
    tab.set_input_files("[name=files]", {"name": "cash.txt", "mimeType": "text/plain", "buffer": CASH.encode()})
    tab.get_by_role("button", name="Import").click()
    tab.wait_for_selector("[data-stage]")
    run_jobs()
    tab.goto(f"/hands/{Entry.objects.get().pk}/review")
    run_jobs()

    # Blinds of $0.05 and $0.10, a raise to $0.30 and a call, and then Bob bets $0.40.
    flop = tab.locator(".moment", has_text="Flop · BB against BTN · pot $1.05 · $0.40 to call")
    expect(flop.locator("h2")).to_contain_text("Call $0.40", timeout=30_000)
    expect(flop.locator(".values")).to_contain_text(re.compile(r"Raise to \$\d+\.\d\d"))
    expect(tab.locator("main")).not_to_contain_text("cents")
    tab.goto(flop.locator("form").get_attribute("action").removesuffix("/play"))
    expect(tab.locator(".story")).to_contain_text("bets $0.40")
    expect(tab.locator(".pot")).to_contain_text("$1.05")
    tab.get_by_label("Another size").fill("$1.25")
    tab.get_by_role("button", name="Use this size").click()
    expect(tab.locator("#verdict")).to_contain_text("Raise to $1.25")
