"""Tells which face is on a disc, by its one patch of colour."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.camera.blobs import Blob, find_blobs
from sidepot.camera.disc import FLAT_SIDE, LEAST_YELLOW, yellowness

_AXIS = np.linspace(-1, 1, FLAT_SIDE)
_RADIUS = np.hypot(_AXIS, _AXIS[:, None])
_INSIDE = 0.9  # of the radius: beyond it are the outline and the blur of whatever is behind
_THUMB = 0.72  # of the radius: what reaches in from the rim, but no further than this, is not drawn on the card
_SMALLEST_PATCH = 16  # pixels of the flattened disc: half a percent of it
_LARGEST_PATCH = 640  # a fifth of it: more is the room, seen through a ring
_PLAIN = 0.85  # the share of a typical card that is bare yellow

Mask = NDArray[np.bool_]


class FaceReading(NamedTuple):
    face: str
    likeness: float  # to a card, up to 1


def face_on(disc: NDArray[np.float32], radius: float) -> FaceReading | None:
    """`disc` is the red, green and blue of the square around it, and `radius` its size in the picture."""
    inside = (_RADIUS < _INSIDE) & ~np.isnan(disc[0])
    middle = inside & (_RADIUS < 0.75)
    if middle.sum() < 0.75 * (_RADIUS < 0.75).sum():
        return None
    brightness = disc[0] + disc[1]
    bare = middle & (brightness >= np.median(brightness[middle]))
    yellow_red, yellow_green, yellow_blue = yellow = np.median(disc[:, bare], axis=1)
    if yellowness(yellow) < LEAST_YELLOW + 0.05 or yellow_red < 0.78 * yellow_green:
        return None

    # Measured against the disc's own yellow, which cancels the lamp: yellow is (1, 1, 0), and its shadows (k, k, 0).
    red, green = disc[0] / yellow_red, disc[1] / yellow_green
    blue = (disc[2] - yellow_blue * (red + green) / 2) / yellow_green
    depth, greener = 1 - np.minimum(red, green), green - red
    noise = 1.5 * np.median(np.abs(greener[bare]))
    deepest = np.percentile(depth[middle], 98)
    marks, bold_marks = (inside & (depth > max(0.12, share * deepest)) for share in (0.25, 0.42))
    plain = ~bold_marks & (np.abs(blue) < 0.2) & (depth > -0.25)
    if deepest < 0.18 + 2 * noise or plain[inside].mean() < 0.55 or plain[_RADIUS < 0.45].mean() < 0.25:
        return None
    if not (_looks_drawn(bold_marks) or _looks_drawn(marks)):
        return None

    # Blur thins a colour with yellow, so each is judged by its ratios more than by its strength.
    reds = _patches(inside & (-greener > 0.05 + noise + 0.27 * depth) & (-greener > blue) & (depth > 0.2))
    greens = _patches(inside & (greener > 0.03 + noise + 0.12 * depth) & (greener > 0.03 + blue) & (depth > 0.2))
    # Only on a small disc is a tear washed out. On a large one, what is barely blue is the white of an eye.
    least_blue, margin = (1.2, 0.0) if radius < 27 else (1.4, 0.06)
    blues = _patches(inside & (depth > 0.3) & (blue > 0.33) & (greener > 0.05) & (disc[2] > least_blue * disc[0]))
    palest = blue[middle].max()
    if not blues and greens < 3 * _SMALLEST_PATCH and palest > 0.25 + noise:
        # A faint tear has the colour of a blurred eye with its white, but eyes come in pairs.
        pale = inside & (blue > 0.45 * palest)
        if sum(_reach(blob).min() < _THUMB for blob in find_blobs(pale, _SMALLEST_PATCH // 2, most=6)) == 1:
            blues = _patches(pale & (depth > 0.17) & (greener > 0.03 + margin))
        else:
            blues = _patches(inside & (blue > 0.22) & (depth > 0.25) & (greener > margin + noise + 0.22 * blue))
    # Blue blurs into yellow through green, so a tear has a green fringe.
    area, face = max((reds, "smile"), (3 * blues, "frown"), (greens, "angry"))
    if area > _LARGEST_PATCH * (3 if face == "frown" else 1):
        return None
    return FaceReading(face if area else "straight", min(1, plain[inside].mean() / _PLAIN))


def _looks_drawn(marks: Mask) -> bool:
    """Eyes and a mouth are a few marks, not in a line. A lemon has none, a roll of tape one, a note only long ones."""
    blobs = [blob for blob in find_blobs(marks, 8, most=12) if _reach(blob).min() < _THUMB]
    if not 2 <= len(blobs) < 12 or all(blob.length > 0.38 * FLAT_SIDE for blob in blobs):
        return False
    if blobs[0].area > _LARGEST_PATCH or marks[(_RADIUS > 0.78) & (_RADIUS < _INSIDE)].mean() > 0.35:
        return False
    if all(_reach(blob).max() > _INSIDE - 0.025 for blob in blobs):
        return False
    places = np.nonzero(marks & (_RADIUS < 0.8))
    return len(places[0]) > 2 and bool(np.linalg.eigvalsh(np.cov(places))[0] > (0.075 * FLAT_SIDE) ** 2)


def _patches(mask: Mask) -> int:
    """The area, without specks and thumbs."""
    return sum(blob.area for blob in find_blobs(mask, _SMALLEST_PATCH, most=4) if _reach(blob).min() < _THUMB)


def _reach(blob: Blob) -> NDArray[np.float64]:
    """How far from the centre the ends and middles of its runs lie."""
    reach: NDArray[np.float64] = _RADIUS[blob.rows, [blob.starts, (blob.starts + blob.ends) // 2, blob.ends - 1]]
    return reach
