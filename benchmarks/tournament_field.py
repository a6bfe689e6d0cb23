"""A person's action in a field of 500, against its time at a lone table of the same server, and the server's memory.

The person plays at the page's fastest speed, and the two tournaments take turns. Then the field is left to its end.
"""

import argparse
import asyncio
import sys
import time
from itertools import cycle, islice
from random import Random
from statistics import fmean, median, quantiles

import msgspec
from _race import processor
from _room import Line, Room, read_table, serving

from sidepot.bots import DEFAULT_LINEUP

MOST_TIMES, MOST_MB = 2, 1000
PAUSE = 0.5  # seconds between hands: "Instant"
BLOCK = 10  # actions, before the other tournament's turn
TERMS = {"stack": 100_000, "big_blind": 100, "level_hands": 1000, "pause": PAUSE}  # so that the field stays large


class Entrant:
    """Checks or calls a small bet, and folds to a large one, so as to stay in."""

    def __init__(self, room: Room, players: int) -> None:
        self.line, self.players, self.random = Line(room.port), players, Random(1)
        self.seconds: list[float] = []

    async def enter(self) -> None:
        await self.line.open()
        await self.line.join_by_token()
        bots = list(islice(cycle(DEFAULT_LINEUP), self.players - 1))
        opened = msgspec.json.decode(await self.line.post("/api/tournaments", TERMS | {"bots": bots}))
        self.path, self.table_id = f"/api/tournaments/{opened['id']}", opened["table"]

    async def look(self) -> dict:
        return msgspec.json.decode(await self.line.get(self.path))

    async def act(self) -> None:
        while not (table := read_table(answer := await self.line.get(f"/api/tables/{self.table_id}"))).legal:
            self.table_id = msgspec.json.decode(answer)["tournament"]["you"]["table"]
            await asyncio.sleep(0.05)
        await asyncio.sleep(self.random.uniform(0, 0.2))
        move = {"version": table.version, "action": "fold" if table.legal.to_call > TERMS["big_blind"] else "call"}
        started = time.perf_counter()
        await self.line.post(f"/api/tables/{table.id}/actions", move)
        self.seconds.append(time.perf_counter() - started)

    def figures(self) -> list[float]:
        """In milliseconds, without the first block, which warms the server."""
        times = [1000 * seconds for seconds in self.seconds[BLOCK:]]
        return [median(times), fmean(times), quantiles(times, n=20)[-1]]


def megabytes(room: Room) -> float:
    """Of all its processes, the coach's too. Where the system can say so, a page that they share counts once."""
    processes = [room.process, *room.process.children(recursive=True)]
    return sum(getattr(held := process.memory_full_info(), "pss", held.rss) for process in processes) / 1e6


async def measure(room: Room, players: int, actions: int) -> bool:
    lone, field, peak = Entrant(room, 9), Entrant(room, players), 0.0
    for entrant in lone, field:
        await entrant.enter()
    for _ in range(actions // BLOCK + 1):
        for entrant in lone, field:
            for _ in range(BLOCK):
                await entrant.act()
            peak = max(peak, megabytes(room))
            await asyncio.sleep(1)  # for the bots' tables to finish their round, which must not slow the lone table
    left = sum(one["place"] is None for one in (await field.look())["players"])

    started = time.monotonic()
    await field.line.post(f"{field.path}/commands", {"do": "resign"})
    while not (await field.look())["over"]:
        peak = max(peak, megabytes(room))
        await asyncio.sleep(0.5)

    print(f"{processor()}. {actions} actions each. {left} of {players} were left after them.")
    ratios = []
    for name, alone, among in zip(("median", "mean", "95th percentile"), lone.figures(), field.figures(), strict=True):
        ratios.append(among / alone)
        print(f"{name}: {alone:.1f} ms at a lone table, {among:.1f} ms in the field, {ratios[-1]:.2f}x")
    print(f"The rest was played in {time.monotonic() - started:.0f} s. All of the server held {peak:.0f} MB at most.")
    for kind, (seconds, memory) in room.use().items():
        print(f"{kind}: {seconds:.0f} s of the processor, and {memory:.0f} MB resident at the end")
    return max(ratios[:2]) <= MOST_TIMES and peak < MOST_MB


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--actions", type=int, default=100)
    options = parser.parse_args()
    with serving(1) as served:
        met = asyncio.run(measure(served, options.players, options.actions))
    sys.exit(0 if met else f"MISSED: the median and the mean within {MOST_TIMES}x, and under {MOST_MB:,} MB")
