"""The names of the positions at a table."""

from sidepot.rules.setup import Setup

_MIDDLE_POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO")
POSITION_NAMES = {
    "BTN": "Button: acts last, once the blinds have had their turn",
    "SB": "Small blind",
    "BB": "Big blind",
    "UTG": "Under the gun: first to act before the flop",
    "UTG+1": "Second to act before the flop",
    "UTG+2": "Third to act before the flop",
    "UTG+3": "Fourth to act before the flop",
    "LJ": "Lojack: three seats before the button",
    "HJ": "Hijack: two seats before the button",
    "CO": "Cutoff: the seat before the button",
}


def seat_positions(setup: Setup) -> list[str]:
    """By seat, for a hand that is known without its table. Each is a key of POSITION_NAMES, or empty."""
    seats = tuple(range(len(setup.stacks)))
    posted = [seat for seat in seats if setup.blinds[seat]][:2]  # any more are straddles
    if len(seats) == 2:
        posted.reverse()
    named = name_positions(seats, dict(zip(posted[::-1], ("BB", "SB"), strict=False))) if posted else {seats[-1]: "BTN"}
    return [named.get(seat, "") for seat in seats]


def name_positions(chairs: tuple[int, ...], blinds: dict[int, str]) -> dict[int, str]:
    *middle, last = [chair for chair in chairs if chair not in blinds] or [chairs[-1]]
    late = min(max(len(middle) - 1, 0), 3)
    names = _MIDDLE_POSITIONS[: len(middle) - late] + _MIDDLE_POSITIONS[len(_MIDDLE_POSITIONS) - late :]
    return blinds | dict(zip(middle, names, strict=True)) | {last: "BTN"}
