"""A plan in sentences, for the command and the page alike."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext

from club.imports.accounting.sums import TotalCheck
from club.imports.cells import is_error, is_figure
from club.imports.choices import Correction, Where
from club.imports.dates import caption_date
from club.imports.files import ENCODINGS
from club.imports.headings import is_label, is_name, is_no_name
from club.imports.plan import Plan
from club.imports.shapes.layout import FIGURES, ROLES, SHAPES, is_event
from club.imports.sheet import Sheet
from club.imports.source import Source
from club.imports.table import Table
from club.imports.totals.overlap import past_total_warnings
from scoring import Refusal
from scoring.figures import show_pt

_MOST_REMARKS = 20
UNIT_NAMES = {
    "points": gettext_lazy("points in full (42300)"),
    "hundreds": gettext_lazy("points in hundreds (423)"),
    "thousands": gettext_lazy("points in thousands (42.3)"),
}
ORDER_NAMES = {
    "ymd": gettext_lazy("year, month, day"),
    "dmy": gettext_lazy("day, month, year"),
    "mdy": gettext_lazy("month, day, year"),
}


def sheet_as_read(source: Source, sheet: Sheet) -> list[str]:
    """A line for each different table of the sheet."""
    if not sheet.is_used:
        return [_("hidden, and left out") if sheet.is_hidden else _("left out")]
    games: Counter[str] = Counter()
    for table in source.tables_of(sheet):
        games.update({_table_as_read(source, table): len(table.games)} if table.games else {})
    lines = [
        ngettext("%(count)s game", "%(count)s games", count) % {"count": count} + f" / {text}"
        for text, count in games.items()
    ]
    if copies := sum(table.copies for table in source.tables_of(sheet)):
        lines.append(
            _("Left out, as they stand elsewhere in the file too: %(count)s.") % {"count": copies}
        )
    if count := sum(each.where.position == sheet.position for each in source.adjustments):
        lines.append(f"{_('Adjustments')} {count}")
    return lines or [_("no games found")]


def _table_as_read(source: Source, table: Table) -> str:
    scale, layout = source.scales[table], table.layout
    parts = [str(SHAPES[layout.shape])]
    if scale.unit:
        parts.append(str(UNIT_NAMES[scale.unit]))
    if scale.offset:
        parts.append(_("counted from the starting points"))
    held = {
        role
        for raw in table.games[:500]
        for each in (raw.shared, *raw.players)
        for role in each
        if role in each.columns
    }
    used = [role for role in ROLES if role in held and role not in ("name", "points")]
    parts += [str(ROLES[role]) for role in sorted(used, key=lambda role: role not in FIGURES)]
    if scale.per_pt > 1:
        parts.append(_("results in points (62300)"))
    return " / ".join(parts)


def check_has_games(source: Source) -> None:
    """Refuses a file with no games, and says what it has and lacks."""
    if source.games or source.problems or source.adjustments or source.left_out or source.lobbies:
        return
    cells = [
        cell
        for sheet in source.sheets
        if sheet.is_used
        for row in sheet.rows[:2000]
        for cell in row
        if cell != ""
    ]
    names = {cell for cell in cells if is_name(cell) and not (is_no_name(cell) or is_label(cell))}
    seen = {
        "names": len(names),
        "figures": sum(map(is_figure, cells)),
        "dates": sum(map(bool, map(caption_date, cells))),
    }
    if sum(map(is_error, cells)) > seen["figures"]:
        missing = _(
            "Its cells hold errors, or formulas with no values. Open it in Excel and save it again."
        )
    elif any(sheet.is_hidden and not sheet.is_used for sheet in source.sheets):
        missing = _("Its hidden sheets were left out.")
    elif len(names) < 3:
        missing = _("A game needs three or four names.")
    elif seen["figures"] < 3:
        missing = _("A game needs a figure for each player.")
    else:
        missing = _("A game needs a cell for each figure, adding up to a table's total or to zero.")
    sentence = gettext_noop(
        "No games were found. Seen: %(names)s words that may be names, %(figures)s figures and "
        "%(dates)s dates. %(missing)s"
    )
    raise Refusal("no_games", sentence, field="file", missing=missing, **seen)


def lines_left_out(source: Source) -> Iterator[tuple[str, list[Correction], list[Correction]]]:
    """For each label such as チップ: a sentence, and how to take it as chips or as adjustments."""
    found: dict[tuple[str, str], list[Where]] = {}
    for table in source.tables:
        for kind, label, raw, taken_as in table.others:
            if kind in ("carry", "chips", "bonus") and table.games and not taken_as:
                is_repeat = kind == "carry" and (
                    raw.line > table.games[0].line or table is not next(iter(source.scales))
                )
                found.setdefault(("" if is_repeat else kind, label), []).append(
                    table.where(raw.line)
                )
    for (kind, label), lines in found.items():
        sentence = (
            _("“%(label)s” is no game, and is left out: %(where)s.")
            if len(lines) == 1
            else _("“%(label)s” is no game, and is left out: %(where)s and %(more)s more.")
        )
        as_chips, as_adjustments = (
            [Correction(each.area, meaning) for each in lines]
            for meaning in ("chips", "adjustment")
        )
        sentence %= {"label": label, "where": lines[0], "more": len(lines) - 1}
        yield sentence, as_chips * (kind == "chips"), as_adjustments * bool(kind)


def show_figure(figure: float) -> str:
    """A figure in the sheet's own unit."""
    return (
        show_pt(round(figure * 10) * 100)
        if abs(figure) < 10_000
        else f"{figure:,.0f}".replace("-", "−")
    )


def difference(check: TotalCheck) -> str:
    figures = {"stated": show_figure(check.stated), "found": show_figure(check.found)}
    sentence = _("%(cell)s %(name)s: the file has %(stated)s, and the games give %(found)s.")
    return sentence % (figures | {"cell": check.cell, "name": check.who})


def overall_totals(plan: Plan) -> dict[object, TotalCheck]:
    """Each person's total for the whole file, where it states one."""
    return {
        plan.people.identify(each.who): each for each in plan.checks if each.is_overall and each.who
    }


def file_as_read(source: Source, show_day: Callable[[date], str] = str) -> Iterator[str]:
    if source.encoding:
        yield _("Encoding: %(encoding)s") % {"encoding": ENCODINGS[source.encoding]}
    if source.date_order and not any(each.choice == "date_order" for each in source.questions):
        yield _("Dates: %(order)s") % {"order": ORDER_NAMES[source.date_order]}
    yield from source.left_out[:_MOST_REMARKS]
    if len(source.left_out) > _MOST_REMARKS:
        yield _("And %(count)s more.") % {"count": len(source.left_out) - _MOST_REMARKS}
    if days := [game.day for game in source.games if game.day]:
        span = {"first": show_day(min(days)), "last": show_day(max(days))}
        yield _("From %(first)s to %(last)s") % span if min(days) < max(days) else span["first"]


def findings(plan: Plan) -> Iterator[str]:
    if plan.overlap:
        yield _("Games that the files have twice, and count once: %(count)s.") % {
            "count": plan.overlap
        }
    if any(each.found.online for each in plan.new) or any(
        is_event(role) or table.others or table.is_ours
        for table in plan.source.tables
        for role in table.layout.roles
    ):
        counts = Counter(label for planned in plan.new for label, _name in planned.events)
        if found := " / ".join(f"{label} {count}" for label, count in counts.items()):
            yield _("Events: %(events)s") % {"events": found}
    if agreeing := [each.cell for each in plan.checks if each.agrees]:
        sentence = _("Totals in the file that agree with its games: %(count)s, such as %(cell)s.")
        yield sentence % {"count": len(agreeing), "cell": agreeing[-1]}


def changes_settled(plan: Plan) -> Iterator[str]:
    answers = Counter(row.answer for row in plan.changed)
    if answers["replace"]:
        yield _("Replaced: %(count)s.") % {"count": answers["replace"]}
    if answers["keep"]:
        yield _("Edited rows left out: %(count)s.") % {"count": answers["keep"]}


def warnings_of(plan: Plan) -> Iterator[str]:
    yield from (*plan.source.remarks, *plan.remarks)
    yield from past_total_warnings(plan)
    if plan.voided:
        sentence = _("Games that were voided in Jancho, and stay void: %(count)s.")
        yield sentence % {"count": plan.voided}
