"""The lookup for tournaments' views, which answer 404 while tournaments are switched off."""

from club.members.access import ClubRequest
from club.seasons.models import Competition
from club.seasons.views.lookup import competition_or_404


def tournament_or_404(request: ClubRequest, pk: int) -> Competition:
    return competition_or_404(request, pk, "tournament")
