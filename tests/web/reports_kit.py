"""Reports across flops that take next to no time."""

from sidepot.solver.postflop.solving import solve_spot
from sidepot.solver.study import flop_report
from sidepot.solver.study.flop_report import Figures, FlopReport, SolvedFlop
from sidepot.solver.study.flop_sample import WeightedFlop
from sidepot.web.study.reports import reports
from sidepot.web.study.solver.ordering.orders import Order

NARROW = Order(board="", oop="KK, 87s", ip="JJ, AQs", pot=100, stack=100, bets="flop=50,allin", raises="none")


def solve_roughly(monkeypatch):
    monkeypatch.setattr(flop_report, "solve_spot", lambda spot, **how: solve_spot(spot, **how | {"iterations": 3}))


def stopped_report(user, name=""):
    """One of its two flops has made-up figures, and nothing is left for a job to do."""
    mix = {"check": 0.5, "bet 50": 0.3, "bet 100": 0.2}
    solved = SolvedFlop("As7h2d", Figures(0.5, (0.4, 0.6), (30, 70), mix, mix))
    results = FlopReport(pot=100, sample=(WeightedFlop("As7h2d", 0.5), WeightedFlop("9s6h5h", 0.5)), solved=(solved,))
    report = reports.start(user, NARROW.model_copy(update={"name": name, "board": "As7h2d", "quick": True}), results)
    report.done = 1
    report.save(update_fields=["done"])
    reports.stop(report)
    return report
