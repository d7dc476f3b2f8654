"""What the import page shows of a plan."""

from collections.abc import Iterator
from typing import Any

from club.base.templatetags.jancho import day_name
from club.imports import sheet_view, summary
from club.imports.changed_view import comparisons, gone_sentence, respelt_names
from club.imports.choices import CHANGED_ANSWERS, Area, column_name
from club.imports.forms import ImportForm
from club.imports.inferring import with_points_and_results
from club.imports.people import look_alikes
from club.imports.plan import Plan

_OPTIONS = ("encoding", "unit", "values", "date_order", "day", "year", "small_hours")
_ONLINE_OPTIONS = ("encoding", "date_order", "day", "year")
_MOST_HANDLES = 150
_MOST_LISTED = 1000
_MOST_COMPARED = 100
_MOST_SHEETS_SHOWN = 3  # that need no look


def preview_of(plan: Plan, form: ImportForm) -> dict[str, Any]:
    source, asked = plan.source, [each.choice for each in plan.questions]
    answered = [name for name in ("crosses", "lobby") if getattr(plan.choices, name)]
    offered = (*answered, *(_OPTIONS if source.sheets else _ONLINE_OPTIONS))
    form.offer_lobbies(source.lobbies)
    alike = look_alikes(plan.newcomers)
    stated = summary.overall_totals(plan)
    checks = [(person, stated.get(person)) for person in plan.by_total[:_MOST_LISTED]]
    compared = list(comparisons(plan.changed[:_MOST_COMPARED]))
    respelt = respelt_names(compared)
    alike |= {new: list(dict.fromkeys([old, *alike.get(new, ())])) for new, old in respelt.items()}
    return {
        "plan": plan,
        "comparisons": compared,
        "changed_answers": CHANGED_ANSWERS,
        "respelt": respelt,
        "gone": plan.gone and gone_sentence(plan),
        "facts": [*summary.file_as_read(source, day_name), *summary.findings(plan)],
        "questions": [
            (each, form[each.choice] if each.choice in form.fields else None)
            for each in plan.questions
            if each.choice != "changed"
        ],
        "differences": list(map(summary.difference, plan.differences[:_MOST_LISTED])),
        "left_out": list(summary.lines_left_out(source)),
        "options": [form[name] for name in offered if name not in asked],
        **_sheets_shown(plan, form),
        "warnings": list(summary.warnings_of(plan)),
        "look_alikes": plan.people.offers(alike),
        "handles": [
            (handle, meant, alike.get(meant or handle))
            for handle, meant in list(plan.people.untied.values())[:_MOST_HANDLES]
        ],
        "totals": [
            (person, check, check and summary.show_figure(check.stated)) for person, check in checks
        ],
        "has_sheet_totals": bool(stated),
        "can_infer": bool(with_points_and_results(source)),
    }


def _sheets(plan: Plan, focus: Area | None) -> Iterator[dict[str, Any]]:
    """Every sheet is listed. The first few are shown, with those that need a look."""
    source, room = plan.source, 3 * sheet_view.MOST_CELLS
    is_our_workbook = any(table.is_ours for table in source.tables)
    of_note = {each.answers[0].area.sheet for each in plan.questions if each.answers}
    of_note |= {each.cell.sheet for each in plan.differences} | {
        each.where.sheet for each in plan.problems
    }
    of_note |= {
        each.name for each in [each for each in source.sheets if each.is_used][:_MOST_SHEETS_SHOWN]
    }
    for sheet in source.sheets:
        if is_our_workbook and not source.tables_of(sheet):
            continue  # Its other sheets only repeat the games.
        view, is_asked = None, focus is not None and focus.sheet == sheet.name
        if sheet.rows and (is_asked or (sheet.is_used and sheet.name in of_note and room > 0)):
            faulty = [each.where for each in plan.problems if each.where.position == sheet.position]
            view = sheet_view.view_of(sheet, faulty, focus if is_asked else None)
            room -= view.size
        yield {"sheet": sheet, "as_read": summary.sheet_as_read(source, sheet), "view": view}


def _sheets_shown(plan: Plan, form: ImportForm) -> dict[str, Any]:
    """The sheets, and the cell to scroll to if the user has just asked to see one."""
    focus, cell = form.focus, None
    if focus and "look_at" in form.posted:
        named = (each.position for each in plan.source.sheets if each.name == focus.sheet)
        cell = next(named, 0), focus.rows.start + 1, column_name(focus.columns.start)
    return {"sheets": list(_sheets(plan, focus)), "focus": focus, "looked_at": cell}
