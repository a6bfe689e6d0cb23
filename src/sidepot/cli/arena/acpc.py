"""`sidepot acpc` and `sidepot acpc-seat`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.cli.arena.options import Clock, Out, rate
from sidepot.cli.output import AsJson, console, print_json, progress
from sidepot.errors import InvalidError

if TYPE_CHECKING:
    from sidepot.arena.acpc.gamedef import GameDef
    from sidepot.arena.acpc.players import SeatScore
    from sidepot.rules import Hand, View

Game = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="nlhe (blinds 50/100) or lhe (5/10).  [default: nlhe]")
]
Stack = Annotated[int | None, typer.Option(min=2, metavar="BB", help="In big blinds, reset each hand.  [default: 200]")]
GameFile = Annotated[Path | None, typer.Option(metavar="FILE", help="An ACPC game file, for --game and --stack.")]


def acpc(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A name, FILE.py:Class or AGENT.json.")],
    host: Annotated[str, typer.Argument(metavar="HOST", help="Where the dealer runs.")],
    port: Annotated[int, typer.Argument(min=1, max=65535, metavar="PORT", help="The dealer's port for this seat.")],
    game: Game = None,
    stack: Stack = None,
    game_def: GameFile = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="For the bot's own choices.")] = None,
    clock: Clock = 60,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="For each of the dealer's lines.")] = 900,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Seat a bot at an ACPC dealer.

    Example: sidepot acpc tight localhost 18791 --game lhe
    """
    from sidepot.arena.acpc.client import Client

    with redirect_stdout(sys.stderr):  # a bot's own printing must not spoil the JSON
        client = Client(bot, _read(game_def, game, stack) or game or "nlhe", stack, seed, clock)
        with _recording(out, None) as on_hand:
            score = client.play(host, port, timeout, on_hand)
    _report(client.bot.name, score, as_json)


def acpc_seat(
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help="1 to 9 opponents: names, FILE.py:Class or AGENT.json.")
    ],
    game: Game = None,
    stack: Stack = None,
    game_def: GameFile = None,
    hands: Annotated[int, typer.Option(min=1, metavar="N", help="How many to deal.")] = 3000,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N", help="The same cards every time.")] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 18791,
    clock: Clock = 60,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Deal a match for an outside ACPC program, and rate it.

    Example: sidepot acpc-seat tight aggressive --hands 10000
    """
    from sidepot.arena.acpc.gamedef import GameDef
    from sidepot.arena.acpc.seat import GUEST, ProgramSeat
    from sidepot.arena.acpc.wire import listen

    defined = _read(game_def, game, stack) or GameDef.standard(game or "nlhe", len(bots) + 1, stack)
    with redirect_stdout(sys.stderr):
        seat = ProgramSeat(bots, defined, hands, seed, clock)
        with listen(host, port) as listener, _recording(out, hands) as on_hand:
            address = " ".join(map(str, listener.getsockname()[:2]))
            print(f"{defined.rules.game.name}, {defined.seats} seats. Connect your program to {address}", flush=True)
            score = seat.deal(listener, on_hand)
    _report(GUEST, score, as_json)


def _read(path: Path | None, game: str | None, stack: int | None) -> "GameDef | None":
    from sidepot.arena.acpc.gamedef import GameDef

    if path and (game or stack):
        raise InvalidError("--game-def sets the game and the stacks: leave out --game and --stack")
    return GameDef.read(path) if path else None


@contextmanager
def _recording(out: Path | None, hands: int | None) -> Iterator[Callable[["Hand | View"], None]]:
    from sidepot.history.phh.journal import Journal

    journal = Journal(out) if out else None
    with progress("Playing", hands) as advance:

        def on_hand(hand: "Hand | View") -> None:
            advance(1)
            if journal:
                journal.add(hand)

        yield on_hand


def _report(name: str, score: "SeatScore", as_json: bool) -> None:
    chips = round(score.chips, 6)
    if as_json:
        result = {"name": name, "hands": score.hands, "seed": score.seed, "chips": chips}
        rates = {"bb_per_100": score.bb_per_100, "ci95": score.ci95}
        print_json(result | rates | {"free_folds": score.free_folds})
        return
    screen = console()
    screen.print(f"{name}:", rate(score.bb_per_100, score.ci95), "big blinds per 100 hands, ± 95%.")
    screen.print(f"{chips:+,.15g} chips in {score.hands:,} hand{'s' * (score.hands != 1)}, seed {score.seed}.")
    if score.free_folds:
        screen.print(f"Our bots' folds with nothing to call, played as checks: {score.free_folds:,}.")
