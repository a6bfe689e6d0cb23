"""Files that a long run keeps as it goes."""

from pathlib import Path

from sidepot.files import replacing


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
