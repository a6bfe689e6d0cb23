"""The address of a chart, which holds all that its page shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.urls import reverse

if TYPE_CHECKING:
    from sidepot.solver.preflop.table import PreflopTable


def chart_url(table: "PreflopTable", line: Sequence[str] = (), hand: str = "") -> str:
    """`line` has actions such as `"raise 2.5"`, and `hand` is the square to mark, as `"AKs"` or `"AhKh"`."""
    return f"{reverse('charts:home')}?{chart_query(table, line, hand)}"


def chart_query(table: "PreflopTable", line: Sequence[str] = (), hand: str = "") -> str:
    fields = table_fields(table) | {"line": ",".join(line), "hand": hand}
    return urlencode({name: text for name, text in fields.items() if text}, safe=",")


def table_fields(table: "PreflopTable") -> dict[str, str]:
    """Named as in `PreflopTable.of`. What is usual is empty."""
    equal = len(set(table.stacks)) == 1
    return {
        "game": "" if table.game == "nlhe" else table.game,
        "seats": str(len(table.stacks)),
        "stack": _written(table.stacks[0]) if equal else "",
        "stacks": "" if equal else ",".join(map(_written, table.stacks)),
        "ante": _written(table.ante) if table.ante else "",
        "big_blind_ante": _written(table.big_blind_ante) if table.big_blind_ante else "",
        "straddle": _written(table.straddle) if table.straddle else "",
        "rake": _written(table.rake) if table.rake else "",
        "rake_cap": "" if table.rake_cap is None else _written(table.rake_cap),
        "payouts": ", ".join(map(_written, table.payouts)),
        "sizes": "" if table.sizes == "full" else table.sizes,
    }


def _written(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")
