from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.exports.roster import FORMATS


class Command(JanchoCommand):
    help = gettext_noop("Print the roster of members.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        text = _("the output (default: table)")
        parser.add_argument("--format", choices=FORMATS, default="table", help=text)

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(FORMATS[options["format"]]())
