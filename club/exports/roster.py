"""The roster as text or as a workbook, which `import_members` reads back. It has no notes."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.sheet import SheetContents, headings
from club.exports.xlsx import WorkbookWriter
from club.imports.roster.headings import LABELS
from club.league.text_output import aligned, escape_formula
from club.ledger.spellings import is_former
from club.members.models import Club
from club.members.roster import search_members

KEYS = ("name", "number", "reading", "nickname", "group", "staff", "guest", "country", "retired")


def _people() -> Iterator[dict[str, Any]]:
    """In reading order, without those who were erased and walk-ins who have no name."""
    members = search_members().filter(walked_in_on=None).select_related("group")
    for member in members.iterator():
        if not is_former(member.name):
            texts = {key: str(getattr(member, key) or "") or None for key in KEYS[1:5]}
            flags = {"staff": member.is_staff, "guest": member.is_guest}
            rest = {"country": member.country or None, "retired": member.is_retired}
            yield {"name": member.label, **texts, **flags, **rest}


def _rows(yes: str, no: str) -> Iterator[list[str]]:
    words = {True: yes, False: no, None: ""}
    return ([words.get(value, value) for value in person.values()] for person in _people())


def as_json() -> str:
    return "[" + ",\n ".join(json.dumps(each, ensure_ascii=False) for each in _people()) + "]"


def as_csv() -> str:
    text = io.StringIO()
    rows = (map(escape_formula, row) for row in _rows("yes", "no"))
    csv.writer(text, lineterminator="\n").writerows([KEYS, *rows])
    return text.getvalue()


def as_table() -> str:
    return aligned([[str(LABELS[key]) for key in KEYS], *_rows("○", "")], left=range(len(KEYS)))


def as_workbook(club: Club) -> bytes:
    """Every cell is text, so that Excel keeps the zeros of 007."""
    header = headings(*(str(LABELS[key]) for key in KEYS))
    # No text cell is run as a formula, but reading takes a ' before one for an escape.
    rows = [
        [styles.text(escape_formula(text) if text.startswith("'") else text) for text in row]
        for row in _rows("○", "×")
    ]
    book = WorkbookWriter(club.name, _("Roster of members"))
    book.add(SheetContents(_("Roster of members"), header=[header], rows=rows, frozen_columns=1))
    return book.to_bytes()


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}
