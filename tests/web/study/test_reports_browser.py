import re

import pytest
from playwright.sync_api import expect

from sidepot.web.core import jobs
from sidepot.web.core.jobs.worker import work_off
from sidepot.web.study.reports import limits
from sidepot.web.study.reports.models import Report
from tests.web.reports_kit import NARROW, solve_roughly
from tests.web.study.test_study_layout_browser import FAULTS


def column(tab, number):
    return [int(text.strip("%")) for text in tab.locator(f"#flops tbody td:nth-of-type({number})").all_inner_texts()]


@pytest.mark.slow
def test_a_student_orders_a_report_reads_it_at_any_size_and_opens_a_flop(tab, run_jobs, monkeypatch):
    solve_roughly(monkeypatch)
    monkeypatch.setattr(limits, "SIZES", (4,))
    tab.goto("/solver")
    tab.get_by_role("link", name="Flop reports").click()
    tab.get_by_role("link", name="Set up your own").click()
    tab.get_by_label("Out of position: range").fill(NARROW.oop)
    tab.get_by_label("In position: range").fill(NARROW.ip)
    tab.get_by_label("Stack behind").fill("300")
    expect(tab.locator("#status")).to_contain_text("Each flop gets a quick solve")
    tab.get_by_role("button", name="Start").click()
    expect(tab.locator(".going")).to_contain_text("0 of 4 flops")

    work_off(jobs.LONG, "test", most=1)
    expect(tab.locator("#flops tbody tr")).to_have_count(1)
    run_jobs()
    expect(tab.locator("#report")).to_have_attribute("data-stage", "done")
    overall = Report.objects.get().so_far.overall()

    assert column(tab, 1) == sorted(column(tab, 1), reverse=True)
    tab.get_by_role("link", name="Equity", exact=True).click()
    expect(tab.locator(".bars tr", has_text="All flops").locator("td").last).to_have_text(f"{overall.equity[1]:.0%}")

    for width, height in (1440, 900), (750, 340), (390, 664):
        tab.set_viewport_size({"width": width, "height": height})
        assert tab.evaluate(FAULTS) == []
    tab.get_by_role("link", name="Realised OOP").tap()
    expect(tab.locator("[aria-sort=descending]")).to_contain_text("Realised OOP")
    expect(tab.locator("#by-realised-oop")).to_be_in_viewport()
    assert column(tab, 8) == sorted(column(tab, 8), reverse=True)
    tab.get_by_label("Which flops").select_option("ace")
    expect(tab.locator("#flops tbody tr")).to_have_count(1)
    tab.reload()
    tab.get_by_role("button", name="ace of").tap()
    expect(tab).to_have_url(re.compile(r"/solver/[\w-]{36}$"))
    expect(tab.locator("h1")).to_contain_text("A♠")
