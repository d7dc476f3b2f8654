"""What the floor has yet to enter, for closing a month or a season, and for the day's fees."""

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


def expected_players(day: date) -> Iterator[int]:
    """Whoever is here, or has a part in a game of that day with no result yet."""
    if not (club := Club.load()).has_floor:
        return
    floor = Floor(club)
    yield from floor.present if day == floor.day else ()
    for game in (*floor.awaited, *(table.game for table in floor.tables.values())):
        if game and club.day_and_time(game.ended_at or floor.now)[0] == day:
            yield from game.ids
