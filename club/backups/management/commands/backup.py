from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.backups.snapshot import write_backup
from club.base.commands import JanchoCommand


class Command(JanchoCommand):
    help = gettext_noop("Write everything to one file, also while the site runs.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.description = _(self.help)
        about = _("the file to write; one of that name is replaced")
        parser.add_argument("file", metavar="FILE", type=Path, help=about)

    def handle(self, *args: Any, **options: Any) -> None:
        label = write_backup(options["file"])
        sentence = _("Backed up to %(file)s. Games: %(games)s.")
        self.stdout.write(sentence % {"file": options["file"], "games": label.games})
