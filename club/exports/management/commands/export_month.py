import os
import secrets
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from club.base.commands import JanchoCommand
from club.base.dates import Month
from club.exports.workbook import month_workbook
from club.members.models import Club
from scoring import Refusal


class Command(JanchoCommand):
    help = gettext_lazy("Write a month's workbook for Excel.")  # type: ignore[assignment]

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("month", metavar="YYYY-MM", help=_("the month, such as 2026-04"))
        add("-o", "--output", required=True, metavar="FILE.xlsx", help=_("the file to write"))
        languages = list(dict(settings.LANGUAGES))
        add("--language", choices=languages, help=_("its language (default: the club's)"))

    def handle(self, *args: Any, **options: Any) -> None:
        month, file = Month.parse(options["month"]), Path(options["output"])
        _check_target(file)
        club = Club.load()
        with translation.override(options["language"] or club.language):
            content = month_workbook(club, month)
        _save(content, file)
        self.stderr.write(_("Wrote %(file)s.") % {"file": file}, style_func=str)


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
