"""The sample club's leagues, laid over the year of games that it already has."""

from datetime import date, timedelta
from random import Random

from club.ledger.models import Result, RuleSet
from club.members.changes import change_settings, write_transaction
from club.members.models import Account, Member
from club.seasons.finishing import finish
from club.seasons.models import Competition, Membership, Team
from club.seasons.services import next_stage, save_season, start_stage
from club.seasons.substitutes import mark_substitute
from club.seasons.teams import save_team
from club.server.demo.fixture import fixture

_DIVISION, _TEAM = 8, 3


def furnish(owner: Account, today: date, rng: Random) -> None:
    with write_transaction():
        change_settings(owner, has_league=True)
        regulars = Member.objects.filter(is_guest=False, is_retired=False).order_by("pk")
        players = list(regulars.values_list("pk", flat=True)[: 2 * _DIVISION])
        _divisions(owner, today, players)
        _team_league(owner, today, rng.sample(players, len(players)))
        cup = _season(fixture("seasons")["cup"], today, (55, -35), counting="best", best=8)
        cup.min_games, cup.cut = 8, 4
        save_season(cup, owner)


def _season(name: str, today: date, days_ago: tuple[int, int], **settings: object) -> Competition:
    first, last = (today - timedelta(days=ago) for ago in days_ago)
    # Those that keep their marks out of the result are another kind of game.
    rule_sets = RuleSet.objects.filter(players=4)
    ids = [each.pk for each in rule_sets if not each.version_on(today).rules.marks_apart]
    usual = {"rule_sets": ids, "order": ["total", "average_place"], "columns": "week"}
    return Competition(name=name, first=first, last=last, **usual | settings)


def _divisions(owner: Account, today: date, players: list[int]) -> None:
    upper, lower = fixture("seasons")["divisions"]
    above = None
    for name, entrants, line in (
        (upper, players[:_DIVISION], "relegated"),
        (lower, players[_DIVISION:], "promoted"),
    ):
        if len(entrants) >= 4:
            division = _season(name, today, (330, 180), columns="month", division_above=above)
            setattr(division, line, 2)
            finish(above := save_season(division, owner, entrants), owner)


def _team_league(owner: Account, today: date, players: list[int]) -> None:
    names = fixture("seasons")
    rosters = [players[at : at + _TEAM] for at in range(0, len(players) - _TEAM + 1, _TEAM)]
    if len(rosters) < len(names["teams"]):
        return
    entrants = [who for roster in rosters for who in roster]
    regular = save_season(_season(names["regular"], today, (140, 29), cut=4), owner, entrants)
    for name, roster in zip(names["teams"], rosters, strict=True):
        save_team(
            Team(season=regular, name=name), [Membership(member_id=who) for who in roster], owner
        )
    _substitute(owner, regular, entrants)
    finish(regular, owner)
    final, teams = next_stage(regular)
    final.name, final.last = names["final"], today + timedelta(days=14)
    start_stage(final, teams, owner)


def _substitute(owner: Account, season: Competition, entrants: list[int]) -> None:
    seats = Result.objects.filter(season.days, rule_set__in=season.rule_sets).order_by("pk")
    if seat := seats.exclude(member__in=entrants).first():
        away = Member.objects.filter(pk__in=entrants).exclude(results__game=seat.game_id)
        mark_substitute(seat.game_id, seat.member, away.earliest("pk"), owner)
