"""The first sheet: the ranks, the year so far, awards and yakuman, always on one page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.handout.facts import Ranking, and_others
from club.exports.printing import PORTRAIT
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.record import WorkbookData
from club.exports.workbook.standings import figure_cell, rank_cell, status_remarks
from club.league.columns import NO_VALUE, StandingsColumn
from club.league.standings import NamedStandingsRow

_RANK, _FIGURE, _GAP, _YEAR_RANK, _MOVE = 10, 11, 1, 6, 7  # widths, in digits
_SIZE, _ROOMY, _CLOSE = 11, 24, 17  # the type and the rows' heights, in points
_MOST_RANKS, _MOST_AWARDS, _MOST_WINNERS, _MOST_YAKUMAN = 40, 12, 8, 6
_FILLERS = {"games", "average_place", "top_rate", "last_avoided_rate"}
_NOTHING = SheetCell(None, styles.REMARK)


class Grid(NamedTuple):
    """The columns that all the page's tables share: a ranking's figures, and its year's."""

    figures: int
    year_figures: int = 0

    @classmethod
    def of(cls, rankings: Sequence[Ranking]) -> "Grid":
        if years := [len(each.year.leading[:2]) for each in rankings if each.year]:
            return cls(max(2, *(len(each.leading) for each in rankings)), max(years))
        return cls(5)

    @property
    def widths(self) -> list[float]:
        """The first name has two columns, so that an award's title can end between them."""
        figures = [_FIGURE if self.year_figures else _FIGURE + 1] * self.figures
        room = int(PORTRAIT.width) - _RANK - sum(figures)
        if not self.year_figures:
            return [_RANK, room * 0.6, room * 0.4, *figures]
        before, after = [_GAP, _YEAR_RANK, _MOVE], [_FIGURE] * self.year_figures
        name = (room - sum(before + after)) / 2
        return [_RANK, name * 0.8, name * 0.2, *figures, *before, name, *after]


def summary_sheet(record: WorkbookData) -> SheetContents:
    """Closes up the rows, then lists fewer ranks and awards, until the page holds them."""
    name, rankings = _("Summary"), record.handout.rankings
    grid, remark = Grid.of(rankings), " · ".join([record.handout.club, *status_remarks(record)])
    most = _MOST_RANKS // len(rankings)
    for height, ranks in [(_ROOMY, most), *((_CLOSE, fewer) for fewer in range(most, 0, -1))]:
        rows = [row for each in rankings for row in _ranking(each, grid, ranks)]
        rows += _honours(record, len(grid.widths), ranks)
        sheet = SheetContents(
            name,
            record.title(name),
            [remark],
            rows=rows,
            set_widths=grid.widths,
            row_height=height,
            is_one_page=True,
        )
        if sheet.height <= PORTRAIT.height:
            break
    return sheet


def _ranking(ranking: Ranking, grid: Grid, most: int) -> Iterator[Row]:
    leading = ranking.leading
    fillers = ranking.table.only(_FILLERS - {column.key for column in leading}).columns
    left = _table(ranking, [*leading, *fillers][: grid.figures], grid.figures, most)
    if not grid.year_figures:
        yield from left
        return
    year = ranking.year
    right = _table(year, year.leading[:2], grid.year_figures, most, has_moves=True) if year else []
    for ours, years in zip_longest(left, right):
        ours = ours or [_NOTHING._replace(span=3 + grid.figures)]
        yield [*ours, _NOTHING, *(years or [_NOTHING._replace(span=3 + grid.year_figures)])]


def _table(
    ranking: Ranking,
    columns: Sequence[StandingsColumn],
    figures: int,
    most: int,
    has_moves: bool = False,
) -> list[Row]:
    """The name spans the grid's columns that this table has no figures for."""
    span, across, top = 2 - has_moves + figures - len(columns), 3 + figures, ranking.top(most)
    rank, move, name = headings(_("Rank"), _("Move"), _("Name"))
    header = [rank, *[move] * has_moves, name._replace(span=span)]
    rows = [_caption(ranking.caption, across)]
    rows.append(header + headings(*(column.label for column in columns)))
    for line in top:
        moved = SheetCell(ranking.move_of(line) or None, styles.CENTRED)
        # The year's column is too narrow to say why someone has no rank.
        rank = (
            SheetCell(NO_VALUE, styles.CENTRED) if has_moves and not line.rank else rank_cell(line)
        )
        cells = [rank, *[moved] * has_moves, styles.text(line.name)._replace(span=span)]
        cells += [
            figure_cell(x, line).but(bold=x.key == ranking.table.ranking.key) for x in columns
        ]
        rows.append(_as_placed(cells, line))
    notes = filter(None, [and_others(len(ranking.table.lines) - len(top)), *ranking.notes])
    return [*rows, [SheetCell(" · ".join(notes) or None, styles.REMARK, across)]]


def _as_placed(cells: Row, line: NamedStandingsRow) -> Row:
    if not line.rank:
        return cells
    rank, *others = (cell.but(size=_SIZE) for cell in cells)
    if not line.has_medal:
        return [rank, *others]
    return [rank.but(fill=styles.MEDALS[line.rank - 1]), *(x.but(bold=True) for x in others)]


def _honours(record: WorkbookData, across: int, ranks: int) -> Iterator[Row]:
    handout = record.handout
    awards, more_awards = handout.awards(min(_MOST_AWARDS, 2 * ranks), _MOST_WINNERS)
    won, more_yakuman = handout.latest_yakuman(min(_MOST_YAKUMAN, ranks // 4 + 1))
    yakuman = [
        (hand or _("Yakuman"), who, record.day(day) if day else styles.BLANK)
        for day, who, hand in won
    ]
    for caption, lines, more in (
        (handout.awards_title, [(x, who, styles.text(how)) for x, who, how in awards], more_awards),
        (_("Yakuman"), yakuman, more_yakuman),
    ):
        if lines:
            yield _caption(caption, across)
        for title, winners, detail in lines:
            yield [
                SheetCell(title, styles.TEXT, 2).but(fill=styles.PALE),
                SheetCell(winners, styles.TEXT, across - 3).but(bold=True, size=_SIZE),
                detail.but(align="right"),
            ]
        if more:
            yield [SheetCell(more, styles.REMARK, across)]


def _caption(words: str, across: int) -> Row:
    return [SheetCell(words, styles.CAPTION, across)]
