"""The chart of a run: each niche's champion, generation by generation."""

from sidepot.arena.evolve.checkpoint import Form
from sidepot.arena.evolve.genetics import NICHES
from sidepot.arena.report.line_chart import round_marks
from sidepot.arena.report.panels import draw_panels

_PANELS = (
    ("Big blinds won per 100 training hands", "bb_per_100", 1),
    ("Hands played at a full table, %", "played", 100),
    ("Bets and raises after the flop, % of actions", "aggression", 100),
)


def draw_generations(history: list[list[Form]]) -> bytes:
    panels = {
        title: {
            niche.name: [(age, scale * getattr(forms[nth], figure)) for age, forms in enumerate(history, 1)]
            for nth, niche in enumerate(NICHES)
        }
        for title, figure, scale in _PANELS
    }
    marks = sorted({1, *round_marks(len(history))})
    return draw_panels("Each niche's champion, by generation", panels, "Generation", marks)
