"""From guest to regular, in Chromium, against a real server that dies on the way."""

import pytest
from playwright.sync_api import expect

PASSWORD = "violet kettle harbour"
DETAILS = {"First name": "Augusta", "Last name": "Lovelace", "Username": "ada", "E-mail": "ada@example.org"}


@pytest.fixture
def new_browser(chromium, room):
    contexts, errors = [], []

    def new_browser():
        contexts.append(chromium.new_context(base_url=room.url, viewport={"width": 1440, "height": 900}))
        contexts[-1].add_init_script("""localStorage["sidepot.preferences.v1"] ??= '{"speed": "instant"}'""")
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield new_browser
    for context in contexts:
        context.close()
    assert not errors


def settled(page):
    return page.wait_for_selector("#controls[data-state]:not([data-state=waiting])").get_attribute("data-state")


def table(page):
    """Every card and chip that this seat can see."""
    seen = page.request.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()
    return {key: seen[key] for key in ("hand_over", "pot", "board", "seats", "legal")}


def felt(page):
    return page.evaluate("getComputedStyle(document.querySelector('#stage')).getPropertyValue('--felt').trim()")


def fill(page, fields, button):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)
    page.locator("main").get_by_role("button", name=button, exact=True).click()


@pytest.mark.slow
def test_a_guest_registers_saves_in_mid_hand_and_finishes_it_after_a_crash(room, new_browser):
    room.start()
    page = new_browser()
    page.goto("/")
    page.click("#play")
    if settled(page) == "moves":
        page.click("#fold")
        if page.is_visible("#ask-fold"):
            page.get_by_role("button", name="Fold anyway").click()
    while settled(page) != "moves":
        page.click("#next")
    game, moment = page.url, table(page)

    page.goto("/register")
    fill(page, DETAILS | {"Password": PASSWORD, "Password again": PASSWORD}, "Register")
    expect(page.get_by_text("Your account is ready")).to_be_visible()
    page.goto("/appearance")
    with page.expect_response(lambda response: response.request.method == "POST"):
        fill(page, {"Any colour": "#234e9a"}, "Save")
    page.wait_for_load_state()
    page.goto(game)
    settled(page)
    page.click("#save")
    fill(page, {"Name": "Friday 🂡"}, "Save game")
    expect(page.locator("#saved")).to_be_visible()

    room.kill()
    room.start()
    page.reload()
    expect(page.locator("#restart")).to_contain_text("The room is back")
    notice = page.locator("#restart").bounding_box()
    assert notice["y"] + notice["height"] <= page.locator(".play").bounding_box()["y"]
    page.click("#restart button")
    expect(page.locator("#restart")).to_be_hidden()
    assert table(page) == moment

    page = new_browser()
    page.goto("/sign-in")
    fill(page, {"Username or e-mail": "ada", "Password": PASSWORD}, "Sign in")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Saved games").click()
    page.get_by_role("button", name="Load Friday 🂡").click()
    assert settled(page) == "moves"
    assert page.url != game
    assert (table(page), felt(page)) == (moment, "#234e9a")
    while settled(page) == "moves":
        page.click("#call")
    end = table(page)
    assert end["hand_over"]
    assert sum(seat["stack"] for seat in end["seats"]) == moment["pot"] + sum(seat["stack"] for seat in moment["seats"])

    # The admin, under the same content policy.
    assert room.command("host", "admin", "ada").returncode == 0
    page.goto("/admin/accounts/user/")
    page.check("#action-toggle")
    expect(page.locator(".action-counter")).to_have_text("1 of 1 selected")
    page.locator("#result_list").get_by_role("link", name="ada").click()
    expect(page.get_by_label("Last name")).to_have_value("Lovelace")
