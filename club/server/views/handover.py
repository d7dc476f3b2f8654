"""The page that takes an owner through giving the club to the next secretary."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.base.edit_form import EditForm
from club.base.forms import NotesField
from club.members.access import ClubRequest, Role, allow
from club.members.accounts import active_owners, add_account
from club.members.changes import change_texts
from club.members.form_guards import once
from club.members.forms.accounts import NewAccountForm
from club.members.models import Account

MAX_NOTES = 5000


class HandoverNotesForm(EditForm):
    handover_notes = NotesField(
        MAX_NOTES,
        label=gettext_lazy("Only owners can read these notes"),
        help_text=gettext_lazy(
            "Such as booking the room, who has the tiles, and the year’s prizes."
        ),
    )


@allow(Role.OWNER)
@once
def handover(request: ClubRequest) -> HttpResponse:
    adds_account = "username" in request.POST
    account = NewAccountForm(request.POST if adds_account else None)
    account.fields["username"].widget.attrs["autocomplete"] = "off"  # It is someone else's.
    notes = HandoverNotesForm(
        None if adds_account else request.POST or None,
        initial={"handover_notes": request.club.handover_notes},
    )
    if account.is_valid():
        with account.showing_refusal():
            added = add_account(role=Account.Role.OWNER, by=request.account, **account.cleaned_data)
            messages.success(request, _("%(name)s can now sign in.") % {"name": added.username})
            return redirect("server:handover")
    if notes.is_valid():
        with notes.showing_refusal():
            change_texts("club.notes_written", request.account, **notes.cleaned_data)
            return redirect(reverse("server:handover", fragment="notes"))
    context = {"account": account, "notes": notes, "successor": _successor(request)}
    return render(request, "server/handover.html", context)


def _successor(request: ClubRequest) -> Account | None:
    """The newest owner, unless that is whoever is signed in: then the next one is still to come."""
    newest = active_owners().last()
    return None if newest == request.account else newest
