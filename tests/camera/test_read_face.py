import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageDraw

from sidepot.camera import MAX_BYTES, read_face
from sidepot.camera.picture import open_picture
from sidepot.errors import InvalidError
from tests.camera.cards import FACES
from tests.camera.frames import BLUE, RED, WOOD, YELLOW, frames, plain_frame
from tests.kit import sidepot, sidepot_json

FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP"]


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def claiming(width, height):
    """A tiny PNG whose header gives another size."""
    png = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.slow
def test_at_least_98_percent_of_500_hard_frames_are_read_right():
    # Tune the reader on other seeds, or this measures nothing.
    readings = [(face, read_face(frame)) for face, frame in frames(500, seed=52)]

    assert sum(face == read for face, read in readings) >= 490


@pytest.mark.parametrize("face", [*FACES, None])
def test_a_red_shirt_and_a_blue_wall_do_not_vote(face):
    assert read_face(saved(plain_frame(face))) == face


@pytest.mark.parametrize("colour", [YELLOW, WOOD, "black", "white"])
@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (320, 240)])
def test_a_bare_wall_is_no_card(colour, size):
    assert read_face(saved(Image.new("RGB", size, colour))) is None


def test_a_yellow_plate_with_a_tomato_on_it_is_no_card():
    frame = Image.new("RGB", (320, 240), BLUE)
    ImageDraw.Draw(frame).ellipse((70, 30, 250, 210), YELLOW)
    ImageDraw.Draw(frame).ellipse((140, 130, 180, 170), RED)

    assert read_face(saved(frame)) is None


@pytest.mark.parametrize(
    ("kind", "mode"), [*((kind, "RGB") for kind in FORMATS), ("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK")]
)
def test_every_format_and_colour_mode_reads_alike(kind, mode):
    assert read_face(saved(plain_frame("frown").convert(mode), kind)) == "frown"


@pytest.mark.parametrize("mode", ["1", "L", "LA", "I;16"])
def test_a_grey_picture_has_no_card(mode):
    assert read_face(saved(plain_frame("smile").convert("L").convert(mode))) is None


def test_what_is_transparent_is_not_seen():
    frame = plain_frame("smile")
    frame.putalpha(0)

    assert read_face(saved(frame)) is None


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo = saved(plain_frame("angry").resize((1600, 1200)), "JPEG", exif=exif)

    assert open_picture(photo).size == (480, 640)
    assert read_face(photo) == "angry"


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_is_refused(kind):
    whole = saved(plain_frame("smile"), kind)
    for length in (20, len(whole) // 2):
        with pytest.raises(InvalidError, match=r"cut short|not a PNG"):
            read_face(whole[:length])


@pytest.mark.filterwarnings("error::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(b"", "not a PNG", id="empty"),
        pytest.param(b"<svg/>", "not a PNG", id="text"),
        pytest.param(saved(Image.new("RGB", (8, 8)), "TIFF"), "not a PNG", id="tiff"),
        *(pytest.param(claiming(side, side), "50 megapixels", id=str(side)) for side in (7100, 10_000, 100_000)),
    ],
)
def test_what_is_no_image_or_a_huge_one_is_refused_from_its_header(data, reason):
    with pytest.raises(InvalidError, match=reason):
        read_face(data)


def test_a_huge_file_is_refused():
    with pytest.raises(InvalidError, match="20 MB"):
        read_face(saved(plain_frame("smile")).ljust(MAX_BYTES + 1))


@pytest.mark.parametrize("face", ["angry", None])
def test_the_command_names_the_face(face, tmp_path):
    plain_frame(face).save(tmp_path / "frame.jpg")

    assert sidepot_json("face", tmp_path / "frame.jpg") == {"face": face}


@pytest.mark.parametrize(("name", "reason"), [("missing.png", "can't read"), ("notes.png", "not a PNG")])
def test_the_command_says_what_is_wrong_with_a_file(name, reason, tmp_path):
    (tmp_path / "notes.png").write_text("milk, eggs")
    result = sidepot("face", tmp_path / name)

    assert result.returncode == 1
    assert name in result.stderr
    assert reason in result.stderr
