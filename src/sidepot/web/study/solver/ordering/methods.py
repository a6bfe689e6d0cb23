"""Which solve a spot gets on the page: the quick one first, and the exact one on request."""

from functools import lru_cache

from django.conf import settings

from sidepot.cards.card import parse_cards
from sidepot.errors import InvalidError, SidepotError
from sidepot.solver.core.memory import has_room, megabytes
from sidepot.web.core.refusals import sentence
from sidepot.web.study.solver.ordering.orders import Order

_AS_QUICK = 20_000_000  # bytes. A turn or a river this small is solved exactly in about a second


def first(order: Order) -> tuple[Order, int]:
    """The order that answers soonest, and its memory."""
    exact, quick = order.solved(quick=False), order.solved(quick=True)
    if cause := _needs_exact(order):
        needed = exact.needs()
        if not has_room(needed, settings.SOLVER_MEMORY):
            raise InvalidError(f"{cause} needs the exact solve. {_too_large(needed)}")
        return exact, needed
    if len(order.spot().cards) > 3 and (needed := exact.needs()) <= min(_AS_QUICK, 1e6 * settings.SOLVER_MEMORY):
        return exact, needed
    try:
        return quick, quick.memory()
    except SidepotError:
        if why_not_exact(order):
            raise
        return exact, exact.memory()  # narrow ranges can fit where a tree is too large for the quick solve


def why_not_exact(order: Order) -> str:
    """A sentence or two, or nothing where the exact solve fits."""
    return _why_not_exact(order.solved(quick=False).model_dump_json(), settings.SOLVER_MEMORY)


@lru_cache(maxsize=32)  # a quick solution's page asks at every visit, and a wide flop takes a second to lay out
def _why_not_exact(order: str, limit: float) -> str:
    try:
        needed = Order.model_validate_json(order).needs()
    except SidepotError as error:
        return sentence(error)
    return "" if has_room(needed, limit) else f"{_too_large(needed)}."


def _too_large(needed: int) -> str:
    return (
        f"That would take {megabytes(needed)} of memory, and this room allows "
        f"{megabytes(1e6 * settings.SOLVER_MEMORY)}. Fewer sizes, narrower ranges or a later street take less"
    )


def _needs_exact(order: Order) -> str:
    if order.lock_oop or order.lock_ip:
        return "holding a player to a bot"
    return "a lock on a later street" if any(map(deals_a_card, order.by_hand())) else ""


def deals_a_card(line: str) -> bool:
    """Whether it goes on to a later street."""
    from sidepot.solver.postflop.lines import steps_of

    return any(_is_card(str(step)) for step in steps_of(line))


def _is_card(step: str) -> bool:
    try:
        return bool(parse_cards(step))
    except SidepotError:
        return False
