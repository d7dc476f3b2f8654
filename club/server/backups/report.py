"""What the command and the page say after a restore."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.server.backups.restoring import Restored


def sentences(restored: Restored) -> Iterator[str]:
    label, kept = restored.label, restored.kept
    yield _("The backup is restored. Games: %(games)s.") % {"games": label.games}
    if restored.was_rebuilt:
        yield _("Some of its totals were wrong, and were made again from the games.")
    if kept and kept.is_damaged:
        yield _("The database that was here is damaged. It is kept as %(file)s.") % kept._asdict()
    elif kept:
        yield _("What was here before is kept as the backup %(file)s.") % kept._asdict()
    if label.owners:
        yield _(
            "Everyone has to sign in again, owner and staff, with the name and password that they "
            "had when the backup was made. Owner: %(names)s."
        ) % {"names": ", ".join(label.owners)}
