from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.dates import Month
from club.base.forms import refusal_as_message
from club.ledger import resettling
from club.ledger.forms.common import ReasonForm
from club.ledger.forms.resettling import ResettlingForm
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import Change


@allow(Role.OWNER)
@once
def resettle(request: ClubRequest) -> HttpResponse:
    """The address says which games are meant, and a POST to it carries out its preview."""
    today = request.club.today()
    initial = {
        "first": Month.of(today).first,
        "last": today,
        "version": default_rule_set().newest_first[0],
    }
    form = ResettlingForm(request.GET or None, initial=initial)
    confirmation, plan, can_be_done = ReasonForm(request.POST or None), None, False
    if form.is_valid():
        if confirmation.is_valid():
            with confirmation.showing_refusal():
                previewed, reason = (
                    request.POST.get("previewed", ""),
                    confirmation.cleaned_data["reason"],
                )
                resettling.resettle(form.wanted, previewed, request.account, reason)
                messages.success(request, _("The games were settled again."))
                return redirect("ledger:resettle")
        with form.showing_refusal():
            plan = resettling.plan_of(form.wanted)
            plan.check()
            can_be_done = bool(plan.pairs)
    done = Change.objects.filter(code="game.resettled").select_related("by").order_by("-pk")
    context = {
        "form": form,
        "confirmation": confirmation,
        "plan": plan,
        "can_be_done": can_be_done,
        "earlier": list(done[:20]),
        "undone": resettling.undone_resettlings(),
    }
    return render(request, "ledger/resettle.html", context)


@allow(Role.OWNER)
@once
@require_POST
def undo(request: ClubRequest, pk: int) -> HttpResponse:
    change = get_object_or_404(Change, pk=pk, code="game.resettled")
    with refusal_as_message(request):
        resettling.undo_resettling(change, request.account)
        messages.success(request, _("The games are back under the rule that they had before."))
    return redirect("ledger:resettle")
