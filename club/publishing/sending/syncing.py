"""Sending only what has changed, and touching only what Jancho put there.

The folder itself holds the list of Jancho's files, so that a restore or a new PC loses nothing. The
list names a file before it is sent, and a file takes its name only when it is whole. So after an
interruption each file is either its old or its new self, and both are on the list.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple

from pydantic import StringConstraints, TypeAdapter, ValidationError

from club.publishing.pacing import give_way
from club.publishing.sending.folders import Folder
from club.publishing.site.assets import digest
from club.publishing.troubles import Trouble

LIST = "jancho-files.json"
_PARTIAL = "jancho-sending.tmp"
_LONGEST_LIST = 2_000_000
# The list is read from a place that others can write to, so no path may lead out of the folder.
_Path = Annotated[str, StringConstraints(pattern=r"^(\w[\w.-]*/)*\w[\w.-]*$")]


class Version(NamedTuple):
    size: int
    digest: str

    @classmethod
    def of(cls, data: bytes) -> "Version":
        return cls(len(data), digest(data))


Listed = dict[str, list[Version]]  # what each path may hold
_LISTED = TypeAdapter(dict[_Path, list[Version]])


class Synced(NamedTuple):
    sent: int
    removed: int


def list_of(files: Mapping[str, bytes]) -> bytes:
    return _LISTED.dump_json({path: [Version.of(data)] for path, data in files.items()})


def sync(folder: Folder, files: Mapping[str, bytes], within: str = "") -> Synced:
    """Makes Jancho's files in `folder` equal to `files`. Their list lies in the subfolder `within`.

    If someone else's file is in the way, a first sending does nothing. A later one does all the
    rest before it says so, because that may take an erased name off the web.
    """
    site = _Site(folder, within)
    listed = site.read_list()
    wanted = {path: [Version.of(data)] for path, data in files.items()}
    found = {path: site.find(path, listed.get(path, [])) for path in listed | wanted}
    foreign = [path for path in files if found[path] is None]
    if foreign and not listed:
        raise Trouble("in_the_way", folder.name, foreign[0])
    ours = {path: versions for path, versions in found.items() if versions is not None}
    changed = [path for path in files if path in ours and ours[path] != wanted[path]]
    gone = [path for path in ours if path not in files and ours[path]]
    if changed:
        site.make_folders([site.list])
        site.write_list(ours | {path: [*ours[path], *wanted[path]] for path in changed})
        site.make_folders(changed)
    site.remove([path for path in gone if path.endswith(".html")])  # Names go first.
    for path in sorted(changed, key=_sending_order):
        site.put(path, files[path])
    site.remove([path for path in gone if not path.endswith(".html")])
    site.tidy([path for path in ours if path not in files])
    if (now := {path: wanted[path] for path in files if path in ours}) != listed:
        site.write_list(now)
    if foreign:
        raise Trouble("in_the_way", folder.name, foreign[0])
    return Synced(len(changed), len(gone))


def withdraw(folder: Folder, within: str = "") -> None:
    """Removes all of Jancho's files, and the folders that this leaves empty."""
    sync(folder, {}, within)
    site = _Site(folder, within)
    if folder.size(site.list):
        site.remove([site.list])
    site.tidy([site.list])


def try_writing(folder: Folder, name: str) -> None:
    """Does all that a sending does, with a file of this name, and leaves nothing behind."""
    for _again in range(2):  # The second time, it replaces a file.
        folder.write(f"{name}.part", b"Jancho")
        folder.rename(f"{name}.part", name)
    folder.remove(name)


def _sending_order(path: str) -> tuple[bool, bool]:
    """What a page needs comes before it, and what says that the site is new comes last."""
    return bool(re.fullmatch(r"(.*/)?(made|sw)\.js", path)), path.endswith(".html")


def _folders_of(paths: Iterable[str]) -> list[str]:
    """Outer ones first."""
    return sorted({str(each) for path in paths for each in PurePosixPath(path).parents[:-1]})


class _Site:
    def __init__(self, folder: Folder, within: str) -> None:
        self.folder = folder
        self.list, self.partial = (posixpath.join(within, name) for name in (LIST, _PARTIAL))

    def read_list(self) -> Listed:
        if (size := self.folder.size(self.list)) is None:
            return {}
        try:
            data = self.folder.read(self.list) if 0 < size < _LONGEST_LIST else b""
            return _LISTED.validate_json(data)
        except ValidationError:
            raise Trouble("in_the_way", self.folder.name, self.list) from None

    def write_list(self, listed: Listed) -> None:
        self.put(self.list, data := _LISTED.dump_json(listed))
        if self.folder.size(self.list) != len(data):  # Then no file would seem to be in the way.
            raise Trouble("not_written", self.folder.name, "SIZE")

    def find(self, path: str, listed: list[Version]) -> list[Version] | None:
        """The versions that the file may be: none if it is missing. None if it is not Jancho's."""
        give_way()
        if (size := self.folder.size(path)) is None:
            return []
        alike = {version for version in listed if version.size == size}
        if alike and self.folder.is_quick_to_read:
            alike &= {Version.of(self.folder.read(path))}
        return sorted(alike) or None

    def put(self, path: str, data: bytes) -> None:
        give_way()
        self.folder.write(self.partial, data)
        self.folder.rename(self.partial, path)

    def make_folders(self, paths: list[str]) -> None:
        for each in _folders_of(paths):
            self.folder.make_folder(each)

    def remove(self, paths: list[str]) -> None:
        for path in paths:
            give_way()
            self.folder.remove(path)

    def tidy(self, removed: list[str]) -> None:
        """Removes what an interruption left, and the folders of these paths if they are empty."""
        if self.folder.size(self.partial) is not None:
            self.folder.remove(self.partial)
        for each in reversed(_folders_of(removed)):
            self.folder.remove_folder(each)
