"""`jancho COMMAND` and `manage.py COMMAND`: what has to be settled before Django loads."""

import gc
import io
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import dj_database_url
import django
from django.core.exceptions import ImproperlyConfigured
from django.db import connections

from club import VERSION

INTERRUPTED = 130
# At Python's 700, looking for garbage takes a sixth of a start, and finds next to none.
OBJECTS_BETWEEN_COLLECTIONS = 50_000

# No catalogue can be read until the settings load, so these carry both languages.
_BAD_URL = (
    "DATABASE_URL は postgres://USER:PASSWORD@HOST/NAME の形で指定してください。\n"
    "DATABASE_URL must have the form postgres://USER:PASSWORD@HOST/NAME."
)
_NO_DRIVER = (
    'PostgreSQL を使うには psycopg が必要です: pip install "psycopg[binary]"\n'
    'PostgreSQL needs the psycopg package: pip install "psycopg[binary]"'
)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _stop_as_on_ctrl_c()
    try:
        with _flushed_output():
            sys.exit(_run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run(arguments: list[str]) -> int:
    if "--version" in arguments:
        print(f"Jancho {VERSION}")
        return 0
    os.environ["DJANGO_SETTINGS_MODULE"] = "club.settings"
    os.environ.pop("JANCHO_DEMO", None)
    is_demo = arguments[:1] == ["serve"] and "--demo" in arguments
    with _demo_folder() if is_demo else nullcontext():
        _load_django()
        from club.server.command_line import run  # It imports models, which need Django loaded.

        gc.freeze()  # The loaded code stays to the end, so no collection needs to go through it.
        try:
            return run(arguments)
        finally:
            connections.close_all()  # So that SQLite leaves one whole file, and no side files.


def _load_django() -> None:
    url = os.environ.get("DATABASE_URL")
    if url and not _names_postgres_database(url):
        sys.exit(_BAD_URL)
    try:
        django.setup()
    except ImproperlyConfigured as error:
        if not isinstance(error.__context__, ImportError):
            raise
        sys.exit(_NO_DRIVER)


def _names_postgres_database(url: str) -> bool:
    try:
        database = dj_database_url.parse(url)
    except ValueError:
        return False
    return database["ENGINE"].endswith(".postgresql") and 0 < len(database["NAME"]) < 64


@contextmanager
def _demo_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="jancho-demo-", ignore_cleanup_errors=True) as folder:
        os.environ.update(JANCHO_DATA=folder, JANCHO_DEMO="1", DATABASE_URL="")
        yield


def _stop_as_on_ctrl_c() -> None:
    """Being terminated, or losing the window, then rolls back and tidies up in the same way."""
    for number in signal.Signals:
        is_stop = number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
        if is_stop and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores one on purpose.
            signal.signal(number, signal.default_int_handler)


@contextmanager
def _flushed_output() -> Iterator[None]:
    """A reader such as `head` may have gone, and Python would complain of it while exiting."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
