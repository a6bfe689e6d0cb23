"""`sidepot face`."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from sidepot.cli.output import AsJson, print_json
from sidepot.errors import InvalidError


def face(
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="A PNG, JPEG, WebP, GIF or BMP file.")],
    as_json: AsJson = False,
) -> None:
    """Say which face card is in a picture.

    Example: sidepot face photo.jpg
    """
    from sidepot.camera import MAX_BYTES, read_face

    try:
        # Pillow warns of what it reads past, and of a size that is refused here in better words.
        with image.open("rb") as file, warnings.catch_warnings(action="ignore"):
            found = read_face(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InvalidError(f"can't read {image}: {error.strerror}") from None
    except InvalidError as error:
        raise InvalidError(f"{image}: {error}") from None
    if as_json:
        print_json({"face": found})
    else:
        print(found or "No face card is in view.")
