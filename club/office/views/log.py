"""Every change, newest first."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from club.ledger.entry.slip import whole
from club.ledger.models import Revision
from club.members.access import ClubRequest, Role, allow
from club.members.models import Change, Club
from club.office.forms import LogFilter
from club.office.wording import KINDS, log_lines

PAGE_SIZE = 50


@allow(Role.STAFF)
def log(request: ClubRequest) -> HttpResponse:
    form = LogFilter(request.GET)
    is_valid = form.is_valid()
    changes = _filtered(form.cleaned_data, request.club).select_related("by").order_by("-pk")
    if before := whole(request.GET.get("before")):
        changes = changes.filter(pk__lt=before)
    found = list(changes[: PAGE_SIZE + 1])
    context = {
        "form": form,
        "is_filtered": any(form.cleaned_data.values()) or not is_valid,
        "lines": log_lines(found[:PAGE_SIZE]),
        "older": found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None,
    }
    return render(request, "office/log.html", context)


def _filtered(asked: dict[str, Any], club: Club) -> QuerySet[Change]:
    def start_of(day: date) -> datetime:
        return datetime.combine(day, time(club.day_ends_at), club.zone)

    changes = Change.objects.all()
    if kind := asked.get("kind"):
        codes = (("code__startswith", start) for start in KINDS[kind][1])
        changes = changes.filter(Q(*codes, _connector=Q.OR))
    if by := asked.get("by"):
        changes = changes.filter(by=by)
    if first := asked.get("first"):
        changes = changes.filter(at__gte=start_of(first))
    if last := asked.get("last"):
        changes = changes.filter(at__lt=start_of(last + timedelta(days=1)))
    if member := asked.get("member"):
        ids = [member.pk, *member.merged.values_list("pk", flat=True)]
        seated = Q(*((f"players__{seat}__in", ids) for seat in range(4)), _connector=Q.OR)
        theirs = Revision.objects.filter(game__in=Revision.objects.filter(seated).values("game"))
        about = Q(data__member__in=ids) | Q(data__into__in=ids)
        changes = changes.filter(about | Q(pk__in=theirs.values("change")))
    return changes
