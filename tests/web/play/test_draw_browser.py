"""Five-card draw in Chromium, whose fake camera shows a frowning card."""

import pytest
from playwright.sync_api import expect

from sidepot.history.phh.codec import write_hand
from sidepot.play import Player, Sitting
from sidepot.web.play.table.models import StoredHand, StoredTable
from tests.camera.frames import plain_frame
from tests.web.play.test_browser import settled

pytestmark = pytest.mark.slow

KEEP_STREAMS = """
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.streams = [];
  navigator.mediaDevices.getUserMedia = (wish) => ask(wish).then((stream) => (streams.push(stream), stream));
"""
TRACKS = "streams.map((stream) => stream.getTracks()[0].readyState)"


@pytest.fixture(scope="module")
def chromium_flags(tmp_path_factory):
    frame = plain_frame("frown").convert("YCbCr")
    luma, *chroma = frame.split()
    header = f"YUV4MPEG2 W{frame.width} H{frame.height} F10:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
    film = tmp_path_factory.mktemp("camera") / "frown.y4m"
    film.write_bytes(header + luma.tobytes() + b"".join(plane.reduce(2).tobytes() for plane in chroma))
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]


def against_mirror():
    return Sitting.start([Player("You"), Player.of_bot("mirror")], "draw", seed=1)


def own_cards(tab):
    return tab.locator(".mine .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def test_a_whole_hand_of_draw_with_a_face_read_from_the_camera(tab, sit):
    tab.context.grant_permissions(["camera"])
    tab.add_init_script(KEEP_STREAMS)
    sit(against_mirror())
    tab.keyboard.press("v")
    expect(tab.locator("#camera")).to_contain_text("That’s a frown.")
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Use the camera").click()
    expect(tab.get_by_role("button", name="Show this face")).to_be_enabled()
    assert (tab.evaluate(TRACKS), StoredTable.objects.get().version) == (["ended", "live"], 1)
    tab.get_by_role("button", name="Show this face").click()
    expect(tab.get_by_role("group", name="Eye for Eye").get_by_alt_text("a frown")).to_be_visible()
    assert tab.evaluate(TRACKS) == ["ended", "ended"]

    assert settled(tab) == "moves"
    tab.click("#call")
    assert settled(tab) == "discard"
    expect(tab.locator("#draw")).to_contain_text("Stand pat")
    dealt = own_cards(tab)
    tab.locator(".mine .card").nth(4).tap()
    for key in "414":
        tab.keyboard.press(key)
    tab.get_by_role("button", name="Draw 2").click()
    assert settled(tab) == "face"
    assert (len(own_cards(tab)), set(own_cards(tab)) & set(dealt)) == (5, set(dealt[1:4]))
    expect(tab.locator(".mine .drew")).to_have_text("Drew 2")
    expect(tab.locator(".seat:not(.mine) .drew")).to_be_visible()
    expect(tab.locator("#announcer")).to_contain_text("You draw 2 cards")

    tab.keyboard.press("1")
    while settled(tab) == "moves":
        tab.click("#call")
    expect(tab.locator(".card.lit")).to_have_count(5)
    expect(tab.get_by_role("button", name="Deal checked")).to_be_visible()
    phh = write_hand(StoredHand.objects.get().sitting().hand)
    assert phh.count("face frown") == phh.count("face smile") == 2

    tab.get_by_role("button", name="Change opponent").click()
    tab.get_by_role("combobox").select_option("nasty")
    tab.get_by_role("button", name="Deal", exact=True).click()
    expect(tab.get_by_role("group", name="Nasty")).to_be_visible()


def test_without_a_camera_a_line_says_why_and_the_buttons_still_work(tab, sit):
    sit(against_mirror())
    for change, why in [
        ("0", "not allowed"),
        ("navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError'))", "No cam"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "plain HTTP"),
    ]:
        tab.evaluate(f"() => {{ {change}; }}")
        tab.click("#use-camera")
        expect(tab.locator("#prompt")).to_contain_text(why)
    tab.get_by_role("button", name="Angry").click()
    expect(tab.locator("#log")).to_contain_text("You look angry")


def test_picking_draw_in_the_form_gives_heads_up_with_antes_and_faces(tab):
    tab.goto("/new")
    tab.check("[name=game][value=draw]")
    expect(tab.get_by_label("Small blind")).to_be_hidden()
    expect(tab.get_by_label("Smallest bet", exact=True)).to_have_value("100")
    tab.check("[name=game][value=plo]")
    expect(tab.locator("#count")).to_have_text("You and 5 opponents")
    expect(tab.get_by_label("Ante", exact=True)).to_have_value("0")
    expect(tab.get_by_label("No faces")).to_be_checked()
    tab.click("[data-preset=draw]")
    expect(tab.get_by_label("Cash game")).to_be_checked()
    tab.click("#start")

    assert settled(tab) == "face"
    expect(tab.locator("#stakes")).to_contain_text("Ante 50")
    sitting = Sitting.from_json(StoredTable.objects.get().sitting)
    assert ([player.bot for player in sitting.players], sitting.table.rebuys) == ([None, "mirror"], (5000, 5000))
