"""Firefox and WebKit each play a hand against Chromium."""

import pytest

from tests.web.play.friends.kit import stored
from tests.web.play.friends.test_evening_browser import caught_up, open_table, patient, press  # noqa: F401
from tests.web.play.test_other_browsers import WATCH_FOR_ERRORS, engine, until  # noqa: F401 (a fixture)

pytestmark = [pytest.mark.slow, pytest.mark.browser]


def call(window, table):
    until(lambda: int(window.evaluate("() => document.querySelector('.play').dataset.version")) >= table.version)
    window.click("#controls[data-state=moves] #call")
    until(lambda: stored().turn != table.turn)


def test_a_friend_in_another_browser_joins_chats_and_plays_a_hand_to_its_showdown(engine, new_tab):  # noqa: F811
    ann = new_tab()
    engine.goto(open_table(ann))
    engine.evaluate("""() => { localStorage["sidepot.preferences.v1"] = '{"speed": "fast", "coach": false}'; }""")
    engine.resize(1280, 800)
    engine.wait_for("[name=name]").send_keys("Bob")
    engine.click("#sit")
    engine.wait_for(".seat.mine")
    engine.evaluate(WATCH_FOR_ERRORS)
    engine.wait_for("#chat-line").send_keys("hello")
    engine.click("#chat-form button")
    ann.wait_for_selector("#chat-lines >> text=hello")

    ann.click("#start")
    until(lambda: stored().playing)
    for button in ["#raise", *["#call"] * 7]:
        if (table := stored()).actor.name == "Ann":
            caught_up(ann).wait_for_selector("#controls[data-state=moves]")
            press(ann, button)
        else:
            call(engine, table)

    ann.wait_for_selector(".fairness[data-state=checked]")
    until(lambda: "the pot of 400" in engine.evaluate("() => document.getElementById('log').textContent"))
    engine.wait_for(".fairness[data-state=checked]")
    assert engine.evaluate("() => errors") == []
