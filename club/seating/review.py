"""Reading a finished draw: each player's evening, and what the draw could not avoid."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.members.models import Member
from club.members.roster import in_reading_order
from club.seasons.tables import team_mates
from club.seating.schedule import Schedule
from scoring.seating import meetings


def by_player(schedule: Schedule) -> list[tuple[Member, list[str]]]:
    """A table and a seat for each round. It is blank where they were not here."""
    places: dict[Member, dict[int, str]] = {}
    for each in schedule.rounds:
        for member in each.resting:
            places.setdefault(member, {})[each.number] = _("Sits out")
        for table in each.tables:
            for wind, member in table.seats:
                place = _("%(table)s %(seat)s") % {"table": table.number, "seat": wind}
                places.setdefault(member, {})[each.number] = place
    return [
        (member, [places[member].get(each.number, "") for each in schedule.rounds])
        for member in in_reading_order(places)
    ]


def remarks(schedule: Schedule) -> Iterator[str]:
    met = meetings(each.as_round for each in schedule.rounds)
    if pairs := sum(times > 1 for times in met.values()):
        yield ngettext(
            "%(pairs)s pair meets more than once.", "%(pairs)s pairs meet more than once.", pairs
        ) % {"pairs": pairs}
    elif len(schedule.rounds) > 1:
        yield _("No pair meets twice.")
    teams = team_mates(schedule.evening.day) if schedule.evening.teams_apart else []
    if any({a, b} <= team for team in teams for a, b in met):
        yield _("Some team-mates share a table.")


def gone_but_seated(schedule: Schedule) -> list[Member]:
    """Those who have left, and still have a seat in a round with no result."""
    seated = {m for each in schedule.unplayed for table in each.tables for m in table.members}
    return in_reading_order(seated.difference(schedule.present))
