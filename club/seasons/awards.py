"""A season's awards: its list, the leaders so far, what it was finished with, and its titles."""

from collections.abc import Iterator, Sequence

from django.db.models import F
from django.utils.translation import gettext as _

from club.league.awards.contenders import prizes_among
from club.league.awards.lists import add_list
from club.league.awards.prizes import Prize, prize_for, prizes_in, title_of
from club.league.awards.titles import Occasion, Title
from club.league.kept_lines import KeptLines
from club.league.models import Award
from club.league.standings import NamedStandingsRow, lines_of
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club
from club.members.roster import current_ids
from club.seasons.final_tables import (
    CHAMPION,
    TEAM_CHAMPION,
    award_in,
    contest_in,
    placing_in,
    stored_awards,
)
from club.seasons.models import Competition, FinalTable, Membership
from club.seasons.services import reload_unfinished
from club.seasons.tables import SeasonTable, latest_tabulation
from scoring.standings import Tabulation


def set_awards(season: Competition, awards: Sequence[Award], by: Account | None) -> None:
    with write_transaction():
        reload_unfinished(season)
        change = log_change(f"{season.kind}.awards", by, season=season.pk)
        season.award_list = add_list(awards, change)
        season.save(update_fields=["award_list"])


def leaders(table: SeasonTable, now: Tabulation, most: int | None = None) -> list[Prize]:
    """`most` is of one award's prizes, where there may be thousands."""
    season, lines = table.season, table.rows
    if isinstance(lines, KeptLines):
        return prizes_among(lines, season.awards, season.min_games, lambda _ids: now.seats, most)
    return prizes_in(contest_in(season, now), season.awards, lines)


def prizes(table: SeasonTable) -> Iterator[Prize]:
    """What a finished season handed out, its champions first."""
    if not table.season.is_finished:
        return
    entries = stored_awards(table.season)
    current = current_ids(
        who for x in entries if x["kind"] != TEAM_CHAMPION for who in x["winners"]
    )
    now = lines_of(table.rows, current.values())
    lines = {who: now[pk] for who, pk in current.items()}
    listed = table.season.awards
    for entry in entries:
        if award := award_in(entry, listed):
            yield prize_for(award, placing_in(entry, table.season), lines)
        elif entry["kind"] == CHAMPION:
            won = {lines[who].row.who: lines[who] for who in entry["winners"]}.values()
            yield Prize(_("Champion"), list(won), _top_figure(table, table.rows), CHAMPION)
        else:
            teams = [line for line in table.teams if line.row.who in entry["winners"]]
            yield Prize(_("Champion team"), teams, _top_figure(table, table.teams), TEAM_CHAMPION)


def besides_champions(table: SeasonTable, club: Club, most: int | None = None) -> list[Prize]:
    """The winners of the season's own list, or until it is finished the leaders."""
    if table.season.is_finished:
        return [each for each in prizes(table) if each.kind not in (CHAMPION, TEAM_CHAMPION)]
    return leaders(table, latest_tabulation(table.season, club, table.after), most)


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


def _top_figure(table: SeasonTable, lines: Sequence[NamedStandingsRow]) -> str:
    return table.columns.ranking.text(lines[0].row)
