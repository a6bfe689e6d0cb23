"""`sidepot flops`."""

from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from sidepot.cli.arena.options import Cluster, WorkerCount, workers_for
from sidepot.cli.output import AsJson, print_json, progress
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
)


def flops(
    oop: Annotated[str, option("RANGE", "The range that acts first (out of position).")],
    ip: Annotated[str, option("RANGE", "The range that acts last (in position).")],
    pot: Annotated[int, chips_option("Chips in the middle.")],
    stack: Annotated[int, chips_option("Chips behind, for each player.")],
    count: Annotated[
        int, typer.Option("--flops", metavar="N", help="How many to solve. 1755 is all, unless a range names suits.")
    ] = 25,
    bets: Bets = "50,100,allin",
    raises: Raises = "100,allin",
    game: HoldemGame = "nlhe",
    big_blind: BigBlind = None,
    max_raises: MaxRaises = None,
    rake: RakePercent = 0,
    rake_cap: RakeCap = None,
    iterations: Annotated[int | None, option("N", "Fewer than a quick solve's, for a rough look.", min=1)] = None,
    memory: Memory = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Solve two ranges on many flops, and compare the textures. Ctrl-C stops early and shows what it has.

    Example: sidepot flops --oop "99-22,AJs-A2s,KJ+,T9s" --ip "22+,AT+,KQ" --pot 550 --stack 9750 --flops 25
    """
    from sidepot.cards.ranges import Range
    from sidepot.cli.study.flop_tables import show_report
    from sidepot.kernels.threads import all_cores
    from sidepot.solver.core.memory import require_room
    from sidepot.solver.postflop.solving import MAX_ITERATIONS, quick_solver
    from sidepot.solver.postflop.spot import Spot
    from sidepot.solver.study.flop_report import FlopReport, solve_flop
    from sidepot.solver.study.flop_sample import sample_flops

    first, last = Range.parse(oop), Range.parse(ip)
    sample = sample_flops(first.weights, last.weights, count)
    spot = Spot.of(sample[0].flop, first, last, pot, stack, bets, raises, game, big_blind, max_raises, rake, rake_cap)
    require_room(quick_solver(spot, {}).memory(), memory)  # before any worker starts
    work = partial(solve_flop, spot, iterations=iterations or MAX_ITERATIONS, memory=memory)
    solved = []
    with (
        suppress(KeyboardInterrupt),
        progress("Solving", len(sample)) as advance,
        workers_for(workers or min(all_cores(), len(sample)), cluster) as pool,
    ):
        for flop in pool.map(work, sample):
            solved.append(flop)
            advance(1)
    if not solved:
        raise typer.Abort
    report = FlopReport(pot=pot, sample=tuple(sample), solved=tuple(solved))
    if as_json:
        print_json(report.as_json())
    else:
        show_report(report)
