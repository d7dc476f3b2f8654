"""The owner's pages for past totals, titles and yakuman."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Min, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.imports.totals.forms import GridForm, HonourForm
from club.imports.totals.preview import preview
from club.imports.uploads import file_or_pasted
from club.league.past import figure_labels, period_of
from club.ledger import past_totals
from club.ledger.models import PastHonour, PastTotal
from club.ledger.past_honours import add_honour, void_honour
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once, once_without_write_lock
from club.members.models import Change
from club.members.roster import search_members

_LINES_TO_TYPE, _LEAST_LINES, _TOTALS_ON_A_PAGE = 40, 12, 200


@allow(Role.OWNER)
@once_without_write_lock
def past_page(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        return preview(request, file_or_pasted(request))
    tables = PastTotal.objects.values_list("change").annotate(
        since=Min("first"),
        to=Max("last"),
        members=Count("member", distinct=True, filter=Q(voided=None)),
    )
    twice = {each.change_id for each in past_totals.with_games_too(PastTotal.objects.standing())}
    listed = [
        (pk, period_of(first, last), members, pk in twice)
        for pk, first, last, members in tables.order_by("-to", "-change")
    ]
    return render(request, "imports/past/past.html", {"tables": listed})


@allow(Role.OWNER)
@once_without_write_lock
def by_hand(request: ClubRequest) -> HttpResponse:
    rules = default_rule_set().version_on(request.club.today()).rules
    labels, shown = figure_labels(rules), ["total", *["marks"] * rules.counts_marks, "games"]
    shown += [key for key in labels if key not in (*shown, "marks") and "more" in request.GET]
    form = GridForm(request.POST or None, request.club)
    if form.is_valid():
        return preview(request, form.as_file(shown), is_typed=True)
    if request.method == "POST":
        error = " ".join(str(text) for texts in form.errors.values() for text in texts)
        return render(request, "imports/past/preview.html", {"error": error})
    members = search_members().order_by("is_retired", "is_guest", "sort_key", "key")
    page = Paginator(members, _LINES_TO_TYPE).get_page(request.GET.get("page"))
    names = [member.label for member in page] + [""] * max(3, _LEAST_LINES - len(page))
    columns = [(key, labels[key]) for key in shown]
    context = {"form": form, "page": page, "names": names, "columns": columns}
    return render(request, "imports/past/by_hand.html", context)


@allow(Role.OWNER)
@once
def table(request: ClubRequest, pk: int) -> HttpResponse:
    change = get_object_or_404(Change, pk=pk, code=past_totals.ADDED)
    totals = change.past_totals.select_related("member__merged_into", "rule_set")
    if request.method == "POST":
        with refusal_as_message(request):
            if "all" in request.POST:
                past_totals.void_totals([each.pk for each in totals], request.account)
            else:
                one = get_object_or_404(totals, pk=parse_id(request.POST.get("total")))
                past_totals.void_total(one, request.account)
            messages.success(request, _("Voided. It no longer counts."))
        return redirect(request.get_full_path())
    page = Paginator(totals.order_by("last", "-first", "pk"), _TOTALS_ON_A_PAGE)
    period = period_of(*totals.aggregate(Min("first"), Max("last")).values())
    context = {
        "change": change,
        "page": page.get_page(request.GET.get("page")),
        "period": period,
        "rule_set": totals[0].rule_set,
        "stands": totals.filter(voided=None).exists(),
        "twice": past_totals.with_games_too(totals.filter(voided=None)),
    }
    return render(request, "imports/past/table.html", context)


@allow(Role.OWNER)
@once
def honours(request: ClubRequest, kind: str) -> HttpResponse:
    form = HonourForm(request.POST or None, request.club, kind)
    if form.is_valid():
        with form.showing_refusal():
            add_honour(form.honour, request.account)
            messages.success(request, _("Saved."))
            return redirect(f"imports:past_{kind}")
    context = {
        "form": form,
        "title": _("Past titles") if kind == PastHonour.Kind.TITLE else _("Past yakuman"),
        "honours": PastHonour.objects.standing().filter(kind=kind),
    }
    return render(request, "imports/past/honours.html", context)


@allow(Role.OWNER)
@once
@require_POST
def void_past_honour(request: ClubRequest, pk: int) -> HttpResponse:
    honour = get_object_or_404(PastHonour, pk=pk)
    void_honour(pk, request.account)
    messages.success(request, _("Voided. It no longer counts."))
    return redirect(f"imports:past_{honour.kind}")
