"""Filtering the log. Each filter uses an index, because the log may be very long."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Q, QuerySet

from club.auditlog.sentences import KINDS
from club.base.hooks import LOG_SENTENCES
from club.ledger.models import Revision
from club.members.models import Change, Club, Member

_ENTERING = ("game.recorded", "game.imported")
_REVISING = [code for code in LOG_SENTENCES if code.startswith("game.") and code not in _ENTERING]
_ABOUT_MEMBERS = [code for code, sentence in LOG_SENTENCES.items() if "%(member)s" in sentence]


def changes_matching(asked: dict[str, Any], club: Club) -> QuerySet[Change]:
    """`asked` is the cleaned data of a `LogFilter`."""

    def start_of(day: date) -> datetime:
        return datetime.combine(day, time(club.day_ends_at), club.zone)

    changes = Change.objects.all()
    if kind := asked.get("kind"):
        codes = [code for code in LOG_SENTENCES if code.startswith(KINDS[kind][1])]
        changes = changes.filter(code__in=codes)  # SQLite uses no index for `startswith`.
    if by := asked.get("by"):
        changes = changes.filter(by=by)
    if first := asked.get("first"):
        changes = changes.filter(at__gte=start_of(first))
    if last := asked.get("last"):
        changes = changes.filter(at__lt=start_of(last + timedelta(days=1)))
    if member := asked.get("member"):
        changes = changes.filter(pk__in=_concerning(member))
    return changes


def _concerning(member: Member) -> QuerySet[Any]:
    """The ids of the changes that name the member, or touch a game that they were ever in."""
    ids = [member.pk, *member.merged.values_list("pk", flat=True)]
    names_them = Q(data__member__in=ids) | Q(data__into__in=ids) | Q(data__absent__in=ids)
    naming = Change.objects.filter(names_them, code__in=_ABOUT_MEMBERS)
    # A game that is theirs no longer has no result to find it by, but it was revised.
    revised = Revision.objects.filter(change__code__in=_REVISING).values("game")
    seated = Q(*((f"players__{seat}__in", ids) for seat in range(4)), _connector=Q.OR)
    once_theirs = Revision.objects.filter(seated, game__in=revised)
    games = member.results.values("game").union(once_theirs.values("game"), all=True)
    theirs = Revision.objects.filter(game__in=games)
    return naming.values("pk").union(theirs.values("change"), all=True)
