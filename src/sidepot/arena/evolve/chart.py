"""The chart of a run: each niche's champion, generation by generation."""

from xml.etree import ElementTree

import pygal

from sidepot.arena.evolve.checkpoint import Form
from sidepot.arena.evolve.genetics import NICHES

_SVG = "http://www.w3.org/2000/svg"
_WIDTH, _HEIGHT = 900, 270  # of a panel
_PANELS = (
    ("Big blinds won per 100 training hands", "bb_per_100", 1),
    ("Hands played at a full table, %", "played", 100),
    ("Bets and raises after the flop, % of actions", "aggression", 100),
)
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


def draw_generations(history: list[list[Form]]) -> bytes:
    page = ElementTree.Element("svg", xmlns=_SVG, viewBox=f"0 0 {_WIDTH} {len(_PANELS) * _HEIGHT}", role="img")
    ElementTree.SubElement(page, "title").text = "Each niche's champion, by generation"
    for place, (title, figure, scale) in enumerate(_PANELS):
        chart = pygal.XY(
            js=[],
            style=_STYLE,
            title=title,
            x_title="Generation" if place == len(_PANELS) - 1 else None,
            width=_WIDTH,
            height=_HEIGHT,
            margin=12,
            show_dots=len(history) == 1,
            max_scale=6,
            truncate_legend=-1,
            no_prefix=True,
            value_formatter="{:,.10g}".format,
        )
        chart.x_labels = sorted({1, *range(step := _step(len(history)), len(history) + 1, step)})
        for nth, niche in enumerate(NICHES):
            chart.add(niche.name, [(age, scale * getattr(forms[nth], figure)) for age, forms in enumerate(history, 1)])
        panel = ElementTree.fromstring(chart.render())
        for node in panel.iter():
            node.tag = node.tag.rpartition("}")[2]
        # Even without `js`, pygal leaves a script of its settings. One style sheet serves every panel.
        unwanted = ("script", "title", "desc", *(["defs"] if place else []))
        for node in list(panel.iter()):
            node[:] = [child for child in node if child.tag not in unwanted]
        ElementTree.SubElement(page, "g", transform=f"translate(0 {place * _HEIGHT})").extend(panel)
    return bytes(ElementTree.tostring(page, "utf-8"))


def _step(generations: int) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, generations) if generations <= 12 * step)
