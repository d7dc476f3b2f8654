"""The standings and their chart, a period's or a season's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from club.base.templatetags.jancho import day_name
from club.exports import styles
from club.exports.handout.facts import Ranking, why_unranked
from club.exports.sheet import Bars, Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.record import WorkbookData, of_kind
from club.league.columns import StandingsColumn
from club.league.standings import BAND_TITLES, NamedStandingsRow, StandingsTable
from club.seasons import wording
from club.seasons.tables import SeasonTable

_MOST_ABOVE_A_CHART, _MOST_BARS = 24, 30  # players
_MATCH_DAYS_ON_A_SHEET = 16
_MOST_PRINTED_WHOLE, _ALWAYS_FIT = 60, 4  # players; columns of figures on an upright page
_NAME = 1
_GROUP_STARTS = ("games", "place_1", "average_place", "busts")


def standings_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    """A chart is drawn from the table's cells, so choosing it brings the table too."""
    if not record.contents.sheets & {"standings", "chart"}:
        return
    if record.season:
        yield from _season_tables(record, record.season.named)
        return
    for ranking in record.handout.rankings:
        table, name = _table(record, ranking), of_kind(_("Standings"), ranking.players)
        sheet = _table_sheet(record, name, ranking.notes, table)
        printed = [column.key for column in table.columns[:_ALWAYS_FIT]]
        if len(table.lines) > _MOST_PRINTED_WHOLE and table.ranking.key in printed:
            sheet = replace(sheet, is_cropped=True)
        if "chart" not in record.contents.sheets:
            yield sheet
        elif len(table.lines) <= _MOST_ABOVE_A_CHART:
            yield replace(sheet, chart=_bars(sheet, table))
        else:
            yield sheet
            name = of_kind(_("Chart"), ranking.players)
            yield SheetContents(name, record.title(name), chart=_bars(sheet, table))


def status_remarks(record: WorkbookData) -> Iterator[str]:
    if record.handout.is_running:
        yield _("As of %(day)s") % {"day": day_name(record.club.today())}
    if record.is_closed:
        yield _("Final table") if record.season else _("Closed")
    if record.late_changes and not record.season:
        yield _("Changed since it was first closed")


def rank_cell(line: NamedStandingsRow) -> SheetCell:
    if line.rank is not None:
        return SheetCell(line.rank, styles.ORDINAL).but(bold=True)
    return SheetCell(why_unranked(line), styles.CENTRED).but(colour=styles.GREY, stacks=True)


def figure_cell(column: StandingsColumn, line: NamedStandingsRow) -> SheetCell:
    return styles.figure(column.number(line.row), styles.BY_STYLE[column.style])


def _table(record: WorkbookData, ranking: Ranking) -> StandingsTable:
    table, players = ranking.table, ranking.players
    if not record.contents.is_everything:
        return table.for_people(ranking.marks_apart)
    has_marks = (
        table.ranking.key == "marks"
        or any(x.rules.counts_marks for x in record.versions if x.rules.players == players)
        or any(x.tally.marks for x in record.past_totals if x.rule_set.players == players)
        or any(x.marks for x in record.adjustments if x.rule_set.players == players)
    )
    return table._replace(columns=[x for x in table.columns if has_marks or x.key != "marks"])


def _bars(sheet: SheetContents, table: StandingsTable) -> Bars:
    lines, title = table.lines[:_MOST_BARS], table.ranking.label
    if len(lines) < len(table.lines):
        title = _("%(measure)s, the first %(count)s") % {"measure": title, "count": len(lines)}
    if unranked := [at for at, line in enumerate(lines) if line.rank is None]:
        title = _("%(measure)s (white bars are not ranked)") % {"measure": title}
    values = _NAME + 1 + [column.key for column in table.columns].index(table.ranking.key)
    return Bars(title, sheet, _NAME, values, len(lines), unranked)


def _season_tables(record: WorkbookData, named: SeasonTable) -> Iterator[SheetContents]:
    days = named.match_days
    starts = range(0, len(days) or 1, _MATCH_DAYS_ON_A_SHEET)
    for lines, name, figures_name in (
        (named.teams, _("Team standings"), _("Team figures")),
        (named.rows, _("Standings"), _("Figures")),
    ):
        parts = [
            (f"{name} {part}" if starts[1:] else name, days[at : at + _MATCH_DAYS_ON_A_SHEET])
            for part, at in enumerate(starts, 1)
        ]
        for title, shown in [*parts, (figures_name, None)] if lines else ():
            table = named.columns.written(lines, shown)
            yield _table_sheet(record, title, wording.notes_of(named), table)


def _table_sheet(
    record: WorkbookData, name: str, notes: Iterable[str], table: StandingsTable
) -> SheetContents:
    has_zones = any(line.row.zone for line in table.lines)
    labels = [
        f"{each.label} {each.day.month}/{each.day.day}" if each.day else each.label
        for each in table.columns
    ]
    header = headings(_("Rank"), _("Name"), *labels, *[_("Zone")] * has_zones)
    remark = " · ".join([record.handout.club, *notes, *status_remarks(record)])
    rows = list(_rows(list(table.lines), table, has_zones))
    return SheetContents(
        name, record.title(name), [remark], [header], rows, frozen_columns=2, widest=22
    )


def _rows(
    lines: Sequence[NamedStandingsRow], table: StandingsTable, has_zones: bool
) -> Iterator[Row]:
    """Striped, with a rule above each band."""
    for at, line in enumerate(lines):
        is_new_band = at > 0 and lines[at - 1].band != line.band
        look = {"line_above": is_new_band, "fill": styles.PALE if at % 2 else ""}
        name = styles.text(line.name).but(bold=line.rank is not None, **look)
        cells = [rank_cell(line).but(**look), name]
        for column in table.columns:
            is_ranking, is_start = column.key == table.ranking.key, column.key in _GROUP_STARTS
            cells.append(figure_cell(column, line).but(bold=is_ranking, line_left=is_start, **look))
        if has_zones:
            zone = str(BAND_TITLES[line.band]) if line.row.zone else None
            cells.append(SheetCell(zone, styles.CENTRED).but(**look))
        yield cells
