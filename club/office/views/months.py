"""Closing a month, and reopening it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.base.dates import Month
from club.base.errors import forbidden, parsed_or_404
from club.ledger.closing import close_month, closed, reopen_month
from club.ledger.models import Submission
from club.ledger.since_closing import changes_since_closing
from club.members.access import ClubRequest, Role, allow
from club.members.models import Change
from club.members.once import once
from club.members.stale import check_unchanged
from club.office.forms import ReasonForm


@allow(Role.STAFF)
@once
def month_page(request: ClubRequest, month: str) -> HttpResponse:
    shown = parsed_or_404(Month.parse, month)
    form = ReasonForm(request.POST or None)
    if form.is_bound and not request.is_owner:
        return forbidden(request)
    if form.is_valid():
        with form.showing_refusal():
            check_unchanged(request, "month.", month=shown.code)
            if "reopen" in request.POST:
                reopen_month(shown, request.account, form.cleaned_data["reason"])
                messages.success(request, _("The month is open again."))
            elif "close" in request.POST:
                close_month(shown, request.account)
                messages.success(request, _("The month is closed."))
            return redirect("office:month", shown)
    closings = Change.objects.filter(code="month.closed", data__month=shown.code)
    context = {
        "month": shown,
        "form": form,
        "closing": closings.select_related("by").latest("pk") if closed(shown) else None,
        "has_ended": shown.last <= request.club.today(),
        "waiting": Submission.objects.filter(
            decision=None, day__range=(shown.first, shown.last)
        ).count(),
        "late_changes": changes_since_closing(shown),
    }
    return render(request, "office/month.html", context)
