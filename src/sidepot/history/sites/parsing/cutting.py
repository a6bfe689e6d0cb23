"""Cutting a stream of text into pieces, with only one piece in memory."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from sidepot.history.text import MAX_HAND_LENGTH

_LONGEST_HEADER = 500


def cut(blocks: Iterable[str], starts_in: Callable[[str], Iterable[int]]) -> Iterator[str]:
    """What comes before the first start, if anything, and then each piece. One that is too long loses its middle."""
    rest = ""
    for block in blocks:
        text = rest + block
        starts = sorted({0, *starts_in(text)})
        for start, end in pairwise(starts):
            yield text[start:end]
        rest = text[starts[-1] :]
        if len(rest) > MAX_HAND_LENGTH + _LONGEST_HEADER:
            rest = rest[: MAX_HAND_LENGTH + 1] + rest[-_LONGEST_HEADER:]
    if rest:
        yield rest
