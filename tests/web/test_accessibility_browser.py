"""Every page under axe-core, and a hand by keyboard alone and by touch alone."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test.signals import template_rendered
from playwright.sync_api import expect

import sidepot.web
from tests.web.play.test_browser import LAYOUT_FAULTS, settled
from tests.web.ranked_kit import seed_deals
from tests.web.tour import Tour

pytestmark = pytest.mark.slow

AXE = Axe().axe_script
# Preloading would copy style sheets inline, which the pages' policy refuses.
SERIOUS = """async () => {
  for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish();
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const faults = serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "it scrolls sideways"] : faults;
}"""
LOOKS = [(390, 844, "dark"), (1280, 800, "light")]


def faults(tab, looks=LOOKS):
    if tab.evaluate("typeof axe") == "undefined":
        tab.evaluate(AXE)
    for width, height, scheme in looks:
        tab.set_viewport_size({"width": width, "height": height})
        tab.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        yield from (f"{width} px, {scheme}: {fault}" for fault in tab.evaluate(SERIOUS))


def whole_pages():
    files = Path(sidepot.web.__file__).parent.glob("**/templates/**/*.html")
    return {file.as_posix().rpartition("/templates/")[2] for file in files if b"{% extends" in file.read_bytes()}


@pytest.mark.parametrize("look", [LOOKS[0], pytest.param(LOOKS[1], marks=pytest.mark.marathon)])
def test_axe_finds_nothing_serious_on_any_page(tab, settings, run_jobs, look):
    unseen = whole_pages()

    def seen(template, **_):
        unseen.discard(template.name)

    template_rendered.connect(seen)
    legs = Tour(tab, settings, run_jobs).legs()
    found = [f"{stop}, {fault}" for leg in legs for stop in leg() for fault in faults(tab, [look])]

    assert not found, "\n".join(found)
    assert not unseen, "add these pages to the tour"


def test_axe_does_find_a_nameless_button(tab):
    tab.goto("/about")
    tab.evaluate("document.querySelector('main').append(document.createElement('button'))")

    assert "390 px, dark: button-name at #main > button" in list(faults(tab))


def tab_to(tab, selector):
    """Presses Tab until the focus is there, and can be seen."""
    for _ in range(40):
        if tab.locator(f"{selector}:focus-visible").count():
            return
        tab.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


@pytest.mark.parametrize("with_shortcuts", [False, True])
def test_a_whole_hand_is_played_by_keyboard_alone(tab, monkeypatch, with_shortcuts):
    def use(selector, shortcut=None):
        if with_shortcuts and shortcut:
            return tab.keyboard.press(shortcut)
        return enter(tab, selector)

    seed_deals(monkeypatch, 3)
    tab.goto("/")
    use("#play")
    assert settled(tab) == "moves"
    use("#presets :nth-child(2)", "2")
    use("#raise", "r")
    while settled(tab) == "moves":
        use("#call", "c")

    expect(tab.locator("#log")).to_contain_text("You raise to 300")
    expect(tab.locator("#announcer")).to_contain_text(tab.inner_text(".verdict"))
    use("#next", "n")
    expect(tab.locator("#stakes")).to_contain_text("Hand 2")


def enter(tab, selector):
    tab_to(tab, selector)
    tab.keyboard.press("Enter")


def test_a_table_for_friends_is_opened_filled_and_paused_by_keyboard_alone(new_tab):
    tab = new_tab()
    tab.goto("/")
    enter(tab, "#with-friends")
    tab.wait_for_selector("[name=name]:focus")
    tab.keyboard.type("Ann\n")
    tab.wait_for_selector("#ask-invite[open]")
    tab_to(tab, "#copy-link")
    tab.keyboard.press("Escape")
    enter(tab, "#fill")
    expect(tab.locator(".seat.vacant")).to_have_count(0, timeout=30_000)
    enter(tab, "#start")
    tab.wait_for_selector(".mine .card")
    enter(tab, "#open-menu")
    enter(tab, "#pause")

    expect(tab.locator("#prompt")).to_have_text("The game is paused.", timeout=30_000)


def test_a_lesson_is_begun_and_a_word_looked_up_by_keyboard_alone(tab):
    tab.goto("/")
    with tab.expect_navigation():
        enter(tab, "#next-step .button")
    enter(tab, ".term")

    note, sentence = (tab.locator(part).bounding_box() for part in (".term-note", ":has(> .term:focus)"))
    assert note["y"] >= sentence["y"] + sentence["height"]


def test_a_whole_hand_is_played_by_touch_on_a_phone(chromium, live_server, transactional_db, monkeypatch):
    seed_deals(monkeypatch, 3)
    with chromium.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True) as phone:
        tab = phone.new_page()
        tab.goto(live_server.url)
        tab.tap("#play")
        tab.get_by_label("Settings and help").tap()
        tab.get_by_label("Instant").tap()
        tab.get_by_label("Hide").tap()
        tab.tap(".bar h1")
        assert settled(tab) == "moves"
        tab.get_by_role("button", name="3×").tap()
        tab.get_by_role("button", name="Add 25 chips").tap()
        tab.tap("#raise")
        while settled(tab) == "moves":
            assert tab.evaluate(LAYOUT_FAULTS) == []
            tab.tap("#call")

        expect(tab.locator(".verdict")).to_be_visible()
        tab.tap("#show-log")
        expect(tab.get_by_text("You raise to 325").first).to_be_visible()
        tab.tap("#next")
        expect(tab.locator("#stakes")).to_contain_text("Hand 2")
