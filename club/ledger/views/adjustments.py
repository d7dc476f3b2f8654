from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from club.ledger.adjustments import adjust, void_adjustment
from club.ledger.forms.adjustments import AdjustmentForm
from club.ledger.forms.common import ReasonForm
from club.ledger.models import Adjustment
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once

_WITH_DETAILS = Adjustment.everything.select_related(
    "member", "rule_set", "change__by", "voided__by"
)


@allow(Role.STAFF)
def adjustments(request: ClubRequest) -> HttpResponse:
    page = Paginator(_WITH_DETAILS.order_by("-day", "-pk"), 50).get_page(request.GET.get("page"))
    return render(request, "ledger/adjustments.html", {"page": page})


@allow(Role.STAFF)
@once
def add(request: ClubRequest) -> HttpResponse:
    initial = {"member": request.GET.get("member"), "rule_set": default_rule_set()}
    form = AdjustmentForm(request.POST or None, initial=initial, today=request.club.today())
    if form.is_valid():
        with form.showing_refusal():
            adjust(form.adjustment, request.account, form.cleaned_data["reason"])
            messages.success(request, _("The adjustment was saved."))
            return redirect("ledger:adjustments")
    return render(request, "ledger/add_adjustment.html", {"form": form})


@allow(Role.STAFF)
@once
def adjustment(request: ClubRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(_WITH_DETAILS, pk=pk)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusal():
            void_adjustment(pk, request.account, form.cleaned_data["reason"])
            messages.success(request, _("The adjustment was voided."))
            return redirect("ledger:adjustments")
    return render(request, "ledger/adjustment.html", {"adjustment": shown, "form": form})
