from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from club.backups import verify
from club.base.commands import JanchoCommand
from club.base.database import read_snapshot
from club.ledger.models import Game


class Command(JanchoCommand):
    help = "Settle every game again, and check every stored result and total."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild",
            action="store_true",
            help="first make results and totals again from the games",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["rebuild"]:
            verify.rebuild(None)
        with read_snapshot():
            faults, games = list(verify.faults()), Game.objects.count()
        for fault in faults:
            self.stdout.write(fault.sentence)
        if not faults:
            self.stdout.write(
                _("Every result and total is right. Games checked: %(games)s.") % {"games": games}
            )
        elif all(fault.is_derived for fault in faults):
            raise CommandError(_("The games are whole. Run “verify --rebuild” to mend the rest."))
        else:
            raise CommandError(_("What was entered is damaged. Restore a backup."))
