"""Starting, pausing and correcting a round's clock, and giving a table extra time."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop

from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.seasons.models import Competition, Round, TableAssignment
from club.seasons.services import reload_unfinished
from scoring import Refusal

MAX_MINUTES = 600


def start(drawn: Round, by: Account | None) -> None:
    """Starts the round, or goes on after a pause."""
    if drawn.paused_at or not drawn.started_at:
        _set(drawn, timezone.now() - _elapsed(drawn), None, "started", by)


def pause(drawn: Round, by: Account | None) -> None:
    if drawn.started_at and not drawn.paused_at:
        _set(drawn, drawn.started_at, timezone.now(), "paused", by)


def reset(drawn: Round, by: Account | None) -> None:
    """Takes back a start that was a mistake."""
    if drawn.started_at:
        _set(drawn, None, None, "reset", by)


def time_left(drawn: Round) -> timedelta:
    return max(_length(drawn) - _elapsed(drawn), timedelta())


def set_time_left(drawn: Round, left: timedelta, by: Account | None) -> None:
    """A clock that is running goes on, and one that is paused stays so."""
    _check_minutes(left / timedelta(minutes=1))
    started_at = (drawn.paused_at or timezone.now()) + left - _length(drawn)
    _set(drawn, started_at, drawn.paused_at, "corrected", by)


def set_extra_time(table: TableAssignment, minutes: int, by: Account | None) -> None:
    _check_minutes(minutes)
    with write_transaction():
        tournament = reload_unfinished(_tournament(table.in_round))
        TableAssignment.objects.filter(pk=table.pk).update(extra_minutes=minutes)
        where = {"season": tournament.pk, "round": table.in_round.number, "table": table.number}
        log_change("tournament.extra_time", by, "", minutes=minutes, **where)


def _check_minutes(minutes: float) -> None:
    if not 0 <= minutes <= MAX_MINUTES:
        sentence = gettext_noop("Give a time from 0 to %(most)s minutes.")
        raise Refusal("bad_input", sentence, most=MAX_MINUTES)


def _tournament(drawn: Round) -> Competition:
    assert drawn.tournament
    return drawn.tournament


def _length(drawn: Round) -> timedelta:
    return timedelta(minutes=_tournament(drawn).round_minutes)


def _elapsed(drawn: Round) -> timedelta:
    until = drawn.paused_at or timezone.now()
    return until - (drawn.started_at or until)


def _set(
    drawn: Round,
    started_at: datetime | None,
    paused_at: datetime | None,
    how: str,
    by: Account | None,
) -> None:
    with write_transaction():
        tournament = reload_unfinished(_tournament(drawn))
        drawn.started_at, drawn.paused_at = started_at, paused_at
        drawn.save(update_fields=["started_at", "paused_at"])
        log_change(f"tournament.clock_{how}", by, season=tournament.pk, round=drawn.number)
