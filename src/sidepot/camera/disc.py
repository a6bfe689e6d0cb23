"""Finds yellow discs, which from an angle are ellipses."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from sidepot.camera.blobs import find_blobs

_SEARCH_SIDE = 240
FLAT_SIDE = 64
_SMALLEST_RADIUS = 7  # pixels, at the size of the search
_NARROWEST = 0.4  # of the long axis: a card turned about 65 degrees away
_SECTORS = 24
_SECTORS_IN_VIEW = 16  # a thumb, the frame's edge or another yellow thing may hide the rest of the rim
_STARTS = np.linspace(0, 2 * np.pi, 8, endpoint=False)[:, None]

# No single level suits every lamp and paint, and also parts a card from a yellowish thing behind it.
LEAST_YELLOW = 0.27
_YELLOWS = (LEAST_YELLOW, 0.55, 0.95)
_EDGES = (0.1, 0.3)  # changes of colour, relative to brightness, that part one yellow thing from the next


class Disc(NamedTuple):
    centre: NDArray[np.float64]
    stretch: NDArray[np.float64]  # the matrix that takes the unit circle to the rim
    rim: float  # the share of the rim that was seen

    @property
    def radius(self) -> float:
        return float(np.linalg.det(self.stretch) ** 0.5)

    def flattened(self, picture: Image.Image) -> NDArray[np.float32]:
        """The square around the disc as if seen head-on, as planes of red, green and blue. NaN is unseen."""
        (a, b), (d, e) = self.stretch * 2 / FLAT_SIDE
        c, f = self.centre - self.stretch.sum(axis=1)
        size = (FLAT_SIDE, FLAT_SIDE)
        flat = picture.transform(size, Image.Transform.AFFINE, (a, b, c, d, e, f), Image.Resampling.BILINEAR)
        planes = _planes(flat.filter(ImageFilter.BoxBlur(1)))
        steps, margin = np.arange(FLAT_SIDE) + 0.5, 3 * self.radius / FLAT_SIDE
        x, y = a * steps + b * steps[:, None] + c, d * steps + e * steps[:, None] + f
        beyond = (np.minimum(x, y) < margin) | (x > picture.width - margin) | (y > picture.height - margin)
        planes[:, beyond] = np.nan
        return planes


def yellowness(colours: NDArray[np.float32]) -> NDArray[np.float32]:
    """Below 0.2 for skin, wood and grey, and above 0.5 for yellow. Warm and cool light move the two ratios in step."""
    red, green, blue = np.log(colours + 4)
    result: NDArray[np.float32] = (green - blue) - 1.7 * np.maximum(red - green, 0)
    return result


def find_discs(picture: Image.Image) -> list[Disc]:
    """Fullest rim first. One disc may be found several times, with slightly different rims."""
    scale = max(1, max(picture.size) / _SEARCH_SIDE)
    width, height = (max(1, round(side / scale)) for side in picture.size)
    small = picture.resize((width, height), Image.Resampling.BILINEAR)
    masks = _yellow_masks(small)
    blobs = (blob for mask in masks for blob in find_blobs(mask, 2 * _SMALLEST_RADIUS**2, most=4, holes=1))
    fitted = (_fit(blob.outline(), width, height) for blob in blobs)
    discs = [Disc(disc.centre * scale, disc.stretch * scale, disc.rim) for disc in fitted if disc]
    return sorted(discs, key=lambda disc: (-disc.rim, -disc.radius))


def _planes(picture: Image.Image) -> NDArray[np.float32]:
    return np.array([np.asarray(band) for band in picture.split()], np.float32)


def _yellow_masks(picture: Image.Image) -> Iterator[NDArray[np.bool_]]:
    planes = _planes(picture.filter(ImageFilter.BoxBlur(0.3)))
    red, green, _ = planes
    yellow = yellowness(planes)
    around = np.asarray(picture.getchannel("G").filter(ImageFilter.BoxBlur(3)), np.float32)
    # Ink and outlines, however faint, are darker than what is around them.
    possible = (green > 30) & (red > 0.78 * green) & (green > 0.94 * around)
    for level in _YELLOWS:
        yield possible & (yellow > level)

    change = np.zeros_like(red)
    change[1:-1] = np.abs(planes[:, 2:] - planes[:, :-2]).sum(axis=0)
    change[:, 1:-1] += np.abs(planes[:, :, 2:] - planes[:, :, :-2]).sum(axis=0)
    for edge in _EDGES:
        yield possible & (yellow > LEAST_YELLOW) & (change < edge * green + 6)


def _fit(outline: NDArray[np.float64], width: int, height: int) -> Disc | None:
    """The ellipse that most of the outline follows, if there is one."""
    outline = outline[((outline > 0) & (outline < (width, height))).all(axis=1)]  # the frame's edge is no rim
    if len(outline) < 6 * _SMALLEST_RADIUS:
        return None
    outline = outline[:: 1 + len(outline) // 200]
    middle = outline.mean(axis=0)
    x, y = (outline - middle).T
    terms = np.array([x * x - y * y, x * y, x, y, np.ones_like(x)])
    squares = x * x + y * y

    # Several fits at once. Each starts from one side of the outline, and heeds dents and bulges less each time.
    weights = (np.cos(np.arctan2(y, x) - _STARTS) > 0) + 1e-4
    for tolerance in (2.0, 1.2, 0.8, 0.8):
        weighted = terms * weights[:, None]
        conics = np.linalg.solve(weighted @ terms.T + 1e-6 * np.eye(5), -weighted @ squares[:, None])
        skew, b, d, e, f = conics.transpose(1, 0, 2)
        a, c = 1 + skew, 1 - skew
        slope = np.hypot(2 * a * x + b * y + d, 2 * c * y + b * x + e)
        misses = np.abs(squares + conics[..., 0] @ terms) / (slope + 1e-9)  # near enough the distance in pixels
        weights = 1 / (1 + (misses / tolerance) ** 2) ** 2

    oval = np.hypot(skew, b / 2)[:, 0] < (1 - _NARROWEST**2) / (1 + _NARROWEST**2)
    best = int((weights.sum(axis=1) * oval).argmax())
    if not oval[best]:
        return None
    a, b, c, d, e, f = (term[best, 0] for term in (a, b, c, d, e, f))
    values, axes = np.linalg.eigh(np.array([[a, b / 2], [b / 2, c]]))
    x0, y0 = np.array([b * e - 2 * c * d, b * d - 2 * a * e]) / (4 * a * c - b * b)
    long, short = radii = np.sqrt(max(0, -f - (d * x0 + e * y0) / 2) / values)
    if short < _SMALLEST_RADIUS:
        return None
    along, across = axes.T @ np.array([x - x0, y - y0])[:, misses[best] < 0.55 + 0.025 * short]
    sectors = np.floor(np.arctan2(across / short, along / long) * _SECTORS / (2 * np.pi))
    seen = len(np.unique(sectors))
    if seen < _SECTORS_IN_VIEW:
        return None
    return Disc(middle + np.array([x0, y0]), axes * radii @ axes.T, seen / _SECTORS)
