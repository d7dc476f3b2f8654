"""What all of the product's commands share."""

import locale
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from club.base.database import is_corruption, prepare_database
from club.base.text import say
from scoring import Refusal


def console_language() -> str:
    # "ja_JP" on Unix and "Japanese_Japan" on Windows.
    return "ja" if (locale.getlocale()[0] or "").lower().startswith("ja") else "en"


class JanchoCommand(BaseCommand):
    """Prepares the database, and turns what the user can mend into a sentence and exit status 1."""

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

    def execute(self, *args: Any, **options: Any) -> Any:
        with translation.override(console_language()):
            try:
                if self.needs_database:
                    prepare_database()
                return super().execute(*args, **options)
            except Refusal as refusal:
                raise CommandError(say(refusal)) from None
            except OSError as error:
                cause = error.strerror or str(error)
                raise CommandError(
                    f"{error.filename}: {cause}" if error.filename else cause
                ) from None
            except DatabaseError as error:
                raise CommandError(_why_unusable(error)) from None


def _why_unusable(error: DatabaseError) -> str:
    values = {"name": settings.DATABASES["default"]["NAME"], "detail": error}
    cause = _("The database %(name)s can't be used: %(detail)s") % values
    if not is_corruption(error):
        return cause
    remedy = _(
        "The file is damaged. Move it out of its folder and start Jancho again, which then offers "
        "to restore a backup. Or run “jancho restore FILE” with the newest one in %(folder)s."
    )
    return f"{cause}\n{remedy % {'folder': settings.DATA_DIR / 'backups'}}"
