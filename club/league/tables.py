"""One page of a `StandingsTable` with django-tables2 columns, for `league/table.html`."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import django_tables2 as tables
from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join, strip_spaces_between_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from club.base.figures import is_whole
from club.league.columns import NO_VALUE, Figure, StandingsColumn
from club.league.ratings import RATING
from club.league.standings import BAND_TITLES, NamedStandingsRow, StandingsTable, lines_of
from scoring.standings import StandingsRow
from scoring.standings.measures import Exact, Style

LINES_ON_A_PAGE = 100
MOST_LINES = 500  # for whoever asks for all of them
_ROWS_KEPT = 2000


class Band(NamedTuple):
    key: str
    title: str
    rows: list[str]
    is_folded: bool


class _Layout(NamedTuple):
    """All that a row's cells depend on besides their values."""

    columns: tuple[tuple[str, Style, str], ...]  # each key, style and classes
    blank: str
    is_whole: bool


class FigureColumn(tables.Column):  # type: ignore[misc]
    """A column of figures. Its heading can be a link, since sorting ranks anew on the server."""

    def __init__(self, source: StandingsColumn, classes: str, href: str) -> None:
        super().__init__(source.label, orderable=False)
        self.key, self.day, self.style = source.key, source.day, source.style
        self.classes, self.href = classes, href
        self.is_match_day = source.key.startswith(("match_day_", "round_"))


class PageTable:
    """It is no `tables.Table`, whose parts refer to each other: the lines would stay in memory."""

    def __init__(
        self,
        standings: StandingsTable,
        href: Callable[[int], str],  # of a row's member or team
        page_asked: str | None,  # a number, or "all"
        *,
        kept: Collection[str],  # the columns that always show. The others need room
        bold: Collection[str],
        note_of: Callable[[int], str | None] = lambda who: None,  # under names
        grade_of: Callable[[int], str] = lambda who: "",  # beside names
        sort_hrefs: Mapping[str, str] = {},
        name_label: str = "",
        blank: str = NO_VALUE,
        has_medals: bool = True,
        folds: bool = True,  # whether those with no rank are folded away under those with one
        last_cells: dict[int, tuple[object, str]] | None = None,  # a period's, from game to game
    ) -> None:
        self.last_cells = {} if last_cells is None else last_cells
        self._ratings = [column for column in standings.columns if column.key == RATING]
        self._yakuman = _("Yakuman")
        self.lines, self.href, self.note_of = standings.lines, href, note_of
        self.standings, self.name_label, self.blank = standings, name_label, blank
        self.has_medals, self.folds, self.grade_of = has_medals, folds, grade_of
        self.figures = [
            FigureColumn(x, _classes(x.key, kept, bold), sort_hrefs.get(x.key, ""))
            for x in standings.columns
        ]
        self.is_all, self.fits = page_asked == "all", len(self.lines) <= MOST_LINES
        pages = Paginator(self.lines, MOST_LINES if self.is_all else LINES_ON_A_PAGE)
        self.page = pages.get_page(page_asked)
        self.on_page: list[NamedStandingsRow] = list(self.page.object_list)

    @cached_property
    def columns(self) -> Any:
        return tables.Table([], extra_columns=[(x.key, x) for x in self.figures]).columns

    @cached_property
    def headings(self) -> Hashable:
        """All that the columns' headings show."""
        return tuple((x.key, x.verbose_name, x.classes, x.href, x.day) for x in self.figures)

    @property
    def width(self) -> int:
        return 2 + len(self.figures)

    def line_of(self, who: int | None) -> NamedStandingsRow | None:
        on_page = next((line for line in self.on_page if line.row.who == who), None)
        return on_page or (lines_of(self.lines, [who]).get(who) if who else None)

    def bands(self, me: int | None) -> list[Band]:
        """The viewer's row is repeated on top unless it is first."""
        own, lines = self.line_of(me), self.on_page
        bands = {"own": [self._row(own, is_mine=True)]} if own and own is not lines[0] else {}
        for line, row in zip(lines, self._rows, strict=True):
            bands.setdefault(line.band, []).append(self._row(line, True) if line is own else row)
        folds = self.folds and any(line.rank for line in lines)
        folded = ("unranked", "guests", "staff") if folds else ()
        return [
            Band(key, str(BAND_TITLES.get(key, "")), rows, key in folded)
            for key, rows in bands.items()
        ]

    @cached_property
    def _layout(self) -> _Layout:
        styles = tuple((column.key, column.style, column.classes) for column in self.figures)
        return _Layout(styles, self.blank, is_whole())

    @cached_property
    def _rows(self) -> list[str]:
        rows = [self._row(line, is_mine=False) for line in self.on_page]
        for who in self.last_cells.copy().keys() - {line.row.who for line in self.on_page}:
            self.last_cells.pop(who, None)
        return rows

    def _cells(self, row: StandingsRow) -> str:
        """Of a period's columns, only the rating depends on more than the tally."""
        source = (self._layout, row.tally, [column.value(row) for column in self._ratings])
        last = self.last_cells.get(row.who)
        if not last or last[0] != source:
            values = tuple(column.shown(row) for column in self.standings.columns)
            last = self.last_cells[row.who] = source, _cells_html(self._layout, values)
        return last[1]

    def _badge(self, times: int) -> str:
        return self._yakuman + f" {times}" * (times > 1) if times else ""

    def _row(self, line: NamedStandingsRow, is_mine: bool) -> str:
        row = line.row
        return _row_html(
            cells=self._cells(row),
            who=row.who,
            rank=row.rank,
            has_medal=self.has_medals and line.has_medal,
            name=line.name,
            grade="" if line.is_guest else self.grade_of(row.who),
            badge=self._badge(row.tally.events.get("yakuman", 0)),
            note=self.note_of(row.who),
            href=self.href(row.who),
            is_mine=is_mine,
        )


def _classes(key: str, kept: Collection[str], bold: Collection[str]) -> str:
    names = {"more": key not in kept, "ranks": key in bold}
    names["games"] = key == "games" and not any(names.values())
    return " ".join(name for name, applies in names.items() if applies)


@lru_cache(maxsize=_ROWS_KEPT)
def _cells_html(layout: _Layout, values: tuple[Exact | None, ...]) -> str:
    cells = []
    for value, (_key, style, classes) in zip(values, layout.columns, strict=True):
        figure = Figure.of(value, style, "", layout.blank)
        names = f"{classes} {figure.classes}".strip()
        cells.append((format_html(' class="{}"', names) if names else "", figure.text))
    return format_html_join("", "<td{}>{}</td>", cells)


@lru_cache(maxsize=_ROWS_KEPT)
def _row_html(**context: Any) -> str:
    """Cached, because rendering is most of a page's time and a game changes few rows."""
    html = render_to_string("league/row.html", context)
    return SafeString(strip_spaces_between_tags(html).strip())
