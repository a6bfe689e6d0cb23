"""A line chart as bare SVG. The page's style sheet paints it, so it follows light and dark."""

from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

import pygal


def line_chart(
    series: Iterable[Sequence[tuple[float, float]]], label: str, width: int, height: int, **options: object
) -> str:
    """Each series is a list of (hands, y). `options` are pygal's."""
    series = list(series)
    hands = [int(x) for points in series for x, _ in points]
    if hands and min(hands) == 0 and max(hands) < 16:  # pygal would mark fractions of a hand
        options["x_labels"] = [0, *round_marks(max(hands), 8)]
    chart = pygal.XY(
        js=[],
        css=[],
        width=width,
        height=height,
        margin=12,
        show_legend=False,
        show_dots=False,
        max_scale=8,
        style=pygal.style.Style(label_font_size=14, major_label_font_size=14),
        value_formatter="{:,.10g}".format,
        x_value_formatter="{:,.10g}".format,
        **options,
    )
    for points in series:
        chart.add("", points)
    svg = bare(chart, "defs")
    for node in list(svg.iter()):
        node[:] = [child for child in node if "style" not in child.attrib]  # a hidden tooltip, which pages forbid
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "role": "img", "aria-label": label}
    return ElementTree.tostring(svg, "unicode")


def bare(chart: pygal.XY, *unwanted: str) -> ElementTree.Element:
    """Without namespaces, tooltips or these tags. Even without `js`, pygal leaves a script of its settings."""
    svg = ElementTree.fromstring(chart.render())
    for node in svg.iter():
        node.tag = node.tag.rpartition("}")[2]
    for node in list(svg.iter()):
        node[:] = [child for child in node if child.tag not in ("script", "title", "desc", *unwanted)]
    return svg


def round_marks(last: int, most: int = 12) -> range:
    """At most so many multiples of a round number, up to the last."""
    step = next(digit * 10**power for power in range(20) for digit in (1, 2, 5) if last <= most * digit * 10**power)
    return range(step, last + 1, step)
