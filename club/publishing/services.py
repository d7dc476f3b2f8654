"""What the owner decides about publishing. `automatic` then carries it out."""

import secrets
import zipfile
from io import BytesIO

from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.publishing import automatic, state
from club.publishing.sending.connecting import connect
from club.publishing.sending.syncing import LIST, list_of, try_writing
from club.publishing.state import Destination, State


def publish_to(destination: Destination, by: Account | None, *, with_pocket: bool) -> None:
    _log("publishing.set", by)
    club = automatic.club_identity()
    with state.editing() as now:
        _move(now, destination)
        now.club, now.with_pocket = club, with_pocket
        now.secret_folder = destination.within or now.secret_folder


def stop(by: Account | None) -> None:
    _log("publishing.stopped", by)
    with state.editing() as now:
        _move(now, None)


def replace_address(by: Account | None) -> None:
    _log("publishing.moved", by)
    with state.editing() as now:
        now.secret_folder = state.new_secret_folder()
        if now.destination and now.destination.within:
            _move(now, now.destination.model_copy(update={"within": now.secret_folder}))


def send_now() -> None:
    with state.editing() as now:
        now.is_asked = True


def trust_key(fingerprint: str) -> None:
    """Accepts the changed key that the last try met, if that is the one that the owner saw."""
    with state.editing() as now:
        if now.destination and now.trouble == ("host_key", now.destination.host, fingerprint):
            now.host_keys[now.destination.server], now.is_asked = fingerprint, True


def forget_old_places() -> None:
    with state.editing() as now:
        now.leaving = []


def try_destination(destination: Destination) -> None:
    """Raises `Trouble` unless a sending could work. It publishes nothing."""
    with connect(destination) as folder:
        try_writing(folder, f"jancho-try-{secrets.token_hex(4)}.tmp")


def zipped_site(*, is_secret: bool, with_pocket: bool) -> BytesIO:
    """With the list of its files, so that Jancho can later update the unpacked folder."""
    from club.publishing.site.building import build_site  # Its parser would slow every start.

    with state.editing() as now:  # The same name each time, so that the address stays.
        top = now.secret_folder.partition("/")[2] + "/" if is_secret else ""
    files, packed = build_site(with_pocket=with_pocket), BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        files[LIST] = list_of(files)
        for path, data in files.items():
            archive.writestr(top + path, data)
            archive.filelist[-1].external_attr = 0o100644 << 16  # Or no web server could read it.
    packed.seek(0)
    return packed


def _move(now: State, to: Destination | None) -> None:
    old = now.destination
    if old and (not to or to.place != old.place):
        now.leaving += [old] * now.has_connected
        now.has_connected, now.succeeded_at = False, None
    if to:
        now.has_connected |= any(each.place == to.place for each in now.leaving)
        now.leaving = [
            each.model_copy(update={"password": to.password})
            if each.account == to.account
            else each
            for each in now.leaving
            if each.place != to.place
        ]
    now.destination, now.trouble, now.is_asked = to, None, True


def _log(code: str, by: Account | None) -> None:
    with write_transaction():
        log_change(code, by)
