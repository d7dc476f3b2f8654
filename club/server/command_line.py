"""Choosing the command that was asked for, among the product's own."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from difflib import get_close_matches
from functools import partial

from django.core.management import CommandError, get_commands, load_command_class
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from club.backups import automatic, clock, second_folder, startup_checks
from club.base.commands import JanchoCommand, console_language
from club.base.database import is_prepared, prepare_database
from club.members.accounts import has_owner

PROGRAM = "jancho"
# Django's other commands, such as flush and loaddata, would wipe the ledger or go round it.
FOR_DEVELOPERS = ("check", "makemigrations", "showmigrations", "sqlmigrate")
# `serve` keeps its own watch, and the rest only read.
_NO_BACKUP_AFTER = (
    "serve",
    "settle",
    "standings",
    "members",
    "export_month",
    "export_year",
    "backup",
    "seating",
    "replay",
    "publish",
)
_HELP = ("help", "--help", "-h")


def run(arguments: list[str]) -> int:
    """Returns the exit status."""
    with translation.override(console_language()):
        try:
            _dispatch(arguments)
        except CommandError as error:
            if not isinstance(error.__context__, BrokenPipeError):
                print(f"{PROGRAM}: {error}", file=sys.stderr)
            return error.returncode
    return 0


def _dispatch(arguments: list[str]) -> None:
    name, *options = arguments or ["help"]
    if name in _HELP and options and options[0] not in _HELP:
        name, options = options[0], ["--help"]
    if name in _HELP:
        print(_overview())
    elif name in _own_commands() or name in FOR_DEVELOPERS:
        command = load_command_class(get_commands()[name], name)
        if isinstance(command, JanchoCommand):
            command.opening = partial(_opening, name, command.needs_database)
        with _backing_up_after(name):
            # --traceback makes Django pass a CommandError on, and not print the class's name.
            command.run_from_argv([PROGRAM, name, "--traceback", *options])
    else:
        raise CommandError(_unknown(name), returncode=2)


@contextmanager
def _opening(name: str, needs_database: bool) -> Iterator[None]:
    around: AbstractContextManager[None] = nullcontext()
    if name == "serve":
        around = startup_checks.for_serving()
    elif name == "restore":
        startup_checks.keep_stray_wal()
    elif needs_database:
        writes = name not in _NO_BACKUP_AFTER
        startup_checks.check_for_command(writes=writes)
        if writes:
            _mention_date_in_doubt()
            around = automatic.in_background()  # A program may feed `record` for hours.
    with around:
        yield


def _mention_date_in_doubt() -> None:
    prepare_database()
    if last := clock.doubt():
        warning = _(
            "The PC’s date has jumped from %(last)s to %(today)s. If that is wrong, correct it, "
            "and the day of any game that was entered since."
        ) % {"last": last.date(), "today": timezone.now().date()}
        print(f"{PROGRAM}: {warning}", file=sys.stderr)
    if not (last and has_owner()):  # Otherwise staff confirm it, on the site.
        clock.trust()


@contextmanager
def _backing_up_after(name: str) -> Iterator[None]:
    """Backs up for a club that never runs `serve`. Even a failed command may have written."""
    try:
        yield
    except CommandError:
        _back_up_if_due(name)
        raise
    _back_up_if_due(name)


def _back_up_if_due(name: str) -> None:
    if name in _NO_BACKUP_AFTER or not is_prepared():
        return
    # No later command may come to copy the evening's last game to the second folder.
    gap = automatic.AT_ONCE if second_folder.chosen() else automatic.BETWEEN_BACKUPS
    status = automatic.catch_up(gap, wait=False)
    if why := status.first.failure or status.second.failure:
        warning = _("The automatic backup failed. %(why)s") % {"why": why}
        print(f"{PROGRAM}: {warning}", file=sys.stderr)


def _own_commands() -> dict[str, str]:
    return {name: app for name, app in sorted(get_commands().items()) if app.startswith("club.")}


def _overview() -> str:
    commands = _own_commands()
    width = max(map(len, commands))
    lines = [
        f"  {name:{width}}  {_first_sentence(_(str(load_command_class(app, name).help)))}"
        for name, app in commands.items()
    ]
    usage = _("Usage: jancho COMMAND [OPTIONS]")
    return "\n".join([usage, "", *lines, "", _("“jancho help COMMAND” lists its options.")])


def _first_sentence(text: str) -> str:
    return " ".join(text.split()).split(". ")[0].split("。")[0].removesuffix(".")


def _unknown(name: str) -> str:
    if close := get_close_matches(name, _own_commands(), n=1):
        sentence = _("There is no command “%(name)s”. Did you mean “%(close)s”?")
        return sentence % {"name": name, "close": close[0]}
    return _("There is no command “%(name)s”. “jancho help” lists them.") % {"name": name}
