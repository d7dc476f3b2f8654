"""The warning about results that could not be entered once their month or season is closed."""

from collections.abc import Iterator
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from club.floor.selectors import Floor
from club.ledger.unfinished import Unfinished
from club.members.models import Club


def awaited_games(first: date, last: date, club: Club) -> Iterator[Unfinished]:
    awaited = Floor(club).awaited if club.has_floor else []
    days = [club.day_and_time(game.ended_at)[0] for game in awaited if game.ended_at]
    if games := sum(first <= day <= last for day in days):
        sentence = _("Games on the floor with no result yet: %(games)s.") % {"games": games}
        yield Unfinished("floor", sentence, reverse("floor:floor"))
