"""`sidepot preflop`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from sidepot.cli.output import AsJson, console, print_json
from sidepot.cli.study.solver_options import HoldemGame, RakePercent, big_blinds_option, option

_STACKS = "One for each seat, such as 12,30,8: from the small blind, or heads-up from the big blind."
_PAYOUTS = "A tournament's prizes, such as 50,30,20. Values are then in prizes, by ICM."
_SIZES = "full, or shove: only fold, go all-in and call that."


def preflop(
    game: HoldemGame = "nlhe",
    seats: Annotated[int | None, option("N", "From 2 to 10.  [default: 6]")] = None,
    stack: Annotated[float | None, big_blinds_option("Everyone's stack.  [default: 100]")] = None,
    stacks: Annotated[str | None, option("BB,...", _STACKS)] = None,
    ante: Annotated[float, big_blinds_option("From each player.")] = 0,
    big_blind_ante: Annotated[float, big_blinds_option("From the big blind, for the whole table.")] = 0,
    straddle: Annotated[float, big_blinds_option("From the seat after the big blind.")] = 0,
    rake: RakePercent = 0,
    rake_cap: Annotated[float | None, big_blinds_option("The most that it takes.")] = None,
    payouts: Annotated[str | None, option("PRIZES", _PAYOUTS)] = None,
    sizes: Annotated[str, option("MENU", _SIZES)] = "full",
    line: Annotated[str, option("STEPS", 'Show the strategy after these, such as "fold, raise, call".')] = "",
    as_json: AsJson = False,
) -> None:
    """Work out sound play before the flop, for 2 to 10 players. Amounts are big blinds.

    Example: sidepot preflop --seats 6 --stack 100 --line "fold, fold, raise"
    """
    from sidepot.cli.study.preflop_answer import ending, show_preflop
    from sidepot.solver.preflop.solution import solve_preflop
    from sidepot.solver.typed_lists import read_list

    with _watching() as progress:
        solution = solve_preflop(
            game,
            seats=seats,
            stack=stack,
            stacks=None if stacks is None else read_list(stacks, "the stacks", thousands=False),
            ante=ante,
            big_blind_ante=big_blind_ante,
            straddle=straddle,
            rake=rake,
            rake_cap=rake_cap,
            payouts=None if payouts is None else read_list(payouts, "the payouts"),
            sizes=sizes,
            line=line,
            progress=progress,
        )
    if as_json:
        print_json(ending(solution) if solution.point.over else solution.as_json())
    else:
        show_preflop(solution)


@contextmanager
def _watching() -> Iterator[Callable[[float], object]]:
    """Shows progress on standard error."""
    from rich import progress as bars

    screen = console(stderr=True)
    columns = bars.TextColumn("{task.description}"), bars.BarColumn(), bars.TaskProgressColumn()
    with bars.Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task(" Getting ready", total=None)
        yield lambda share: bar.update(task, completed=share, total=1, description=" Solving")
