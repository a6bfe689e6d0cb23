import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from django.test import Client
from playwright.sync_api import sync_playwright

from sidepot.web.core import jobs
from sidepot.web.core.jobs.worker import work_off
from sidepot.web.core.live import room_time
from sidepot.web.core.live.models import Pulse
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.table import games, thinking
from tests.web.room import Room, own_database
from tests.web.served import in_this_process

# The widest of the usual system fonts: what fits in it fits in the others.
WIDE_FONT = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':root { --font: "DejaVu Sans" !important; }');
  document.adoptedStyleSheets = [sheet];
}"""
HAS_WIDE_FONT = """() => new FontFace("probe", 'local("DejaVu Sans")').load().then(() => true, () => false)"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def nobody_has_asked_for_hints():
    """Users' ids come round again from test to test."""
    thinking._hinted.clear()


@pytest.fixture(autouse=True)
def room_time_starts_afresh(monkeypatch):
    monkeypatch.setattr(room_time, "_last", Pulse(at=0))


@pytest.fixture
def served(transactional_db):
    """The real server, with its sockets and clocks, on threads of this process and on the test's database."""
    with in_this_process() as served:
        yield served


@pytest.fixture
def room(tmp_path):
    """A real server process with its own data, not yet started: see `Room`."""
    with own_database() as url:
        room = Room(tmp_path / "home", url)
        yield room
        room.kill()


@pytest.fixture
def run_jobs(db, monkeypatch):
    """Call it to do the background jobs that are due, here and now. A job that fails, fails the test."""
    from django_tasks_db.management.commands import db_worker

    monkeypatch.setattr(db_worker, "close_old_connections", lambda: None)  # the test's own is one of them

    def run_jobs(may_fail=False):
        for queue in jobs.QUEUES:
            work_off(queue, "test")
        failed = db_worker.DBTaskResult.objects.failed().first()
        assert may_fail or not failed, failed.traceback

    return run_jobs


class Program:
    """A guest who uses the API with a token."""

    def __init__(self):
        self.query = ""
        self.client = Client(enforce_csrf_checks=True)
        self.token = self.client.post("/api/guests").json()["token"]
        self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {self.token}"

    def post(self, path, **body):
        return self.client.post(f"/api/{path}{self.query}", body, content_type="application/json")

    def get(self, table):
        return self.client.get(f"/api/tables/{table['id']}{self.query}")

    def act(self, table, action, **more):
        return self.post(f"tables/{table['id']}/actions", version=table["version"], action=action, **more)

    def deal(self, table):
        return self.post(f"tables/{table['id']}/hands", version=table["version"])

    def on_turn(self, **game):
        table = self.post("tables", **game).json()
        while table["hand_over"]:
            table = self.deal(table).json()
        return table


@pytest.fixture
def new_program(db):
    return Program


@pytest.fixture
def program(new_program):
    return new_program()


def _find_chromium(playwright, with_camera):
    """The headless shell takes half the time of the whole browser, but has no camera."""
    if chosen := os.environ.get("SIDEPOT_CHROMIUM"):
        return shutil.which(chosen)
    if not with_camera and (shell := shutil.which("chromium-headless-shell")):
        return shell
    if Path(playwright.chromium.executable_path).exists():
        return playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def chromium_flags():
    """A module overrides this to start Chromium its own way."""
    return []


# Not for the whole run: Playwright keeps an event loop going, which other tests should not meet.
@pytest.fixture(scope="module")
def chromium(chromium_flags):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        path = _find_chromium(playwright, with_camera="--use-fake-device-for-media-stream" in chromium_flags)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("no Chromium: run `playwright install chromium`, or set SIDEPOT_CHROMIUM")
        flags = ["--disable-background-networking", "--disable-gpu", *chromium_flags]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def tab(chromium, live_server, transactional_db):
    with _visiting(chromium, live_server.url) as page:
        yield page


@pytest.fixture
def new_tab(chromium, served):
    """Call it for one more visitor to `served`. It takes the options of a Playwright context."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(_visiting(chromium, served.url, **options))


@contextmanager
def _visiting(chromium, url, **options):
    """A new visitor's page, at instant speed and with no meter. A script error or a blocked resource fails the test."""
    usual = {"base_url": url, "viewport": {"width": 1440, "height": 900}, "has_touch": True}
    context = chromium.new_context(**usual | options)
    context.add_init_script("""localStorage["sidepot.preferences.v1"] ??= '{"speed": "instant", "coach": false}'""")
    context.add_init_script(WIDE_FONT)
    context.set_default_timeout(30_000)
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    yield page
    context.close()
    assert not errors


@pytest.fixture
def sit(tab, live_server, client, settings):
    """Opens a prepared sitting in the tab, from chair 0."""
    guest = create_guest()
    client.force_login(guest)
    name = settings.SESSION_COOKIE_NAME
    tab.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])

    def sit(sitting):
        tab.goto(f"/tables/{games.sit_down(guest, sitting, 0).table_id}")
        tab.wait_for_selector("#controls[data-state]")

    return sit


@pytest.fixture
def wide_font(tab):
    """For tests of layout, which in a narrower font would pass too easily."""
    if not tab.evaluate(HAS_WIDE_FONT):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the font DejaVu Sans is not installed")
