"""The workbook, poster and picture of a competition or a period, and the daily report."""

from dataclasses import asdict
from io import BytesIO

from django.core.exceptions import BadRequest
from django.http import FileResponse, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.base import hooks
from club.base.database import read_snapshot
from club.base.dates import Month, parse_day
from club.base.downloads import words_for_file_name
from club.base.errors import error_page, parsed_or_404
from club.base.text import error_message
from club.exports.daily_report import daily_reports
from club.exports.handout.excerpt import MOST_PRIZES, PICTURE, POSTER, excerpt
from club.exports.handout.facts import Handout
from club.exports.handout.selectors import period_handout, season_handout
from club.exports.handout.text import as_text
from club.exports.roster import as_workbook
from club.exports.ticks import remember_ticks
from club.exports.workbook import workbook_of
from club.exports.workbook.contents import EVERYTHING, USUAL, Contents
from club.exports.xlsx import CONTENT_TYPE
from club.league.periods import Period
from club.league.query import KINDS, StandingsQuery
from club.league.selection import Selection
from club.ledger.evenings import neighbours
from club.ledger.games import games_between
from club.members.access import ClubRequest, Role, allow
from club.members.names import viewers_names
from club.seasons.models import Competition
from club.seasons.tables import latest_table, latest_tabulation
from club.seasons.views.lookup import competition_or_404
from scoring import Refusal


@allow(Role.STAFF)
@require_safe
def daily_report(request: ClubRequest, day: str) -> HttpResponse:
    club, shown = request.club, parsed_or_404(parse_day, day)
    with read_snapshot():
        report = next(iter(daily_reports(club, shown, shown, games_between(shown, shown))), None)
    before, after = neighbours(shown, club.today())
    context = {
        "day": shown,
        "day_before": before,
        "day_after": after,
        "report": report,
        "unfinished": [x for find in hooks.UNFINISHED_PLAY for x in find(shown, shown, club)],
        "fees": report and report.fees,
        "has_fees": report and any(table.amount for table in report.fees.tables),
    }
    return render(request, "exports/daily_report.html", context)


@allow(Role.VIEWER)
@require_safe
def workbook(request: ClubRequest, pk: int | None = None, kind: str = "") -> HttpResponseBase:
    """Staff get the `sheets` that they ticked, or with no such parameter all of them."""
    chosen = _selection(request) if pk is None else None
    subject = chosen.period if chosen else competition_or_404(request, pk or 0, kind)
    group = chosen.group if chosen else None
    if not request.is_staff:
        return _download(request, subject, Contents.of(USUAL, for_members=True, group=group))
    ticked = request.GET.getlist("sheets")
    contents = Contents.of(ticked or EVERYTHING.sheets, "for_members" in request.GET, group)
    response = _download(request, subject, contents)
    if ticked and not group:
        remember_ticks(response, ticked, of_season=pk is not None)
    return response


@allow(Role.STAFF)
@require_safe
def whole_month(request: ClubRequest, month: str) -> HttpResponseBase:
    return _download(request, Period.of_month(parsed_or_404(Month.parse, month)), EVERYTHING)


@allow(Role.VIEWER)
@require_safe
def poster(request: ClubRequest, pk: int | None = None, kind: str = "") -> HttpResponse:
    facts = excerpt(_handout(request, pk, kind), request.club, POSTER)
    if pk is None:
        back = reverse("league:standings", query=request.GET)
    else:
        back = reverse(f"{kind}s:table", args=[pk])
    return render(request, "exports/poster.html", {"facts": facts, "back": back})


@allow(Role.VIEWER)
@require_safe
def picture(request: ClubRequest, pk: int | None = None, kind: str = "") -> JsonResponse:
    """The words for painting.js to draw, and the same as text."""
    facts = excerpt(_handout(request, pk, kind), request.club, PICTURE)
    found = asdict(facts) | {"logo": request.club.logo_url, "text": as_text(facts)}
    return JsonResponse(found, json_dumps_params={"ensure_ascii": False})


@allow(Role.STAFF)
@require_safe
def roster(request: ClubRequest) -> HttpResponseBase:
    name = "-".join([words_for_file_name(request.club.name) or "jancho", _("roster")]) + ".xlsx"
    file = BytesIO(as_workbook(request.club))
    return FileResponse(file, as_attachment=True, filename=name, content_type=CONTENT_TYPE)


def _selection(request: ClubRequest) -> Selection:
    """A handout of some other period than the one asked for could be passed on unnoticed."""
    query = StandingsQuery(request.GET)
    if not query.is_valid():
        raise BadRequest
    return Selection.of(query, request.club)


def _handout(request: ClubRequest, pk: int | None, kind: str) -> Handout:
    """With the names that viewers see, whoever asks."""
    club, shown = request.club, viewers_names(request.club)
    if pk is not None:
        season = competition_or_404(request, pk, kind)
        named = latest_table(season, club, shown, season.last_shown_round())
        return season_handout(
            club, named, latest_tabulation(season, club, named.after), MOST_PRIZES
        )
    chosen = _selection(request)
    kinds = [chosen.players] if "players" in request.GET or chosen.rule_set else KINDS
    return period_handout(
        club, chosen.period, shown, kinds, chosen.rule_set, chosen.group, MOST_PRIZES
    )


def _download(
    request: ClubRequest, subject: Period | Competition, contents: Contents
) -> HttpResponseBase:
    try:
        file = BytesIO(workbook_of(request.club, subject, contents))
    except Refusal as refusal:
        return error_page(request, 400, _("That is too much at once"), error_message(refusal))
    if isinstance(subject, Period):
        words = [words_for_file_name(request.club.name) or "jancho", *subject.query.values()]
    else:
        words = [words_for_file_name(subject.name) or subject.kind]
    words += [words_for_file_name(contents.group.name)] if contents.group else []
    name = "-".join(words + [_("for-members")] * contents.for_members)
    return FileResponse(
        file, as_attachment=True, filename=f"{name}.xlsx", content_type=CONTENT_TYPE
    )
