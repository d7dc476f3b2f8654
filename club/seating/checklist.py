"""The list of people to tick, and the groups that one tap ticks."""

from datetime import date
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from club.ledger.models import Result
from club.members.models import Member
from club.members.roster import in_reading_order, members_by_id
from club.seasons.models import Competition
from club.seasons.tables import teams_on
from club.seating.models import Evening


def checklist(day: date, ticked: set[int]) -> dict[str, Any]:
    groups = {label: ids for label, ids in _groups(day) if ids}
    offered = Q(is_retired=False) | Q(pk__in=ticked)
    members = in_reading_order(Member.objects.filter(offered, merged_into=None))
    return {
        "people": sorted(members, key=lambda member: (member.pk not in ticked, member.is_guest)),
        "ticked": ticked,
        "groups": {label: " ".join(map(str, sorted(ids))) for label, ids in groups.items()},
    }


def _groups(day: date) -> list[tuple[str, set[int]]]:
    last_time = Evening.objects.filter(day__lt=day).order_by("day").last()
    played = Result.objects.filter(day=day).values_list("member", flat=True)
    return [
        (_("Played on this day"), set(played)),
        (_("As last time"), _remaining(last_time.players if last_time else [])),
        *(
            (season.name, _remaining([*season.entrants, *teams_on(season, day)]))
            for season in Competition.objects.running_on(day)
        ),
    ]


def _remaining(ids: list[int]) -> set[int]:
    return {member.pk for member in members_by_id(ids).values()}
