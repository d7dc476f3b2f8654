from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.floor.forms import TablesForm
from club.floor.selectors import Floor
from club.floor.services.setup import set_tables
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.form_guards import once


@allow(Role.OWNER)
@once
def tables(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_floor)
    default = default_rule_set()
    form = TablesForm(Floor(request.club), default, request.POST or None)
    if form.is_valid():
        with form.showing_refusal():
            set_tables(form.rule_sets(), request.account)
            if form.cleaned_data["count"] > len(form.floor.tables) and len(form.choices) > 1:
                messages.success(request, _("The tables were added. Now check each one’s rule."))
                return redirect("floor:tables")
            return redirect("floor:floor")
    return render(request, "floor/setup.html", {"form": form})
