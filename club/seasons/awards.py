"""A season's awards: its list, the leaders so far, what it was finished with, and its titles."""

from collections.abc import Iterator, Sequence

from django.db.models import F
from django.utils.translation import gettext as _

from club.league.awards.lists import add_list
from club.league.awards.prizes import Prize, prize_for, prizes_in, title_of
from club.league.awards.titles import Occasion, Title
from club.league.models import Award
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club
from club.members.roster import current_ids
from club.seasons.final_tables import (
    CHAMPION,
    TEAM_CHAMPION,
    award_in,
    placing_in,
    stored_awards,
    stored_table,
)
from club.seasons.models import Competition, FinalTable, Membership
from club.seasons.services import reload_unfinished
from club.seasons.tables import SeasonTable, latest_tabulation
from scoring.standings import StandingsRow, Tabulation
from scoring.standings.awards import Contest


def set_awards(season: Competition, awards: Sequence[Award], by: Account | None) -> None:
    with write_transaction():
        reload_unfinished(season)
        change = log_change(f"{season.kind}.awards", by, season=season.pk)
        season.award_list = add_list(awards, change)
        season.save(update_fields=["award_list"])


def leaders(table: SeasonTable, now: Tabulation) -> list[Prize]:
    return prizes_in(Contest.of_season(now), table.season.awards, table.rows)


def prizes(table: SeasonTable) -> Iterator[Prize]:
    """What a finished season handed out, its champions first."""
    if not table.season.is_finished:
        return
    stored, now = stored_table(table.season), {line.row.who: line for line in table.rows}
    lines = {who: now[pk] for who, pk in current_ids(row.who for row in stored.rows).items()}
    listed = table.season.awards
    for entry in stored_awards(table.season):
        if award := award_in(entry, listed):
            yield prize_for(award, placing_in(entry, table.season), lines)
        elif entry["kind"] == CHAMPION:
            won = {lines[who].row.who: lines[who] for who in entry["winners"]}.values()
            yield Prize(_("Champion"), list(won), _top_figure(table, stored.rows), CHAMPION)
        else:
            teams = [line for line in table.teams if line.row.who in entry["winners"]]
            yield Prize(_("Champion team"), teams, _top_figure(table, stored.teams), TEAM_CHAMPION)


def besides_champions(table: SeasonTable, club: Club) -> list[Prize]:
    """The winners of the season's own list, or until it is finished the leaders."""
    if table.season.is_finished:
        return [each for each in prizes(table) if each.kind not in (CHAMPION, TEAM_CHAMPION)]
    return leaders(table, latest_tabulation(table.season, club, table.after))


def titles(players: int, club: Club) -> Iterator[Title]:
    """Those of finished seasons and tournaments. All of a champion team hold its title."""
    kinds = [False] * club.has_league + [True] * club.has_tournaments
    seasons = Competition.objects.kept().filter(players=players, is_tournament__in=kinds)
    finals = FinalTable.objects.filter(season__in=seasons, change=F("season__finished"))
    for final in finals.defer("table").prefetch_related("season__award_list__awards"):
        season = final.season
        occasion = Occasion(season.last, season.name, season.get_absolute_url())
        for entry in final.awards:
            if award := award_in(entry, season.awards):
                yield Title(occasion, title_of(award, entry.get("place", 1)), entry["winners"])
            elif entry["kind"] == CHAMPION:
                yield Title(occasion, _("Champion"), entry["winners"], is_champion=True)
            else:
                rosters = Membership.objects.filter(team__in=entry["winners"])
                members = list(rosters.values_list("member", flat=True))
                yield Title(occasion, _("Champion team"), members, is_champion=True)


def _top_figure(table: SeasonTable, rows: Sequence[StandingsRow]) -> str:
    return table.columns.ranking.text(next(row for row in rows if row.rank == 1))
