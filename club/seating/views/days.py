from datetime import date

from django.http import Http404

from club.base.dates import parse_day
from scoring import Refusal


def day_or_404(text: str) -> date:
    try:
        return parse_day(text)
    except Refusal:
        raise Http404 from None
