import re
import sys
from argparse import ArgumentTypeError
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.backups.automatic import while_serving
from club.base.commands import JanchoCommand
from club.members.models import Club
from club.server import console
from club.server.demo import fill_demo_with_extras
from club.server.listener import Listener
from scoring import Refusal

PORT = 8000
DEMO_PORT = 8001
LAST_PORT = 65535


class Command(JanchoCommand):
    help = gettext_noop("Run the site, for this PC and the phones in the room.")

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        # club.cli has to recognise --demo before any parser runs.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.description = _(self.help)
        host = _("listen on this address only, whatever was chosen about phones")
        port = _("default: 8000, or 8001 with --demo; 0 takes any free port")
        demo = _("open a made-up sample club, apart from the real data")
        parser.add_argument("--host", type=_host, help=host)
        parser.add_argument("--port", type=_port, help=port)
        parser.add_argument("--demo", action="store_true", help=demo)
        parser.add_argument("--no-browser", action="store_true", help=_("don't open a browser"))

    def word(self, refusal: Refusal) -> str:
        return console.in_both_languages(refusal.template, **refusal.values)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["demo"] and not settings.DEMO:
            raise CommandError(_("The sample club opens only through “jancho serve --demo”."))
        listener = _listen(options["host"], options["port"])
        if options["demo"]:
            preparing = gettext_noop("Making up a year of games…")
            print(console.in_both_languages(preparing), end="\n\n", file=sys.stderr)
            fill_demo_with_extras()
        url, greeting = console.first_url(listener), console.greeting(listener)
        # The connection stays open: on a full disk SQLite could not remake its side files.
        with nullcontext() if settings.DEMO else while_serving(), suppress(KeyboardInterrupt):
            self.stdout.write(greeting)
            self.stdout.flush()
            if not options["no_browser"]:
                console.open_browser(url)
            listener.run(on_waiting=_say_why_not_stopped)
        print(console.in_both_languages(gettext_noop("Jancho has stopped.")), file=sys.stderr)


def _listen(host: str | None, port: int | None) -> Listener:
    if port is None:
        port = DEMO_PORT if settings.DEMO else PORT
    site = get_wsgi_application()
    when_full = console.in_both_languages(
        gettext_noop(
            "Too many devices are using Jancho at once. Nothing was changed. Try again in a moment."
        )
    )
    try:
        return Listener(
            site, host, port, open_to_room=Club.load().open_to_room, when_full=when_full
        )
    except OSError as error:
        raise CommandError(console.why_not_listening(error, host, port)) from None


def _say_why_not_stopped() -> None:
    sentence = gettext_noop("Finishing the work in hand. To stop at once, press Ctrl-C again.")
    with suppress(OSError):  # The window may be gone.
        print(console.in_both_languages(sentence), file=sys.stderr)


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w:%-]{1,63}(\.[\w%-]{1,63})*", text, re.ASCII):
        raise ArgumentTypeError(_("A host is an address such as 127.0.0.1, or this PC's name."))
    return text


def _port(text: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text) or int(text) > LAST_PORT:
        raise ArgumentTypeError(_("A port is a number from 0 to 65535."))
    return int(text)
