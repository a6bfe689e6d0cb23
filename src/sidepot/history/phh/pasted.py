"""PHH as it comes out of a chat, a web page or a word processor."""

import re

VARIANT = re.compile(r"""^[^\S\n]*["']?variant["']?[^\S\n]*=""", re.MULTILINE | re.IGNORECASE)

_FENCE = re.compile(r"^[^\S\n]*(?:```|~~~)[\w`~. ]*$", re.MULTILINE)
_GAPS = "\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u2060\u3000"
_ODD = re.compile(f"[{_GAPS}‘’“”]")
# Texts and comments come first, so that what is in them stays as it is.
_PIECE = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    rf"|(?P<gap>[{_GAPS}])"
    r"""|[‘’](?P<single>[^‘’'\n]*+)[‘’']"""
    r"""|[“”](?P<double>[^“”"\n]*+)[“”"]""",
    re.DOTALL,
)


def as_toml(text: str) -> str:
    """Without code fences, no-break spaces and curly quotes. Lines keep their numbers."""
    text = _unfenced(text)
    return _PIECE.sub(_straightened, text) if _ODD.search(text) else text


def _unfenced(text: str) -> str:
    """The talk around the fences goes with them. A fence that opens after a hand has begun is part of a note."""
    if "```" not in text and "~~~" not in text:
        return text
    parts = _FENCE.split(text)
    if VARIANT.search(parts[0]):
        return text
    return "".join(
        part if place % 2 or VARIANT.search(part) else "\n" * part.count("\n") for place, part in enumerate(parts)
    )


def _straightened(piece: re.Match[str]) -> str:
    match piece.lastgroup:
        case "gap":
            return " "
        case "single":
            return f"'{piece['single']}'"
        case "double":
            return f'"{piece["double"]}"'
    return piece[0]
