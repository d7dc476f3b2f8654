"""Nothing is saved into a damaged database, or under a date that nobody has confirmed."""

from contextlib import nullcontext, suppress
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_noop

from club.backups import automatic, clock, status
from club.backups.snapshot import live_file
from club.base.middleware import Handler
from club.members.access import ClubRequest
from club.members.changes import failing_writes
from scoring import Refusal

# These, and the pages under them, are how either trouble is mended.
_ALWAYS_OPEN = (
    "backups:backups",
    "server:setup",
    "backups:clock",
    "members:sign_in",
    "members:sign_out",
    "members:tap",
)
_DAMAGED = gettext_noop(
    "Nothing was saved, because the club’s data is damaged or missing. Keep the scores on paper. "
    "On the PC, close Jancho and start it again: it then offers its backups."
)
_DATE_IN_DOUBT = gettext_noop(
    "Nothing was saved, because the PC’s date has jumped. Staff must open Jancho’s first page and "
    "confirm the date. Then send this again."
)


class SafeWritesMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.file = _file_number()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        refusal = None
        if request.method not in ("GET", "HEAD"):
            if self._is_damaged():
                refusal = Refusal("not_saved", _DAMAGED)
            elif clock.doubt():
                refusal = Refusal("not_saved", _DATE_IN_DOUBT)
        with failing_writes(refusal) if refusal and not _is_open(request) else nullcontext():
            return self.get_response(request)

    def process_view(self, request: ClubRequest, *_view: Any) -> HttpResponse | None:
        is_staff = hasattr(request, "is_shared") and request.is_staff  # The API's have no session.
        if is_staff and _is_for_a_page(request) and clock.doubt() and not _is_open(request):
            return redirect(reverse("backups:clock", query={"next": request.get_full_path()}))
        return None

    def _is_damaged(self) -> bool:
        # Open connections would go on writing to a file that has been deleted.
        if self.file and self.file != _file_number():
            return True
        # It may have been restored since, which another try at a backup shows.
        return status.load().is_damaged and automatic.catch_up().is_damaged


def _is_for_a_page(request: ClubRequest) -> bool:
    """False for a script's request, which would show the question in place of its answer."""
    wants_html = "text/html" in request.headers.get("Accept", "text/html")
    return request.method == "GET" and wants_html and not request.htmx


def _is_open(request: HttpRequest) -> bool:
    return request.path.startswith(tuple(map(reverse, _ALWAYS_OPEN)))


def _file_number() -> int | None:
    """The SQLite file's inode. None for PostgreSQL, and for a missing or empty file."""
    with suppress(OSError):
        if connection.vendor == "sqlite" and (facts := live_file().stat()).st_size:
            return facts.st_ino
    return None
