"""Closing a month, reopening it, and changing how it is ranked."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from club.base import hooks
from club.base.dates import FIRST_DAY, Month
from club.base.errors import forbidden, parsed_or_404
from club.ledger.forms.common import ReasonForm
from club.ledger.forms.months import TermsForm
from club.ledger.late_changes import changes_since_closing
from club.ledger.models import MonthClose
from club.ledger.month_close import close_month, closed, reopen_month
from club.ledger.month_terms import (
    change_terms,
    members_in,
    ranking_order,
    stored_terms,
    unranked_in,
)
from club.ledger.unfinished import Unfinished, is_unwarned
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.house_rules import ranking_labels
from club.members.models import Change, Club
from club.members.roster import in_reading_order
from club.members.stale import check_unchanged
from scoring import Refusal


@allow(Role.STAFF)
@require_safe
def month_to_close(request: ClubRequest) -> HttpResponse:
    """Goes to the latest month that has reached its last day."""
    today = request.club.today()
    month = Month.of(today)
    return redirect("ledger:month", month if month.last == today else month.shifted(-1))


@allow(Role.STAFF)
@once
def month_page(request: ClubRequest, month: str) -> HttpResponse:
    shown = parsed_or_404(Month.parse, month)
    form = ReasonForm(request.POST or None)
    if form.is_bound and not request.is_owner:
        return forbidden(request)
    warnings = [] if closed(shown) else list(_unfinished_play(shown, request.club))
    if form.is_valid():
        with form.showing_refusal():
            check_unchanged(request, "month.", month=shown.code)
            if "reopen" in request.POST:
                reopen_month(shown, request.account, form.cleaned_data["reason"])
                messages.success(request, _("The month is open again."))
            elif "close" in request.POST:
                _check_warned(request, warnings)
                close_month(shown, request.account)
                messages.success(request, _("The month is closed."))
            return redirect("ledger:month", shown)
    closings = Change.objects.filter(code="month.closed", data__month=shown.code)
    context = {
        "month": shown,
        "earlier": shown.shifted(-1) if shown.first > FIRST_DAY else None,
        "later": shown.shifted(1) if shown.last < request.club.today() else None,
        "form": form,
        "closing": closings.select_related("by").latest("pk") if closed(shown) else None,
        "has_ended": shown.last <= request.club.today(),
        "warnings": warnings,
        "terms": _terms_shown(shown, request.club),
        "late_changes": changes_since_closing(shown),
    }
    return render(request, "ledger/month.html", context)


@allow(Role.OWNER)
@once
def terms(request: ClubRequest, month: str) -> HttpResponse:
    shown = parsed_or_404(Month.parse, month)
    form = TermsForm(request.POST or None, get_object_or_404(MonthClose, month=shown.code))
    if form.is_valid():
        with form.showing_refusal():
            change_terms(shown, request.account, **form.cleaned_data)
            messages.success(request, _("The month’s ranking was saved."))
            return redirect("ledger:month", shown)
    return render(request, "ledger/month_terms.html", {"month": shown, "form": form})


def _unfinished_play(month: Month, club: Club) -> Iterator[Unfinished]:
    if month.last == club.today():
        sentence = _("Once this month is closed, tonight’s games can’t be entered.")
        yield Unfinished("tonight", sentence)
    for find in hooks.UNFINISHED_PLAY:
        yield from find(month.first, month.last, club)


def _check_warned(request: ClubRequest, warnings: list[Unfinished]) -> None:
    if is_unwarned(warnings, request.POST):
        sentence = gettext_noop("The month was not closed, because some of its play is unfinished.")
        raise Refusal("stale", sentence)


def _terms_shown(month: Month, club: Club) -> dict[str, object]:
    close = stored_terms(month)
    return {
        "are_kept": bool(close),
        "measure": " → ".join(ranking_labels()[key] for key in ranking_order(close or club)),
        "min_games": (close or club).min_games,
        "has_staff": members_in(month).filter(is_staff=True).exists(),
        "guests": in_reading_order(unranked_in(month, close)),
    }
