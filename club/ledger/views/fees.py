"""The house's rates, the tick for a fee that is received, and charging a day again."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.dates import parse_day
from club.base.errors import parsed_or_404, text_error
from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.base.preferences import redirect_back
from club.base.text import error_message
from club.ledger.fees import payments
from club.ledger.fees.rates import set_rates
from club.ledger.fees.recharging import charge_again
from club.ledger.forms.fees import RatesForm, TickForm
from club.ledger.models import Payment
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import Member
from club.members.stale import check_unchanged
from scoring import Refusal
from scoring.figures import show_points


@allow(Role.OWNER)
@once
def rates(request: ClubRequest) -> HttpResponse:
    form = RatesForm(request.POST or None, request.club.today())
    if form.is_valid():
        with form.showing_refusal():
            set_rates(form.cleaned_data["since"], form.rates(), request.account)
            messages.success(request, _("Saved"))
            return redirect("ledger:rates")
    return render(request, "ledger/fees/rates.html", {"form": form})


@allow(Role.STAFF)
@once
@require_POST
def tick(request: ClubRequest, day: str, pk: int) -> HttpResponse:
    shown, member = parsed_or_404(parse_day, day), get_object_or_404(Member, pk=pk).current
    if not (form := TickForm(request.POST)).is_valid():
        return text_error(400, form.errors.as_text())
    amount, before = form.cleaned_data["amount"], form.cleaned_data["before"]

    def note() -> str:
        values = {"name": member.label, "fee": show_points(abs(amount))}
        if not payments.receive(member, shown, amount, before, request.account):
            return _("%(name)s had already been ticked.") % values
        if amount < 0:
            return _("Gave %(fee)s back to %(name)s.") % values
        return _("Received %(fee)s from %(name)s.") % values

    return _answer(request, note)


@allow(Role.STAFF)
@once
@require_POST
def untick(request: ClubRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(Payment, pk=pk)

    def take_back() -> str:
        payments.take_back(payment, request.account)
        return _("Took back the tick of %(name)s.") % {"name": payment.member.current.label}

    return _answer(request, take_back)


def _answer(request: ClubRequest, write: Callable[[], str]) -> HttpResponse:
    """Gives what `write` says to the floor's script, or else shows it on the page."""
    try:
        said = write()
    except Refusal as refusal:
        if request.htmx:
            return text_error(409, error_message(refusal))
        messages.error(request, error_message(refusal))
        # Without the row's anchor, so that the message is in view.
        return redirect(redirect_back(request)["Location"].partition("#")[0])
    if request.htmx:
        return JsonResponse({"message": said})
    messages.success(request, said)
    return redirect_back(request)


@allow(Role.STAFF)
@once
@require_POST
def recharge(request: ClubRequest, day: str) -> HttpResponse:
    shown = parsed_or_404(parse_day, day)
    with refusal_as_message(request):
        check_unchanged(request, "rules.rates_set", "member.changed", "game.resettl")
        if chosen := {pk for text in request.POST.getlist("member") if (pk := parse_id(text))}:
            charge_again(shown, chosen, request.account)
            messages.success(request, _("Their games now have the present rates."))
        else:
            messages.error(request, _("Tick at least one person."))
    return redirect("ledger:day_by_person", shown)
