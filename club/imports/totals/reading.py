"""From a file to a total for each member and period, with whatever stands in the way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.text import error_message
from club.imports.cells import plain
from club.imports.dates import WrittenDate, date_in_title
from club.imports.files import read_file
from club.imports.totals.dating import Days, days_of, no_year, year_days
from club.imports.totals.figures import are_in_points, figures_of, how_totals_are_read
from club.imports.totals.headings import DERIVED, IGNORED, Headings, period_in
from club.imports.totals.lines import LineReader, MemberLine, Problem, Span
from club.imports.totals.tables import TotalsTable, tables_in
from club.ledger.past_totals import check_dates
from club.members.models import Club
from scoring import Refusal, Rules
from scoring.figures import show_marks, show_pt
from scoring.standings.past import FIGURE_KEYS, PastFigures, check_figures

MAX_CELLS = 200_000
_OTHER_KIND = {
    4: r"三麻|サンマ|[3三]人(?:打|麻)|sanma|3-?player",
    3: r"四麻|ヨンマ|[4四]人(?:打|麻)",
}


@dataclass(frozen=True)
class Answers:
    """What the user has said about a file."""

    day: date | None = None  # any day of the table's year
    date_order: str = ""
    encoding: str = ""
    meanings: Mapping[str, str] = field(default_factory=dict)  # by heading or sheet's name
    same_as: Mapping[str, str] = field(default_factory=dict)
    changed: str = ""  # replace or add
    with_games: str = ""  # add or skip


class ReadTotal(NamedTuple):
    name: str
    where: str
    days: Days
    figures: PastFigures
    parts: list[PastFigures] = []


class Reading:
    """Nothing may be saved while it has a problem, a question or an unknown heading."""

    def __init__(self, data: bytes, answers: Answers, rules: Rules, club: Club) -> None:
        self.answers, self.rules, self.club = answers, rules, club
        self.totals: list[ReadTotal] = []
        self.problems: list[Problem] = []
        self.remarks: list[str] = []
        self.questions: dict[str, str] = {}  # by the answer that each asks for
        self.unknown: list[str] = []  # headings
        self.sheets: list[str] = []
        own_events = {text: x.count_key for x in rules.events for text in (x.name, x.count_key)}
        allowed = {*FIGURE_KEYS, IGNORED, *own_events.values()}
        said = {text: key for text, key in answers.meanings.items() if key in allowed}
        self._headings = Headings(own_events | said)
        tables = list(self._tables(data))
        periods = [_period_named(table) for table in tables]
        self._has_several = len(set(periods) - {None}) > 1
        for table, period in zip(tables, periods, strict=True):
            with self._noting(table.sheet if len(self.sheets) > 1 else ""):
                self._read(table, period, is_alone=len(tables) == 1)
        self.unknown = list(dict.fromkeys(self.unknown))
        self.remarks = list(dict.fromkeys(self.remarks))

    def _tables(self, data: bytes) -> Iterator[TotalsTable]:
        file = read_file(data, self.answers.encoding)
        if sum(len(row) for grid in file.grids for row in grid.rows) > MAX_CELLS:
            sentence = gettext_noop("A file of totals can have at most %(cells)s cells. Split it.")
            raise Refusal("too_big", sentence, cells=f"{MAX_CELLS:,}")
        if file.is_doubtful:
            self.questions["encoding"] = _("Which encoding is the file in? Check the names.")
        for grid in file.grids:
            found = list(tables_in(grid, self._headings))
            self.sheets += [grid.name] * bool(found)
            if found and self.answers.meanings.get(grid.name) != IGNORED:
                yield from found
            elif grid.name and grid.rows:
                self.remarks.append(_("The sheet “%(name)s” is left out.") % {"name": grid.name})
        if not self.sheets:
            sentence = gettext_noop(
                "No table of totals was found. It needs members' names, and a heading such as "
                "Total, a year or a date over their figures."
            )
            raise Refusal("bad_input", sentence)

    @contextmanager
    def _noting(self, where: str, name: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "question":
                self.questions[refusal.field] = error_message(refusal)
            else:
                self.problems.append(Problem(where, error_message(refusal), name))

    def _read(self, table: TotalsTable, named: WrittenDate | None, is_alone: bool) -> None:
        if not is_alone and not named and self._headings.of(table.sheet).key == "total":
            sentence = _("The sheet “%(name)s” is left out, as the sum of the others.")
            self.remarks.append(sentence % {"name": table.sheet})
            return
        _check_kind(table, self.rules)
        lines = LineReader(table, self._headings)
        self.problems += lines.problems
        self.unknown += lines.unknown_headings()
        self.remarks += _remarks(table, lines)
        written = [each for member in lines.members.values() for each in member.spans.values()]
        self.remarks += sorted(how_totals_are_read(written, self.rules))
        if in_points := are_in_points(written):
            self.remarks.append(_("The totals are read as points: 62300 is 62.3."))
        days = self._days(list(lines.spans), named)
        for member in () if lines.problems else lines.members.values():
            with self._noting(member.where, member.name):
                self.totals += self._totals_of(member, days, in_points)

    def _days(self, spans: list[Span], named: WrittenDate | None) -> dict[Span, Days]:
        """None stands for the whole table, and is there only if nothing in it has a date."""
        anchor, order = self.answers.day, self.answers.date_order
        if self._has_several and not named:
            anchor = None if not any(isinstance(span, WrittenDate) for span in spans) else anchor
        own: Days | None
        if named and (self._has_several or not anchor):
            own = days_of([named], anchor, order, self.club)[named]
        else:
            own = year_days(self.club.year_of(anchor), self.club) if anchor else None
        if dated := [span for span in spans if isinstance(span, WrittenDate)]:
            anchor = own[0] if own and (self._has_several or not anchor) else anchor
            return dict(days_of(dated, anchor, order, self.club).items())
        if own is None and self._has_several:
            raise Refusal("bad_input", gettext_noop("Put its year in the sheet's name or title."))
        if own is None:
            raise no_year()
        return {None: own}

    def _totals_of(
        self, member: MemberLine, days: Mapping[Span, Days], in_points: bool
    ) -> list[ReadTotal]:
        read = {
            span: figures_of(each, self.rules, in_points) for span, each in member.spans.items()
        }
        stated = read.pop(None, {})
        read = {span: figures for span, figures in read.items() if not _is_absent(figures)}
        whole = _checked_sum(
            read.values(), stated, has_parts=member.spans.keys() != {None} or None not in days
        )
        if _is_absent(whole) and not read:
            self.remarks.append(
                _("%(name)s has no games, and is left out.") % {"name": member.name}
            )
            return []
        if None in days:
            found = [ReadTotal(member.name, member.where, days[None], whole)]
        elif undated := [span for span in read if span not in days]:
            raise Refusal("bad_input", gettext_noop("“%(text)s” has no date."), text=undated[0])
        else:
            found = [ReadTotal(member.name, member.where, days[x], read[x]) for x in read]
            found = _with_whole(found, whole)
        for total in found:
            if not total.figures.keys() & {"total", "marks"}:
                raise Refusal("bad_input", gettext_noop("The total is missing."))
            check_figures(total.figures, self.rules.players)
            check_dates(*total.days, self.club.today())
        return found


def _period_named(table: TotalsTable) -> WrittenDate | None:
    """The period in the sheet's name or a title. A day in a title may be that of its printing."""
    titles = [date_in_title(text) for text in (*table.titles, table.sheet)]
    titled = next((each for each in titles if each.year and not each.day), None)
    if own := period_in(table.sheet):
        return own if own.year or own.unordered or not titled else own._replace(year=titled.year)
    return titled


def _check_kind(table: TotalsTable, rules: Rules) -> None:
    for text in (table.sheet, *table.titles):
        if re.search(_OTHER_KIND[rules.players], plain(text)):
            sentence = gettext_noop("“%(text)s” doesn't fit a rule for %(players)s players.")
            raise Refusal("bad_input", sentence, text=text[:40], players=rules.players)


def _remarks(table: TotalsTable, lines: LineReader) -> Iterator[str]:
    unused = [each.text for each in table.columns if each.heading.key in (IGNORED, DERIVED)]
    if unused:
        yield _("Not needed, and left out: %(headings)s.") % {"headings": " / ".join(unused)}
    if labels := " / ".join(label[:20] for label in dict.fromkeys(lines.passed_over)):
        yield _("No member's figures, so left out: %(labels)s.") % {"labels": labels}
    if lines.wrong_sums:
        sentence = _("These sums differ from the members' figures, which are used: %(cells)s.")
        yield sentence % {"cells": " / ".join(lines.wrong_sums)}


def _is_absent(figures: PastFigures) -> bool:
    """A total of zero is a result, unless no games stand beside it."""
    return not any(figures.values()) and ("games" in figures or "total" not in figures)


def _checked_sum(parts: Iterable[PastFigures], stated: PastFigures, has_parts: bool) -> PastFigures:
    """The member's figures for the whole table. What it states must agree with the parts."""
    sums: Counter[str] = Counter()
    for part in parts:
        sums.update(part)
    for key, figure in stated.items():
        is_summed = key in sums or (key == "total" and has_parts)
        if is_summed and figure != sums[key]:
            show = {"total": show_pt, "marks": show_marks}.get(key, str)
            sentence = gettext_noop("The sheet's total is %(stated)s, but its parts make %(sum)s.")
            raise Refusal("bad_input", sentence, stated=show(figure), sum=show(sums[key]))
    return {**sums, **stated} if sums or not has_parts or any(stated.values()) else {}


def _with_whole(parts: list[ReadTotal], whole: PastFigures) -> list[ReadTotal]:
    """Adds a total for the counts that the table gives only for all its periods together."""
    if not parts:
        raise Refusal("bad_input", gettext_noop("The total is missing."))
    if len(parts) == 1:
        return [parts[0]._replace(figures=whole)]
    if whole.keys() <= {key for part in parts for key in part.figures}:
        return parts
    days = min(part.days[0] for part in parts), max(part.days[1] for part in parts)
    listed = [part.figures for part in sorted(parts, key=lambda part: part.days)]
    return [*parts, parts[0]._replace(days=days, figures=whole, parts=listed)]
