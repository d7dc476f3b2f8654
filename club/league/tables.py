"""Renders a `StandingsTable` as HTML, with django-tables2 for headings, sorting and paging."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import django_tables2 as tables
from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from club.league.columns import NO_VALUE
from club.league.standings import BAND_TITLES, NamedStandingsRow, StandingsTable

LINES_ON_A_PAGE = 100
_ROWS_KEPT = 2000


@dataclass(eq=False)
class LineRecord:
    """A django-tables2 record: one row of the standings, with its sort value and its HTML."""

    table: "PageTable"
    line: NamedStandingsRow
    sort_value: Any
    is_blank: bool  # in the sorted column

    @cached_property
    def html(self) -> str:
        return self.drawn(is_mine=False)

    def drawn(self, *, is_mine: bool) -> str:
        table, row = self.table, self.line.row
        blank = NO_VALUE if table.orderable else ""
        cells = []
        for column in table.standings.columns:
            _label, text, is_minus = column.figure(row, blank)
            cells.append((text, (table.classes.get(column.key, "") + " minus" * is_minus).strip()))
        return _row_html(
            who=row.who,
            rank=row.rank,
            has_medal=table.orderable and row.rank in (1, 2, 3),
            name=self.line.name,
            note=table.notes.get(row.who),
            href=table.href(row.who),
            is_mine=is_mine,
            cells=tuple(cells),
        )


@lru_cache(maxsize=_ROWS_KEPT)
def _row_html(**values: Any) -> str:
    """Cached, because rendering cells is most of a page's time and a game changes few rows."""
    return SafeString(
        strip_spaces_between_tags(render_to_string("league/row.html", values)).strip()
    )


class PageTable(tables.Table):  # type: ignore[misc]
    """`sort` is a column's key, with "-" to reverse it. None turns sorting off."""

    def __init__(
        self,
        standings: StandingsTable,
        href: Callable[[int], str],
        query: Mapping[str, str],
        *,
        sort: str | None = None,
        name_label: str = "",
        notes: Mapping[int, str] | None = None,
    ) -> None:
        self.standings, self.href, self.notes = standings, href, notes or {}
        self.name_label, self.classes = name_label or _("Name"), dict[str, str]()
        self.by_key = {column.key: column for column in standings.columns}
        labels = {"rank": _("Rank"), "name": self.name_label}
        labels |= {column.key: column.label for column in standings.columns}
        order = sort if sort and sort.removeprefix("-") in labels else "rank"
        self.sorted_key = order.removeprefix("-")
        super().__init__(
            [self._record(*pair) for pair in enumerate(standings.lines)],
            extra_columns=[(key, self._column(key, label)) for key, label in labels.items()],
            orderable=sort is not None,
            order_by=order,
        )
        # However it is sorted, the unranked follow the ranked, and guests come last.
        self.records: list[LineRecord] = self.data.data
        if order != "rank":
            self.records.sort(key=lambda x: (not x.line.rank, x.line.is_guest, x.is_blank))
        is_whole = query.get("page") == "all"
        self.paginate(per_page=len(self.records) + 1 if is_whole else LINES_ON_A_PAGE)
        self.page = self.paginator.get_page(query.get("page"))
        self.on_page = [row.record for row in self.page.object_list]

    def fold_for_phones(self, usual: list[str]) -> None:
        """Limits phones to the `usual` columns plus the sorted one, or else the ranking one."""
        ranking = self.standings.ranking.key
        self.on_phone = {"rank", "name", *usual}
        self.on_phone.add(ranking if self.sorted_key in self.on_phone else self.sorted_key)
        for key in self.by_key:
            names = ["more"] * (key not in self.on_phone) + ["ranks"] * (key == ranking)
            self.classes[key] = " ".join(names)

    def record_of(self, who: int | None) -> LineRecord | None:
        return next((each for each in self.records if each.line.row.who == who), None)

    def headings(self) -> list[tuple[Any, str, Any]]:
        """Each bound column, with its classes and the first day of its match day."""
        days = {key: column.day for key, column in self.by_key.items()}
        return [(x, self.classes.get(x.name, ""), days.get(x.name)) for x in self.columns]

    def bands(self, me: int | None) -> list[tuple[str, str, list[str]]]:
        """Returns (band, title, rows' HTML). The viewer's row is repeated on top unless first."""
        own = self.record_of(me)
        bands = {"own": [own.drawn(is_mine=True)]} if own and own is not self.on_page[0] else {}
        for record in self.on_page:
            row = record.drawn(is_mine=True) if record.line.row.who == me else record.html
            bands.setdefault(record.line.band, []).append(row)
        return [(band, str(BAND_TITLES.get(band, "")), run) for band, run in bands.items()]

    def _record(self, position: int, line: NamedStandingsRow) -> LineRecord:
        if column := self.by_key.get(self.sorted_key):
            value = column.value(line.row)
            return LineRecord(self, line, value or 0, is_blank=value is None)
        is_by_name = self.sorted_key == "name"
        return LineRecord(self, line, line.sort_name if is_by_name else position, is_blank=False)

    def _column(self, key: str, label: str) -> tables.Column:
        # Someone who sorts by busts is looking for the most of them, though fewer is better.
        most_first = key in self.by_key and key != "average_place"
        return tables.Column(label, order_by=["sort_value"], initial_sort_descending=most_first)
