"""The Study pages hold on a phone, in the widest of the usual system fonts."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sidepot.coach.results import Choice, Decision
from sidepot.rules import Action
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.study.home.rooms import ROOMS
from sidepot.web.study.imports import reading, uploads
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.rivals import Rival
from tests.history.site_hands import CASH, WATCHED
from tests.web.coach_kit import blunder, facing_the_bet
from tests.web.notepad_kit import mistake, play

PHONES = [(390, 664), (360, 560), (750, 340), (800, 293)]

# What is cut off, or reaches out of its box or the screen. A wide table may scroll, and a long note may end in "…".
FAULTS = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const exempt = "svg *, .unseen, .unseen *, .wide-sheet, .wide-sheet *, .scrolling *, option";
  for (const node of document.querySelectorAll(`main :not(${exempt})`)) {
    const box = node.getBoundingClientRect();
    if (!node.checkVisibility() || box.width <= 1) continue;
    const name = `${node.localName}.${node.getAttribute("class")} "${node.textContent.trim().slice(0, 30)}"`;
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${name} is off screen`);
    const holdsWords = node.matches("nav:not(.scrolling), nav a, .button, .tile, .dealt, .where > :first-child");
    if (holdsWords && node.scrollWidth > node.clientWidth + 1) faults.push(`${name} is cut off`);
  }
  for (const tab of document.querySelectorAll(".study-tabs a")) {
    if (!tab.checkVisibility()) continue;
    const small = parseFloat(getComputedStyle(tab).fontSize) < 12 || tab.offsetHeight < 44;
    if (small) faults.push(`${tab.text} is too small`);
  }
  return faults;
}"""


def fill(user):
    """Gives the address of each page."""
    play(user, 2, ("aggressive-loose", "conservative"), "nlhe")
    play(user, 1, ("chump",), "plo")
    record_grades(entry := user.entries.earliest("id"), [mistake("loose_start", 12.5)])
    notes.note_hand(entry, "A note that is far too long for one line of any phone's list of hands")
    wrong, fold = blunder(user), Action.fold()
    choices = [Choice(fold, 0, 0, label="Fold"), Choice(Action.call(), -7, 0.25, label="Call 500", top=False)]
    event = len(facing_the_bet().hand.events)
    record_grades(wrong, [Decision(event, 1, Action.call(), fold, choices, 7, "blunder", "Beaten.", "loose_call", ())])
    file = SimpleUploadedFile("HH20200301_Vega_II_No_Limit_Holdem.txt", (WATCHED + CASH[:400]).encode())
    reading.read((upload := uploads.receive(user, [file], "Bob")).pk)
    more = [
        "/study",
        "/solver/new",
        "/drills/trainer",
        "/drills/spot",
        "/progress/bots",
        "/notes",
        "/rules",
        f"/imports/{upload.pk}/refused",
    ]
    more += [f"/hands/{wrong.pk}/review"]
    return [*(room.address for room in ROOMS), *more, f"/opponents/{Rival.of('', 'conservative').key}"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_no_study_page_is_cut_off_on_a_phone(tab, client, settings, live_server):
    client.force_login(user := create_guest())
    name = settings.SESSION_COOKIE_NAME
    tab.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])

    faults = []
    for address in fill(user):
        assert tab.goto(address).ok, address
        tab.evaluate("""document.documentElement.style.setProperty("--font", '"DejaVu Sans", Verdana, sans-serif')""")
        for width, height in PHONES:
            tab.set_viewport_size({"width": width, "height": height})
            faults += [f"{address} at {width}: {fault}" for fault in tab.evaluate(FAULTS)]
    assert faults == []
