"""Errors whose message is fit to show to the person who caused them."""


class SidepotError(ValueError):
    """The input was refused. The message names the cause."""


class InvalidError(SidepotError):
    """The input can't be read."""


class IllegalError(SidepotError):
    """The input can be read, but is against the rules."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, made short and printable for a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: limit + 1])
    return f'"{shown[:limit]}..."' if len(shown) > limit else f'"{shown}"'
