import logging
import re

_RESET_LINK = re.compile(r"(/reset/)[^/\s]+/\S+")


class Discreet(logging.Formatter):
    """A fault is logged with its path, and a reset link's path is as good as a password."""

    def format(self, record: logging.LogRecord) -> str:
        return _RESET_LINK.sub(r"\1...", super().format(record))
