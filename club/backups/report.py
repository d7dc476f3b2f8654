"""What the command and the page say after a restore."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.backups.privacy import database
from club.backups.restoring import Access, Restored


def sentences(restored: Restored, *, with_paths: bool) -> Iterator[str]:
    """Yields the report. The page omits paths: its reader is on a phone, and signed out."""
    label, kept = restored.label, restored.kept
    yield _("The backup is restored. Games: %(games)s.") % {"games": label.games}
    if restored.was_rebuilt:
        yield _("Some of its totals were wrong, and were made again from the games.")
    if kept and with_paths:
        damaged = _("The database that was here is damaged. It is kept as %(file)s.")
        sound = _("What was here before is kept as the backup %(file)s.")
        yield (damaged if kept.is_damaged else sound) % {"file": kept.file}
    elif kept and kept.is_damaged:
        yield _("The database that was here is damaged. It is kept in the data folder.")
    elif kept:
        yield _("What was here before is listed under Backups, as “Before a restore”.")
    yield from _access(restored.access)


def _access(access: Access) -> Iterator[str]:
    if kept := [words for kind, words in database.kinds().items() if kind in access.kept]:
        listed = pgettext("between the items of a list", ", ").join(kept)
        yield _("Kept as they are today, and not as in the backup: %(list)s.") % {"list": listed}
    if access.lost_accounts:
        yield _(
            "Accounts made since the backup whose names were lost: %(number)s. Make them again."
        ) % {"number": access.lost_accounts}
    names = {"names": ", ".join(access.owners)}
    if access.owners and access.is_todays:
        sentence = _(
            "Everyone has to sign in again, with their present password. Owner: %(names)s."
        )
        yield sentence % names
    elif access.owners:
        sentence = _(
            "Everyone has to sign in again, owner and staff, with the name and password that they "
            "had when the backup was made. Owner: %(names)s."
        )
        yield sentence % names
