"""`sidepot icm`."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from sidepot.cli.output import AsJson, console, print_json, table


class IcmCommand(TyperCommand):
    """Refuses `5000 3000 --payouts 50 30`, in which the second prize would be taken for a stack."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = [word for arg in args if arg != "--json" for word in arg.split("=", 1)]
        if "--payouts" in words[:-2]:
            at = words.index("--payouts")
            if not words[at + 2].startswith("-") and (at or words[at + 1].endswith(",")):
                ctx.fail('put a list of payouts with spaces in quotes, as --payouts "50, 30, 20"')
        return super().parse_args(ctx, args)


def icm(
    stacks: Annotated[list[str], typer.Argument(metavar="STACK...", help="The chips of each player who is still in.")],
    payouts: Annotated[
        str, typer.Option(metavar="PRIZES", help="Those still to be paid, from first place down, such as 50,30,20.")
    ],
    as_json: AsJson = False,
) -> None:
    """Work out what each stack is worth in prizes. It goes by the Independent Chip Model.

    Example: sidepot icm 5000 3000 2000 --payouts 50,30,20
    """
    from sidepot.solver import icm as model
    from sidepot.solver.typed_lists import read_list

    chips, prizes = read_list(" ".join(stacks), "the stacks"), read_list(payouts, "the payouts")
    equities = model.icm(chips, prizes)
    if as_json:
        print_json({"equity": equities})
        return
    rows = table(">Player", ">Stack", ">Of the chips", ">Equity", ">Of the prizes")
    all_chips, pool = sum(chips), sum(prizes)
    for number, (stack, equity) in enumerate(zip(chips, equities, strict=True), 1):
        rows.add_row(
            str(number), f"{stack:,.15g}", f"{stack / all_chips:.2%}", f"{equity:,.2f}", f"{equity / pool:.2%}"
        )
    console().print(rows, f" {len(prizes):,} paid, {pool:,.15g} in all.", sep="\n")
