"""The winnings chart."""

from sidepot.arena.match import Match
from sidepot.arena.report.line_chart import line_chart
from sidepot.arena.report.markup import Html


def winnings(match: Match, bots: range) -> Html:
    """Series 2n is the chips that bot n won, and series 2n + 1 is the same with less luck."""
    series = []
    for bot in bots:
        series.append([(hands, raw[bot]) for hands, raw, _ in match.curve])
        series.append([(hands, fair[bot]) for hands, _, fair in match.curve])
    return Html(line_chart(series, "Big blinds won, by hands played", 900, 340))
