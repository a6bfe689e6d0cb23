"""Loading or compiling the coach's kernels before anyone waits for them, in the order that a newcomer meets them."""

import threading
from collections.abc import Callable

from sidepot.coach.drills.custom_spot import set_up
from sidepot.rules import GAMES, View

_STACKS = (8,)  # big blinds. The kernels are the same, and there is less to solve
_REHEARSALS = (
    (["tight", "chump"], "", ""),
    (["tight"], "Qh 7h 2c", "call, check, check"),
    (["tight", "chump"], "Qh 7h 2c", "call, call, check, check, check"),
    (["tight"], "Qh 7h 2c 9s", "call, check, check, check, check"),
    (["tight"], "Qh 7h 2c 9s 3d", "call, check, check, check, check, check, check"),
)

_ready: set[tuple[int, bool]] = set()
_under_way = threading.Event()
_beginning = threading.Lock()


def begin(wait_for_chart_values: Callable[[], None]) -> None:
    """Readies the hints that stand in before the flop until `warm_up` has come that far."""
    with _beginning:
        _under_way.set()
        from sidepot.solver.preflop import precompile

        precompile.compile_estimate()
        wait_for_chart_values()
        precompile.compile_chart_values()


def wait_for_charts() -> None:
    """Or a hint would compile afresh what another process has nearly finished."""
    with _beginning:
        pass


def warm_up() -> None:
    from sidepot.coach.advice import hint
    from sidepot.coach.meter import read_meter

    for bots, board, actions in _REHEARSALS:
        spot = set_up(GAMES["nlhe"], bots, "BTN", "Ah Kh", board, actions, _STACKS)
        view, opponents = spot.view(), spot.opponents()
        hint(view, opponents)
        read_meter(view, opponents)
        note_ready(view)


def is_ready(view: View) -> bool:
    """Has this process given a hint that needs the same kernels?"""
    return view.state.game.hole_cards != 2 or _kernels(view) in _ready


def chart_stands_in(view: View) -> bool:
    return _under_way.is_set() and not view.street and not is_ready(view)


def note_ready(view: View) -> None:
    if view.state.game.hole_cards == 2:
        _ready.add(_kernels(view))


def _kernels(view: View) -> tuple[int, bool]:
    crowded = bool(view.street) and len(view.live) > 2
    return 1 if crowded else view.street, crowded
