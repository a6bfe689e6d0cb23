"""Tournaments in Chromium, on a real server whose clocks run by themselves."""

import time
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom

import pytest
from playwright.sync_api import Error, expect

from sidepot.bots import BOTS, Bot
from sidepot.play.news import ordinal
from sidepot.rules import Action
from sidepot.web.play.tournaments import director, storing
from sidepot.web.play.tournaments.lineups import SIT_AND_GOS
from sidepot.web.play.tournaments.pages import forms
from sidepot.web.study.notepad.models import Entry
from tests.web.play.test_browser import LAYOUT_FAULTS, SIZES
from tests.web.play.tournaments.kit import stored
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.slow

PATIENCE = 300  # seconds: only a tournament that has stuck takes so long


class Donor(Bot):
    """Puts in all but one chip, and then folds."""

    def decide(self, view):
        if view.max_raise_to and view.max_raise_to > view.min_raise_to:
            return Action.raise_to(view.max_raise_to - 1)
        return Action.fold() if view.to_call else Action.call()


class InOrder(SystemRandom):
    def sample(self, entrants, _):
        return list(entrants)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(forms, "USUAL_PAUSE", 0.2)
    for module in storing, director:
        monkeypatch.setattr(module, "RANDOM", InOrder())
    expect.set_options(timeout=60_000)
    yield
    expect.set_options(timeout=None)


def open_custom(page, **terms):
    page.goto("/")
    page.locator("main").get_by_role("link", name="Tournaments").click()
    page.get_by_role("link", name="Set every term yourself").click()
    for name, value in terms.items():
        page.fill(f"[name={name}]", str(value))
    page.select_option("[name=clock]", "120")
    page.click("#open-custom")


def go_all_in_until(pages, selector):
    deadline = time.monotonic() + PATIENCE
    while waiting := [page for page in pages if not shows(page, selector)]:
        assert time.monotonic() < deadline, "the tournament has stuck"
        for page in waiting:
            if shows(page, "#raise:enabled"):
                page.keyboard.press("a")
                page.click("#raise")
            elif shows(page, "#call:enabled"):
                page.click("#call")
        time.sleep(0.1)


def shows(page, selector):
    with suppress(Error):  # it is on its way to another table
        return page.locator(selector).count()
    return False


def test_two_people_and_bots_play_two_tables_to_the_end_and_one_of_them_is_moved(new_tab, monkeypatch):
    monkeypatch.setitem(BOTS, "donor", Donor)
    monkeypatch.setattr(forms, "field_of", lambda kind, game, size: ["donor"] * size)
    ann, bob = pages = new_tab(), new_tab(viewport={"width": 390, "height": 664})
    open_custom(ann, name="Ann", people=2, bots=2, seats=3, stack=1000, payouts="70, 30")
    bob.goto(ann.input_value("#link"))
    bob.fill("[name=name]", "Bob")
    bob.click("#sit")
    for page in pages:
        expect(page.locator("#standing")).to_contain_text("Place1 of 4")
    first = [page.url for page in pages]
    assert first[0] != first[1]

    go_all_in_until(pages, "#to-result")

    assert ann.url == bob.url
    moved = ["Ann", "Bob"][first[0] == ann.url]
    winner, second = sorted(stored().people, key=lambda person: person.place)
    by_name = {"Ann": ann, "Bob": bob}
    for news in f"{moved} moves from table", "This is the final table", "This is the bubble", f"{winner.name} wins":
        expect(ann.locator("#chat-lines")).to_contain_text(news)
    expect(by_name[winner.name].locator("#prompt")).to_have_text("You win the tournament, and a prize of 280!")
    by_name[second.name].click("#to-result")
    # A bot's last chip may outlast the loser.
    expect(by_name[second.name].locator("#headline")).to_have_text(f"You finished {ordinal(second.place)} of 4")
    assert sorted(entrant.prize for entrant in stored().entrants) == [0, 0, 120, 280]
    expect(by_name[second.name].locator("#standings")).to_contain_text("120")


def test_alone_the_table_fits_every_screen_and_one_who_is_out_skips_to_the_result(new_tab):
    page = new_tab()
    page.goto("/healthz")
    page.evaluate("""localStorage["sidepot.preferences.v1"] = '{"speed": "instant"}'""")  # with the coach
    open_custom(page, bots=19, seats=10, stack=30_000, big_blind=4000, ante_from=1, length=1)
    page.wait_for_selector("#call:enabled")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(LAYOUT_FAULTS) == [], (width, height)
        assert page.evaluate("standing.scrollWidth <= standing.clientWidth"), (width, height)
        assert page.evaluate("standing.offsetHeight") < 50, (width, height)

    page.set_viewport_size({"width": 1440, "height": 900})
    go_all_in_until([page], "#hurry, #to-result")
    last = Entry.objects.latest("pk")
    page.wait_for_function(  # the bots play on, and the person's last hand is still a press away
        "hand => document.querySelector('#to-result') || !window.stakes?.textContent.includes(hand)",
        arg=f"Hand {last.number} ",
    )
    with page.expect_popup() as review:
        page.click("#review")
    review.value.wait_for_url(f"**/hands/{last.pk}/review")
    page.click("#hurry, #to-result")
    expect(page.locator("#again")).to_be_visible()
    assert stored().over


def test_a_ranked_sit_and_go_is_played_with_no_coach_and_pays_into_the_bankroll(new_tab, settings, monkeypatch):
    monkeypatch.setitem(BOTS, "donor", Donor)
    monkeypatch.setitem(SIT_AND_GOS, "sng-turbo", replace(SIT_AND_GOS["sng-turbo"], bots=("donor",)))
    page, name = new_tab(), settings.SESSION_COOKIE_NAME
    page.goto("/healthz")
    page.context.add_cookies([{"name": name, "value": browser(player()).cookies[name].value, "url": page.url}])
    page.goto("/ranked")
    page.get_by_role("link", name="Sit-and-gos").click()
    page.click("[value=sng-turbo]")

    go_all_in_until([page], "#to-result")
    assert not page.locator("#coach, #save").count()
    page.click("#to-result")
    page.click("#again")
    expect(page.locator("#chips")).to_have_text("10,200")
    expect(page.locator("#standings .own")).to_contain_text("+200")
