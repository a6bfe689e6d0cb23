"""A line chart as bare SVG. The page's style sheet paints it, so it follows light and dark."""

from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

import pygal


def line_chart(
    series: Iterable[Sequence[tuple[float, float]]], label: str, width: int, height: int, **options: object
) -> str:
    """Each series is a list of (x, y). `options` are pygal's."""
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
