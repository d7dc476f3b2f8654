"""The pages that members read."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.members.access import ClubRequest, Role, allow, require_switch
from club.seasons.models import Competition
from club.tournaments.views.lookup import tournament_or_404

_ON_A_PAGE = 50


@allow(Role.VIEWER)
@require_safe
def tournaments(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_tournaments)
    pages = Paginator(Competition.objects.tournaments(), _ON_A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page")), "today": request.club.today()}
    return render(request, "tournaments/list.html", context)


@allow(Role.VIEWER)
@require_safe
def table(request: ClubRequest, pk: int) -> HttpResponse:
    return render(request, "tournaments/page.html", {"tournament": tournament_or_404(request, pk)})
