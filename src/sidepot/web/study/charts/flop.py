"""The flop that a chart's line leads to, for the solver's set-up page."""

from typing import Any

from django.http import QueryDict

from sidepot.errors import IllegalError
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.solution import read_line
from sidepot.web.study.charts import forms, showing, store, walking


def flop_after(query: str) -> tuple[dict[str, Any], str]:
    """From a chart's query string: the fields of a solver's order, and a few words on them."""
    table = forms.table_in(fields := QueryDict(query))
    line = read_line(table, forms.line_in(fields))
    if isinstance(chart := store.find(table), store.Unsolved):
        raise IllegalError("that table has no chart here yet: solve it in Charts first")
    point = walking.follow(chart, line).point
    if not showing.is_heads_up_flop(round := point.round):
        raise IllegalError("the solver needs a line that brings two players to the flop, with chips left to bet")
    terms, positions = table.terms(), seat_positions(point.terms.setup)
    oop, ip = (showing.as_text(point.ranges[seat] / point.ranges[seat].max()) for seat in round.live)
    first, last = (positions[seat] for seat in round.live)
    spot = {
        "name": f"{last} against {first}",
        "game": table.game,
        "oop": oop,
        "ip": ip,
        "pot": round.pot,
        "stack": min(round.stacks[seat] for seat in round.live),
        "big_blind": terms.big_blind,
        "rake": table.rake,
        "rake_cap": terms.rake.cap if table.rake and table.rake_cap is not None else None,
    }
    about = f"The ranges are the chart's, with {first} out of position against {last}. Press the cards to pick a flop."
    return spot, about + " After the flop the solver counts chips, not prizes." * bool(table.payouts)
