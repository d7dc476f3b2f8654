"""What `export_month` and `export_year` share: their options, and saving the file."""

import os
import secrets
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.exports.workbook import workbook_of
from club.exports.workbook.contents import FOR_MEMBERS, OF_A_GROUP, SHEETS, Contents
from club.league.periods import Period
from club.members.groups import group_named
from club.members.models import Club
from scoring import Refusal

_SHEETS = [key for key in SHEETS if key != "season"]


class ExportCommand(JanchoCommand):
    opens_on_standings = False  # with no option, for programs that read the first sheet

    def period_of(self, text: str, club: Club) -> Period:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("-o", "--output", required=True, metavar="FILE.xlsx", help=_("the file to write"))
        languages = list(dict(settings.LANGUAGES))
        add("--language", choices=languages, help=_("its language (default: the club's)"))
        add(
            "--sheets",
            metavar="A,B",
            help=_("only the summary and these: %(sheets)s") % {"sheets": ", ".join(_SHEETS)},
        )
        add("--group", metavar="NAME", help=_("list and rank only this group"))
        add(
            "--for-members",
            action="store_true",
            help=_("no fees, notes or reasons, and the names that viewers see"),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        club, file = Club.load(), Path(options["output"])
        period, sheets = self.period_of(options["period"], club), _sheets_asked(options)
        _check_target(file)
        group = None if options["group"] is None else group_named(options["group"])
        contents = Contents.of(SHEETS if sheets is None else sheets, options["for_members"], group)
        summary_last = self.opens_on_standings and contents.is_everything
        with translation.override(options["language"] or club.language):
            content = workbook_of(club, period, contents, summary_last)
        _save(content, file)
        self.stderr.write(_("Wrote %(file)s.") % {"file": file}, style_func=str)


def _sheets_asked(options: Mapping[str, Any]) -> Sequence[str] | None:
    if options["sheets"] is None:
        return None
    asked = options["sheets"].replace(",", " ").split()
    offered = [key for key in _SHEETS if key in FOR_MEMBERS or not options["for_members"]]
    offered = [key for key in offered if key in OF_A_GROUP or options["group"] is None]
    for key in asked:
        if key not in ("summary", *offered):
            sentence = gettext_noop("“%(sheet)s” is not among this workbook’s sheets: %(sheets)s.")
            raise Refusal("bad_input", sentence, sheet=key, sheets=", ".join(offered))
    return list(asked)


def _check_target(file: Path) -> None:
    if file.is_dir():
        sentence = gettext_noop("“%(file)s” is a folder. Name a file, such as april.xlsx.")
        raise Refusal("bad_input", sentence, file=file)
    if file.suffix.lower() != ".xlsx":
        sentence = gettext_noop("“%(file)s” must end in .xlsx, or Excel won't open it.")
        raise Refusal("bad_input", sentence, file=file)
    if not file.parent.is_dir():
        sentence = gettext_noop("The folder “%(folder)s” doesn't exist.")
        raise Refusal("bad_input", sentence, folder=file.parent)


def _save(content: bytes, file: Path) -> None:
    try:
        _replace(content, Path(os.path.realpath(file)))
    except PermissionError:
        sentence = gettext_noop(
            "“%(file)s” can't be written. Close it if it is open in Excel, or choose another place."
        )
        raise Refusal("not_written", sentence, file=file) from None
    except OSError as error:
        sentence = gettext_noop("“%(file)s” can't be written: %(cause)s")
        raise Refusal("not_written", sentence, file=file, cause=error.strerror) from None


def _replace(content: bytes, file: Path) -> None:
    """An older file stays whole until the new one is."""
    draft = file.with_name(f".jancho-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
