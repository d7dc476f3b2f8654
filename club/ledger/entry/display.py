"""What the templates show of a slip and its reading."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from club.ledger.entry.cells import is_in_full, write_points
from club.ledger.entry.reading import Reading, total_of
from club.ledger.entry.slip import Column
from club.ledger.games import SEAT_NAMES
from club.ledger.models import MAX_TABLE, RuleSet, Table

# Errors in these fields stand beside them. Any other stands under the players.
_OWN_PLACE = ("day", "time", "note", "reason")


@dataclass
class Row:
    index: int
    column: Column
    name: str
    errors: dict[str, str]  # by cell
    in_full: bool
    wind: str = ""
    filled: str = ""
    place: int | None = None
    result: int = 0
    marks: int = 0


def slip_context(reading: Reading) -> dict[str, Any]:
    slip, rules = reading.slip, reading.rules
    rows = [_row(reading, index) for index in range(len(slip.columns))]
    tables = sorted({1, slip.table or 1, *Table.objects.values_list("number", flat=True)})
    priced = {
        "yakitori": rules.yakitori or any(column.yakitori for column in slip.columns),
        "yakuman": rules.yakuman_tsumo or rules.yakuman_ron or slip.yakuman,
        "chips": rules.chip_value or any(column.chips for column in slip.columns),
        "chombo": rules.chombo or any(column.chombo for column in slip.columns),
        "sticks": slip.has_points or slip.sticks,
    }
    return {
        "slip": slip,
        "reading": reading,
        "rules": rules,
        "rows": rows,
        "problems": _problems(reading, rows),
        "questions": _questions(reading, rows),
        "typed_total": total_of(reading.game) if reading.game else "",
        "shown_events": [f"ledger/slip/{event}.html" for event in priced if priced[event]],
        "folded_events": [f"ledger/slip/{event}.html" for event in priced if not priced[event]],
        "asks_marks": rules.counts_marks or any(column.marks for column in slip.columns),
        "yakuman_names": _yakuman_names(),
        "tables": tables,
        "new_table": next((n for n in range(1, MAX_TABLE + 1) if n not in tables), None),
        "rule_sets": RuleSet.objects.filter(Q(is_retired=False) | Q(pk=slip.rule_set.pk)),
    }


def _yakuman_names() -> list[str]:
    return _(
        "Kokushi musou, Suuankou, Daisangen, Shousuushii, Daisuushii, Tsuuiisou, Ryuuiisou, "
        "Chinroutou, Chuuren poutou, Suukantsu, Tenhou, Chiihou, Kazoe yakuman"
    ).split(", ")


def _row(reading: Reading, index: int) -> Row:
    column = reading.slip.columns[index]
    row = Row(
        index,
        column,
        name=column.member.label
        if column.member
        else _("Player %(number)s") % {"number": index + 1},
        errors={
            cell: reading.errors[f"{cell}{index}"]
            for cell in ("points", "result", "marks", "chips", "chombo")
            if f"{cell}{index}" in reading.errors
        },
        in_full=is_in_full(column.points, reading.rules),
    )
    if index not in reading.seated[: reading.rules.players]:
        return row
    seat = reading.seated.index(index)
    if reading.slip.dealer is not None:
        row.wind = str(SEAT_NAMES[seat])
    if reading.filled == index and reading.game and reading.game.points:
        row.filled = write_points(reading.game.points[seat], reading.rules)
    if settlement := reading.settlement:
        row.place = settlement.places[seat]
        row.result, row.marks = settlement.results[seat], settlement.marks[seat]
    return row


def _problems(reading: Reading, rows: list[Row]) -> list[str]:
    named = {
        f"{cell}{row.index}": _("%(name)s: %(problem)s") % {"name": row.name, "problem": problem}
        for row in rows
        for cell, problem in row.errors.items()
    }
    if "sticks" in reading.errors:
        beside = {"name": _("Sticks left on the table"), "problem": reading.errors["sticks"]}
        named["sticks"] = _("%(name)s: %(problem)s") % beside
    return [named.get(key, text) for key, text in reading.errors.items() if key not in _OWN_PLACE]


def _questions(reading: Reading, rows: list[Row]) -> dict[str, Any]:
    asked = reading.questions
    return {
        "ties": [
            (tie, {answer: [rows[i].name for i in order] for answer, order in tie.orders.items()})
            for tie in asked.ties
        ],
        "tied_tops": [rows[index] for index in asked.tied_tops],
        "busts": [
            (rows[bust], [rows[index] for index in sorted(reading.seated) if index != bust])
            for bust in asked.busts
            if reading.rules.tobi or rows[bust].column.busted_by is not None
        ],
    }
