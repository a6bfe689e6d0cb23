"""Choosing a look, and adding art by adding files."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest
from django.test import Client
from playwright.sync_api import expect

from sidepot.play import Player, Sitting
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.appearance import art, export, felt
from sidepot.web.people.appearance.models import Appearance

CHOICES = {"front": "jumbo", "back": "tide", "icon": "panda", "felt": "#ffffff"}


@pytest.fixture
def add_art(tmp_path, monkeypatch):
    monkeypatch.setattr(art, "data_folder", lambda: tmp_path)

    def add(path, text):
        file = tmp_path / "art" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
        return file

    return add


def picture(title):
    return f'\ufeff<svg xmlns="http://www.w3.org/2000/svg"><title>{title}</title></svg>'


def test_every_packaged_file_is_a_choice_and_holds_only_shapes():
    for kind in art.USUAL:
        found = art.choices(kind)
        assert len(found) == len(list(found[art.USUAL[kind]].file.parent.iterdir())) >= 4
        for node in (node for one in found.values() for node in ElementTree.parse(one.file).iter()):
            assert node.tag.split("}")[1] not in ("script", "style", "text", "image")
            assert "style" not in node.attrib


def test_a_look_is_kept_for_its_own_user_only(client, db):
    client.post("/appearance", CHOICES)

    assert 'data-icon="/static/art/icons/panda.svg"' in client.get("/rules").text
    assert "fronts/jumbo.svg#As" in client.get("/rules").text
    assert 'data-icon="/static/art/icons/fox.svg"' in Client().get("/rules").text


@pytest.mark.parametrize("wrong", [{"felt": "red; }"}, {"felt": ""}, {"back": "../logo"}, {"front": "tide"}])
def test_a_choice_that_is_not_offered_is_refused_in_words(client, db, wrong):
    answer = client.post("/appearance", CHOICES | wrong)

    assert answer.status_code == 422
    assert re.search("Choose one of the card|The felt needs a colour", answer.text)
    assert not Appearance.objects.exists()


def test_saving_leads_back_only_to_a_page_of_this_room(client, db):
    assert client.post("/appearance?next=/rules", CHOICES).url == "/rules"
    assert client.post("/appearance?next=//elsewhere.invalid", CHOICES).url == "/appearance"


def test_the_stylesheet_repeats_nothing_but_a_colour(client):
    assert "body" not in client.get("/appearance.css", {"felt": "#123456;}body{", "back": '")}body{'}).text


def test_a_hosts_file_is_offered_by_its_title_until_it_is_removed(client, db, add_art):
    file = add_art("backs/Our club.SVG", picture("&lt;script&gt; Club"))

    assert "&lt;script&gt; Club" in client.get("/appearance").text
    client.post("/appearance", CHOICES | {"back": "Our club"})
    sheet = re.search(r'"(/appearance\.css[^"]+)', client.get("/rules").text)[1].replace("&amp;", "&")
    served = client.get(re.search(r'url\("(.+)"\)', client.get(sheet).text)[1])
    assert served.content == file.read_bytes()
    assert served.headers["Content-Security-Policy"].startswith("default-src 'none'")
    file.unlink()
    assert "back=crimson" in client.get("/rules").text


@pytest.mark.parametrize(
    ("text", "why"),
    [("hello", "syntax"), ("<html/>", "not an SVG"), (picture("Empty"), "no symbol for 2c"), (" " * 2_000_001, "over")],
    ids=["text", "html", "no cards", "huge"],
)
def test_a_broken_file_is_left_out_and_the_host_is_told_why(add_art, caplog, text, why):
    add_art("fronts/broken.svg", text)

    assert "broken" not in art.choices("fronts")
    assert why in caplog.text


def test_white_text_can_be_read_on_any_felt():
    for channels in product(range(0, 256, 51), repeat=3):
        shown = bytes.fromhex(felt.under_white(f"#{bytes(channels).hex()}")[1:])
        luminance = sum(share * (one / 255) ** 2.2 for share, one in zip((0.2126, 0.7152, 0.0722), shown, strict=True))
        assert 1.05 / (luminance + 0.05) >= 4.5
    assert felt.under_white(felt.USUAL) == felt.USUAL


def test_a_guests_look_passes_to_an_account_that_has_none(db):
    guest, bare, dressed = create_guest(), create_guest(), create_guest()
    Appearance.objects.create(user=guest, **CHOICES)
    Appearance.objects.create(user=dressed, icon="cat")
    export.adopt(guest, bare)
    export.adopt(guest, dressed)

    assert export.export(bare) == CHOICES
    assert export.export(dressed)["icon"] == "cat"


@pytest.mark.slow
def test_choices_show_in_the_preview_at_once_and_at_the_table_once_saved(tab, sit, add_art):
    add_art("fronts/club.svg", art.find("fronts", "jumbo").file.read_text().replace("Jumbo", "Club deck"))

    def wears_the_look():
        expect(tab.locator(".mine .portrait")).to_have_attribute("src", re.compile("panda"))
        expect(tab.locator(".mine .card use").first).to_have_attribute("href", re.compile("^/art/fronts/club.svg#"))
        expect(tab.locator(".card.down").first).to_have_css("background-image", re.compile("tide"))
        expect(tab.locator(".felt")).to_have_css("--cloth", "#c2a36b")
        expect(tab.locator(".mine .card use").first).to_be_visible()

    tab.goto("/appearance")
    for name in ("Club deck", "Tide", "Panda", "Sand"):
        tab.get_by_label(name).click()
    wears_the_look()
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_text("look is saved")).to_be_visible()
    sit(Sitting.start([Player("You"), Player("Other")]))
    wears_the_look()
