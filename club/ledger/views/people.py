"""Merging two members, and erasing a person."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.forms import refusal_as_message
from club.ledger import erasing, merging
from club.ledger.forms.common import ReasonForm
from club.ledger.forms.erasing import EraseForm
from club.ledger.forms.merging import MergeForm
from club.ledger.merge_preview import merge_preview
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import Member
from club.members.stale import check_unchanged


@allow(Role.OWNER)
@once
def merge(request: ClubRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    if member.merged_into_id:
        return redirect("ledger:merge", member.merged_into_id)
    choice = MergeForm(request.GET if "into" in request.GET else None, member=member)
    form = ReasonForm(request.POST or None)
    context = {"member": member, "choice": choice, "form": form, "games": member.results.count()}
    if choice.is_valid():
        into = choice.cleaned_data["into"]
        with choice.showing_refusal():
            merging.check_mergeable(member, into)
            context |= {"into": into, "preview": merge_preview(member, into)}
    if choice.is_valid() and form.is_valid():
        with form.showing_refusal():
            _check_same_people(request, member, into)
            merging.merge(member, into, request.account, form.cleaned_data["reason"])
            names = {"member": member.label, "into": into.label}
            messages.success(request, _("%(member)s was merged into %(into)s.") % names)
            return redirect("ledger:merge", into.pk)
    return render(request, "ledger/merge.html", context)


@allow(Role.OWNER)
@once
@require_POST
def unmerge(request: ClubRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    with refusal_as_message(request):
        check_unchanged(request, "member.merged", "member.unmerged", member=pk)
        merging.unmerge(member, request.account)
        messages.success(
            request, _("%(member)s is a separate member again.") % {"member": member.label}
        )
    return redirect("ledger:merge", member.current_id)


@allow(Role.OWNER)
@once
def erase(request: ClubRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    if member.merged_into_id:
        return redirect("ledger:erase", member.merged_into_id)
    form = EraseForm(request.POST or None, member)
    if form.is_confirmed:
        with form.showing_refusal():
            _check_same_people(request, member)
            erasing.erase(member, request.account, form.erasure)
            messages.success(request, _("The name was erased. Jancho’s own backups lose it too."))
            return redirect("members:edit", pk)
    context = {"member": member, "form": form, "people": [member, *member.merged.all()]}
    return render(request, "ledger/erase.html", context)


def _check_same_people(request: ClubRequest, *members: Member) -> None:
    """A rename, a merge or a separation may have made them other people than the page showed."""
    for member in members:
        check_unchanged(request, "member.", member=member.pk)
        check_unchanged(request, "member.", into=member.pk)
