"""The page for the wall, and the owner's notes on it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from club.base.dates import FIRST_DAY
from club.ledger.models import RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow
from club.members.once import once
from club.rulebook.house_sheet import house_sheet
from club.rulebook.models import HouseNotes
from club.rulebook.page_forms import NotesForm
from club.rulebook.saving import write_notes


@allow(Role.VIEWER)
def page(request: ClubRequest, pk: int | None = None) -> HttpResponse:
    """Always the version that applies today."""
    request.prints_viewers_copy = False  # It names nobody, and staff print it with the fees.
    in_use = RuleSet.objects.filter(is_retired=False)
    visible = RuleSet.objects.all() if request.is_staff else in_use
    rule_set = default_rule_set() if pk is None else get_object_or_404(visible, pk=pk)
    version = rule_set.version_on(request.club.today())
    rules = version.rules if request.is_staff else version.rules.changed(fee=0, top_fee=0)
    in_both = "both" in request.GET
    context = {
        "rule_set": rule_set,
        "version": version,
        "has_beginning": version.applies_from > FIRST_DAY,
        "rule_sets": list(in_use),
        "in_both": in_both,
        "notes": HouseNotes.of(rule_set),
        "sheets": [
            house_sheet(rules, language, with_play=request.club.keeps_hands)
            for language in (("ja", "en") if in_both else (get_language() or "ja",))
        ],
    }
    return render(request, "rulebook/house.html", context)


@allow(Role.OWNER)
@once
def notes(request: ClubRequest, pk: int) -> HttpResponse:
    rule_set = get_object_or_404(RuleSet, pk=pk)
    saved = HouseNotes.of(rule_set)
    form = NotesForm(request.POST or None, initial={"yaku": saved.yaku, "manners": saved.manners})
    if form.is_valid():
        with form.showing_refusal():
            write_notes(rule_set, request.account, **form.cleaned_data)
            messages.success(request, _("The notes are saved."))
            return redirect("rulebook:house", pk)
    context = {"rule_set": rule_set, "form": form, "theirs": saved if form.is_stale else None}
    return render(request, "rulebook/notes.html", context)
