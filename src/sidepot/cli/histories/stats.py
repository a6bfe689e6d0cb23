"""`sidepot stats`."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sidepot.cli.histories.reading import Files, hands_in, printable, refusal
from sidepot.cli.output import AsJson, complain, console, print_json, table
from sidepot.errors import InvalidError, quoted

if TYPE_CHECKING:
    from sidepot.stats.report.breakdowns import ResultLine
    from sidepot.stats.report.results import Results
    from sidepot.stats.report.sample import Sample
    from sidepot.stats.report.sound_play import Compared

_MOST_LISTED = 40  # players
_LATEST_SESSIONS = 10
_AT_A_GLANCE = ("vpip", "pfr", "three_bet")


def _day(help: str) -> Any:
    return typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help=help)


def stats(
    files: Files,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give this player's whole report.  [default: list everyone]")
    ] = None,
    tournaments: Annotated[
        bool, typer.Option("--tournaments", help="Count tournament hands, where the files have cash games too.")
    ] = False,
    since: Annotated[datetime | None, _day("The first day, such as 2026-01-31, in UTC.")] = None,
    until: Annotated[datetime | None, _day("The last day.")] = None,
    site: Annotated[str, typer.Option(metavar="NAME", help="Such as GGPoker.")] = "",
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="Such as nlhe or plo.")] = "",
    stakes: Annotated[str, typer.Option(metavar="BLINDS", help="As the report writes them: '$0.05/$0.10'.")] = "",
    seats: Annotated[int | None, typer.Option(min=2, metavar="N", help="The size of the table.")] = None,
    position: Annotated[str, typer.Option(metavar="NAME", help="Such as BTN.")] = "",
    depth: Annotated[
        str, typer.Option(metavar="NAME", help="short (to 20 big blinds), shallow (40), medium (80), full (150), deep.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Show results and statistics, beside sound play's.

    Example: sidepot stats export.zip --player Hero
    """
    from sidepot.history.played import Played
    from sidepot.rules import find_game
    from sidepot.stats.report.filters import Filter, seconds_at
    from sidepot.stats.report.players import Players

    wanted = Filter(
        since=seconds_at(since, time.min) if since else None,
        until=seconds_at(until, time.max) if until else None,
        game=game and find_game(game).key,
        size=seats,
        position=position.upper(),
        depth=depth.lower(),
    )
    players, refused = Players(player), 0
    for found in (found for file in files for found in hands_in(file, None, progress=True)):
        if not isinstance(found.read, Played):
            refused += 1
            complain(refusal(found, with_file=True))
        elif found.read.hand.state.over:
            players.add(found.read)
        else:
            refused += 1
            complain(f"{printable(found.file)}: hand {found.place} stops early")
    if player is not None and not players.hands:
        raise InvalidError(f"{quoted(player)} has a seat in none of these hands")

    tournaments = tournaments or set(players.hands) == {True}
    everyone = players.samples(tournaments)
    venues = {venue for sample in everyone.values() for venue in sample.venues}
    wanted = replace(
        wanted,
        site=_among("site", site, (venue.site for venue in venues)),
        stakes=_among("stakes", stakes, (venue.stakes for venue in venues)),
    )
    samples = {name: some for name, sample in everyone.items() if len(some := wanted.of(sample))}
    left_out = players.hands[not tournaments]
    if as_json:
        listed = {name: _fields(sample, whole=player is not None) for name, sample in samples.items()}
        print_json({"players": listed, "tournaments": tournaments, "left_out": left_out, "refused": refused})
    else:
        _show(samples, tournaments, left_out)
    raise typer.Exit(1 if refused else 0)


def _among(option: str, asked: str, met: Iterable[str]) -> str:
    """As the hands write it, whatever its case."""
    known = {name.casefold(): name for name in sorted(met) if name}
    if asked and asked.casefold() not in known:
        choices = f": choose from {', '.join(map(printable, known.values()))}" if known else ""
        raise InvalidError(f"none of these hands has the {option} {quoted(asked)}{choices}")
    return known.get(asked.casefold(), "")


def _fields(sample: "Sample", whole: bool) -> dict[str, Any]:
    from sidepot.stats.report import breakdowns
    from sidepot.stats.report.results import results_of
    from sidepot.stats.report.sound_play import compare

    fields = _results(results_of(sample))
    for one in compare(sample):
        sound = {"sound": one.sound, "sound_range": one.sound_range}
        fields[one.statistic.key] = {"times": one.times, "chances": one.chances, **sound}
    if whole:
        ways = breakdowns.ways_for(sample) | {"Starting hand": breakdowns.by_starting_hand}
        for title, way in ways.items():
            fields[f"by_{title.lower().replace(' ', '_')}"] = {
                line.title: _results(line.results) for line in way(sample)
            }
        fields["sessions"] = [
            {"began": stint.began.isoformat(), "minutes": stint.minutes, **_results(stint.results)}
            for stint in breakdowns.stints(sample)[:]
        ]
    return fields


def _results(results: "Results") -> dict[str, Any]:
    def named(sums: Any, ending: str) -> dict[str, float]:
        names = ("won", "deserved", "at_showdown", "without_showdown", "rake")
        return {f"{name}{ending}": getattr(sums, name) for name in names}

    assert results.rate
    return {
        "hands": results.hands,
        **named(results.big_blinds, "_bb"),
        "bb_per_100": results.rate.bb_per_100,
        "ci95": results.rate.ci95,
        "money": {currency: named(sums, "") for currency, sums in results.money.items()},
    }


def _show(samples: "dict[str, Sample]", tournaments: bool, left_out: int) -> None:
    screen = console()
    if not samples:
        screen.print("There is no such hand in these files.")
    elif len(samples) == 1:
        _show_one(*next(iter(samples.items())))
    else:
        _show_all(samples)
    if left_out:
        others = "cash" if tournaments else "tournament"
        how = "" if tournaments else ": see them with --tournaments"
        screen.print(f"Left out: {left_out:,} {others} hand{'s' * (left_out != 1)}{how}.", style="dim")


def _show_all(samples: "dict[str, Sample]") -> None:
    from sidepot.stats.hud import EVERY
    from sidepot.stats.report.results import results_of
    from sidepot.stats.report.sound_play import counted

    rows = table("Player", ">Hands", ">Won", ">BB/100", *(f">{EVERY[key].name}" for key in _AT_A_GLANCE))
    rows.columns[0].overflow = "fold"  # a name must be whole, to be given to --player
    for name, sample in list(samples.items())[:_MOST_LISTED]:
        shares = (_percent(counted(sample, EVERY[key]).share) for key in _AT_A_GLANCE)
        rows.add_row(printable(name), *_cells(results_of(sample)), *shares)
    more = f"{len(samples) - _MOST_LISTED:,} more players have fewer hands. " * (len(samples) > _MOST_LISTED)
    console().print(rows, f" {more}For a whole report, add --player NAME.", sep="\n")


def _show_one(name: str, sample: "Sample") -> None:
    from sidepot.stats.money import big_blinds, money
    from sidepot.stats.report import breakdowns
    from sidepot.stats.report.results import results_of
    from sidepot.stats.report.sound_play import compare

    screen, total = console(), results_of(sample)
    screen.rule(f"{printable(name)}: {total.hands:,} hand{'s' * (total.hands != 1)}", align="left", style="dim")
    rows = table(">Won", ">With average luck", ">At showdown", ">Without", ">Rake")
    for currency, sums in (*total.money.items(), ("", total.big_blinds)):
        amounts = sums.won, sums.deserved, sums.at_showdown, sums.without_showdown
        cells = [money(each, currency, signed=True) if currency else big_blinds(each, signed=True) for each in amounts]
        rows.add_row(*cells, money(sums.rake, currency) if currency else big_blinds(sums.rake))
    screen.print(rows, "", sep="\n")

    rows = table("Statistic", ">Share", ">Times", ">Chances", ">Sound play", "")
    for one in compare(sample):
        figures = _percent(one.share), f"{one.times:,}", f"{one.chances:,}", _sound(one)
        rows.add_row(one.statistic.name, *figures, one.verdict)
    screen.print(rows, "", sep="\n")

    for title, way in breakdowns.ways_for(sample).items():
        _show_lines(title, way(sample))
    latest = breakdowns.stints(sample)[:_LATEST_SESSIONS]
    lines = [breakdowns.ResultLine(f"{stint.began:%Y-%m-%d %H:%M}", {}, stint.results) for stint in latest]
    _show_lines("Latest, in UTC", lines)


def _show_lines(title: str, lines: "list[ResultLine]") -> None:
    """One line alone would only repeat the total."""
    if len(lines) > 1:
        rows = table(title, ">Hands", ">Won", ">BB/100")
        for line in lines:
            rows.add_row(line.title, *_cells(line.results))
        console().print(rows, "", sep="\n")


def _cells(results: "Results") -> list[str]:
    from sidepot.stats.money import big_blinds, money

    assert results.rate
    won = " ".join(money(sums.won, currency, signed=True) for currency, sums in results.money.items())
    margin = "" if results.rate.ci95 is None else f" ± {results.rate.ci95:,.0f}"
    rate = f"{results.rate.bb_per_100:+,.1f}{margin}".replace("-", "−")
    return [f"{results.hands:,}", won or big_blinds(results.big_blinds.won, signed=True), rate]


def _sound(one: "Compared") -> str:
    return " to ".join(dict.fromkeys(map(_percent, one.sound_range or [None])))


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"
