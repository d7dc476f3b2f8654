"""Choosing the command that was asked for, among the product's own."""

import sys
from difflib import get_close_matches

from django.core.management import CommandError, get_commands, load_command_class
from django.utils import translation
from django.utils.translation import gettext as _

from club.base.commands import console_language

PROGRAM = "jancho"
# Django's other commands, such as flush and loaddata, would wipe the ledger or go round it.
FOR_DEVELOPERS = ("check", "makemigrations", "showmigrations", "sqlmigrate")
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
        # --traceback makes Django pass a CommandError on, where it would print the class's name.
        command.run_from_argv([PROGRAM, name, "--traceback", *options])
    else:
        raise CommandError(_unknown(name), returncode=2)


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
