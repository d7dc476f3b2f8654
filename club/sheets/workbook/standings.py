"""The standings and their chart."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.league.columns import has_value, heading_of
from club.league.standings import Standing
from club.sheets import looks
from club.sheets.looks import Cell
from club.sheets.sheet import Bars, Row, Sheet, headings
from club.sheets.workbook.record import League, Record
from scoring.standings.measures import MEASURES, Measure, measures_for

# The most players whose table and chart share a page.
_MOST_ON_LANDSCAPE, _MOST_ON_PORTRAIT = 9, 24
_NAME = 1
_GROUP_STARTS = ("games", "place_1", "average_place", "busts")


def standings_sheets(record: Record, league: League) -> Iterator[Sheet]:
    ranking, rows = MEASURES[record.terms.rank_by], league.standings
    measures = _measures(league, ranking)
    name = league.named(_("Standings"))
    labels = [heading_of(measure, league.marks_apart) for measure in measures]
    sheet = Sheet(
        name,
        record.title(name),
        [" · ".join(_remarks(record, league, ranking))],
        [headings(_("Rank"), _("Name"), *labels)],
        [_row(row, measures, ranking, is_shaded=bool(at % 2)) for at, row in enumerate(rows)],
        frozen_columns=2,
        is_landscape=len(rows) <= _MOST_ON_LANDSCAPE,
    )
    unranked = [at for at, row in enumerate(rows) if row.rank is None]
    title = heading_of(ranking, league.marks_apart)
    if unranked:
        title = _("%(measure)s (white bars are not ranked)") % {"measure": title}
    bars = Bars(title, sheet, _NAME, _NAME + 1 + measures.index(ranking), unranked)
    if len(rows) <= _MOST_ON_PORTRAIT:
        sheet.chart = bars
        yield sheet
    else:
        yield sheet
        name = league.named(_("Chart"))
        yield Sheet(name, record.title(name), chart=bars)


def _measures(league: League, ranking: Measure) -> list[Measure]:
    has_marks = (
        ranking.key == "marks"
        or any(game.rules.counts_marks for game in league.games)
        or any(adjustment.marks for adjustment in league.adjustments)
    )
    return [each for each in measures_for(league.players) if has_marks or each.key != "marks"]


def _remarks(record: Record, league: League, ranking: Measure) -> Iterator[str]:
    count = len(league.games)
    yield record.club_name
    yield ngettext("%(count)s game", "%(count)s games", count) % {"count": count}
    yield _("Ranked by: %(measure)s") % {"measure": heading_of(ranking, league.marks_apart)}
    if record.terms.min_games:
        yield _("Minimum games: %(count)s") % {"count": record.terms.min_games}
    if league.adjustments:
        yield _("Includes adjustments")
    if record.is_closed:
        yield _("Closed")
    if record.late_changes:
        yield _("Changed since it was first closed")


def _row(row: Standing, measures: list[Measure], ranking: Measure, *, is_shaded: bool) -> Row:
    cells = [_rank(row), looks.text(row.member.label).but(bold=row.rank is not None)]
    for measure in measures:
        value = measure.number(row.tally) if has_value(measure, row.tally) else None
        cell = Cell(value, looks.BY_STYLE[measure.style])
        cells.append(cell.but(bold=measure is ranking, line_left=measure.key in _GROUP_STARTS))
    return [cell.but(fill=looks.PALE) for cell in cells] if is_shaded else cells


def _rank(row: Standing) -> Cell:
    if row.rank is not None:
        return Cell(row.rank, looks.ORDINAL).but(bold=True)
    why = _("Guest") if row.member.is_guest else _("Not yet ranked")
    return Cell(why, looks.CENTRED).but(size=8, colour=looks.GREY)
