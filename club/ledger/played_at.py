"""When a game was played, as programs write it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

from django.utils.translation import gettext_noop

from club.base.dates import check_day, parse_day, parse_time
from club.members.models import Club
from scoring import Refusal

_SMALL_HOURS = re.compile(r"(.{8,10})[T ]((?:2[4-9]|3\d):\d\d)(?::00)?")


def read_played_at(text: str | None, club: Club) -> tuple[date | None, int | None]:
    """The business day and time. A date alone is that business day, and 25:30 belongs to it."""
    if text is None:
        return None, None
    text = unicodedata.normalize("NFKC", text).replace("/", "-")
    if found := _SMALL_HOURS.fullmatch(text):
        return parse_day(found[1], "played_at"), parse_time(found[2], club.day_ends_at)
    with suppress(ValueError):
        return date.fromisoformat(text), None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        sentence = gettext_noop(
            "“played_at” must look like 2026-04-01T19:30, and “%(text)s” doesn't."
        )
        raise Refusal("bad_input", sentence, field="played_at", text=text[:40]) from None
    check_day(moment.date(), "played_at")
    return club.day_and_time(moment)
