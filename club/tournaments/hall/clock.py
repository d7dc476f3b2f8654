"""A round's countdown. The server stores instants, and each device counts by the server's clock."""

from datetime import timedelta
from typing import NamedTuple, Self

from django.http import HttpResponse
from django.utils import timezone

from club.base.dates import milliseconds
from club.seasons.models import Competition, Round


class Countdown(NamedTuple):
    """What `countdown.js` needs, in milliseconds. It holds no present time, so it can be cached."""

    ends: int
    stopped: int | None  # when it was paused

    @classmethod
    def of(cls, tournament: Competition, drawn: Round) -> Self | None:
        """None if the tournament has no clock, or the round's has not been started."""
        if not (tournament.round_minutes and drawn.started_at):
            return None
        ends = drawn.started_at + timedelta(minutes=tournament.round_minutes)
        return cls(milliseconds(ends), milliseconds(drawn.paused_at) if drawn.paused_at else None)


def now() -> int:
    return milliseconds(timezone.now())


def with_time(response: HttpResponse) -> HttpResponse:
    """Adds the header by which a device sets its countdown."""
    response["Jancho-Now"] = now()
    return response
