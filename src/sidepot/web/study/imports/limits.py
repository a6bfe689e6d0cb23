"""Read by the settings and the server too, so it imports no models."""

from sidepot.web.study.notepad.phh.limits import LARGEST_FILE

MOST_BYTES = LARGEST_FILE  # in one upload
MOST_FILES = 1000
LARGEST_REQUEST = MOST_BYTES + 2**20  # with what a form wraps round each file
MOST_WAITING = 5  # uploads, for one person
MOST_LISTED = 10_000  # refused hands, for one upload

LIMIT = f"{MOST_BYTES // 2**20} MB and {MOST_FILES:,} files"
TOO_LARGE = f"an upload can be {LIMIT} at most: send the files in several lots"
