"""Friends at a table, each in a browser of their own."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from sidepot.web.play.friends.forms import FriendsTableForm
from sidepot.web.study.notepad.models import Entry
from tests.web.play.friends.kit import skip_to_what_is_due, stored
from tests.web.play.test_browser import LAYOUT_FAULTS, SIZES
from tests.web.play.test_other_browsers import until

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 664}
KEEP_SOCKETS = """{
  window.sockets = [];
  window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
}"""
MARKUP = "<img src=x>"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """The table goes on only when the test skips ahead, so a slow machine misses nothing."""
    terms = FriendsTableForm.terms.fget
    monkeypatch.setattr(FriendsTableForm, "terms", property(lambda form: replace(terms(form), pause=600)))
    expect.set_options(timeout=30_000)
    yield
    expect.set_options(timeout=None)


def open_table(page, name="Ann", **choices):
    """Gives the link."""
    page.goto("/")
    page.click("#with-friends")
    page.fill("[name=name]", name)
    page.click("summary")
    for field, value in ({"clock": 120} | choices).items():
        page.select_option(f"[name={field}]", str(value))
    page.click("#open-table")
    link = page.input_value("#link")
    page.click("#ask-invite [data-closes]")
    return link


def join(page, link, name, button="#sit"):
    page.add_init_script(KEEP_SOCKETS)
    page.goto(link)
    page.fill("[name=name]", name)
    page.click(button)
    return caught_up(page)


def caught_up(page):
    page.wait_for_function("least => document.querySelector('.play')?.dataset.version >= least", arg=stored().version)
    return page


def next_turn(pages):
    """The page of the next person to act, once bots have had their turns, or None if the hand is over."""
    while (table := stored()).actor and table.actor.bot:
        skip_to_what_is_due()
    if table.actor is None:
        return None
    page = caught_up(pages[table.actor.name])
    page.wait_for_selector("#controls[data-state=moves]")
    return page


def press(page, button):
    turn = stored().turn
    page.click(button)
    if button == "#fold" and page.is_visible("#ask-fold"):
        page.click("#ask-fold .fold")
    until(lambda: stored().turn != turn)


def finish_hand(pages, button="#fold"):
    while page := next_turn(pages):
        if button == "all-in":
            page.keyboard.press("a")
            press(page, "#raise" if page.is_enabled("#raise") else "#call")
        else:
            press(page, button)


def next_hand(pages):
    """Whoever is broke buys in again first, and whoever owes a blind posts it."""
    for page in pages.values():
        for button in "#rebuy", "#post":
            if caught_up(page).is_visible(button):
                page.click(button)
                expect(page.locator(button)).to_be_hidden()
    if not stored().playing:
        skip_to_what_is_due()


def from_menu(page, *selectors):
    page.click("#open-menu")
    for selector in selectors:
        page.click(selector)


@pytest.mark.marathon
def test_three_people_and_two_bots_play_ten_hands_through_all_that_an_evening_brings(new_tab):
    ann, bob, cy = new_tab(), new_tab(viewport=PHONE), new_tab()
    link = open_table(ann, bots=2)
    pages = {"Ann": ann, "Bob": join(bob, link, "Bob")}
    from_menu(ann, "#open-terms")
    ann.fill("#terms-form [name=stack]", "4000")
    ann.click("#terms-form .gold")
    expect(bob.locator("#news")).to_contain_text("The buy-in is now 4,000")
    pages["Cy"] = join(cy, link, "Cy")
    for page in pages.values():
        from_menu(page, "[name=run_twice]", "#table-menu [data-closes]")
    until(lambda: sum(member.runs_twice for member in stored().members) == 3)
    ann.click("#start")
    ann.wait_for_selector(".mine .card")

    # A side pot, since Cy is short. It is run twice, and each browser checks both boards.
    finish_hand(pages, "all-in")
    for page in pages.values():
        expect(page.locator("#log ol")).to_contain_text("side pot 1")
        expect(page.locator("#log ol")).to_contain_text("Board 2")
        expect(page.locator(".board .run .card")).to_have_count(10)
        page.wait_for_selector(".fairness[data-state=checked]")
    next_hand(pages)

    # A time-out.
    while not next_turn(pages):
        next_hand(pages)
    slow = stored().actor.name
    skip_to_what_is_due()
    expect(ann.locator("#chat-lines")).to_contain_text(f"{slow} is out of time.")

    # A reload, on one's turn.
    while not (page := next_turn(pages)):
        next_hand(pages)
    cards = page.locator(".mine .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    page.reload()
    page.wait_for_selector("#controls[data-state=moves]")
    assert page.locator(".mine .card").evaluate_all("cards => cards.map(card => card.dataset.card)") == cards
    finish_hand(pages, "#call")
    next_hand(pages)

    # The phone loses its connection, and finds its own way back.
    bob.evaluate("sockets.splice(0, sockets.length - 1)")
    bob.context.set_offline(True)
    expect(bob.locator("#notice")).to_contain_text("Can’t reach the server")
    ann.fill("#chat-line", "Bob, are you there?")
    ann.keyboard.press("Enter")
    expect(cy.locator("#chat-lines")).to_contain_text("are you there?")
    bob.context.set_offline(False)
    expect(bob.locator("#chat-lines")).to_contain_text("are you there?")
    bob.wait_for_function("() => sockets.length > 1 && sockets.at(-1).readyState === WebSocket.OPEN")
    expect(bob.locator("#notice")).to_be_hidden()

    # A late joiner, and a leaver in mid-hand.
    pages["Di"] = join(new_tab(), link, "Di")
    expect(pages["Di"].locator("#prompt")).to_contain_text(
        re.compile("You play (when the big blind|from the next hand)")
    )
    from_menu(pages.pop("Cy"), "#leave", "#confirm")
    expect(ann.locator("#chat-lines")).to_contain_text("Cy leaves the game.")
    while stored().hands < 10:
        finish_hand(pages)
        next_hand(pages)
    from_menu(ann, "#end", "#confirm")
    expect(ann.locator("#chat-lines")).to_contain_text("This is the last hand.")
    finish_hand(pages, "#call")

    bob.click("#to-sheet")
    bob.wait_for_selector("text=In play chips")
    won = [
        int(text.replace(",", "").replace("−", "-")) for text in bob.locator(".evening td:last-child").all_inner_texts()
    ]
    assert (len(won), sum(won), any(won)) == (7, 0, True)
    people = [member for member in stored().members if not member.bot]
    assert all(member.hands for member in people)
    assert Entry.objects.count() == sum(member.hands for member in people)
    for page in ann, cy, pages["Di"]:
        assert page.get_attribute(".fairness", "data-state") != "failed"


def test_names_and_chat_stay_text_and_a_line_of_chat_resets_no_bet(new_tab):
    host, friend = new_tab(), new_tab()
    link = open_table(host, MARKUP)
    friend.goto(link)
    assert friend.inner_text("h1") == f"{MARKUP}’s table"
    join(friend, link, "Bob")
    host.click("#start")
    host.fill("#size", "777")

    friend.fill("#chat-line", "")
    friend.keyboard.type(f"{MARKUP} fold, call, raise\n")
    expect(host.locator("#chat-lines li").last).to_have_text(f"Bob {MARKUP} fold, call, raise")
    assert host.input_value("#size") == "777"
    friend.click("#open-menu")
    for page in host, friend:
        assert page.locator("img[src=x]").count() == 0
    expect(friend.locator("#members")).to_contain_text(MARKUP)


def test_a_choice_made_ahead_is_played_and_a_turn_in_another_tab_is_called(new_tab):
    ann, bob = new_tab(), new_tab()
    bob.add_init_script("""
      document.hasFocus = () => false;
      window.Notification = class {
        static permission = "granted";
        constructor(title) { window.called = title; }
        close() {}
      };
    """)
    join(bob, open_table(ann), "Bob")
    ann.click("#start")
    bob.click("#ahead [value=call_any]")
    bob.wait_for_selector("#ahead [value=call_any][aria-pressed=true]")
    assert bob.evaluate("window.called") is None

    press(ann, "#raise")
    bob.wait_for_selector("#controls[data-state=moves]")
    assert bob.locator(".board .card").count() == 3
    assert (bob.evaluate("window.called"), bob.title()[:11]) == ("Your turn", "▶ Your turn")


def test_no_news_gives_away_an_all_in_before_its_cards_and_the_next_hands_log_recalls_it(new_tab, monkeypatch):
    terms = FriendsTableForm.terms.fget
    monkeypatch.setattr(FriendsTableForm, "terms", property(lambda form: replace(terms(form), rebuys="everyone")))
    ann, bob = new_tab(), new_tab()
    bob.add_init_script("""localStorage["sidepot.preferences.v1"] = '{"speed": "fast", "coach": false}'""")
    pages = {"Ann": ann, "Bob": join(bob, open_table(ann), "Bob")}
    bob.evaluate("""() => new MutationObserver(() => {
      const log = document.querySelector("#log ol").textContent;
      if (/buys in again/.test(document.querySelector("#chat-lines").textContent)) window.logThen ??= log;
    }).observe(document.querySelector("#chat-lines"), { childList: true })""")
    ann.click("#start")
    ann.wait_for_selector(".mine .card")
    while not any("buys in again" in line.text for line in stored().lines):  # a pot may be split
        next_hand(pages)
        finish_hand(pages, "all-in")

    expect(bob.locator("#chat-lines")).to_contain_text("buys in again")
    assert "wins the pot" in bob.evaluate("logThen")
    next_hand(pages)
    expect(bob.locator("#log ol li").first).to_contain_text(re.compile("Last hand: .* wins the pot"))


def test_a_spectator_sees_no_card_and_is_shut_out_when_removed(new_tab):
    ann, sam = new_tab(), new_tab()
    join(sam, open_table(ann, bots=1), "Sam", "#watch")
    ann.click("#start")
    expect(sam.locator(".card.down")).to_have_count(4)
    assert sam.locator(".card[data-card]").count() == 0

    from_menu(ann, "[aria-label='Remove: Sam']", "#confirm")
    expect(sam.locator("#prompt")).to_have_text("The host has removed you from this table.")


@pytest.mark.parametrize("seats", [6, 10])
def test_nothing_overlaps_is_cut_off_or_scrolls(new_tab, seats):
    ann, bob = new_tab(), new_tab()
    pages = {"Ann": ann, "Bob": join(bob, open_table(ann, seats=seats, bots=seats - 3), "Bob")}

    def require_tidy(page):
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert caught_up(page).evaluate(LAYOUT_FAULTS) == [], f"at {width}×{height}"

    require_tidy(ann)
    ann.click("#start")
    ann.wait_for_selector(".mine .card")
    next_turn(pages)
    require_tidy(ann)
    require_tidy(bob)
