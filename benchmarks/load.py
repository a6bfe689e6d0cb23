"""Many tables at once against a server of its own, on loopback. docs/host/load.md has the method.

  steady    latency at a number of tables (the default)
  ceiling   the most tables that meet the target
  long      latency and memory, minute by minute
  nash      latency at the other tables while a few play nash
  idle      processor time with nobody there, and with tables that are watched and not played
  hands     the cost of an action at hand 5 and at hand 5,000

Exits 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import time
from dataclasses import dataclass, field
from math import ceil, inf
from statistics import median

import _ageing
from _friends import Friends
from _room import FOLDS, Browser, Player, RefusedError, Room, serving, stolen

CHART_PLAYERS = "weak,tight,aggressive,chump,conservative"
PACE = 2  # seconds between a table's actions
# Who sits at each table, how many tables there are, and the ms within which 99 answers in 100 must come.
CROWDS = {"token": (Player, 200, 150), "browser": (Browser, 200, 250), "friends": (Friends, 100, 250)}
IDLE_CORES = 0.01  # for each worker
SETTLING = 10  # seconds of play that are not counted: every table starts its first hand at once
PATIENCE = 30  # seconds after which an answer is an error
SECONDS = {"steady": 60, "ceiling": 8, "long": 1200, "nash": 60, "idle": 30, "hands": 0}


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)  # ms, for each answer
    errors: list[str] = field(default_factory=list)
    actions: int = 0
    hands: int = 0

    def percentile(self, share: float) -> float:
        return sorted(self.waits)[ceil(share * len(self.waits)) - 1] if self.waits else inf

    def meets(self, target: float) -> bool:
        return not self.errors and self.percentile(0.99) < target

    def __str__(self) -> str:
        marks = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1}
        return (
            f"{self.actions:6,} actions {self.hands:6,} hands {len(self.errors)} errors  "
            + " ".join(f"{name} {self.percentile(share):4.0f}" for name, share in marks.items())
            + f" ms{''.join(f'  ({error})' for error in self.errors[:1])}"
        )


async def play(player: Player, due: float, end: float, tally: Tally) -> None:
    """The times are fixed beforehand, so a late answer counts against the actions that it holds up too."""
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        try:
            async with asyncio.timeout(max(due + PATIENCE - time.monotonic(), 0)):
                waits = await player.move(due)
        except (RefusedError, OSError, EOFError) as error:
            tally.errors.append(repr(error))
            return
        tally.waits += [1000 * wait for wait in waits]
        tally.actions += bool(waits)
        tally.hands += bool(waits) and player.table.hand_over
        # A solve can outlast the pace, and its table is only there to be a burden.
        due = max(due + PACE, time.monotonic()) if player.bots == ["nash"] else due + PACE


async def play_for(seconds: float, *groups: tuple[list[Player], Tally]) -> None:
    """Each table has its own random moment in the two seconds, so actions bunch as independent players' do."""
    start = time.monotonic()
    await asyncio.gather(
        *(
            play(player, start + PACE * player.random.random(), start + seconds, tally)
            for players, tally in groups
            for player in players
        )
    )


async def seat(
    room: Room, kind: type, bots: list[str], count: int, first_seed: int = 0, folds: float = FOLDS
) -> list[Player]:
    players = [kind(room.port, bots, first_seed + nth, folds) for nth in range(count)]
    for player in players:
        await player.sit()
    return players


async def step(room: Room, players: list[Player], seconds: float, *others: tuple[list[Player], Tally]) -> Tally:
    tally, before, own, began = Tally(), room.use(), time.process_time(), time.monotonic()
    lost, each = stolen(), room.by_worker()
    await play_for(seconds, (players, tally), *others)
    after, own, took = room.use(), time.process_time() - own, time.monotonic() - began
    web, jobs = (after[kind][0] - before[kind][0] for kind in ("web", "jobs"))
    shares = "+".join(f"{(used - each.get(pid, 0)) / took:.2f}" for pid, used in room.by_worker().items())
    print(
        f"{len(players):4} tables {tally}  cores: web {shares} jobs {jobs / took:.2f} client {own / took:.2f}"
        f" stolen {(stolen() - lost) / took:.2f}  {1000 * web / max(tally.actions, 1):.1f} ms an action",
        flush=True,
    )
    return tally


async def settle(players: list[Player]) -> None:
    await play_for(SETTLING, (players, tally := Tally()))
    if tally.errors:
        sys.exit(f"while settling: {tally.errors[0]}")


async def steady(room: Room, options: argparse.Namespace) -> bool:
    await settle(players := await seat(room, options.kind, options.bots, options.tables))
    return (await step(room, players, options.seconds)).meets(options.target)


async def nash(room: Room, options: argparse.Namespace) -> bool:
    players = await seat(room, options.kind, options.bots, options.tables)
    rivals = await seat(room, Player, ["nash"], options.nash, len(players), folds=0)  # so that it has streets to solve
    await settle(players + rivals)
    tally = await step(room, players, options.seconds, (rivals, theirs := Tally()))
    print(f"{len(rivals):4} v nash {theirs}")
    return tally.meets(options.target) and not theirs.errors


async def ceiling(room: Room, options: argparse.Namespace) -> bool:
    """Goes up or down from `--tables` in strides that double, then halves the gap until it is within an eighth."""
    await settle(players := await seat(room, options.kind, options.bots, options.tables))
    most, too_many, tables, stride = 0, inf, options.tables, max(options.tables // 9, 1)
    while too_many - most > max(most // 8, 1):
        players += await seat(room, options.kind, options.bots, tables - len(players), len(players))
        tally = await step(room, players[:tables], options.seconds)
        if tally.errors:
            return False
        most, too_many = (tables, too_many) if tally.meets(options.target) else (most, tables)
        tables = most + stride if too_many == inf else max((most + too_many) // 2, too_many - stride)
        stride *= 2
    print(f"The ceiling is {most} tables: {too_many} miss the target.")
    return most > 0


async def long(room: Room, options: argparse.Namespace) -> bool:
    """Memory is flat if the last quarter's median is within 5% of the second's. Caches fill in the first."""
    await settle(players := await seat(room, options.kind, options.bots, options.tables))
    tally, samples = Tally(), {"web": [], "jobs": [], "all": []}
    playing = asyncio.create_task(play_for(options.seconds, (players, tally)))
    began, told, lines, lost = time.monotonic(), 0, 0, stolen()
    while not (await asyncio.wait([playing], timeout=1))[0]:
        memory = {kind: resident for kind, (_, resident) in room.use().items()}
        for kind, resident in (memory | {"all": sum(memory.values())}).items():
            samples[kind].append(resident)
        if (past := time.monotonic() - began) >= (lines + 1) * options.seconds / 20:
            p99, told, lines = Tally(tally.waits[told:]).percentile(0.99), len(tally.waits), lines + 1
            print(
                f"{past:6.0f} s  p99 {p99:4.0f} ms  MB:", *(f"{k} {v[-1]:.0f}" for k, v in samples.items()), flush=True
            )
    playing.result()
    print(f"{len(players):4} tables {tally}  cores stolen {(stolen() - lost) / options.seconds:.2f}")
    flat = True
    for kind, sizes in samples.items():
        quarters = [median(sizes[nth * len(sizes) // 4 : (nth + 1) * len(sizes) // 4]) for nth in range(4)]
        flat &= kind == "jobs" or quarters[3] <= 1.05 * quarters[1]
        print(
            f"{kind:>4} MB, median of each quarter:", *(f"{size:.0f}" for size in quarters), f" peak {max(sizes):.0f}"
        )
    return tally.meets(options.target) and flat


async def idle(room: Room, options: argparse.Namespace) -> bool:
    async def cores(what: str) -> float:
        before = sum(seconds for seconds, _ in room.use().values())
        await asyncio.sleep(options.seconds)
        used = (sum(seconds for seconds, _ in room.use().values()) - before) / options.seconds
        print(f"{what}: {used:.2%} of a core", flush=True)
        return used

    empty = await cores("Nobody there")
    tables = [Friends(room.port, [], seed) for seed in range(options.tables)]
    for table in tables:
        await table.gather()
    await cores(f"{len(tables)} tables of six whose hosts have yet to start")
    return empty < IDLE_CORES * options.workers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", nargs="?", choices=SECONDS, default="steady")
    parser.add_argument("--crowd", choices=CROWDS, default="token", help="who sits at each table")
    parser.add_argument("--tables", type=int, help="for ceiling, where to start")
    parser.add_argument("--bots", type=lambda names: names.split(","), default=CHART_PLAYERS, help="with commas")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seconds", type=float, help="for ceiling, of each step")
    parser.add_argument("--nash", type=int, default=3, help="how many tables play nash")
    parser.add_argument("--hands", type=int, default=5000)
    options = parser.parse_args()
    options.seconds = options.seconds or SECONDS[options.mode]
    options.kind, usual, options.target = CROWDS[options.crowd]
    options.tables = options.tables or (10 if options.mode == "idle" else usual)
    if options.mode == "hands":
        return not _ageing.compare(options.bots, options.hands)
    run = {"steady": steady, "ceiling": ceiling, "long": long, "nash": nash, "idle": idle}[options.mode]
    with serving(options.workers) as room:
        return not asyncio.run(run(room, options))


if __name__ == "__main__":
    sys.exit(main())
