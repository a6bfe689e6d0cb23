"""HTML in which every plain string is text."""

from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    """Markup that is already safe."""


def tag(name: str, /, *children: str, **attributes: str) -> Html:
    """The name may carry classes, as in `p.note`."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    opening = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Html) else escape(child) for child in children)
    return Html(f"<{name}{opening}>{inside}</{name}>")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    head = tag("tr", *(tag("th", header, scope="col") for header in headers))
    body = (tag("tr", tag("th", first, scope="row"), *(tag("td", cell) for cell in rest)) for first, *rest in rows)
    return tag("div.scrolls", tag("table", tag("thead", head), tag("tbody", *body)))
