"""Impatient hands and bad lines, in Chromium: a move is made once."""

import pytest
from playwright.sync_api import expect

from sidepot.play import Player, Sitting
from sidepot.web.people.accounts.models import User
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table.models import StoredTable

pytestmark = pytest.mark.slow


def press_twice(tab, selector):
    """Two presses, the second while the first is on its way. Only the first may be sent."""
    with tab.expect_navigation():
        sent = tab.locator(selector).evaluate("""button => {
            const sent = [];
            addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
            button.click();
            button.click();
            return sent;
        }""")
    assert sent == [True, False]


def second_click(tab, selector):
    """The second half of a double click, which lands on what the first half brought up."""
    tab.hover(selector)
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)


def test_a_second_click_a_fifth_of_a_second_later_does_not_land_on_the_next_decision(tab, sit):
    tab.clock.install(time=0)
    sit(Sitting.start([Player("You"), Player.of_bot("chump")], seed=0))
    tab.clock.pause_at(3600)
    button = tab.locator("#call").bounding_box()
    tab.mouse.click(button["x"] + 20, button["y"] + 20)
    expect(tab.locator("#log")).to_contain_text("Flop")  # the answer is drawn at once

    tab.clock.run_for(200)
    tab.mouse.click(button["x"] + 20, button["y"] + 20)
    tab.keyboard.press("c")
    tab.clock.run_for(200)

    expect(tab.locator("#call:enabled")).to_contain_text("Check")
    assert StoredTable.objects.get().version == 2


def test_the_table_waits_out_a_dropped_line_a_proxy_and_a_missing_database_and_moves_once(tab, sit):
    tab.clock.install(time=0)
    sit(Sitting.start([Player("You"), Player.of_bot("chump")], seed=0))
    tab.clock.pause_at(3600)
    gone = {"detail": "the room's database does not answer: nothing is lost, so try again shortly"}
    troubles = [
        (lambda route: route.abort(), "Can’t reach the server. Your game is safe"),
        (lambda route: route.fulfill(status=503, json=gone), "The room's database does not answer. Your game is safe"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "Can’t reach the server"),
        (lambda route: (route.fetch(), route.fulfill(status=503, json=gone)), "database does not answer"),  # stored
        (lambda route: (route.fetch(), route.abort()), "Can’t reach the server"),
        (lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"), "Can’t reach the server"),
    ]
    for nth, (trouble, notice) in enumerate(troubles):
        tab.route("**/actions*", trouble, times=1)
        if nth:
            tab.clock.run_for(1500)
        else:
            tab.click("#call")
        expect(tab.get_by_role("alert")).to_contain_text(notice)
    tab.clock.run_for(1500)

    expect(tab.locator("#call:enabled")).to_contain_text("Check")
    expect(tab.locator("#notice")).to_be_hidden()
    assert StoredTable.objects.get().version == 2


def test_a_double_click_or_a_held_key_does_one_thing_and_back_sends_nothing_again(tab, sit):
    posts, guest = [], tab.context.cookies()
    tab.context.clear_cookies()
    tab.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    tab.goto("/")
    press_twice(tab, "#play")
    expect(tab.locator(".seat")).to_have_count(6)
    assert (len(posts), StoredTable.objects.count()) == (1, 1)

    tab.goto("/new")
    tab.fill("[name=small_blind]", "500")
    tab.click("#start")
    expect(tab.locator("#new-game [role=alert]")).to_be_visible()
    tab.fill("[name=small_blind]", "50")
    press_twice(tab, "#start")
    tab.go_back()
    expect(tab.locator("#start")).to_be_visible()
    assert (len(posts), StoredTable.objects.count()) == (3, 2)

    StoredTable.objects.all().delete()
    tab.context.add_cookies(guest)
    sit(Sitting.start([Player("You"), Player.of_bot("chump")], seed=0))
    tab.focus("#call")
    tab.keyboard.down("Enter")
    expect(tab.locator("#call:enabled")).to_contain_text("Check")
    tab.focus("#call")
    tab.keyboard.down("Enter")  # still held
    tab.keyboard.up("Enter")
    second_click(tab, "#call")
    tab.click("#fold")
    second_click(tab, "#ask-fold [value=fold]")
    expect(tab.locator("#ask-fold")).to_be_visible()
    assert StoredTable.objects.get().version == 2

    # A table left open hears of a crash with its next move.
    User.objects.update(owed_restart_notice=True)
    tab.click("#ask-fold [value=fold]")
    expect(tab.locator("#restart")).to_contain_text("The room is back")
    tab.click("#save")
    tab.keyboard.press("Enter")
    expect(tab.locator("#saved")).to_be_visible()
    tab.goto("/saves")
    tab.get_by_role("button", name="Delete").first.click()
    second_click(tab, "text=Delete it")
    tab.keyboard.press("Escape")
    tab.set_input_files("[name=file]", {"name": "notes.json", "mimeType": "text/plain", "buffer": b"x"})
    press_twice(tab, "#upload button")
    expect(tab.get_by_role("alert")).to_contain_text("Nothing was changed")
    tab.set_input_files("[name=file]", {"name": "film.json", "mimeType": "text/plain", "buffer": b"x" * 600_000})
    expect(tab.get_by_role("alert")).to_contain_text(["over the limit"])
    expect(tab.get_by_role("alert")).to_have_count(1)
    assert Save.objects.count() == 1
