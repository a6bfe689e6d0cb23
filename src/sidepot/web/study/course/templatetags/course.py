import re
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from sidepot.coach.course.glossary import Passage, marked
from sidepot.web.people.accounts.models import User
from sidepot.web.study.course import rating
from sidepot.web.study.course.next_step import NextStep, next_step

register = template.Library()

_TERM = '<span role="button" tabindex="0" class="term{}" data-word="{}" data-meaning="{}">{}</span>'
_BETWEEN_RANKS = re.compile(r"(?<=[AKQJ\d])-(?=[AKQJ\d])")


@register.filter
def with_terms(text: str) -> SafeString:
    """Each poker word is a button, which js/study/terms.js explains."""
    return format_html_join("", "{}", ((_term(passage),) for passage in marked(text)))


def _term(passage: Passage) -> str:
    if (term := passage.term) is None:
        return _BETWEEN_RANKS.sub("\N{NON-BREAKING HYPHEN}", passage.text)
    return format_html(_TERM, " taught" * passage.taught, term.word, term.meaning, passage.text)


@register.simple_tag(takes_context=True)
def own_next_step(context: template.RequestContext) -> NextStep:
    user = context.request.user
    return next_step(user if isinstance(user, User) else None)


@register.simple_tag(takes_context=True)
def own_rating(context: template.RequestContext) -> dict[str, Any]:
    return rating.panel(context.request.user.pk or 0)
