import re
import sys
from argparse import SUPPRESS, ArgumentTypeError
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.backups import startup_checks
from club.backups.automatic import while_serving
from club.base.commands import JanchoCommand
from club.base.database import named_lock
from club.members.accounts import has_owner
from club.members.models import Club
from club.publishing import automatic as publishing
from club.server import console, ports
from club.server.addresses import own_host, site_url
from club.server.demo import fill_demo_with_extras
from club.server.listener import Listener
from club.server.local_name import announcing_name
from club.server.tuning import tune_process
from scoring import Refusal

_SECONDS_TO_OPEN_BROWSER = 10


class Command(JanchoCommand):
    help = gettext_noop("Run the site, for this PC and the phones in the room.")
    on_listening: Callable[[Listener], None] | None = None

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        # club.cli has to recognise --demo before any parser runs.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.description = _(self.help)
        host = _("listen on this address only, whatever was chosen about phones")
        port = _("default: 8000 (8001 with --demo), or another if it is busy; 0 takes any")
        demo = _("open a made-up sample club, apart from the real data")
        parser.add_argument("--host", type=_host, help=host)
        parser.add_argument("--port", type=_port, help=port)
        parser.add_argument("--demo", action="store_true", help=demo)
        parser.add_argument("--no-browser", action="store_true", help=_("don't open a browser"))
        parser.add_argument("--window", action="store_true", help=SUPPRESS)  # for the Windows app

    def execute(self, *args: Any, **options: Any) -> Any:
        with ExitStack() as around:
            if sys.platform == "win32":
                from club.server.windows.window import Window

                window = Window(is_shown=options["window"], minimised=options["no_browser"])
                around.enter_context(window.opened())
                self.on_listening = window.follow
            return super().execute(*args, **options)

    def word(self, refusal: Refusal) -> str:
        return console.in_both_languages(refusal.template, **refusal.values)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["demo"] and not settings.DEMO:
            raise CommandError(_("The sample club opens only through “jancho serve --demo”."))
        tune_process()
        host, port, opens_browser = options["host"], options["port"], not options["no_browser"]
        with ExitStack() as serving:
            with named_lock("listen"):  # A double-click may come twice at once.
                other = ports.running()
                if other is None or not _is_wanted(other, port, opens_browser):
                    other, listener = None, _listen_and_announce(host, port, serving)
            if other:
                self._go_to(other, opens_browser)
            else:
                self._serve(listener, opens_browser)

    def _go_to(self, other: ports.Address, opens_browser: bool) -> None:
        sentence = gettext_noop("Jancho is running already. Open %(url)s")
        said = console.in_both_languages(sentence, url=site_url(own_host(other.host), other.port))
        if not opens_browser:  # Then a server was wanted, and this process is not one.
            raise CommandError(said)
        self.stdout.write(said)
        if opening := console.open_browser(console.first_url(other.host, other.port)):
            opening.join(_SECONDS_TO_OPEN_BROWSER)

    def _serve(self, listener: Listener, opens_browser: bool) -> None:
        if settings.DEMO:
            preparing = gettext_noop("Making up a year of games…")
            print(console.in_both_languages(preparing), end="\n\n", file=sys.stderr)
            fill_demo_with_extras()
        url, greeting = console.first_url(listener.host, listener.port), console.greeting(listener)
        # The connection stays open: on a full disk SQLite could not remake its side files.
        backing_up = nullcontext() if settings.DEMO else while_serving()
        # In this order, the closing backup never waits for the internet.
        sending = publishing.while_serving(on_waiting=_say_why_not_stopped)
        with sending, backing_up, suppress(KeyboardInterrupt):
            self.stdout.write(greeting)
            self.stdout.flush()
            if self.on_listening:
                self.on_listening(listener)
            if opens_browser:
                console.open_browser(url)
            with announcing_name(listener):
                listener.run(on_waiting=_say_why_not_stopped)
        print(console.in_both_languages(gettext_noop("Jancho has stopped.")), file=sys.stderr)


def _is_wanted(other: ports.Address, port: int | None, opens_browser: bool) -> bool:
    """False where a host starts one more process, on a port of its own."""
    if port is not None:
        return port == other.port
    return opens_browser or other.is_spare or other.port == other.usual_port


def _listen_and_announce(host: str | None, port: int | None, serving: ExitStack) -> Listener:
    usual = ports.load().usual_port
    may_move = port is None and host is None and not settings.PUBLIC_HOSTS  # No proxy expects it.
    if port is None:
        port = ports.free_port() if may_move else usual
    listener = _listen(host, port)
    is_spare = may_move and listener.port != usual
    if is_spare and not (has_owner() or startup_checks.loss()):  # Nothing has been printed yet.
        ports.make_usual(listener.port)
        is_spare = False
    serving.enter_context(ports.announcing(listener.host, listener.port, is_spare=is_spare))
    return listener


def _listen(host: str | None, port: int) -> Listener:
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
    if not re.fullmatch(r"\d{1,5}", text) or int(text) > ports.LAST_PORT:
        raise ArgumentTypeError(_("A port is a number from 0 to 65535."))
    return int(text)
