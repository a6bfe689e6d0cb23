from collections.abc import Mapping
from typing import Any

from django import template

from sidepot.stats.money import big_blinds, money
from sidepot.stats.report.breakdowns import Stint
from sidepot.stats.report.results import Results, Takings
from sidepot.web.study.tracker.report import TrackerReport

register = template.Library()


@register.simple_tag(takes_context=True)
def to(context: Mapping[str, Any], route: str, within: Mapping[str, object] | None = None, **changes: object) -> str:
    """The address of a page of the report, narrowed to a line's filter."""
    report: TrackerReport = context["report"]
    return report.address(route, **(within or {}), **changes)


@register.simple_tag(takes_context=True)
def changed(context: Mapping[str, Any], **changes: object) -> str:
    report: TrackerReport = context["report"]
    return report.changed(**changes)


@register.filter
def gained(amount: float, currency: str) -> str:
    """With its sign. Without a currency, it is in big blinds."""
    return money(amount, currency, signed=True) if currency else big_blinds(amount, signed=True)


@register.filter
def paid(amount: float, currency: str) -> str:
    return money(amount, currency) if currency else big_blinds(amount)


@register.filter
def takings(results: Results, currency: str) -> Takings:
    return results.takings(currency)


@register.filter
def percent(share: float) -> str:
    return f"{100 * share:.{1 if 0 < share < 0.0995 else 0}f}%"


@register.filter
def between(shares: tuple[float, float]) -> str:
    """Such as 25–30%, or one figure where both ends round to it."""
    least, most = (percent(share) if share > 0.0005 else "0%" for share in shares)
    return most if least == most else f"{least.removesuffix('%')}–{most}"


@register.filter
def width(shares: tuple[float, float]) -> str:
    return percent(shares[1] - shares[0])


@register.filter
def duration(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return (f"{hours:,} h {rest:02} min" if hours else f"{rest} min").replace(" ", "\xa0")


@register.filter
def unnamed(meaning: str) -> str:
    """Without the statistic's name in brackets."""
    return meaning.partition(" (")[0]


@register.filter
def tables_of(stint: Stint) -> str:
    return ", ".join(dict.fromkeys(f"{venue.site} {venue.stakes}" for venue in stint.venues))


register.filter("in_money", money)
