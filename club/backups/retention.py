"""Which automatic backups are deleted, and which are kept."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from django.utils import timezone

from club.backups import clock
from club.backups.files import remove_leftovers
from club.backups.ordering import contents_of
from club.backups.storage import Kind, StoredBackup, listed

NEWEST_KEPT = 6
# The newest of each of the last so many periods that have a backup. Counting periods, and not
# time, means that a long holiday can't empty the folder.
KEPT = {"%Y%m%d%H": 6, "%Y%m%d": 14, "%Y%m": 12, "%Y": 3}
SAFETY_COPIES_KEPT = 3
SAFETY_COPIES_LAST = timedelta(days=90)
_NAME_MAY_LEAD_BY = timedelta(hours=1)


def prune(place: Path, sparing: Path) -> None:
    """Deletes the old backups of the same club as `sparing`, which was just written."""
    if clock.doubt():
        return
    club, now = contents_of(sparing).club, timezone.now()
    ours = [backup for backup in listed(place) if backup.contents.club == club]
    # A date that has not come says nothing about age, and must not take another backup's place.
    dated = [backup for backup in ours if backup.at <= now + _NAME_MAY_LEAD_BY]
    kept = {*_by_period(dated), *_safety_copies(dated, now), *_before_games_were_lost(ours)}
    for backup in dated:
        if backup not in kept and backup.file != sparing:
            backup.file.unlink(missing_ok=True)
    remove_leftovers(place)


def _by_period(newest_first: Sequence[StoredBackup]) -> Iterator[StoredBackup]:
    routine = [backup for backup in newest_first if backup.kind == Kind.ROUTINE]
    yield from routine[:NEWEST_KEPT]
    for period, count in KEPT.items():
        newest_of = {backup.at.strftime(period): backup for backup in reversed(routine)}
        yield from (newest_of[name] for name in sorted(newest_of)[-count:])


def _safety_copies(newest_first: Sequence[StoredBackup], now: datetime) -> Iterator[StoredBackup]:
    for kind in set(Kind) - {Kind.ROUTINE}:
        copies = [backup for backup in newest_first if backup.kind == kind]
        yield from copies[:SAFETY_COPIES_KEPT]
        yield from (backup for backup in copies if now - backup.at < SAFETY_COPIES_LAST)


def _before_games_were_lost(newest_first: Sequence[StoredBackup]) -> Iterator[StoredBackup]:
    most_since = 0
    for later, earlier in pairwise(newest_first):
        if later.contents.games < earlier.contents.games:
            yield from (earlier, later)  # Without the later one, the fall would not show next time.
        # Voided games stay in every later backup, so this one goes once the count is made up.
        most_since = max(most_since, later.contents.counted_games)
        if most_since < earlier.contents.counted_games:
            yield earlier
