"""The lookup for tournaments' views, which answer 404 while tournaments are switched off."""

from django.shortcuts import get_object_or_404

from club.members.access import ClubRequest, require_switch
from club.seasons.models import Competition


def tournament_or_404(request: ClubRequest, pk: int) -> Competition:
    require_switch(request.club.has_tournaments)
    return get_object_or_404(Competition.objects.tournaments(), pk=pk)
