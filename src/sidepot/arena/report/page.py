"""The report's sections."""

from math import isfinite
from pathlib import Path

from sidepot import __version__
from sidepot.arena.match import Match, Score
from sidepot.arena.plan import Plan
from sidepot.arena.play_styles import Styles
from sidepot.arena.report.chart import winnings
from sidepot.arena.report.habits import remarks
from sidepot.arena.report.hands import costly_hand
from sidepot.arena.report.markup import Html, table, tag
from sidepot.rules import find_game
from sidepot.stats.hud import STATISTICS
from sidepot.stats.intervals import half_width
from sidepot.stats.unseen_pots import most_at_stake, unseen_variance

_HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)
_TECHNIQUES = {
    "duplicate": ("Duplicate deals", "Each deck is played again with the seats turned"),
    "all_in": ("All-ins by equity", "An all-in is paid by its odds, whatever cards came"),
    "actions": ("Mixed actions", "Allows for the dice of a bot that states its odds"),
    "cards": ("Card luck", "Allows for how good the cards were"),
}


def page(plan: Plan, match: Match) -> str:
    """The match must have kept its styles."""
    assert match.styles
    title, bots = " v ".join(plan.names), [tag(f"span.bot.bot-{nth}", name) for nth, name in enumerate(plan.names)]
    terms = f"{find_game(plan.game).name} · {match.hands:,} hands · stacks of {plan.stack:,} big blinds"
    body = tag(
        "main",
        tag(
            "header", tag("p.note", f"{terms} · seed {match.seed}"), tag("h1", title), tag("p.verdict", _verdict(match))
        ),
        _result(plan, match, bots),
        _winnings(match, bots),
        _style(match.styles, bots),
        _positions(plan, match.styles, bots),
        _costliest(plan, match.styles, bots),
        _luck(match, bots),
        tag("footer.note", f"Made by sidepot {__version__}"),
    )
    sheet = Html(Path(__file__).with_name("report.css").read_text("utf-8"))
    return "<!doctype html>\n" + tag(
        "html", tag("head", _HEAD, tag("title", title), tag("style", sheet)), tag("body", body), lang="en"
    )


def _verdict(match: Match) -> str:
    first = match.bots[0]
    if not abs(first.bb_per_100) > first.ci95:
        return f"Too close to call: these hands don't show whether {first.name} wins or loses."
    verb = "wins" if first.bb_per_100 > 0 else "loses"
    return f"{first.name} {verb} about {abs(first.bb_per_100):,.1f} big blinds every 100 hands."


def _section(title: str, note: str, *content: str) -> Html:
    return tag("section", tag("h2", title), tag("p.note", note), *content)


def _result(plan: Plan, match: Match, bots: list[Html]) -> Html:
    tiles = (
        tag(
            "div.tile",
            bot,
            tag("p.figure", _rate(score.bb_per_100, score.ci95)),
            tag("p.note", "Raw chips: ", _rate(score.raw_bb_per_100, score.raw_ci95)),
        )
        for bot, score in zip(bots, match.bots, strict=True)
    )
    luck = "by duplicate deals alone" if plan.raw else "with luck taken out"
    note = f"Big blinds (bb) won per 100 hands, {luck}. The ± range holds the true rate 95 times in 100."
    return _section("Result", note, tag("div.tiles", *tiles))


def _winnings(match: Match, bots: list[Html]) -> Html:
    shown = range(1 if len(bots) == 2 else len(bots))  # heads-up, one mirrors the other
    note = (
        "Big blinds won, by hands played. The faint line is chips; the bold one counts all-ins and dice by their odds."
    )
    return _section("Winnings", note, tag("p.legend", *bots[: len(shown)]), winnings(match, shown))


def _style(styles: Styles, bots: list[Html]) -> Html:
    rows = (
        [_explained(one.title, one.meaning), *(_share(one.share(counts)) for counts in styles.counts)]
        for one in STATISTICS
    )
    said = [(bot, remarks(counts)) for bot, counts in zip(bots, styles.counts, strict=True)]
    return _section(
        "Style",
        "How often each bot does a thing. A very high or low figure is the first place to look for a leak.",
        *(tag("p.remark", bot, " ", " ".join(words)) for bot, words in said if words),
        table(["Habit", *bots], rows),
    )


def _positions(plan: Plan, styles: Styles, bots: list[Html]) -> Html:
    seats, rows = len(bots), []
    stake = most_at_stake(plan.setup(range(seats)))
    names = [f"Seat {seat + 1}" for seat in range(seats - 1)] + ["Button"]
    if find_game(plan.game).blinds:
        names[:2] = ["Big blind", "Button (small blind)"] if seats == 2 else ["Small blind", "Big blind"]
    for seat, name in enumerate(names):
        cells = []
        for hands, won, squares in styles.by_seat[:, seat].tolist():
            variance = 1e4 * (squares / hands - (won / hands) ** 2) / max(hands - 1, 1) + unseen_variance(stake, hands)
            cells.append(_rate(100 * won / hands, half_width(variance, int(hands))))
        rows.append([name, *cells])
    note = "Raw big blinds per 100 hands in each seat. The button acts last, and usually does best."
    return _section("By position", note, table(["Seat", *bots], rows))


def _costliest(plan: Plan, styles: Styles, bots: list[Html]) -> Html:
    parts = []
    for nth, (bot, losses) in enumerate(zip(bots, styles.costliest, strict=True)):
        told = [costly_hand(loss, unfolded=not nth + place) for place, loss in enumerate(losses)]
        parts += [tag("h3", bot), *(told or [tag("p.note", "It never lost a chip.")])]
    note = (
        f"A big blind is {plan.setup(range(len(bots))).rules.min_bet:,} chips. "
        "Give a saved hand to “sidepot replay”, or a saved decision to “sidepot ask”."
    )
    return _section("Costliest hands", note, *parts)


def _luck(match: Match, bots: list[Html]) -> Html:
    def step(score: Score, key: str) -> Html:
        share = luck_removed(score.ci95_by_step).get(key)
        return tag("span", _share(share), tag("small", f"leaves {_margin(score.ci95_by_step[key])}"))

    plain = [_margin(score.ci95_by_step["plain"]) for score in match.bots]
    rows = [[_explained("Plain scoring", "The range with all the luck left in"), *plain]]
    rows += [[_explained(*words), *(step(score, key) for score in match.bots)] for key, words in _TECHNIQUES.items()]
    note = (
        "Each technique's share of the luck (the variance) removed, in turn. In a short match one can fall below zero."
    )
    return _section("Luck taken out", note, table(["Technique", *bots], rows))


def luck_removed(ci95_by_step: dict[str, float]) -> dict[str, float]:
    """As shares of plain scoring's variance. Empty where there is none, or it is unknown."""
    plain = before = ci95_by_step["plain"] ** 2
    if not (plain and all(map(isfinite, ci95_by_step.values()))):
        return {}
    shares = {}
    for key in _TECHNIQUES:
        after = ci95_by_step[key] ** 2
        shares[key], before = (before - after) / plain, after
    return shares


def _explained(title: str, meaning: str) -> Html:
    return tag("span", title, tag("small", meaning))


def _share(share: float | None) -> Html:
    if share is None:
        return tag("span.note", "–")
    percent = round(100 * share)
    bar = tag("span.bar", tag("i", style=f"width:{min(max(percent, 0), 100)}%"))
    return tag("span.share", bar, f"{percent}%".replace("-", "−"))


def _margin(ci95: float) -> str:
    return f"± {ci95:,.1f}" if isfinite(ci95) else "± ?"


def _rate(mean: float, ci95: float) -> Html:
    """Coloured only where the interval is clear of zero."""
    name = "b.wins" if mean > ci95 else "b.loses" if mean < -ci95 else "b"
    return tag("span.rate", tag(name, f"{mean:+,.1f}".replace("-", "−")), " ", tag("span.note", _margin(ci95)))
