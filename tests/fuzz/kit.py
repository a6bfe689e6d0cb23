"""A target takes any bytes, uses what it has read, and may raise nothing but SidepotError."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple


class Target(NamedTuple):
    read: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]  # each must be accepted


TARGETS: dict[str, Target] = {}


def all_targets():
    """Django must be set up."""
    for module in ("targets", "room_targets"):
        import_module(f"tests.fuzz.{module}")
    return TARGETS


def target(seeds):
    def register(read):
        TARGETS[read.__name__] = Target(
            read, lambda: [seed.encode() if isinstance(seed, str) else seed for seed in seeds()]
        )
        return read

    return register


def typed(data):
    """As the command line gives it."""
    return data.decode(errors="surrogateescape")
