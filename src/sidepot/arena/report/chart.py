"""The winnings chart. The page's style sheet paints it, so it follows light and dark."""

from xml.etree import ElementTree

import pygal

from sidepot.arena.match import Match
from sidepot.arena.report.markup import Html


def winnings(match: Match, bots: range) -> Html:
    """Series 2n is the chips that bot n won, and series 2n + 1 is the same with less luck."""
    chart = pygal.XY(
        js=[],
        css=[],
        width=900,
        height=340,
        margin=12,
        show_legend=False,
        show_dots=False,
        max_scale=8,
        style=pygal.style.Style(label_font_size=14, major_label_font_size=14),
        value_formatter="{:,.10g}".format,
        x_value_formatter="{:,.10g}".format,
    )
    for bot in bots:
        chart.add("", [(hands, raw[bot]) for hands, raw, _ in match.curve])
        chart.add("", [(hands, fair[bot]) for hands, _, fair in match.curve])
    svg = ElementTree.fromstring(chart.render())
    for node in list(svg.iter()):
        node.tag = node.tag.rpartition("}")[2]
    for node in list(svg.iter()):  # even without `js`, pygal leaves a script of its settings
        node[:] = [child for child in node if child.tag not in ("defs", "script", "title", "desc")]
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "role": "img", "aria-label": "Big blinds won, by hands played"}
    return Html(ElementTree.tostring(svg, "unicode"))
