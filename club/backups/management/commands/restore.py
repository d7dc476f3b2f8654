from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.backups import report
from club.backups.restoring import restore
from club.base.commands import JanchoCommand


class Command(JanchoCommand):
    help = gettext_noop("Check a backup, back up what is here, then replace it.")
    needs_database = False  # It may be missing or damaged.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.description = _(self.help)
        parser.add_argument("file", metavar="FILE", type=Path, help=_("the backup to restore"))

    def handle(self, *args: Any, **options: Any) -> None:
        restored = restore(options["file"], name=str(options["file"]))
        for sentence in report.sentences(restored, with_paths=True):
            self.stdout.write(sentence)
        if restored.kept and restored.kept.is_damaged:
            self.stdout.write(_("If Jancho is running, stop it and start it again."))
