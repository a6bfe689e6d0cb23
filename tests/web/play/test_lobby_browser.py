"""The lobby, the new-game form and saved games in Chromium, by mouse."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from sidepot.bots import BOTS
from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Stakes
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table.models import StoredTable
from tests.web.play.test_browser import SIZES

pytestmark = pytest.mark.slow


def press(tab, name, role="button"):
    tab.get_by_role(role, name=name, exact=True).click()


def test_a_phones_first_screen_has_the_ways_to_start_and_its_menu_scrolls_only_downwards(tab, wide_font):
    tab.set_viewport_size({"width": 390, "height": 664})
    tab.goto("/")
    for way in "#play", "#with-friends", "#learn", "#next-step":
        expect(tab.locator(way)).to_be_in_viewport(ratio=1)

    press(tab, "Menu")
    for width, height in SIZES:
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.locator("#menu").evaluate("menu => menu.scrollWidth - menu.clientWidth") == 0, width


def test_on_a_phone_a_guest_sets_up_a_game_finds_it_remembered_and_discards_it(tab, monkeypatch):
    monkeypatch.setitem(GAMES, "lhe", replace(GAMES["lhe"], max_seats=3))
    monkeypatch.setattr(BOTS["tight"], "games", ("nlhe",))
    tab.set_viewport_size({"width": 390, "height": 844})
    tab.goto("/")
    press(tab, "Menu")
    press(tab, "New game", "link")
    tab.check("[name=game][value=lhe]")
    expect(tab.locator("[data-bot=tight]")).to_be_hidden()
    expect(tab.locator("#count")).to_have_text("You and 2 opponents: a full table")
    tab.click("[data-preset=heads-up]")
    press(tab, "One more Tight")
    tab.fill("[name=stack-tight-1]", "1234")
    tab.check("[value=last-chip]")
    assert tab.evaluate("document.documentElement.scrollWidth") == 390
    tab.click("#start")
    expect(tab.locator(".seat")).to_have_count(3)
    table = Sitting.from_json(StoredTable.objects.get().sitting).table
    assert (table.stacks, table.stakes) == ((5000, 1234, 5000), Stakes(50, 100, 0, 4, 10))

    tab.goto("/new")
    expect(tab.locator("[name=stack-tight-1]")).to_have_value("1234")
    tab.goto("/continue")
    press(tab, "Discard")
    press(tab, "Keep it")
    assert StoredTable.objects.exists()
    press(tab, "Discard")
    press(tab, "Discard it")
    expect(tab.locator(".empty")).to_be_visible()


def test_a_folded_family_can_be_seated_shows_when_remembered_and_is_hidden_at_a_game_that_it_does_not_play(tab):
    tab.goto("/new")
    bayesians = tab.locator(".family", has_text="The Bayesians")
    expect(tab.locator("[data-bot=novice]")).to_be_hidden()
    expect(tab.locator(".family", has_text="The draw players")).to_be_hidden()
    press(tab, "Clear the table")
    expect(tab.locator("#start")).to_be_disabled()
    bayesians.locator("summary").click()
    press(tab, "One more Novice")
    tab.click("#start")
    expect(tab.locator(".seat")).to_have_count(2)

    tab.goto("/new")
    expect(tab.locator("[data-bot=novice]")).to_be_visible()
    expect(bayesians.locator(".badge")).to_have_text("1 seated")


def test_an_opponent_who_plays_only_heads_up_never_shares_the_table(tab, monkeypatch):
    for name in "nash", "nash-fast":
        monkeypatch.setattr(BOTS[name], "max_seats", 2)

    def seated():
        return tab.locator(".picked").evaluate_all("tiles => tiles.map(tile => tile.dataset.bot)")

    tab.goto("/new")
    for title, name in ("Nash", "nash"), ("Nash Fast", "nash-fast"), ("Tight", "tight"):
        press(tab, f"One more {title}")
        assert seated() == [name]
    tab.click("[data-preset=nash-duel]")
    assert seated() == ["nash"]
    expect(tab.locator("#count")).to_have_text("You and 1 opponent: heads-up")
    expect(tab.get_by_role("button", name="One more Nash", exact=True)).to_be_disabled()
    tab.fill("[name=seats-tight]", "1")
    expect(tab.locator("#count")).to_contain_text("Nash plays only heads-up")
    expect(tab.locator("#start")).to_be_disabled()
    tab.check("[name=game][value=plo]")
    assert "nash" not in seated()
    expect(tab.locator("#start")).to_be_enabled()


def test_a_guest_saves_in_mid_hand_downloads_deletes_uploads_and_loads(tab, sit):
    sit(Sitting.start([Player("You"), Player.of_bot("tight")], seed=1))
    prompt = tab.inner_text("#prompt")
    press(tab, "Save")
    tab.keyboard.type("farc 1")  # each of these keys is also a move
    press(tab, "Save game")
    expect(tab.locator("#saved")).to_have_text("Saved as “farc 1”.")
    assert StoredTable.objects.get().version == 1
    first = Save.objects.get().saved
    press(tab, "Save")
    press(tab, "Save game")
    press(tab, "Pick another name")
    assert Save.objects.get().saved == first
    press(tab, "Save game")
    press(tab, "Overwrite")
    expect(tab.locator("#ask-save")).to_be_hidden()
    assert Save.objects.get().saved > first

    tab.goto("/saves")
    with tab.expect_download() as download:
        press(tab, "Download farc 1", "link")
    press(tab, "Delete farc 1")
    press(tab, "Delete it")
    expect(tab.locator(".empty")).to_be_visible()
    tab.set_input_files("[name=file]", {"name": "film.json", "mimeType": "text/plain", "buffer": b"x" * 1_100_000})
    press(tab, "Upload")
    expect(tab.locator("#upload-refusal")).to_contain_text("over the limit of 512 KB")
    tab.set_input_files("[name=file]", download.value.path())
    press(tab, "Upload")
    press(tab, "Load farc 1")
    expect(tab.locator("#prompt")).to_have_text(prompt)
    assert StoredTable.objects.count() == 2
