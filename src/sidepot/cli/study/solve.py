"""`sidepot solve`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sidepot.cli.output import AsJson, console, keep_former, print_json
from sidepot.cli.study.solver_options import (
    Bets,
    BigBlind,
    HoldemGame,
    MaxRaises,
    Memory,
    Raises,
    RakeCap,
    RakePercent,
    chips_option,
    option,
    percent_option,
)
from sidepot.files import require_replaceable

if TYPE_CHECKING:
    from sidepot.solver.postflop.solving import Progress, Watcher

_LOCK = 'Hold hands to actions at one point, such as "[check] bet 100=QQ+; check=rest". May be repeated.'


def solve(
    board: Annotated[str | None, option("CARDS", "A flop, a turn or a river.")] = None,
    oop: Annotated[str | None, option("RANGE", "The range that acts first (out of position).")] = None,
    ip: Annotated[str | None, option("RANGE", "The range that acts last (in position).")] = None,
    pot: Annotated[int | None, chips_option("Chips in the middle.")] = None,
    stack: Annotated[int | None, chips_option("Chips behind, for each player.")] = None,
    bets: Bets = "50,100,allin",
    raises: Raises = "100,allin",
    game: HoldemGame = "nlhe",
    big_blind: BigBlind = None,
    max_raises: MaxRaises = None,
    rake: RakePercent = 0,
    rake_cap: RakeCap = None,
    quick: Annotated[bool, typer.Option("--quick", help="Solve one street at a time, in seconds.")] = False,
    target: Annotated[float, percent_option("Stop at this exploitability, in percent of the pot.")] = 0.5,
    iterations: Annotated[int, option("N", "Or after this many.", min=1)] = 5000,
    threads: Annotated[int | None, option("N", "[default: all cores]", min=1)] = None,
    memory: Memory = None,
    lock: Annotated[list[str] | None, option("TEXT", _LOCK)] = None,
    lock_oop: Annotated[str | None, option("BOT", "Hold the first player to this bot's strategy.")] = None,
    lock_ip: Annotated[str | None, option("BOT", "Hold the last player to this bot's strategy.")] = None,
    out: Annotated[Path | None, option("FILE", "Save the solution.")] = None,
    load: Annotated[Path | None, option("FILE", "Open a saved solution instead of solving.")] = None,
    line: Annotated[str, option("STEPS", 'Show the strategy after these, such as "check, bet 100, call, 2s".')] = "",
    as_json: AsJson = False,
) -> None:
    """Work out the equilibrium of a heads-up flop, turn or river. Ctrl-C stops early and keeps what it has.

    Example: sidepot solve --board Td9d6hQc --oop "66+,AJs+,KQ" --ip "QQ-22,A2s+,KJ+" --pot 200 --stack 900
    """
    spot = {"--board": board, "--oop": oop, "--ip": ip, "--pot": pot, "--stack": stack}
    if load and (lock or lock_oop or lock_ip or any(value is not None for value in spot.values())):
        raise typer.BadParameter("a saved solution has its own spot and locks: give --load without them")
    if load and (quick or rake or rake_cap is not None):
        raise typer.BadParameter("a saved solution is solved already: give --load without --quick or a rake")
    if not load and (missing := [name for name, value in spot.items() if value is None]):
        raise typer.BadParameter(f"give {', '.join(missing)}, or --load")
    if out:
        require_replaceable(out)
    import sidepot
    from sidepot.cli.study.strategy import show_solution
    from sidepot.solver.postflop.lines import ExactPlace
    from sidepot.solver.postflop.locks import read_locks
    from sidepot.solver.postflop.spot import Spot

    if load:
        solution = sidepot.Solution.load(load, memory)
    else:
        tree = {"bets": bets, "raises": raises, "game": game, "big_blind": big_blind, "max_raises": max_raises}
        effort = {"target": target, "iterations": iterations, "threads": threads, "memory": memory}
        locks = {"locks": read_locks(lock or ()), "lock_oop": lock_oop, "lock_ip": lock_ip}
        settings: dict[str, Any] = {"board": board, "oop": oop, "ip": ip, "pot": pot, "stack": stack}
        settings.update(tree, rake=rake, rake_cap=rake_cap)
        if line and not quick:  # a slip in it must not cost a long solve
            ExactPlace.root(Spot.of(**settings).lay_out()).follow(line)
        settings.update(**effort, **locks, quick=quick)
        with _watching() as watcher:
            solution = sidepot.solve(**settings, progress=watcher)
    if out:
        keep_former(out)
        solution.save(out)
    node = solution.at(line)
    if not as_json:
        show_solution(solution, node, None if load or quick else target)
        return
    facts = ("ev_oop", "ev_ip", "exploitability", "iterations", "seconds", "memory", "quick")
    strategy = dict(zip(map(str, node.actions), node.frequencies.tolist(), strict=True))
    print_json({name: getattr(solution, name) for name in facts} | {"player": node.player, "strategy": strategy})


@contextmanager
def _watching() -> Iterator["Watcher"]:
    """Shows progress on standard error. A first Ctrl-C stops at the end of the iteration, and a second at once."""
    from rich import progress as bars

    from sidepot.solver.core.memory import megabytes

    screen, stop, told = console(stderr=True), Event(), Event()
    columns = (bars.TextColumn("{task.description}"), bars.BarColumn(), bars.TimeElapsedColumn())

    def interrupted(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    def watch(now: "Progress") -> bool:
        if not told.is_set():
            told.set()
            screen.print(f" This needs {megabytes(now.memory)} of memory.")
        if now.iterations:
            so_far = f", exploitable for {now.exploitability:.2f}%" if isfinite(now.exploitability) else ""
            bar.update(task, completed=now.share, total=1, description=f" Iteration {now.iterations}{so_far}")
        return stop.is_set()

    usual = signal.signal(signal.SIGINT, interrupted)
    try:
        with bars.Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
            task = bar.add_task(" Getting ready", total=None)
            yield watch
    finally:
        signal.signal(signal.SIGINT, usual)
