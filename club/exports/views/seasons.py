from io import BytesIO

from django.http import FileResponse
from django.views.decorators.http import require_safe

from club.base.downloads import words_for_file_name
from club.exports.season_workbook import season_workbook
from club.exports.xlsx import CONTENT_TYPE
from club.members.access import ClubRequest, Role, allow
from club.seasons.views.lookup import season_or_404


@allow(Role.STAFF)
@require_safe
def workbook(request: ClubRequest, pk: int) -> FileResponse:
    season = season_or_404(request, pk)
    file = BytesIO(season_workbook(request.club, season))
    name = words_for_file_name(season.name) or "season"
    return FileResponse(
        file, as_attachment=True, filename=f"{name}.xlsx", content_type=CONTENT_TYPE
    )
