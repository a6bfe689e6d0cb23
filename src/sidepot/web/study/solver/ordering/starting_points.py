"""Orders made from what a person has: a street of a kept hand, a later street of a solution, or a chart's flop."""

from typing import TYPE_CHECKING

from sidepot.coach.solver_spot import HeadsUp
from sidepot.errors import IllegalError, quoted
from sidepot.rules import View
from sidepot.web.study.solver.ordering.orders import Order

if TYPE_CHECKING:
    from sidepot.solver.postflop.solution import Solution


def street_of(view: View, street: str) -> HeadsUp:
    streets = view.state.game.streets
    if street not in streets or (found := HeadsUp.on(view, streets.index(street))) is None:
        raise IllegalError(
            f"the solver needs hold'em after the flop with one opponent, and {quoted(street)} isn't that"
        )
    return found


def order_for(street: HeadsUp, currency: str) -> Order:
    name = f"The {street.start.game.streets[street.start.street]} against {street.rival}"
    return Order.of(street.spot(), name).model_copy(update={"currency": currency})


def from_line(order: Order, solution: "Solution", line: str) -> tuple[Order, str]:
    """The street that this line is on, with the ranges that the solution brings to it."""
    import numpy as np
    from msgspec.structs import replace

    from sidepot.cards.card import write_cards

    node, end = solution.at(), solution.at(line)
    for step in end.line:
        if len(node.board) < len(end.board):
            node = node.after([step])
    if not min(node.stacks):
        raise IllegalError("the players are all in by then, so there is nothing to solve")
    oop, ip = (np.round(hands / (hands.max() or 1), 3).tolist() for hands in (node.range("oop"), node.range("ip")))
    table = {"board": write_cards(node.board), "pot": node.pot, "stack": min(node.stacks)}
    spot = replace(solution._spot, oop=tuple(oop), ip=tuple(ip), **table)
    kept = order.model_dump(include={"target", "lock_oop", "lock_ip", "currency"})
    return Order.of(spot, "").model_copy(update=kept), "The ranges are those that the solution brings to this street."


def from_chart(example: Order, query: str) -> tuple[Order, str]:
    """The flop after a preflop chart's line, with the example's cards and sizes."""
    from sidepot.web.study.charts.flop import flop_after

    fields, about = flop_after(query)
    return example.model_copy(update=fields), about
