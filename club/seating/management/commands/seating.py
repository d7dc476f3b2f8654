import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from scoring.seating import MAX_PLAYERS, MAX_ROUNDS, check_size, draw


class Command(JanchoCommand):
    help = gettext_noop("Draw tables so that players meet as rarely as possible, as JSON.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        for flag, name, most in (("--players", "N", MAX_PLAYERS), ("--rounds", "R", MAX_ROUNDS)):
            limit = _("at most %(most)s") % {"most": most}
            parser.add_argument(flag, type=int, required=True, metavar=name, help=limit)
        parser.add_argument("--seats", type=int, default=4, help=_("at a table: 4 (default) or 3"))
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help=_("another number gives another draw")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        players, rounds, seats = options["players"], options["rounds"], options["seats"]
        check_size(players, rounds, seats)
        drawn = draw(range(1, players + 1), rounds, seats=seats, seed=options["seed"])
        self.stdout.write("[" + ",\n ".join(json.dumps(each.tables) for each in drawn) + "]")
