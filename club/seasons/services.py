"""Making, changing and removing seasons."""

from collections.abc import Collection
from copy import copy
from datetime import timedelta

from django.utils.translation import gettext_noop

from club.base.dates import LAST_DAY, check_day
from club.base.text import check_name, match_key
from club.ledger.models import RuleSet
from club.members.changes import log_change, write_transaction
from club.members.house_rules import ranking_labels
from club.members.models import Account
from club.members.roster import members_by_id
from club.seasons.models import MAX_SEASON_NAME, Competition, Entrant, Team
from club.seasons.selectors import inheritance, sources_of, teams_in, teams_on
from scoring import Refusal
from scoring.standings.rows import SUMS

MAX_DAYS = 731  # A table is worked out from its games, so its cost has to be bounded.
MAX_ENTRANTS = 500
MAX_MATCH_DAYS = 200


def save_season(
    season: Competition, by: Account | None, entrants: Collection[int] | None = None
) -> Competition:
    """Validates and saves a new or changed season. `entrants=None` leaves the entrants alone.

    For a stage, only the differences between its entrants and its qualifiers are stored.
    """
    with write_transaction():
        if season.pk:
            reload_unfinished(season)
        check_settings(season)
        code = "season.changed" if season.pk else "season.added"
        if entrants is None:
            season.save()
        else:
            _save_with_entrants(season, {member.pk for member in members_by_id(entrants).values()})
        log_change(code, by, season=season.pk)
    return season


def check_settings(season: Competition) -> None:
    for check in (_check_name, _check_days, _check_ranking, _check_rules, _check_stages):
        check(season)


def _save_with_entrants(season: Competition, entrants: set[int]) -> None:
    qualifiers = inheritance(season).qualifiers
    if qualifiers and not entrants:  # Choosing nobody opens it to everyone.
        season.takes_qualifiers, qualifiers = False, frozenset()
    _check_entrants(season, len(entrants))
    season.save()
    season.entrants.all().delete()
    Entrant.objects.bulk_create(
        Entrant(competition=season, member_id=who, is_withdrawn=who in qualifiers)
        for who in sorted(entrants ^ qualifiers)
    )


def remove_season(season: Competition, by: Account | None) -> None:
    """Marks the season as removed. Its games stay in the ledger."""
    with write_transaction():
        reload_unfinished(season)
        if later := season.next_stages.filter(is_removed=False).first():
            sentence = gettext_noop("“%(name)s” follows this season. Remove that first.")
            raise Refusal("bad_input", sentence, name=later.name)
        Competition.objects.filter(pk=season.pk).update(is_removed=True)
        log_change("season.removed", by, season=season.pk)


def reload_unfinished(season: Competition) -> Competition:
    """Reloads the season, refusing a finished or removed one. Call it under the write lock."""
    stored = Competition.objects.get(pk=season.pk)
    if stored.is_tournament and stored.is_removed:
        raise Refusal("stale", gettext_noop("This tournament has been removed."))
    if stored.is_tournament and stored.is_finished:
        sentence = gettext_noop("This tournament is finished. Reopen it to change it.")
        raise Refusal("finished", sentence)
    if stored.is_removed:
        raise Refusal("stale", gettext_noop("This season has been removed."))
    if stored.is_finished:
        raise Refusal("finished", gettext_noop("This season is finished. Reopen it to change it."))
    return stored


def season_named(name: str) -> Competition:
    seasons = list(Competition.objects.listed())
    for season in seasons:
        if match_key(season.name) == match_key(name):
            return season
    sentence = (
        gettext_noop("There is no season “%(name)s”. The latest are: %(names)s.")
        if seasons
        else gettext_noop("There is no season “%(name)s”, and no other yet.")
    )
    names = ", ".join(season.name for season in seasons[:10])
    raise Refusal("bad_input", sentence, field="season", name=name[:80], names=names)


def find_tournament(name: str) -> Competition | None:
    every = Competition.objects.tournaments()
    return next((each for each in every if match_key(each.name) == match_key(name)), None)


def tournament_named(name: str) -> Competition:
    if found := find_tournament(name):
        return found
    names = ", ".join(each.name for each in Competition.objects.tournaments()[:10])
    sentence = (
        gettext_noop("There is no tournament “%(name)s”. The latest are: %(names)s.")
        if names
        else gettext_noop("There is no tournament “%(name)s”, and no other yet.")
    )
    raise Refusal("bad_input", sentence, field="tournament", name=name[:80], names=names)


def copy_settings(season: Competition) -> Competition:
    """Returns an unsaved copy of the season's settings, such as for the division below."""
    new = copy(season)
    new.pk, new.name, new.finished, new._state.adding = None, "", None, True
    new.takes_qualifiers, new.division_above = False, season if season.relegated else None
    return new


def next_stage(season: Competition) -> tuple[Competition, list[Team]]:
    """Returns the proposed next stage, unsaved, and the teams that qualify for it."""
    stage = copy_settings(season)
    stage.follows, stage.match_days = season, []
    stage.first = min(season.last + timedelta(days=1), LAST_DAY)
    stage.last = min(stage.first + (season.last - season.first), LAST_DAY)
    stage.carry = Competition.Carry.HALF if season.cut else Competition.Carry.NONE
    stage.cut = stage.min_games = 0
    has_lines = season.cut or season.promoted or season.relegated
    stage.takes_qualifiers = bool(has_lines or season.is_closed or teams_in(season))
    next_above = Competition.objects.listed().filter(follows=season.division_above_id or 0)
    stage.division_above = None if season.cut else next_above.first()
    qualified = inheritance(stage, with_carry=False).qualified_teams
    return stage, list(Team.objects.filter(pk__in=qualified))


def start_stage(
    stage: Competition,
    teams: Collection[Team],
    by: Account | None,
    entrants: Collection[int] | None = None,
) -> Competition:
    """Saves a stage with these earlier teams, and the players that they had on their last day.

    Teams that have not qualified are kept in reserve, in case a correction changes that.
    """
    with write_transaction():
        assert stage.follows
        qualified = inheritance(stage, with_carry=False).qualified_teams
        if qualified and not teams:
            stage.takes_qualifiers = False
        save_season(stage, by, entrants)
        for source, _zone in sources_of(stage):
            rostered = teams_on(source, source.last)
            for old in teams_in(source):
                as_proposed = stage.takes_qualifiers and (old in teams) == (old.pk in qualified)
                if old in teams or as_proposed:
                    new = stage.teams.create(name=old.name, follows=old, must_qualify=as_proposed)
                    for who in sorted(who for who, team in rostered.items() if team == old):
                        new.roster.create(member_id=who)
                if old in teams:
                    log_change("team.added", by, season=stage.pk, team=new.pk)
        if not stage.follows.cut:
            below = Competition.objects.filter(
                follows__division_above=stage.follows, follows__cut=0
            )
            below.filter(division_above=None).update(division_above=stage)
    return stage


def _refuse(field: str, sentence: str, **values: object) -> None:
    raise Refusal("bad_input", sentence, field=field, **values)


def _check_name(season: Competition) -> None:
    check_name(season.name, "name", MAX_SEASON_NAME)
    if not match_key(season.name):
        _refuse("name", gettext_noop("A name can't be empty."))
    alike = Competition.objects.kept().filter(is_tournament=season.is_tournament)
    others = alike.exclude(pk=season.pk).values_list("name", flat=True)
    if match_key(season.name) in map(match_key, others):
        sentence = (
            gettext_noop("There is already a tournament “%(name)s”.")
            if season.is_tournament
            else gettext_noop("There is already a season “%(name)s”.")
        )
        _refuse("name", sentence, name=season.name)


def _check_days(season: Competition) -> None:
    check_day(season.first, "first")
    check_day(season.last, "last")
    if season.is_tournament and not 0 <= (season.last - season.first).days < MAX_DAYS:
        _refuse("last", gettext_noop("A tournament ends on its first day, or within two years."))
    if season.last < season.first:
        _refuse("last", gettext_noop("A season can't end before it starts."))
    if (season.last - season.first).days >= MAX_DAYS:
        _refuse("last", gettext_noop("A season can last two years at most."))
    days = season.listed_days
    if season.columns in (Competition.Columns.ONLY, Competition.Columns.FROM) and not days:
        _refuse("match_days", gettext_noop("List at least one match day."))
    if len(days) > MAX_MATCH_DAYS:
        _refuse("match_days", gettext_noop("List at most %(most)s days."), most=MAX_MATCH_DAYS)
    for day in days:
        if not season.first <= day <= season.last:
            _refuse("match_days", gettext_noop("%(day)s is outside the season."), day=day)
    season.match_days = sorted(set(map(str, days)))


def _check_ranking(season: Competition) -> None:
    if not season.order or not set(season.order) <= ranking_labels().keys():
        _refuse("rank_by", gettext_noop("Choose what ranks."))
    if season.counting != Competition.Counting.ALL:
        if season.best < 1:
            _refuse("best", gettext_noop("Say how many games count."))
        if season.order[0] not in SUMS:
            sentence = gettext_noop("To count only the best games, rank by the total or by marks.")
            _refuse("counting", sentence)
    if 0 < season.cut <= season.promoted:
        _refuse("cut", gettext_noop("The cut has to be below those who are promoted."))


def _check_rules(season: Competition) -> None:
    for rule_set in RuleSet.objects.filter(pk__in=season.rule_sets).exclude(players=season.players):
        sentence = gettext_noop("“%(name)s” is a rule for %(players)s players.")
        _refuse("rule_sets", sentence, name=rule_set.name, players=rule_set.players)


def _check_entrants(season: Competition, entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        _refuse("entrants", gettext_noop("Choose at most %(most)s players."), most=MAX_ENTRANTS)
    if not entrants or season.takes_qualifiers or teams_in(season):
        return
    if entrants < season.players:
        sentence = gettext_noop("A table needs %(players)s players. Choose that many, or nobody.")
        _refuse("entrants", sentence, players=season.players)
    if season.relegated and max(season.promoted, season.cut) + season.relegated > entrants:
        sentence = gettext_noop("The lines cross: there are only %(count)s entrants.")
        _refuse("relegated", sentence, count=entrants)


def _check_stages(season: Competition) -> None:
    """Refuses overlapping stages, where a game would be counted and then carried in again."""
    before = Competition.objects.filter(pk=season.follows_id).first() if season.follows_id else None
    if before and season.first <= before.last:
        sentence = gettext_noop("This stage has to start after “%(name)s” ends, on %(day)s.")
        _refuse("first", sentence, name=before.name, day=before.last)
    overlapped = Competition.objects.listed().filter(follows=season.pk, first__lte=season.last)
    if season.pk and (after := overlapped.first()):
        sentence = gettext_noop("This stage has to end before “%(name)s” starts, on %(day)s.")
        _refuse("last", sentence, name=after.name, day=after.first)
