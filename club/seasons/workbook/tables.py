"""The tables of teams and players: by match day, and in figures."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from club.seasons import wording
from club.seasons.columns import Column
from club.seasons.grid import Line
from club.seasons.workbook.record import SeasonRecord
from club.sheets import looks
from club.sheets.looks import Cell
from club.sheets.sheet import Row, Sheet, headings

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
            rows = [line.row for line in lines]
            yield from _by_match_day(record, name, lines)
            yield _sheet(record, figures_name, lines, record.columns.on_page(rows, None))


def _by_match_day(record: SeasonRecord, name: str, lines: Sequence[Line]) -> Iterator[Sheet]:
    rows, days = [line.row for line in lines], record.named.match_days
    starts = range(0, len(days) or 1, _MATCH_DAYS_ON_A_SHEET)
    for part, start in enumerate(starts, 1):
        columns = record.columns.on_page(rows, days[start : start + _MATCH_DAYS_ON_A_SHEET])
        yield _sheet(record, f"{name} {part}" if starts[1:] else name, lines, columns)


def _sheet(record: SeasonRecord, name: str, lines: Sequence[Line], columns: list[Column]) -> Sheet:
    has_zones = any(line.row.zone for line in lines)
    labels = [
        f"{each.label} {each.day.month}/{each.day.day}" if each.day else each.label
        for each in columns
    ]
    header = headings(_("Rank"), _("Name"), *labels, *([_("Zone")] if has_zones else []))
    rows: list[Row] = []
    for above, line in zip([lines[0], *lines], lines, strict=False):
        zone = [Cell(_zone(line), looks.CENTRED)] if has_zones else []
        is_new_band = (above.row.zone, not above.rank) != (line.row.zone, not line.rank)
        fill = looks.PALE if len(rows) % 2 else ""
        cells = [*_cells(line, columns), *zone]
        rows.append([cell.but(line_above=is_new_band, fill=fill) for cell in cells])
    remark = " · ".join(filter(None, _remarks(record)))
    return Sheet(name, record.title(name), [remark], [header], rows, frozen_columns=2, narrowest=7)


def _cells(line: Line, columns: list[Column]) -> Row:
    unranked = Cell(_("Not yet ranked"), looks.CENTRED).but(size=8, colour=looks.GREY)
    cells = [Cell(line.rank, looks.ORDINAL) if line.rank else unranked, looks.text(line.name)]
    cells += (Cell(column.number(line.row), looks.BY_STYLE[column.style]) for column in columns)
    return [cell.but(bold=bool(line.rank)) for cell in cells[:3]] + cells[3:]


def _zone(line: Line) -> str | None:
    return str(wording.ZONES[line.row.zone]) if line.row.zone else None


def _remarks(record: SeasonRecord) -> Iterator[str]:
    season = record.season
    yield from (record.club_name, wording.days_of(season), wording.counting_of(season))
    yield _("Ranked by: %(measure)s") % {"measure": record.columns.ranking.label}
    if season.min_games:
        yield _("Minimum games: %(count)s") % {"count": season.min_games}
    if season.is_finished:
        yield _("Final table")
