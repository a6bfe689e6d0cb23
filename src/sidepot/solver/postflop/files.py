"""Solution files: a zip of `solution.json` and of arrays as raw numbers, low byte first.

An exact solution has `strategy`, with each stored odds as 16 bits. A quick one has its first street's `odds` and
`values`, as 32-bit floats.
"""

import math
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
import numpy as np

from sidepot.cards.holdings import HOLDINGS
from sidepot.errors import InvalidError, SidepotError
from sidepot.files import replacing
from sidepot.kernels.half_floats import HALF, as_floats, as_stored
from sidepot.solver.core.layout import GameLayout
from sidepot.solver.core.leaves import Floats, aligned_zeros
from sidepot.solver.core.memory import has_room, require_room
from sidepot.solver.postflop.quick_node import QuickGame
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.quick.street import SolvedStreet

Game: TypeAlias = GameLayout | QuickGame

FORMAT = 2  # format 1 has none of the fields with a default, and no rake
_CERTAIN = 0xFFFF
_PIECE = 1 << 20  # numbers at a time, so that there is never a second copy of the whole
_LARGEST_HEADER = 1 << 22


class _Version(msgspec.Struct):
    format: int


class SolutionHeader(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    spot: Spot
    ev_oop: float
    exploitability: Annotated[float, msgspec.Meta(ge=0)]
    iterations: int
    seconds: float
    memory: int
    locked: bool
    ev_ip: float | None = None
    quick: bool = False
    locks: dict[str, dict[str, str]] = {}
    locked_sides: tuple[Annotated[int, msgspec.Meta(ge=0, le=1)], ...] = ()


def write_solution(path: str | PathLike[str], header: SolutionHeader, game: Game) -> None:
    with replacing(Path(path)) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("solution.json", msgspec.json.encode(header))
        if isinstance(game, QuickGame):
            archive.writestr("odds", game.first.odds.astype("<f4").tobytes())
            archive.writestr("values", game.first.values.astype("<f4").tobytes())
            return
        with archive.open("strategy", "w", force_zip64=True) as file:
            for start in range(0, len(game.stores.strategy), _PIECE):
                odds = as_floats(game.stores.strategy[start : start + _PIECE])
                file.write(np.rint(odds * _CERTAIN).astype("<u2").tobytes())


def read_solution(path: str | PathLike[str], memory: float | None) -> tuple[SolutionHeader, Game]:
    try:
        with zipfile.ZipFile(path) as archive:
            header = _header(archive)
            return header, (_quick if header.quick else _exact)(archive, header, memory)
    except SidepotError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise InvalidError(f"can't read {path}: {error.strerror or 'it is damaged'}") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError, msgspec.DecodeError):
        raise InvalidError(f"{path} is not a solution, or is damaged") from None


def _header(archive: zipfile.ZipFile) -> SolutionHeader:
    # The other methods unpack all that they are given at once, however little is asked for.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InvalidError("it is damaged, or was packed again by another program")
    with archive.open("solution.json") as file:
        text = file.read(_LARGEST_HEADER)
    if not 1 <= (found := msgspec.json.decode(text, type=_Version).format) <= FORMAT:
        raise InvalidError(f"it is in format {found}, and this sidepot reads up to format {FORMAT}: upgrade to open it")
    return msgspec.json.decode(text, type=SolutionHeader)


def _exact(archive: zipfile.ZipFile, header: SolutionHeader, memory: float | None) -> GameLayout:
    game = header.spot.lay_out(fold_suits=not header.locked)
    if archive.getinfo("strategy").file_size != 2 * game.boards.size:
        raise InvalidError("its strategy does not fit its spot")
    halved = not has_room(game.memory(solved=True), memory)
    require_room(game.memory(solved=True, halved=halved), memory)
    strategy = aligned_zeros(game.boards.size, HALF if halved else np.float32)
    with archive.open("strategy") as file:
        for start in range(0, len(strategy), _PIECE):
            odds = np.frombuffer(file.read(2 * _PIECE), "<u2") / np.float32(_CERTAIN)
            strategy[start : start + _PIECE] = as_stored(odds, strategy.dtype)
    game.keep_only(strategy)
    return game


def _quick(archive: zipfile.ZipFile, header: SolutionHeader, memory: float | None) -> QuickGame:
    header.spot.check()
    tree = header.spot.first_street()
    shape = len(tree.rounds), len(HOLDINGS)
    require_room(3 * 4 * math.prod(shape), memory)
    odds, values = _floats(archive, "odds", shape), _floats(archive, "values", (2, *shape))
    if ((odds < 0) | (odds > 1.001)).any() or np.isinf(values).any():
        raise InvalidError("it is damaged")
    return QuickGame(header.spot, SolvedStreet(tree, odds, values, header.iterations, header.exploitability / 100))


def _floats(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...]) -> Floats:
    if (size := archive.getinfo(name).file_size) != 4 * math.prod(shape):
        raise InvalidError("its strategy does not fit its spot")
    with archive.open(name) as file:
        return np.frombuffer(file.read(size), "<f4").astype(np.float32).reshape(shape)
