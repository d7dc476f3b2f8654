from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import include, path
from django.views.i18n import set_language

from club.base.preferences import set_display
from club.members.access import ClubRequest, Role, allow
from club.members.accounts import has_owner
from club.members.form_guards import own_guards


@allow(Role.VIEWER)
def home(request: ClubRequest) -> HttpResponse:
    if not has_owner():
        return redirect("server:setup")
    return redirect(request.club.counter_route if request.is_staff else "league:front")


urlpatterns = [
    path("", home, name="home"),
    path("language/", allow(Role.ANYONE)(own_guards(set_language)), name="language"),
    path("display/", allow(Role.ANYONE)(own_guards(set_display)), name="display"),
    path("", include("club.members.urls")),
    path("", include("club.ledger.urls")),
    path("", include("club.rulebook.urls")),
    path("", include("club.league.urls")),
    path("", include("club.auditlog.urls")),
    path("", include("club.pocket.urls")),
    path("", include("club.imports.urls")),
    path("", include("club.table.urls")),
    path("", include("club.seasons.urls")),
    path("", include("club.insights.urls")),
    path("", include("club.seating.urls")),
    path("", include("club.floor.urls")),
    path("tournaments/", include("club.tournaments.urls")),
    path("", include("club.board.urls")),
    path("", include("club.guides.urls")),
    path("", include("club.exports.urls")),
    path("", include("club.api.urls")),
    path("", include("club.backups.urls")),
    path("", include("club.publishing.urls")),
    path("", include("club.server.urls")),
]

handler400 = "club.base.errors.bad_request"
handler403 = "club.base.errors.forbidden"
handler404 = "club.base.errors.not_found"
handler500 = "club.base.errors.server_error"
