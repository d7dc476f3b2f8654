"""Filters and tags that every template has, with no `load`."""

import re
from datetime import date
from functools import cache
from urllib.parse import urlsplit

import segno
from django import template
from django.templatetags.static import static
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from club.base.dates import Month, show_time
from club.base.figures import show_pt, trimmed
from club.base.hooks import SLOTS
from scoring.figures import show_marks, show_points

register = template.Library()
register.filter("points", show_points)
register.filter("clock", show_time)


def figure(text: str, value: float) -> SafeString:
    """Colours a figure by its sign. The text must show the sign too, for those who can't see it."""
    tone = "plus" if value > 0 else "minus" if value < 0 else "zero"
    ring = " ring" if text.startswith("○") else ""
    return format_html('<span class="{}{}">{}</span>', tone, ring, trimmed(text))


@register.filter
def pt(points: int) -> SafeString:
    return figure(show_pt(points), points)


@register.filter
def marks(tenths: int) -> SafeString:
    return figure(show_marks(tenths), tenths)


@register.filter(is_safe=True)
def unindented(html: str) -> str:
    """For markup that repeats hundreds of times, of which the indentation would be half."""
    return re.sub(r"\n\s+", "\n", html)


@register.filter(expects_localtime=True)
def day_name(day: date) -> str:
    return format_date(day, pgettext("a day, as a Django date format", "D j M Y"))


@register.filter(expects_localtime=True)
def short_day(day: date) -> str:
    return format_date(day, pgettext("a day with no year, as a Django date format", "D j M"))


@register.filter
def month_name(month: Month) -> str:
    return format_date(month.first, pgettext("a month, as a Django date format", "F Y"))


@register.filter(is_safe=True)
def parlor_words(message: object, is_parlor: bool) -> str:
    """A translated message as a parlor would put it. Japanese has two words for a table fee."""
    return str(message).replace("場代", "ゲーム代") if is_parlor else str(message)


@register.filter
def qr_code(url: str) -> SafeString:
    """LINE's scanner is asked for the phone's own browser: LINE's shares nothing with it."""
    parts = urlsplit(url)
    query = "&".join(filter(None, [parts.query, "openExternalBrowser=1"]))
    code = segno.make_qr(parts._replace(query=query).geturl(), error="q")
    return SafeString(code.svg_inline(omitsize=True, light="#fff"))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("base/icons.svg"),
        name,
    )


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Renders what other apps add here, with this page's context."""
    assert context.template
    found = map(context.template.engine.get_template, SLOTS[name])
    parts = []
    for each in found:
        with context.push():  # Or the names that it sets would replace the page's own.
            parts.append(each.render(context))
    return SafeString("".join(parts))
