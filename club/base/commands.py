"""The base class of Jancho's management commands."""

import locale
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext_noop

from club.base.data_folder import make_files_private, why_unwritable
from club.base.database import is_corruption, prepare_database
from club.base.text import error_message
from scoring import Refusal


def console_language() -> str:
    # "ja_JP" on Unix and "Japanese_Japan" on Windows.
    return "ja" if (locale.getlocale()[0] or "").lower().startswith("ja") else "en"


class JanchoCommand(BaseCommand):
    """Prepares the database. An error that the user can fix gives a message and exit status 1."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }
    needs_database = True
    # The command line sets this to the checks that are made before the database is opened.
    opening: Callable[[], AbstractContextManager[None]] = nullcontext

    def execute(self, *args: Any, **options: Any) -> Any:
        with translation.override(console_language()):
            try:
                make_files_private()
                with self.opening():
                    if self.needs_database:
                        prepare_database()
                    return super().execute(*args, **options)
            except Refusal as refusal:
                raise CommandError(self.word(refusal)) from None
            except (OSError, DatabaseError, sqlite3.DatabaseError) as error:
                raise CommandError(self.word(why_unwritable(error) or _why(error))) from None

    def word(self, refusal: Refusal) -> str:
        return error_message(refusal)


def damaged_database(detail: object) -> Refusal:
    sentence = gettext_noop(
        "The club’s data is damaged (%(detail)s). Leave its files where they are and start Jancho, "
        "which rescues what it can and offers the backups. Or run “jancho restore FILE” with the "
        "newest one in %(folder)s."
    )
    return Refusal("damaged", sentence, detail=detail, folder=settings.DATA_DIR / "backups")


def _why(error: Exception) -> Refusal:
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        cause = f"{error.filename}: {cause}" if error.filename else cause
        return Refusal("failed", "%(cause)s", cause=cause)
    if is_corruption(error):
        return damaged_database(error)
    sentence = gettext_noop("The database %(name)s can't be used: %(detail)s")
    return Refusal("unusable", sentence, name=settings.DATABASES["default"]["NAME"], detail=error)
