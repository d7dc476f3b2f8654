from datetime import date

from django.http import Http404

from club.base.dates import parse_day
from club.members.access import ClubRequest
from scoring import Refusal


def check_league(request: ClubRequest) -> None:
    if not request.club.has_league:
        raise Http404


def day_or_404(text: str) -> date:
    try:
        return parse_day(text)
    except Refusal:
        raise Http404 from None
