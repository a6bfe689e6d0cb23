"""Reads the face card that someone holds up to a camera."""

from sidepot.camera.disc import find_discs
from sidepot.camera.face import face_on
from sidepot.camera.picture import MAX_BYTES, open_picture

__all__ = ["MAX_BYTES", "read_face"]

_LEAST_SCORE = 0.63


def read_face(data: bytes) -> str | None:
    """The face in an image file: "smile", "frown", "angry" or "straight", or None where no card is in view.

    Of several cards, the clearest counts. Raises InvalidError for a file that is no image, damaged or too large.
    """
    picture = open_picture(data)
    face, best = None, _LEAST_SCORE
    for disc in find_discs(picture):
        if disc.rim <= best:  # no later disc can do better
            break
        reading = face_on(disc.flattened(picture), disc.radius)
        if reading and disc.rim * reading.likeness > best:
            face, best = reading.face, disc.rim * reading.likeness
    return face
