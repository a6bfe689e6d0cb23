"""Felt colours, as `#rrggbb`."""

PATTERN = r"#[0-9a-fA-F]{6}"
USUAL = "#12734f"
SWATCHES = {
    "Green": USUAL,
    "Teal": "#0f6a78",
    "Blue": "#1d4f91",
    "Purple": "#54357f",
    "Wine": "#822336",
    "Sand": "#c2a36b",
    "Slate": "#39434b",
}

# WCAG AA asks for 4.5. The rest is for the cloth's texture, and for off-white text.
_CONTRAST = 5.5


def under_white(colour: str) -> str:
    """The colour, darkened just enough for white text to be read on it."""
    channels = bytes.fromhex(colour[1:])
    while 1.05 / (_luminance(channels) + 0.05) < _CONTRAST:
        channels = bytes(int(channel * 0.97) for channel in channels)
    return f"#{channels.hex()}"


def _luminance(channels: bytes) -> float:
    shares = (channel / 255 for channel in channels)
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
