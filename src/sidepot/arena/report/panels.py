"""A long run's chart, as a file: panels of lines, one above the other."""

from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

import pygal

from sidepot.arena.report.line_chart import bare

Lines = Mapping[str, Sequence[tuple[float, float]]]  # by name: a list of (x, y)

_SVG = "http://www.w3.org/2000/svg"
_WIDTH, _HEIGHT = 900, 270  # of a panel
_STYLE = pygal.style.Style(
    background="#ffffff",
    plot_background="#ffffff",
    colors=("#0072b2", "#009e73", "#e69f00", "#cc3311"),
    font_family="sans-serif",
    label_font_size=13,
    major_label_font_size=13,
    stroke_width=2,
    guide_stroke_color="#dddddd",
    major_guide_stroke_color="#dddddd",
)


def draw_panels(label: str, panels: Mapping[str, Lines], across: str, marks: Sequence[float]) -> bytes:
    """`panels` are by title. They share an x axis, which is named `across` and has these marks."""
    page = ElementTree.Element("svg", xmlns=_SVG, viewBox=f"0 0 {_WIDTH} {len(panels) * _HEIGHT}", role="img")
    ElementTree.SubElement(page, "title").text = label
    for place, (title, lines) in enumerate(panels.items()):
        chart = pygal.XY(
            js=[],
            style=_STYLE,
            title=title,
            x_title=across if place == len(panels) - 1 else None,
            width=_WIDTH,
            height=_HEIGHT,
            margin=12,
            show_dots=any(len(points) == 1 for points in lines.values()),
            max_scale=6,
            truncate_legend=-1,
            no_prefix=True,
            value_formatter="{:,.10g}".format,
            x_value_formatter="{:,.10g}".format,
        )
        chart.x_labels = marks
        for name, points in lines.items():
            chart.add(name, points)
        # One style sheet serves every panel, and it has only as many colours as its own has lines.
        panel = bare(chart) if lines is max(panels.values(), key=len) else bare(chart, "defs")
        ElementTree.SubElement(page, "g", transform=f"translate(0 {place * _HEIGHT})").extend(panel)
    return bytes(ElementTree.tostring(page, "utf-8"))
