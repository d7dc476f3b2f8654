"""The command-line options that say how to read a file."""

import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.dates import FIRST_DAY, LAST_DAY, parse_day
from club.base.text import match_key
from club.imports.balance import UNITS
from club.imports.choices import Choices, Correction, ImportQuestion
from club.imports.dates import ORDERS
from club.imports.files import ENCODINGS, MAX_FILE_BYTES, Upload
from club.imports.reading import open_files
from scoring import Refusal

# The option that answers each question.
FLAGS = {
    "encoding": "--encoding shift-jis|windows-1252",
    "day": "--date YYYY-MM-DD",
    "year": "--year YYYY",
    "date_order": "--date-order ymd|dmy|mdy",
    "values": "--values points|results|running",
    "lobby": "--lobby L",
    "crosses": "--crosses yes|no",
    "accept_totals": "--accept-totals",
    "same": "--same NAME MEMBER | --same NAME NAME",
    "changed": "--changed replace|add|keep",
}
CODECS = {name.lower(): codec for codec, name in ENCODINGS.items()}


def add_import_options(parser: ArgumentParser) -> None:
    add, same = parser.add_argument, _("a name in the file means this member")
    add("--rules", metavar="NAME", help=_("a rule set, a preset or a .toml file"))
    add("--dry-run", action="store_true", help=_("only say what would be imported"))
    add("--same", nargs=2, action="append", default=[], metavar=("NAME", "MEMBER"), help=same)


def add_text_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--date-order", choices=ORDERS, help=_("how to read dates such as 03/04/2026")
    )
    parser.add_argument("--encoding", choices=CODECS, type=str.lower, help=_("of a text file"))


def add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="+", metavar="FILE", help=_("a workbook, CSV or TSV, or online results"))
    add("--lobby", metavar="L", help=_("read only this lobby of a Tenhou file"))
    add("--date", metavar="YYYY-MM-DD", help=_("the day of games that have none"))
    add("--year", type=int, metavar="YYYY", help=_("the top row's year, where dates have none"))
    add_text_options(parser)
    add("--unit", choices=UNITS, help=_("of table points: 42300, 423 or 42.3"))
    add(
        "--values",
        choices=("points", "results", "running"),
        help=_("what a sheet's only figures are"),
    )
    add("--sheet", action="append", metavar="NAME", help=_("read only this sheet; can be repeated"))
    add("--crosses", choices=("yes", "no"), help=_("what × means as an event's only mark"))
    add(
        "--cells",
        nargs=2,
        action="append",
        metavar=("RANGE", "AS"),
        help=_("how to read cells such as 5:5, K:K or B2:E9; can be repeated"),
    )


def with_flags(question: ImportQuestion) -> str:
    """The question, and the options that answer it."""
    flags = FLAGS.get(question.choice) or " | ".join(map(cells_flag, question.answers))
    flags += " | jancho import_totals" * question.may_be_totals
    sentence = f"{question.sentence} {question.listed}".strip()
    return f"{sentence} ({flags})" if flags else sentence


def cells_flag(correction: Correction) -> str:
    return f"--cells {shlex.quote(str(correction.area))} {correction.meaning}"


def read_options(options: dict[str, Any], **more: Any) -> tuple[list[Upload], Choices]:
    if options["year"] is not None and not FIRST_DAY.year <= options["year"] <= LAST_DAY.year:
        raise Refusal("bad_input", gettext_noop("Years run from 1970 to 2099."))
    uploads = []
    for path in map(Path, options["file"]):
        with path.open("rb") as file:
            uploads.append(Upload(path.name, file.read(MAX_FILE_BYTES + 1)))
    return uploads, Choices(
        lobby=options["lobby"] or "",
        encoding=CODECS.get(options["encoding"], ""),
        unit=options["unit"] or "",
        values=options["values"] or "",
        crosses=options["crosses"] or "",
        corrections=[Correction.parse(*each) for each in options["cells"] or ()],
        date_order=options["date_order"] or "",
        day=None if options["date"] is None else parse_day(options["date"]),
        year=options["year"],
        used=_only(options["sheet"], uploads) if options["sheet"] else {},
        **more,
    )


def _only(wanted: list[str], uploads: list[Upload]) -> dict[int, bool]:
    tabs = {
        at: grid.tab
        for file in open_files(uploads)
        for at, grid in enumerate(file.grids, file.first)
        if grid.tab
    }
    names = tabs.values()
    for name in wanted:
        if match_key(name) not in map(match_key, names):
            sentence = gettext_noop("There is no sheet “%(name)s”. The sheets are: %(names)s.")
            raise Refusal("bad_input", sentence, name=name, names=", ".join(names))
    return {at: match_key(name) in map(match_key, wanted) for at, name in tabs.items()}
