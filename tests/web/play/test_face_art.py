from importlib.resources import files

import pytest

from sidepot.camera import read_face
from tests.camera.cards import FACES

pytestmark = pytest.mark.slow


def test_the_camera_reads_our_own_cards_as_a_browser_draws_them(chromium):
    page = chromium.new_page(viewport={"width": 640, "height": 480})
    for face in FACES:
        art = (files("sidepot.web") / f"static/art/faces/{face}.svg").read_text("utf-8")
        for width, behind in [(90, "white"), (200, "royalblue"), (440, "black")]:
            page.set_content(f'<body style="background: {behind}"><div style="width: {width}px">{art}</div>')

            assert read_face(page.screenshot()) == face, width
    page.close()
