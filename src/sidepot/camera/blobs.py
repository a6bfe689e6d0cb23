"""The connected parts of a mask."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Blob(NamedTuple):
    """Horizontal runs of pixels, in reading order. A run stops just before its end."""

    rows: NDArray[np.intp]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]

    @property
    def area(self) -> int:
        return int((self.ends - self.starts).sum())

    @property
    def length(self) -> int:
        """The longer side of the box around it."""
        return int(max(self.rows[-1] - self.rows[0] + 1, self.ends.max() - self.starts.min()))

    def outline(self) -> NDArray[np.float64]:
        """The (x, y) of the outermost edges of each row and column, which leaves out any holes."""
        top, left = self.rows[0], self.starts.min()
        steps = np.zeros((self.rows[-1] - top + 1, self.ends.max() - left + 1), np.int8)
        steps[self.rows - top, self.starts - left] = 1
        steps[self.rows - top, self.ends - left] = -1
        mask = steps.cumsum(axis=1, dtype=np.int8)[:, :-1]
        height, width = mask.shape
        across, down = np.arange(width) + 0.5, np.arange(height) + 0.5
        x = np.concatenate([mask.argmax(axis=1), width - mask[:, ::-1].argmax(axis=1), across, across])
        y = np.concatenate([down, down, mask.argmax(axis=0), height - mask[::-1].argmax(axis=0)])
        return np.column_stack([x + left, y + top])


def find_blobs(mask: NDArray[np.bool_], smallest: int, most: int, holes: int = 0) -> list[Blob]:
    """Up to `most` blobs of at least `smallest` pixels and `holes` holes, largest first."""
    stride = mask.shape[1] + 2
    padded = np.zeros((len(mask), stride), bool)
    padded[:, 1:-1] = mask
    flat = padded.ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1])
    starts, ends = changes[::2], changes[1::2]

    # Pair each run with every run that it touches in the next row.
    first = np.searchsorted(ends, starts + stride, side="right")
    counts = np.searchsorted(starts, ends + stride) - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - counts.cumsum() + counts, counts)

    # Union-find, for all pairs at once.
    roots = np.arange(len(starts))
    while ((one := roots[upper]) != (other := roots[lower])).any():
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while ((above := roots[roots]) != roots).any():
            roots = above

    areas = np.bincount(roots, ends - starts)
    loops = np.bincount(roots[upper], minlength=len(areas)) - np.bincount(roots) + 1  # Euler's formula
    wanted = np.flatnonzero((areas >= smallest) & (loops >= holes))
    members = (roots == root for root in wanted[np.argsort(-areas[wanted])[:most]])
    return [Blob(starts[runs] // stride, starts[runs] % stride, ends[runs] % stride) for runs in members]
