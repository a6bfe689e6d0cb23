"""Solution files: a zip of `solution.json`, and `strategy`, which has each stored odds as 16 bits, low byte first."""

import zipfile
import zlib
from os import PathLike
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from sidepot.errors import InvalidError, SidepotError
from sidepot.files import replacing
from sidepot.solver.room import require_room
from sidepot.solver.solution import Solution
from sidepot.solver.spot import Spot

FORMAT = 1
_CERTAIN = 0xFFFF
_PIECE = 1 << 20  # numbers at a time, so that there is never a second copy of the whole
_LARGEST_HEADER = 1 << 20


class _Version(msgspec.Struct):
    format: int


class _Header(_Version):
    spot: Spot
    ev_oop: float
    exploitability: Annotated[float, msgspec.Meta(ge=0)]
    iterations: int
    seconds: float
    memory: int
    locked: bool


def save_solution(solution: Solution, path: str | PathLike[str]) -> None:
    """An older file of that name is replaced only once the new one is whole."""
    facts = (solution.exploitability, solution.iterations, solution.seconds, solution.memory, solution.locked)
    header, strategy = _Header(FORMAT, solution._spot, solution.ev_oop, *facts), solution._game.stores.strategy
    with replacing(Path(path)) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("solution.json", msgspec.json.encode(header))
        with archive.open("strategy", "w", force_zip64=True) as file:
            for start in range(0, len(strategy), _PIECE):
                file.write(np.rint(strategy[start : start + _PIECE] * _CERTAIN).astype("<u2").tobytes())


def load_solution(path: str | PathLike[str], memory: float | None = None) -> Solution:
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, memory)
    except SidepotError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise InvalidError(f"can't read {path}: {error.strerror or 'it is damaged'}") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError, msgspec.DecodeError):
        raise InvalidError(f"{path} is not a solution, or is damaged") from None


def _read(archive: zipfile.ZipFile, memory: float | None) -> Solution:
    # The other methods unpack all that they are given at once, however little is asked for.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InvalidError("it is damaged, or was packed again by another program")
    with archive.open("solution.json") as file:
        text = file.read(_LARGEST_HEADER)
    if (found := msgspec.json.decode(text, type=_Version).format) != FORMAT:
        raise InvalidError(f"it is in format {found}, and this sidepot reads format {FORMAT}: upgrade to open it")
    header = msgspec.json.decode(text, type=_Header)
    game = header.spot.lay_out(fold_suits=not header.locked)
    if archive.getinfo("strategy").file_size != 2 * game.boards.size:
        raise InvalidError("its strategy does not fit its spot")
    require_room(game.memory() - 4 * game.boards.size, memory)
    strategy = np.empty(game.boards.size, np.float32)
    with archive.open("strategy") as file:
        for start in range(0, len(strategy), _PIECE):
            strategy[start : start + _PIECE] = np.frombuffer(file.read(2 * _PIECE), "<u2") / np.float32(_CERTAIN)
    game.keep_only(strategy)
    facts = (header.exploitability, header.iterations, header.seconds, header.memory, header.locked)
    return Solution(header.ev_oop, header.spot.pot - header.ev_oop, *facts, header.spot, game)
