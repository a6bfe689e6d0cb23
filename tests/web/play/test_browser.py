"""The page in Chromium, as a player uses it."""

import re
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from sidepot.play import Player, Sitting
from sidepot.play.retelling import retell
from sidepot.rules import Action, Stakes
from sidepot.web.play.table.models import StoredHand, StoredTable
from sidepot.web.study.notepad.models import Entry
from tests.kit import no_limit

SIZES = [(1440, 900), (390, 664), (360, 560), (750, 340), (800, 293)]
LAYOUT_FAULTS = (Path(__file__).parents[1] / "layout.js").read_text()


@pytest.fixture
def full_meter(tab):
    """The coach's meter, with its longest reading."""
    reading = {"version": 1, "chance": 1, "price": 0.48, "outs": ["As"] * 15}
    tab.route("**/meter?*", lambda route: route.fulfill(json=reading))
    tab.add_init_script("""localStorage["sidepot.preferences.v1"] = '{"speed": "instant"}'""")


def settled(tab):
    """Waits until the page wants something of the player, and says what: moves, next or again."""
    return tab.wait_for_selector("#controls[data-state]:not([data-state=waiting])").get_attribute("data-state")


def version():
    return StoredTable.objects.get().version


def heads_up(**more):
    """You have the button and act first. The other chair is a person's, so nothing moves but by script."""
    return Sitting.start([Player("You"), Player("Tight 2")], seed=1, **more)


def scripted(sitting, *actions):
    for action in actions:
        sitting = sitting.act(sitting.actor, action)
    return sitting


def test_a_guest_plays_from_the_home_page_through_several_hands_to_a_showdown(tab, live_server):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto("/")
    tab.get_by_role("button", name="Play").click()
    expect(tab.locator(".seat")).to_have_count(6)
    hands = showdowns = 0
    while hands < 3 or not showdowns:
        state = settled(tab)
        if state == "moves":
            tab.click("#call")
            continue
        hands += 1
        if tab.locator(".verdict").is_visible():
            showdowns += 1
            assert tab.locator(".card.lit").count() >= 5
            assert tab.inner_text(".verdict") in tab.inner_text("#log")
        if state == "next":
            tab.click("#next")
        else:
            tab.click("#again")
            tab.click("#start")

    assert StoredHand.objects.count() >= 3
    assert all(url.startswith(live_server.url) for url in requests)


def test_a_reload_returns_to_the_same_moment_and_a_double_click_calls_once(tab, sit):
    sit(Sitting.start([Player("You"), Player.of_bot("chump")], seed=0))
    expect(tab.locator("#call")).to_contain_text("Call 50")
    button = tab.locator("#call").bounding_box()
    tab.mouse.move(button["x"] + 20, button["y"] + 20)
    # The worst case: the second click lands once the next turn has begun.
    for clicks in (1, 2):
        tab.mouse.down(click_count=clicks)
        tab.mouse.up(click_count=clicks)
        assert settled(tab) == "moves"
    assert version() == 2
    assert tab.locator("#call").bounding_box() == button

    def moment():
        cards = tab.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")
        return cards, [tab.inner_text(part) for part in ["#stage", "#controls", "#log"]]

    before = moment()
    tab.reload()
    settled(tab)
    assert moment() == before

    tab.dblclick("#call")
    settled(tab)
    assert version() == 3


def test_sizing_sets_the_amount_and_only_the_button_bets(tab, sit):
    sit(heads_up(stacks=[850, 5000]))
    for press, size in [
        (lambda: tab.keyboard.press("2"), "300"),
        (lambda: tab.get_by_role("button", name="Add 25 chips").tap(), "325"),
        (lambda: tab.get_by_role("button", name="4×").tap(), "400"),
        (lambda: tab.keyboard.press("a"), "850"),
        (lambda: tab.press("#slider", "Home"), "200"),
    ]:
        press()
        expect(tab.locator("#raise")).to_contain_text(f"Raise to {size}")
    for typed, why in [("900", "Too high: you have 850"), ("150", "Too low: the least is 200"), ("2,5", "Type an")]:
        tab.fill("#size", typed)
        expect(tab.locator("#prompt")).to_contain_text(why)
        tab.keyboard.press("Enter")
    assert version() == 1

    tab.click("#units")
    tab.fill("#size", "2.5")
    tab.keyboard.press("Enter")
    expect(tab.locator("#log")).to_contain_text("You post 0.5 BB. Tight 2 posts 1 BB")
    expect(tab.locator("#announcer")).to_contain_text("You raise to 2.5 BB")
    assert StoredTable.objects.get().sitting["actions"][-1].endswith("cbr 250")


def test_folding_a_free_check_asks_first_and_the_keyboard_goes_on_to_the_next_hand(tab, sit):
    sit(scripted(heads_up(button=1), Action.call()))
    tab.keyboard.press("f")
    expect(tab.get_by_role("dialog")).to_be_visible()
    tab.keyboard.press("Escape")
    assert version() == 1

    tab.keyboard.press("f")
    tab.keyboard.press("f")
    expect(tab.locator("#prompt")).to_have_text("You lost 100 this hand.")
    tab.keyboard.press("n")
    expect(tab.locator("#stakes")).to_contain_text("Hand 2")
    expect(tab.locator("#announcer")).to_contain_text(re.compile(r"You get \w+ of (clubs|diamonds|hearts|spades)"))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_after_folding_one_press_skips_to_the_next_hand_which_moves_unless_asked_not_to(tab, sit, motion):
    tab.emulate_media(reduced_motion=motion)
    sit(Sitting.start([Player("You"), *[Player.of_bot("chump")] * 5], seed=1, button=3))
    tab.get_by_label("Settings and help").click()
    tab.get_by_label("Relaxed").check()
    tab.keyboard.press("Escape")
    tab.click("#fold")
    tab.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) { window.moved = true; return animate.apply(this, how); };
    }""")
    tab.get_by_role("button", name="Skip to next hand").click()

    expect(tab.locator("#stakes")).to_contain_text("Hand 2")
    assert tab.evaluate("Boolean(window.moved)") == (motion != "reduce")


def assert_laid_out(tab):
    now = tab.viewport_size["width"], tab.viewport_size["height"]
    for width, height in sorted(SIZES, key=lambda size: size != now):  # resizing is the dear part
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate(LAYOUT_FAULTS) == [], f"at {width}×{height}"


def crowded_moments(seats):
    """A five-figure bet at every seat; a side pot for each short stack; every hand shown."""
    players = [Player("You"), *[Player("Conservative")] * (seats - 1)]
    stacks = [40_000, *range(39_000, 39_000 - 1_000 * (seats - 1), -1_000)]
    start = Sitting.start(players, stacks=stacks, seed=3, button=0)
    river = scripted(start, *[Action.call()] * 3 * seats)
    every_seat_bets = scripted(river, *[Action.raise_to(2_050 * turn) for turn in range(1, seats + 2)])
    every_seat_bets = scripted(every_seat_bets, *[Action.call()] * (seats - 2))
    showdown = scripted(river, Action.raise_to(38_700), *[Action.call()] * (seats - 1))
    side_pots = Sitting.start(players, stacks=[90_000, 90_000, *range(12_000, 6_000 * seats, 6_000)], seed=3, button=0)
    side_pots = scripted(side_pots, *[Action.call()] * seats, Action.raise_to(70_000), *[Action.call()] * seats)
    assert (every_seat_bets.actor, len(side_pots.hand.state.pots), showdown.hand_over) == (0, seats - 1, True)
    return every_seat_bets, side_pots, showdown


def played_until(sitting, reached):
    """Everyone calls, smiles, and draws three."""
    while not reached(sitting):
        view = sitting.view(sitting.actor)
        moves = {"bet": Action.call(), "face": Action.face("smile"), "discard": Action.discard(view.hole[:3])}
        sitting = sitting.act(sitting.actor, moves[view.kind])
    return sitting


def wide_moments(game, seats):
    """With faces on: each question that the game asks; a five-figure bet at every seat; every hand shown."""
    players = [Player("You"), *[Player("Conservative")] * (seats - 1)]
    start = Sitting.start(players, game, Stakes(5_000, 10_000, 5_000, faces=True), [95_000] * seats, seed=3, button=0)
    last = len(start.table.game.streets) - 1

    def asks(kind, street):
        return lambda now: now.actor == 0 and (now.view(0).kind, now.view(0).street) == (kind, street)

    discard = [played_until(start, asks("discard", 1))] if start.table.game.draws else []
    betting = played_until(start, lambda now: (now.view(now.actor).kind, now.view(0).street) == ("bet", last))
    bets = scripted(betting, Action.raise_to(12_500), *[Action.call()] * (seats - 2))
    all_in = played_until(start, asks("bet", last))
    while not all_in.hand_over:
        all_in = scripted(all_in, all_in.view(all_in.actor).raise_near(95_000))
    return played_until(start, asks("face", 0)), *discard, bets, all_in


@pytest.mark.parametrize(
    ("game", "seats"),
    [("nlhe", 2), ("nlhe", 6), ("nlhe", 10), ("plhe", 8), ("plo", 2), ("plo", 6), ("plo", 9), ("draw", 2), ("draw", 6)],
)
@pytest.mark.usefixtures("wide_font", "full_meter")
@pytest.mark.slow
def test_nothing_overlaps_is_cut_off_or_scrolls(tab, sit, game, seats):
    for sitting in crowded_moments(seats) if game == "nlhe" else wide_moments(game, seats):
        sit(sitting)
        assert_laid_out(tab)


DRAW_SCENE = """async (display) => {
  const load = (name) => import(new URL(`../table/${name}.js`, document.querySelector("script[src*='play/main']").src));
  const [{ Playback }, { story }, { Amounts }] = await Promise.all(["playback", "story", "amounts"].map(load));
  new Playback(stage, { look: () => ({ amounts: new Amounts(10, false) }) }).jump(story(display));
}"""


@pytest.mark.parametrize("seats", [6, 10])
@pytest.mark.usefixtures("wide_font")
@pytest.mark.slow
def test_both_boards_of_a_hand_run_twice_fit_the_table(tab, sit, seats):
    hand = no_limit(stacks=[30_000] * seats, runs=2).play(",".join(["all-in"] * seats)).hand
    scene = msgspec.json.decode(msgspec.json.encode(retell(hand, 0, [None] * seats)))
    sit(heads_up())
    portraits = [tab.get_attribute(".portrait", "src")] * seats
    tab.evaluate(DRAW_SCENE, {"scene": scene, "portraits": portraits, "positions": {}})

    shown = tab.locator(".board .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert shown == [str(card) for board in hand.state.boards for card in board]
    assert_laid_out(tab)


@pytest.mark.usefixtures("wide_font", "full_meter")
def test_on_a_phone_a_press_swaps_the_presets_for_the_chips_and_a_bad_size_is_explained_in_full(tab, sit):
    sit(heads_up(stacks=[85_000, 5000]))
    tab.set_viewport_size({"width": 360, "height": 560})
    tab.get_by_role("button", name="3×").tap()
    tab.get_by_role("button", name="More ways to size").tap()
    tab.get_by_role("button", name="Add 25 chips").tap()
    expect(tab.locator("#raise")).to_contain_text("Raise to 325")

    tab.fill("#size", "90,000")
    expect(tab.locator("#prompt")).to_have_text("Too high: you have 85,000")
    assert_laid_out(tab)


@pytest.mark.usefixtures("wide_font")
@pytest.mark.slow
def test_the_demo_and_the_replayer_are_as_legible_as_the_table(tab, sit):
    tab.goto("/demo")
    longest = tab.evaluate("""() => {
        const lengths = JSON.parse(document.getElementById("demo").textContent).steps.map(({ note }) => note.length);
        return lengths.indexOf(Math.max(...lengths)) + 1;
    }""")
    tab.fill("#step", str(longest))
    assert_laid_out(tab)
    tab.press("#step", "End")
    assert_laid_out(tab)

    sit(crowded_moments(10)[-1])
    tab.goto(f"/hands/{Entry.objects.get().pk}?at=999")
    expect(tab.locator(".verdict")).to_be_visible()
    assert_laid_out(tab)


def test_at_spread_limit_a_button_for_each_size_is_the_only_way_to_size_a_bet(tab, sit):
    sit(heads_up(game="spread"))
    expect(tab.locator("#presets button")).to_have_text(["+1 BB", "+2 BB", "+5 BB", "+10 BB"])
    expect(tab.locator("#sizing > :visible")).to_have_count(1)
    tab.keyboard.press("3")
    tab.click("#raise")

    expect(tab.locator("#log")).to_contain_text("to 600")
