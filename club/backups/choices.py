"""The files that the pages offer to restore: the backups that can be found, and an upload."""

from pathlib import Path
from typing import NamedTuple

from django.db import DatabaseError
from django.utils import timezone

from club.backups import clock, file_format, second_folder, storage
from club.backups.files import scratch
from club.backups.ordering import Contents, contents_of
from club.backups.uploads import is_upload
from club.members.accounts import has_owner
from scoring import Refusal


class Choice(NamedTuple):
    name: str
    kind: storage.Kind | None  # None for a file that someone put there
    label: file_format.Label | None  # None if it can't be read
    elsewhere: Path | None = None  # the drive or synced folder, if it is only there
    is_of_another_club: bool = False

    @property
    def is_misdated(self) -> bool:
        return bool(self.label and self.label.made_at > timezone.now() + clock.LEEWAY)


def restorable() -> list[Choice]:
    """The backups to offer: the newest, then any put there by hand, then the older ones."""
    automatic = _automatic()
    listed = [
        Choice(
            name=backup.file.name,
            kind=backup.kind,
            label=_label(backup.file),
            elsewhere=None if backup.file.parent == storage.folder() else backup.file.parent.parent,
            is_of_another_club=backup.contents.club != automatic[0].contents.club,
        )
        for backup in automatic
    ]
    newest = automatic[0].contents if automatic else Contents()
    newer: list[Choice] = []
    older: list[Choice] = []
    for file in sorted(_files(), key=lambda file: contents_of(file).progress, reverse=True):
        if not storage.recognise(file):
            held = contents_of(file)
            is_foreign = bool(newest.club) and held.club != newest.club
            choice = Choice(file.name, None, _label(file), is_of_another_club=is_foreign)
            (older if is_foreign or held.progress <= newest.progress else newer).append(choice)
    older.sort(key=lambda choice: choice.is_of_another_club)
    return [*newer, *listed[:1], *older, *listed[1:]]


def find(name: str) -> Path | None:
    if is_upload(name):
        file = scratch() / name
        return file if file.exists() else None
    files = [*(backup.file for backup in _automatic()), *_files()]
    return next((file for file in files if file.name == name), None)


def _automatic() -> list[storage.StoredBackup]:
    """The automatic backups of all folders, with the first readable copy of each."""
    found: dict[str, storage.StoredBackup] = {}
    for place in places():
        for backup in storage.listed(place):
            if backup.file.name not in found or not found[backup.file.name].contents.club:
                found[backup.file.name] = backup
    return storage.newest_first(found.values())


def places() -> list[Path]:
    """The folders whose backups are offered."""
    own = [storage.folder(), *filter(None, [second_folder.chosen()])]
    try:
        # Only whoever has the first-run link may see what another installation left on a stick.
        return own if has_owner() else [*own, *second_folder.found()]
    except DatabaseError:
        return own


def _files() -> list[Path]:
    # A name in another encoding could not be put in a page.
    files = filter(Path.is_file, storage.folder().glob("[!.]*"))
    return sorted(f for f in files if f.name.encode(errors="replace").decode() == f.name)


def _label(file: Path) -> file_format.Label | None:
    try:
        return file_format.read_label(file)
    except (Refusal, OSError):
        return None
