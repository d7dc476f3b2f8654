"""The end of a tournament: its awards and certificates, finishing it, and the report."""

import codecs
import csv
from collections import Counter
from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from django.views.decorators.http import require_safe

from club.base.downloads import words_for_file_name
from club.base.forms import Form
from club.league.awards.prizes import name_of
from club.ledger.unfinished import Unfinished, is_unwarned
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.stale import check_unchanged
from club.seasons import finishing
from club.seasons.forms.teams import ReopeningForm
from club.seasons.models import Competition, TableAssignment, round_names
from club.seasons.views.awards import certificates_of, choose_for
from club.tournaments.report import report_rows
from club.tournaments.views.lookup import tournament_or_404
from scoring import Refusal


@allow(Role.STAFF)
@once
def choose(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    if tournament.is_finished and request.method != "POST":
        return redirect("tournaments:finish", pk)
    return choose_for(request, tournament)


@allow(Role.STAFF)
@require_safe
def certificates(request: ClubRequest, pk: int) -> HttpResponse:
    return certificates_of(request, tournament_or_404(request, pk))


@allow(Role.STAFF)
@once
def finish(request: ClubRequest, pk: int) -> HttpResponse:
    tournament, is_reopening = tournament_or_404(request, pk), request.POST.get("do") == "reopen"
    form = ReopeningForm(request.POST) if is_reopening else Form(request.POST or None)
    warnings = list(_unplayed(tournament))
    if form.is_valid():
        with form.showing_refusal():
            check_unchanged(request, "tournament.", season=pk)
            if is_reopening:
                finishing.reopen(tournament, request.account, form.cleaned_data["reason"])
                messages.success(request, _("The tournament is open again."))
            elif is_unwarned(warnings, request.POST):
                sentence = gettext_noop("It was not finished, because some tables have no result.")
                raise Refusal("stale", sentence)
            else:
                finishing.finish(tournament, request.account)
                messages.success(request, _("The tournament is finished, and its table is stored."))
            return redirect(tournament)
    context = {
        "tournament": tournament,
        "awards": " / ".join([_("Champion"), *map(name_of, tournament.awards)]),
        "problems": form.non_field_errors(),
        "reopening": form if is_reopening else ReopeningForm(),
        "warnings": warnings,
    }
    return render(request, "tournaments/finish.html", context)


@allow(Role.STAFF)
@require_safe
def report(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    name = f"{words_for_file_name(tournament.name) or 'tournament'}.csv"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    response.write(codecs.BOM_UTF8)  # Without it, Excel in Japan reads Shift-JIS.
    csv.writer(response).writerows(report_rows(tournament))
    return response


def _unplayed(tournament: Competition) -> Iterator[Unfinished]:
    tables = TableAssignment.objects.open().filter(round__tournament=tournament)
    for number, count in Counter(tables.values_list("round__number", flat=True)).items():
        sentence = ngettext(
            "%(count)s table of %(round)s has no result yet.",
            "%(count)s tables of %(round)s have no result yet.",
            count,
        )
        values = {"count": count, "round": round_names(tournament)[number]}
        yield Unfinished(f"round-{number}", sentence % values)
