"""Firefox and WebKit, as Debian builds them."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest

from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredHand
from tests.web.play.test_browser import LAYOUT_FAULTS, SIZES, crowded_moments, wide_moments
from tests.web.ranked_kit import seed_deals

pytestmark = [pytest.mark.slow, pytest.mark.browser]

PATIENCE = 60  # seconds
WATCH_FOR_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""


def installed(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"no {names[0]}: on Debian, `scripts/test -m slow` installs it when run as root")


def until(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


class Window:
    """What Marionette's client and Selenium have in common."""

    def evaluate(self, function):
        return self.driver.execute_script(f"return (\n{function}\n)()")

    def wait_for(self, selector):
        until(lambda: self.evaluate(f"() => document.querySelector('{selector}')?.checkVisibility()"))
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.wait_for(selector).click()

    def resize(self, width, height):
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=width + frame[0], height=height + frame[1])
        until(lambda: self.evaluate("() => innerHeight") == height)
        return self.evaluate("() => innerWidth")


class Firefox(Window):
    """Driven by its own Marionette, which is what geckodriver speaks. Debian has no geckodriver."""

    def __init__(self, stack, home):
        from marionette_driver.marionette import Marionette

        preferences = {"marionette.port": 0, "network.dns.disabled": True}  # it can reach nothing but this machine
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items())
        (home / "user.js").write_text("\n".join(lines))
        command = [installed("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", home]
        stack.enter_context(running(command, env=os.environ | {"HOME": str(home)}))
        port = home / "MarionetteActivePort"
        self.driver = Marionette(port=int(until(lambda: port.exists() and port.read_text())))
        self.driver.start_session()
        stack.callback(self.driver.delete_session)
        self.goto = self.driver.navigate

    def evaluate(self, function):
        return self.driver.execute_script(f"return (\n{function}\n)()", sandbox=None)


class WebKit(Window):
    """Driven by WebKitWebDriver, on a display of its own, since it has no headless mode."""

    def __init__(self, stack, home):
        from selenium import webdriver

        path = installed("WebKitWebDriver")
        command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1100x24"]
        display = int(stack.enter_context(running(command, stdout=subprocess.PIPE)).stdout.readline())
        env = os.environ | {"DISPLAY": f":{display}", "HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(path, service_args=["--host=127.0.0.1"], env=env)
        self.driver = stack.enter_context(webdriver.WebKitGTK(service=service))
        self.driver.set_page_load_timeout(PATIENCE)
        self.goto = self.driver.get


@contextmanager
def running(command, **how):
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def engine(request, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("home"))


@pytest.fixture
def window(engine, live_server, transactional_db):
    engine.goto(f"{live_server.url}/about")
    engine.evaluate("""() => { localStorage["sidepot.preferences.v1"] = '{"speed": "fast", "coach": false}'; }""")
    engine.resize(1280, 800)
    return engine


def settled(window):
    window.wait_for("#controls[data-state]:not([data-state=waiting])")
    return window.evaluate("() => document.getElementById('controls').dataset.state")


@pytest.mark.marathon
def test_a_guest_plays_a_hand_to_its_showdown_and_the_deal_checks_out(window, live_server, monkeypatch):
    seed_deals(monkeypatch, 3)
    window.goto(live_server.url)
    window.click("#play")
    window.wait_for(".seat")
    window.evaluate(WATCH_FOR_ERRORS)
    assert settled(window) == "moves"
    window.wait_for("#raise").send_keys("2")
    window.click("#raise")
    while settled(window) == "moves":
        window.click("#call")

    window.wait_for(".fairness[data-state=checked]")
    log = window.evaluate("() => document.getElementById('log').textContent")
    assert "You raise to" in log
    assert window.evaluate("() => document.querySelector('.verdict').textContent") in log
    assert window.evaluate("() => document.querySelectorAll('.card.lit').length") >= 5
    window.click("[popovertarget=settings]")
    window.click("label:has([value=instant])")
    assert "instant" in window.evaluate("() => localStorage['sidepot.preferences.v1']")
    assert window.evaluate("() => errors") == []
    assert StoredHand.objects.count() == 1


def test_nothing_overlaps_is_cut_off_or_scrolls(window, live_server, client, settings):
    client.force_login(guest := create_guest())
    name = settings.SESSION_COOKIE_NAME
    window.driver.add_cookie({"name": name, "value": client.cookies[name].value, "path": "/"})
    for sitting in crowded_moments(10)[0], wide_moments("draw", 6)[-1]:
        window.goto(f"{live_server.url}/tables/{games.sit_down(guest, sitting, 0).table_id}")
        settled(window)
        for width, height in SIZES:
            width = window.resize(width, height)  # a window may refuse to be so narrow
            assert window.evaluate(LAYOUT_FAULTS) == [], f"at {width}×{height}"


def test_the_menu_opens_and_leads_to_the_demo(window):
    window.click("[popovertarget=menu]")
    window.click('#menu [href="/demo"]')
    window.wait_for(".seat")
    window.click("#next")

    assert window.evaluate("() => document.getElementById('step').value") == "2"
