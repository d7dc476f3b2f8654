"""When the site is sent without anyone asking."""

import logging
import posixpath
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from threading import Thread

from django.conf import settings
from django.db import connection
from django.db.models import Max
from django.utils import timezone
from filelock import FileLock, Timeout

from club import VERSION
from club.backups.automatic import AT_ONCE, CHECK_SECONDS
from club.base.background import repeating
from club.members.cache import cache_version
from club.members.models import Change, Club
from club.publishing import pacing, state
from club.publishing.sending.connecting import connect
from club.publishing.sending.syncing import sync, withdraw
from club.publishing.site.packed import PackedFiles
from club.publishing.state import Destination, State
from club.publishing.troubles import Trouble

BETWEEN_SENDINGS = timedelta(minutes=2)
AFTER_WRONG_PASSWORD = timedelta(hours=6)  # Providers lock out those who keep trying.
_REST_FOR_EACH_SECOND = timedelta(seconds=10)  # that the pages took to make
_SECONDS_AT_THE_END = 30
_BLANK_PAGE = b'<!DOCTYPE html><meta name="robots" content="noindex"><title>Jancho</title>\n'


@contextmanager
def while_serving(on_waiting: Callable[[], None]) -> Iterator[None]:
    """Sends at the start, after changes, and at the end, when the last game is minutes old."""
    with ExitStack() as ending, repeating(catch_up, "publishing", 5, CHECK_SECONDS):
        try:
            yield
        finally:
            ending.enter_context(pacing.stopping_within(_SECONDS_AT_THE_END))
            if state.is_used() and _is_due(state.load(), at_once=True):
                on_waiting()
                ending.callback(catch_up, at_once=True)  # once the thread has ended


def start() -> None:
    """Does what the owner has just asked for, while their page answers."""

    def send() -> None:
        catch_up(wait=True)
        connection.close()

    Thread(target=send, name="publishing", daemon=True).start()


def catch_up(*, at_once: bool = False, wait: bool = False) -> None:
    """Sends the site if that is due. What goes wrong is kept in the state."""
    if not state.is_used():
        return
    lock = FileLock(settings.DATA_DIR / "publishing-sending.lock", timeout=-1 if wait else 0)
    with suppress(Timeout, pacing.OutOfTime), lock:
        if _is_due(now := state.load(), at_once):
            _send_and_note(now)


def club_identity() -> str:
    return str(Change.objects.order_by("pk").values_list("at", flat=True).first())


def version() -> str:
    return f"{VERSION} {cache_version(Club.load())}"


def names_version() -> str:
    """Changes with whatever may mean that a published name must go."""
    club, erased = Club.load(), Change.objects.filter(code="member.erased").aggregate(Max("pk"))
    return f"{club.epoch} {club.nicknames_only} {erased['pk__max']}"


def _is_due(now: State, at_once: bool) -> bool:
    if now.is_asked or not now.tried_at:
        return now.is_asked
    if not (now.leaving or (now.destination and (now.trouble or now.holds != version()))):
        return False
    gap = max(BETWEEN_SENDINGS, now.took * _REST_FOR_EACH_SECOND)
    if now.names != names_version():
        gap = AT_ONCE
    elif now.trouble and now.trouble[0] == "password":
        gap = AFTER_WRONG_PASSWORD
    elif at_once:
        gap = AT_ONCE
    return abs(timezone.now() - now.tried_at) >= gap  # The clock may have been set back.


def _send_and_note(asked: State) -> None:
    holds, names = version(), names_version()  # First, so that a save from now on is noticed.
    trouble, took, has_sent = _leave_old_places(asked), asked.took, False
    # An old place may be the new one by another name, so leaving it calls for a sending too.
    is_behind = asked.is_asked or asked.trouble or asked.holds != holds
    if asked.destination and (is_behind or state.load().leaving != asked.leaving):
        try:
            took, trouble, has_sent = _send(asked, asked.destination), None, True
        except Trouble as error:
            trouble = error
        except pacing.OutOfTime:
            raise
        except Exception as error:  # The owner must hear of it, and not only the console.
            logging.exception("Publishing failed")
            trouble = Trouble("failed", detail=type(error).__name__)
    elif asked.destination:
        trouble = None  # The page lists the old places apart.
    with state.editing() as now:
        if (now.destination, now.with_pocket) == (asked.destination, asked.with_pocket):
            now.is_asked, now.tried_at = False, timezone.now()
            now.names, now.took, now.trouble = names, took, trouble.facts if trouble else None
            if has_sent:
                now.holds, now.succeeded_at = holds, now.tried_at


def _leave_old_places(asked: State) -> Trouble | None:
    trouble = None
    for old in (each for each in asked.leaving if each.password or each.way == "folder"):
        left: list[Destination] = []
        try:
            with connect(old) as folder:
                withdraw(folder, old.within)
        except Trouble as error:
            trouble = error
            refused = old.model_copy(update={"password": ""})  # so that it is not tried again
            left = [refused if error.code == "password" else old]
        with state.editing() as now:
            now.leaving = [x for each in now.leaving for x in (left if each == old else [each])]
    return trouble


def _send(asked: State, to: Destination) -> float:
    """Returns the seconds of processor time that the pages took."""
    from club.publishing.site.building import build_site  # Its parser would slow every start.

    if asked.club != club_identity():
        raise Trouble("other_club")
    with connect(to):  # With no internet, no pages are made. A server drops a line that waits.
        began = time.thread_time()
    site = build_site(with_pocket=asked.with_pocket)
    took = time.thread_time() - began
    files = PackedFiles((posixpath.join(to.within, path), site.pop(path)) for path in list(site))
    if to.within:
        files[f"{posixpath.dirname(to.within)}/index.html"] = _BLANK_PAGE
    with state.editing() as now:
        if not now.destination or now.destination.place != to.place:  # Changed meanwhile.
            return took
        now.has_connected = True
    with connect(to) as folder:
        sync(folder, files, to.within)
    return took
