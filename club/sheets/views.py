from io import BytesIO
from itertools import islice

from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.base.dates import LAST_DAY, Month
from club.base.downloads import words_for_file_name
from club.base.errors import parsed_or_404
from club.ledger.entry.slip import whole
from club.ledger.models import MonthClose
from club.members.access import ClubRequest, Role, allow
from club.sheets.months import months_with_games, years_with_games
from club.sheets.workbook import month_workbook
from club.sheets.xlsx import CONTENT_TYPE

YEARS_ON_A_PAGE = 3


@allow(Role.STAFF)
@require_safe
def months(request: ClubRequest) -> HttpResponse:
    current = Month.of(request.club.today())
    closed = MonthClose.objects.filter(is_closed=True).values_list("month", flat=True)
    before = whole(request.GET.get("before"), LAST_DAY.year + 1) or LAST_DAY.year + 1
    years = list(islice(years_with_games(current, before), YEARS_ON_A_PAGE + 1))
    context = {
        "current": current,
        "months": months_with_games(current, years[:YEARS_ON_A_PAGE]),
        "older": years[YEARS_ON_A_PAGE - 1] if years[YEARS_ON_A_PAGE:] else None,
        "closed": set(closed),
    }
    return render(request, "sheets/months.html", context)


@allow(Role.STAFF)
@require_safe
def workbook(request: ClubRequest, month: str) -> FileResponse:
    chosen = parsed_or_404(Month.parse, month)
    return FileResponse(
        BytesIO(month_workbook(request.club, chosen)),
        as_attachment=True,
        filename=f"{words_for_file_name(request.club.name) or 'jancho'}-{chosen}.xlsx",
        content_type=CONTENT_TYPE,
    )
