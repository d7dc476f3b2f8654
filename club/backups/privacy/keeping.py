"""Keeping the privacy decisions in the database and in `privacy.json` in step."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError, transaction

from club.backups import choices, file_format, second_folder, storage, tables
from club.backups.privacy import database, store
from club.members.decisions import Decisions, merged
from club.members.identity import club_id, club_id_of
from club.members.models import Change
from scoring import Refusal


def after_logging(instance: Change, **_signal: object) -> None:
    if instance.code in database.codes() and not tables.is_redirected():
        transaction.on_commit(_note_live, robust=True)


def reconcile(**_signal: object) -> None:
    """Copies missing decisions both ways: after a power cut, or a database put back by hand."""
    if not (club := _live_club()):
        return
    store.note(club, held := database.read())
    if database.lacking(decisions := merged(held, _noted(club)), held):
        with suppress(DatabaseError, Refusal):  # Damage or a full disk is for the checks to report.
            database.apply(decisions)


def current_decisions(club: str) -> Decisions:
    """A club's current decisions, from the database in use, `privacy.json` and the backups."""
    decisions = _note_live() if _live_club() == club else {}
    decisions = merged(decisions, _noted(club))
    for file in _files_in(choices.places()):
        with suppress(OSError):
            if club_id_of(file) == club and file_format.is_unchanged(file):
                decisions = merged(decisions, database.read_backup(file))
    return decisions


def is_known(club: str) -> bool:
    """Whether the club is, or has been, in use on this PC."""
    return bool(club) and (club == _live_club() or club in store.load().clubs)


def overrides_backup(file: Path) -> bool:
    """True if this PC's decisions will override the backup's. On a new PC, a later backup's."""
    club = club_id_of(file)
    return is_known(club) or bool(
        database.lacking(current_decisions(club), database.read_backup(file))
    )


def note_backup(file: Path) -> None:
    if club := club_id_of(file):
        store.note(club, database.read_backup(file))


def own_backups() -> Iterable[Path]:
    """Every file in the folders that ever held backups, since a backup may be renamed."""
    return _files_in([storage.folder(), *second_folder.ever_used()])


def _files_in(folders: Iterable[Path]) -> Iterable[Path]:
    for folder in folders:
        with suppress(OSError):
            yield from sorted(filter(Path.is_file, folder.glob("[!.]*")), reverse=True)


def _note_live() -> Decisions:
    store.note(club_id(), decisions := database.read())
    return decisions


def _noted(club: str) -> Decisions:
    stored = store.load()
    return stored.any_club | stored.clubs.get(club, {})


def _live_club() -> str:
    try:
        return club_id()
    except DatabaseError:
        return ""
