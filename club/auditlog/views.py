"""Every change, newest first."""

from django.http import HttpResponse
from django.shortcuts import render

from club.auditlog.forms import LogFilter
from club.auditlog.links import linked
from club.auditlog.search import changes_matching
from club.auditlog.wording import log_lines
from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow

PAGE_SIZE = 50


@allow(Role.STAFF)
def log(request: ClubRequest) -> HttpResponse:
    form = LogFilter(request.GET)
    is_valid = form.is_valid()
    changes = changes_matching(form.cleaned_data, request.club)
    if before := parse_id(request.GET.get("before")):
        changes = changes.filter(pk__lt=before)
    # With a join, SQLite would sort every change of the kind before taking a page.
    found = list(changes.prefetch_related("by").order_by("-pk")[: PAGE_SIZE + 1])
    context = {
        "form": form,
        "is_filtered": any(form.cleaned_data.values()) or not is_valid,
        "lines": linked(log_lines(found[:PAGE_SIZE]), request),
        "older": found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None,
    }
    return render(request, "auditlog/log.html", context)
