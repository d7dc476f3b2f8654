"""Teams, and who plays for them when."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.base.text import check_name, match_key
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Member
from club.members.roster import members_by_id
from club.seasons.models import MAX_TEAM_NAME, Competition, Membership, Team
from club.seasons.selectors import teams_in
from club.seasons.services import reload_unfinished
from scoring import Refusal

MAX_ROSTER = 50


class Roster(NamedTuple):
    team: Team
    memberships: list[Membership]  # each with the member who remains


def rosters(season: Competition) -> list[Roster]:
    teams = {team.pk: Roster(team, []) for team in teams_in(season)}
    for each in Membership.objects.filter(team__in=teams).select_related("member__merged_into"):
        each.member = each.member.current
        teams[each.team_id].memberships.append(each)
    return list(teams.values())


class Clash(NamedTuple):
    member: Member
    counted: Team  # which has their games on the days that both claim
    other: Team


def clashes(teams: Sequence[Roster]) -> Iterator[Clash]:
    """Yields members who are in two teams at once, which only a merge of members can cause."""
    by_member: dict[Member, list[tuple[Membership, Team]]] = {}
    for team, memberships in teams:
        for membership in memberships:
            by_member.setdefault(membership.member, []).append((membership, team))
    for member, held in by_member.items():
        for (one, counted), (other, team) in combinations(held, 2):
            if counted != team and _overlap(one, other):
                yield Clash(member, counted, team)


def save_team(team: Team, roster: Sequence[Membership], by: Account | None) -> Team:
    """Validates and saves a new or changed team, replacing its whole roster.

    A refusal about one line of the roster has that line's position as its field.
    """
    with write_transaction():
        season = reload_unfinished(team.season)
        _check_name(team, season)
        _check_roster(team, roster, season)
        code = "team.changed" if team.pk else "team.added"
        _claim_predecessor(team, season)
        team.save()
        # Lines that stay keep their ids, by which an open form knows them.
        team.roster.exclude(pk__in=[each.pk for each in roster if each.pk]).delete()
        for each in roster:
            each.team = team
            each.save()
        log_change(code, by, season=season.pk, team=team.pk)
    return team


def remove_team(team: Team, by: Account | None) -> None:
    with write_transaction():
        reload_unfinished(team.season)
        if Team.objects.filter(pk=team.pk, is_removed=False).update(is_removed=True):
            log_change("team.removed", by, season=team.season_id, team=team.pk)


def _claim_predecessor(team: Team, season: Competition) -> None:
    """Lets only one team continue an earlier team, removing any that was kept in reserve."""
    if not team.follows:
        return
    for rival in teams_in(season):
        if rival != team and rival.follows_id == team.follows_id:
            sentence = gettext_noop("“%(name)s” already continues that team.")
            raise Refusal("bad_input", sentence, field="follows", name=rival.name)
    season.teams.filter(follows=team.follows).exclude(pk=team.pk).update(is_removed=True)


def _check_name(team: Team, season: Competition) -> None:
    check_name(team.name, "name", MAX_TEAM_NAME)
    if not match_key(team.name):
        raise Refusal("bad_input", gettext_noop("A name can't be empty."), field="name")
    if match_key(team.name) in (match_key(each.name) for each in teams_in(season) if each != team):
        sentence = gettext_noop("This season already has a team “%(name)s”.")
        raise Refusal("bad_input", sentence, field="name", name=team.name)


def _check_roster(team: Team, roster: Sequence[Membership], season: Competition) -> None:
    if len(roster) > MAX_ROSTER:
        raise Refusal(
            "bad_input", gettext_noop("Choose at most %(most)s players."), most=MAX_ROSTER
        )
    taken = [(each, rival) for rival, own in rosters(season) if rival != team for each in own]
    members = members_by_id(each.member_id for each in (*roster, *(old for old, _team in taken)))
    for position, new in enumerate(roster):
        _check_days(new, season, str(position))
        member = members[new.member_id]
        for old, holder in taken:
            if _overlap(old, new) and members[old.member_id] == member:
                sentence = gettext_noop(
                    "%(name)s is already in “%(team)s” on %(day)s, and can't be in two teams at "
                    "once. Give their time there a last day first."
                )
                values = {"name": member.label, "team": holder.name}
                day = max(new.first or date.min, old.first or date.min, season.first)
                raise Refusal("two_teams", sentence, field=str(position), day=day, **values)
        taken.append((new, team))


def _overlap(*memberships: Membership) -> bool:
    start = max(each.first or date.min for each in memberships)
    return start <= min(each.last or date.max for each in memberships)


def _check_days(membership: Membership, season: Competition, field: str) -> None:
    first, last = membership.first or season.first, membership.last or season.last
    for day in (first, last):
        if not season.first <= day <= season.last:
            sentence = gettext_noop("%(day)s is outside the season.")
            raise Refusal("bad_input", sentence, field=field, day=day)
    if last < first:
        raise Refusal("bad_input", gettext_noop("The last day is before the first."), field=field)
