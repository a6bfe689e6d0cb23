"""A guest takes the first lessons on a phone."""

import pytest
from playwright.sync_api import expect

from sidepot.coach.course.syllabus import syllabus
from tests.web.tour import COMPILING

pytestmark = pytest.mark.slow

IN_VIEW = """buttons => buttons.every((button) => {
  const box = button.getBoundingClientRect();
  return box.bottom <= innerHeight && box.right <= innerWidth && box.height >= 44;
}) && document.documentElement.scrollWidth <= innerWidth"""


def press(tab, selector):
    """It must be under the thumb, with no scrolling."""
    tab.wait_for_selector(selector, timeout=COMPILING)
    assert tab.locator(selector).evaluate_all(IN_VIEW), tab.url
    with tab.expect_navigation(timeout=COMPILING):
        tab.tap(selector)


def read(tab, key):
    for page in syllabus()[key].page:
        expect(tab.get_by_role("heading", level=2)).to_have_text(page.title)
        press(tab, ".onward .gold")


def answer(tab, key, misses=0):
    for nth, exercise in enumerate(syllabus()[key].exercises):
        turn, wrong = exercise.turn, nth < misses
        tab.wait_for_selector(".seat")
        press(tab, f".answers button[value='{(turn.choices.index(turn.answer) + wrong) % len(turn.choices)}']")
        expect(tab.locator("#verdict .grade")).to_have_text("Wrong" if wrong else "Right")
        press(tab, ".onward .gold")


@pytest.mark.marathon
def test_a_guest_takes_three_lessons_fails_one_and_then_passes_it(tab, wide_font):
    tab.set_viewport_size({"width": 390, "height": 664})
    tab.goto("/")
    tab.get_by_role("link", name="Learn", exact=True).tap()
    press(tab, "#next-step .button")
    tab.get_by_role("button", name="suit", exact=True).first.tap()
    expect(tab.locator(".term-note")).to_contain_text("No suit beats another")
    tab.keyboard.press("Escape")

    for key in ("cards", "one-hand"):
        read(tab, key)
        answer(tab, key)
        expect(tab.get_by_role("heading", level=1)).to_have_text("Passed")
        press(tab, "#next-step .button")
    read(tab, "position")
    answer(tab, "position", misses=3)
    expect(tab.get_by_role("heading", level=1)).to_have_text("Not yet")
    tab.get_by_role("button", name="Try again").tap()
    answer(tab, "position")

    expect(tab.get_by_role("heading", level=1)).to_have_text("Passed")
    tab.goto("/")
    expect(tab.locator("#next-step h2")).to_have_text("Lesson 4: Which hands to open")
