"""The tables of teams and players: by match day, and in figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from club.league.standings import Standing, StandingsTable
from club.seasons import wording
from club.seasons.workbook.record import SeasonRecord
from club.sheets.sheet import Sheet
from club.sheets.workbook.standings import table_sheet

_MATCH_DAYS_ON_A_SHEET = 16


def table_sheets(record: SeasonRecord) -> Iterator[Sheet]:
    named = record.named
    if not named.rows and not named.teams:
        yield record.notice(_("Standings"), _("No games yet"))
    for lines, name, figures_name in (
        (named.teams, _("Team standings"), _("Team figures")),
        (named.rows, _("Standings"), _("Figures")),
    ):
        if lines:
            yield from _by_match_day(record, name, lines)
            yield _sheet(record, figures_name, record.columns.shown(lines, None))


def _by_match_day(record: SeasonRecord, name: str, lines: Sequence[Standing]) -> Iterator[Sheet]:
    days = record.named.match_days
    starts = range(0, len(days) or 1, _MATCH_DAYS_ON_A_SHEET)
    for part, start in enumerate(starts, 1):
        table = record.columns.shown(lines, days[start : start + _MATCH_DAYS_ON_A_SHEET])
        yield _sheet(record, f"{name} {part}" if starts[1:] else name, table)


def _sheet(record: SeasonRecord, name: str, table: StandingsTable) -> Sheet:
    return replace(table_sheet(name, record.title(name), _remarks(record), table), narrowest=7)


def _remarks(record: SeasonRecord) -> Iterator[str]:
    season = record.season
    yield from (record.club_name, wording.days_of(season), wording.counting_of(season))
    yield _("Ranked by: %(measure)s") % {"measure": record.columns.ranking.label}
    if season.min_games:
        yield _("Minimum games: %(count)s") % {"count": season.min_games}
    if season.is_finished:
        yield _("Final table")
