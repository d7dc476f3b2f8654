"""What the command and the page say after a restore."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.server.backups.restoring import Kept, Restored


def sentences(restored: Restored, *, with_paths: bool) -> Iterator[str]:
    """The page gives no path: its reader is on a phone, and has just been signed out."""
    label, kept = restored.label, restored.kept
    yield _("The backup is restored. Games: %(games)s.") % {"games": label.games}
    if restored.was_rebuilt:
        yield _("Some of its totals were wrong, and were made again from the games.")
    if kept:
        yield _where_on_disk(kept) if with_paths else _where_to_look(kept)
    if label.owners:
        yield _(
            "Everyone has to sign in again, owner and staff, with the name and password that they "
            "had when the backup was made. Owner: %(names)s."
        ) % {"names": ", ".join(label.owners)}


def _where_on_disk(kept: Kept) -> str:
    if kept.is_damaged:
        return _("The database that was here is damaged. It is kept as %(file)s.") % kept._asdict()
    return _("What was here before is kept as the backup %(file)s.") % kept._asdict()


def _where_to_look(kept: Kept) -> str:
    if kept.is_damaged:
        return _("The database that was here is damaged. It is kept in the data folder.")
    return _("What was here before is listed under Backups, as “Before a restore”.")
