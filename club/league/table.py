"""The standings as a sortable table.

django-tables2 holds the columns and does the sorting. Its cell rendering would take most of the
page's time, so each row is written here as one string.
"""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any, NamedTuple

import django_tables2 as tables
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.base.text import search_key
from club.league.columns import NO_VALUE, SIGNED_STYLES, has_value, heading_of
from club.league.ratings import RATING
from club.league.selection import Selection
from club.league.standings import Standing
from club.members.models import Member
from scoring.standings.measures import MEASURES, Measure, measures_for
from scoring.standings.rating import Rating

Record = dict[str, Any]
_PODIUM = 3
_ANY_MEMBER = "0" * 9


class Heading(NamedTuple):
    key: str
    label: str
    classes: str
    order: str  # for aria-sort
    sort: str  # what choosing it from a list asks for
    href: str  # a second click turns the order round


class Section(NamedTuple):
    kind: str
    title: str
    rows: SafeString


class StandingsTable(tables.Table):  # type: ignore[misc]
    rank = tables.Column(gettext_lazy("Rank"))
    name = tables.Column(gettext_lazy("Name"))

    def __init__(
        self,
        rows: list[Standing],
        selection: Selection,
        *,
        rank_by: str,
        marks_apart: bool,
        ratings: Mapping[int, Rating] | None = None,
    ) -> None:
        self.selection, self.ratings = selection, ratings
        self.measures = measures_for(selection.players)
        # Reversed once, because doing so for each row takes a seventh of the page's time.
        kind = {"players": selection.players}
        self.member_href = reverse("league:member", args=[_ANY_MEMBER], query=kind)
        columns = [(measure.key, _column(measure, marks_apart)) for measure in self.measures]
        if ratings is not None:
            columns.append((RATING, tables.Column(_("Rating"), initial_sort_descending=True)))
        records = [self._record(position, row) for position, row in enumerate(rows)]
        is_column = selection.sort.removeprefix("-") in ("rank", "name", *dict(columns))
        sort = selection.sort if is_column else "rank"  # Three players have no fourth place.
        super().__init__(records, order_by=sort, extra_columns=columns)
        self.sorted_key = sort.removeprefix("-")
        self.on_phone = _phone_columns(self.sorted_key, rank_by, marks_apart)
        self.classes = {key: self._classes(key, rank_by) for key in self.columns.names()}
        self.groups = self._groups()

    def headings(self) -> Iterator[Heading]:
        for column in self.columns:
            alias = column.order_by_alias
            order = "descending" if alias.is_descending else "ascending"
            yield Heading(
                column.name,
                column.header,
                self.classes[column.name],
                order if column.is_ordered else "",
                alias if column.is_ordered else alias.next,
                self.selection.sorted_by(alias.next),
            )

    def sections(self, me: Member | None) -> list[Section]:
        """The viewer's own line stands first, unless it does so anyway."""
        titles = {"unranked": _("Not yet ranked"), "guests": _("Guests")}
        start = f'<tr data-member="{me.pk if me else ""}"'
        following = [row for rows in self.groups.values() for row in rows][1:]
        groups = {"own": [row for row in following if row.startswith(start)]} | self.groups
        written = {kind: "".join(rows) for kind, rows in groups.items() if rows}
        return [
            Section(
                kind, titles.get(kind, ""), mark_safe(rows.replace(start, f'{start} class="mine"'))
            )
            for kind, rows in written.items()
        ]

    def _groups(self) -> dict[str, list[str]]:
        """However the table is sorted, the unranked follow the ranked, and guests come last."""
        groups: dict[str, list[str]] = {"ranked": [], "unranked": [], "guests": []}
        for record in sorted(self.data, key=self._lacks_sorted_value):
            groups[_group_of(record["standing"])].append(self._row(record))
        return groups

    def _record(self, position: int, row: Standing) -> Record:
        """Exact values, which is what sorting compares."""
        record: Record = {measure.key: measure.formula(row.tally) for measure in self.measures}
        name = search_key(row.member.reading or row.member.name)
        if self.ratings is not None:
            record[RATING] = self.ratings.get(row.member.pk, Rating()).value
        return record | {"rank": position, "name": name, "standing": row}

    def _lacks_sorted_value(self, record: Record) -> bool:
        if self.ratings is not None and self.sorted_key == RATING:
            return record["standing"].member.pk not in self.ratings
        measure = MEASURES.get(self.sorted_key)
        return measure is not None and not has_value(measure, record["standing"].tally)

    def _classes(self, key: str, rank_by: str) -> str:
        wanted = {"more": key not in self.on_phone, "ranks": key == rank_by}
        return " ".join(name for name, is_wanted in wanted.items() if is_wanted)

    def _row(self, record: Record) -> str:
        rank, member, _tally = record["standing"]
        href = self.member_href.replace(_ANY_MEMBER, str(member.pk))
        medal = f' class="medal medal-{rank}"' if rank and rank <= _PODIUM else ""
        cells = "".join([self._cell(measure, record) for measure in self.measures])
        if self.ratings is not None:
            rating = self.ratings[member.pk].shown if member.pk in self.ratings else NO_VALUE
            cells += f'<td class="{self.classes[RATING]}">{rating}</td>'
        return (
            f'<tr data-member="{member.pk}"><td><span{medal}>{rank or NO_VALUE}</span></td>'
            f'<th scope="row"><a href="{href}">{escape(member.label)}</a></th>{cells}</tr>'
        )

    def _cell(self, measure: Measure, record: Record) -> str:
        value, classes = record[measure.key], self.classes[measure.key]
        text = (
            measure.style.text(value) if has_value(measure, record["standing"].tally) else NO_VALUE
        )
        if measure.style.name in SIGNED_STYLES and value < 0:
            classes += " minus"
        return f'<td class="{classes}">{text}</td>'


def _column(measure: Measure, marks_apart: bool) -> tables.Column:
    # Someone who sorts by busts is looking for the most of them, though fewer is better.
    most_first = measure.key != "average_place"
    return tables.Column(heading_of(measure, marks_apart), initial_sort_descending=most_first)


def _phone_columns(sorted_key: str, rank_by: str, marks_apart: bool) -> set[str]:
    """There is room for one more than the usual: the sorted column, or else the ranking one."""
    usual = {"rank", "name", "games", "total", *(["marks"] if marks_apart else [])}
    return usual | {rank_by if sorted_key in usual else sorted_key}


def _group_of(row: Standing) -> str:
    return "guests" if row.member.is_guest else "ranked" if row.rank else "unranked"
