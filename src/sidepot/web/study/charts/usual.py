"""The tables that ship, as three lists to choose from."""

from typing import NamedTuple

from msgspec.structs import replace

from sidepot.rules import find_game
from sidepot.solver.preflop.chart_files import SEATS, shipped_tables
from sidepot.solver.preflop.table import PreflopTable
from sidepot.web.study.charts.links import chart_url


class TableOption(NamedTuple):
    words: str
    address: str
    chosen: bool


def pickers(table: PreflopTable) -> dict[str, list[TableOption]]:
    """Each option changes one thing, and leads to the nearest table that ships."""
    depths: dict[PreflopTable, list[float]] = {}
    for each in sorted(shipped_tables(), key=lambda each: (each.game != "nlhe", each.rake, each.big_blind_ante)):
        if len(each.stacks) == SEATS:
            depths.setdefault(_kind(each), []).append(each.stacks[0])
    own_kind = _kind(table) if _kind(table) in depths else next(iter(depths))
    own_seats, own_depth = min(len(table.stacks), SEATS), min(table.stacks)

    def option(
        words: str, kind: PreflopTable = own_kind, seats: int = own_seats, depth: float = own_depth
    ) -> TableOption:
        nearest = replace(kind, stacks=(min(depths[kind], key=lambda each: abs(each - depth)),) * seats)
        return TableOption(words, chart_url(nearest), nearest == table)

    return {
        "Game": [option(_title(kind), kind) for kind in depths],
        "Players": [option(str(seats), seats=seats) for seats in range(2, SEATS + 1)],
        "Stacks": [option(f"{depth:g} bb", depth=depth) for depth in depths[own_kind]],
    }


def described(table: PreflopTable) -> str:
    least, most = min(table.stacks), max(table.stacks)
    cap = "" if table.rake_cap is None else f" up to {table.rake_cap:g}"
    parts = [
        f"{find_game(table.game).name}, {len(table.stacks)} players",
        f"{least:g}{f' to {most:g}' * (most > least)} big blinds (bb) deep",
        f"an ante of {table.ante:g}" * bool(table.ante),
        f"a big-blind ante of {table.big_blind_ante:g}" * bool(table.big_blind_ante),
        f"a straddle of {table.straddle:g}" * bool(table.straddle),
        f"{table.rake:g}% rake{cap}" * bool(table.rake),
        f"prizes of {' / '.join(f'{prize:,.15g}' for prize in table.payouts)}" * bool(table.payouts),
        "shove or fold" * (table.sizes == "shove"),
    ]
    return ", ".join(filter(None, parts))


def _kind(table: PreflopTable) -> PreflopTable:
    return replace(table, stacks=())


def _title(kind: PreflopTable) -> str:
    if kind.game != "nlhe":
        return "Fixed limit"
    return "With rake" if kind.rake else "With ante" if kind.big_blind_ante else "No limit"
