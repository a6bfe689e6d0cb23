"""The table in Chromium says what happened, and takes no key that was meant for something else."""

import pytest
from playwright.sync_api import expect

from sidepot.rules import Action, Stakes
from sidepot.web.play.bankroll import ranked
from sidepot.web.play.table.models import StoredTable
from tests.play.kit import first_all_in, lost_all_in
from tests.web import ranked_kit
from tests.web.play.test_browser import heads_up, scripted, settled, version

pytestmark = pytest.mark.slow


def test_a_rebuy_and_a_rise_are_told_as_the_hand_ends_and_as_the_next_is_dealt(tab, sit):
    sit(lost_all_in([1000, 5000], stakes=Stakes(ante=10, rise_every=1), rebuys=True))
    expect(tab.locator(".mine .stack")).to_have_text("Rebuying")
    expect(tab.locator("#prompt")).to_have_text("You lost 1,000 this hand. You buy in again for 1,000.")
    expect(tab.locator("#stakes")).to_have_text("Blinds 50/100 Ante 10 Hand 1")
    tab.click("#next")

    expect(tab.locator("#news")).to_have_text("You buy in again for 1,000. The stakes rise: blinds 75/150, ante 15.")
    expect(tab.locator("#announcer")).to_contain_text("The stakes rise")
    expect(tab.locator("#log li").first).to_have_text("You buy in again for 1,000.")
    expect(tab.locator("#stakes")).to_have_text("Blinds 75/150 Ante 15 Hand 2")

    tab.set_viewport_size({"width": 390, "height": 664})
    assert tab.evaluate("news.hidden = false, news.getBoundingClientRect().top >= stage.getBoundingClientRect().top")


def test_change_opponents_offers_only_the_seats_that_play_on(tab, sit):
    sit(first_all_in([1000, 300, 5000], lambda yours, short, _: yours and not short))
    tab.click("#change")
    expect(tab.get_by_role("combobox")).to_have_accessible_name("In the seat of Chump 2")
    tab.get_by_role("combobox").select_option("tight")
    tab.get_by_role("button", name="Deal", exact=True).click()

    expect(tab.locator(".name")).to_have_text(["You", "Chump", "Tight"])


def test_letters_typed_into_the_size_or_under_the_settings_are_no_moves(tab, sit):
    sit(heads_up())
    tab.click("#size")
    tab.keyboard.type("500 cfrah")
    expect(tab.locator("#size")).to_have_value("500 cfrah")
    tab.get_by_label("Settings and help").click()
    tab.keyboard.type("CFR")
    tab.keyboard.press("Escape")
    assert (settled(tab), version()) == ("moves", 1)

    tab.keyboard.press("c")
    expect(tab.locator("#log")).to_contain_text("You call 50")


def test_a_game_deleted_in_another_tab_is_reported_as_that(tab, sit):
    sit(scripted(heads_up(stacks=[500, 5000], button=1), Action.raise_to(900)))
    StoredTable.objects.get().delete()
    tab.click("#save")
    tab.keyboard.press("Enter")
    expect(tab.locator("#save-refusal")).to_contain_text("This game has been deleted")
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Call all-in 400").click()

    expect(tab.locator("#prompt")).to_contain_text("This game has been deleted")
    expect(tab.locator("#controls :is(a, button):visible")).to_have_text(["Next step", "New game"])


def test_a_cash_out_in_another_tab_is_reported_as_that(tab, live_server, settings):
    user, name = ranked_kit.player(), settings.SESSION_COOKIE_NAME
    cookie = ranked_kit.browser(user).cookies[name].value
    tab.context.add_cookies([{"name": name, "value": cookie, "url": live_server.url}])
    place = ranked_kit.finish(user, ranked_kit.sit(user), Action.fold())
    tab.goto(f"/tables/{place.table_id}")
    assert settled(tab) == "next"
    ranked.cash_out(user, place.table_id, place.version)
    tab.click("#next")

    expect(tab.locator("#prompt")).to_have_text("You have cashed out of this game.")
    assert settled(tab) == "again"
