"""Lookups for the seasons' views, which answer 404 while the league is switched off."""

from django.shortcuts import get_object_or_404

from club.members.access import ClubRequest, require_switch
from club.seasons.models import Competition


def check_league(request: ClubRequest) -> None:
    require_switch(request.club.has_league)


def competition_or_404(request: ClubRequest, pk: int, kind: str) -> Competition:
    """`kind` is "season" or "tournament"."""
    if kind == "season":
        return season_or_404(request, pk)
    require_switch(request.club.has_tournaments)
    return get_object_or_404(Competition.objects.tournaments(), pk=pk)


def season_or_404(request: ClubRequest, pk: int) -> Competition:
    check_league(request)
    return get_object_or_404(Competition.objects.listed().select_related("follows"), pk=pk)
