"""Reading a day's draws: their rounds and tables with the people, and how far play has got."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext as _

from club.league.standings import Shown
from club.members.models import Member
from club.members.roster import in_reading_order
from club.seasons.draws import load_rounds, repeats_remark
from club.seasons.models import Competition, Round, TableAssignment, Team
from club.seasons.selectors import teams_on
from scoring.seating import seated_together


@dataclass
class Schedule:
    """The rounds of one group of players, such as a division, on one day."""

    latest: Round  # has the settings that were last drawn with; unsaved before the first draw
    present: list[Member]
    rounds: list[Round]

    @property
    def played(self) -> int:
        """The number of the last round with a result. Rounds up to it are never redrawn."""
        return max((each.number for each in self.rounds if each.has_results), default=0)

    @property
    def unplayed(self) -> list[Round]:
        return self.rounds[self.played :]

    @property
    def ahead(self) -> list[Round]:
        """The round that is being played or is next, and those after it."""
        return [each for each in self.rounds[max(self.played - 1, 0) :] if each.open_tables]

    @property
    def awaited(self) -> list[TableAssignment]:
        """The tables whose result may come next: nobody there has an earlier game to finish."""
        busy, tables = set[int](), []
        for each in self.rounds:
            is_under_way = each.number <= self.played
            tables += [t for t in each.open_tables if is_under_way or busy.isdisjoint(t.ids)]
            if each.number >= self.played:
                busy.update(pk for table in each.open_tables for pk in table.ids)
        return tables

    @property
    def version(self) -> int:
        return self.latest.change_id or 0

    @property
    def gone(self) -> list[Member]:
        """The members who have left, but still have a seat in an unplayed round."""
        seated = {m for each in self.unplayed for table in each.open_tables for m in table.members}
        return in_reading_order(seated.difference(self.present))

    def by_player(self) -> list[tuple[Member, list[str]]]:
        """Each player's table and seat in each round. It is blank where they were not here."""
        places: dict[Member, dict[int, str]] = {}
        for each in self.rounds:
            for member in each.sitting_out:
                places.setdefault(member, {})[each.number] = _("Sits out")
            for table in each.tables.all():
                for wind, member in table.seats:
                    place = _("%(table)s %(seat)s") % {"table": table.number, "seat": wind}
                    places.setdefault(member, {})[each.number] = place
        return [
            (member, [places[member].get(each.number, "") for each in self.rounds])
            for member in in_reading_order(places)
        ]

    def remarks(self) -> Iterator[str]:
        """Sentences about the repeated pairs and team-mates that the draw could not avoid."""
        plans = [each.plan for each in self.rounds]
        yield from repeats_remark(plans)
        teams = team_mates(self.latest.day) if self.latest.teams_apart else []
        if seated_together(plans, teams):
            yield _("Some team-mates share a table.")


def schedules_on(day: date, shown: Shown = lambda member: member) -> list[Schedule]:
    """Returns a schedule for each group drawn that day, even one with every round taken back."""
    of_day = Round.objects.filter(day=day, tournament=None)
    rounds, members = load_rounds(of_day.select_related("rule_set", "competition"), shown)

    def listed(ids: Iterable[int]) -> list[Member]:
        return in_reading_order({members[pk] for pk in ids})

    groups = (list(group) for _number, group in groupby(rounds, attrgetter("group")))
    return [
        Schedule(own[-1], listed(own[-1].present), [each for each in own if each.tables.all()])
        for own in groups
    ]


def schedule_on(day: date, group: int = 1) -> Schedule:
    found = (each for each in schedules_on(day) if each.latest.group == group)
    return next(found, Schedule(Round(day=day, group=group), [], []))


def team_mates(day: date) -> list[set[int]]:
    """The member ids of each team of every season that is running."""
    teams: dict[Team, set[int]] = {}
    for season in Competition.objects.running_on(day):
        for member, team in teams_on(season, day).items():
            teams.setdefault(team, set()).add(member)
    return list(teams.values())
