"""From an untrusted file to a small, upright RGB picture."""

import io
import struct

from PIL import Image, ImageOps, UnidentifiedImageError

from sidepot.errors import InvalidError

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_SIDE = 640
_TOO_MANY_PIXELS = f"the image is too large: the limit is {MAX_PIXELS // 10**6} megapixels"


def open_picture(data: bytes) -> Image.Image:
    if len(data) > MAX_BYTES:
        raise InvalidError(f"the file is too large: the limit is {MAX_BYTES // 10**6} MB")
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)  # reads only the header
        if image.width * image.height <= MAX_PIXELS:
            return _decoded(image)
    except UnidentifiedImageError:
        raise InvalidError("the file is not a PNG, JPEG, WebP, GIF or BMP image") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InvalidError(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):  # each decoder has its own way to fail
        raise InvalidError("the image is damaged or cut short") from None
    raise InvalidError(_TOO_MANY_PIXELS)


def _decoded(image: Image.Image) -> Image.Image:
    image.draft("RGB", (_SIDE, _SIDE))  # a JPEG can be decoded straight to a fraction of its size
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image.load()
    if image.mode != mode:
        image = image.convert(mode)
    image.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    ImageOps.exif_transpose(image, in_place=True)
    if mode == "RGBA":
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return image
