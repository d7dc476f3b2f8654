"""What figures in memory know of the log: where they stand in it, and which changes are routine."""

from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from club.members.models import Change, Club

# Prefixes of codes. Each list holds the one before it, and after any other code all is read afresh.
PLAY = ("game.recorded", "hands.", "fee.", "submission.")
# These change results only through revisions, and no member who was already there.
EVENING = (
    *(*PLAY, "game.corrected", "game.voided", "game.reinstated", "game.recharged", "member.added"),
    *("seating.", "evening.", "floor.", "pocket.", "publishing.", "tournament.clock_"),
)
# These concern only the member in their `data`.
ROUTINE = (*EVENING, "member.changed", "adjustment.")


class LogMark(NamedTuple):
    """The last line of the log that some figures take in.

    A rollback uses ids again, so the line is also known by its time.
    """

    pk: int = 0
    at: datetime | None = None

    @classmethod
    def latest(cls) -> "LogMark":
        """In SQL, as a page asks several times, and building the query is most of its cost."""
        with connection.cursor() as cursor:
            cursor.execute("SELECT id, at FROM members_change ORDER BY id DESC LIMIT 1")
            # SQLite gives UTC with no zone, and PostgreSQL with it.
            return next((cls(pk, at.replace(tzinfo=UTC)) for pk, at in cursor), cls())

    def routine_since(
        self, codes: tuple[str, ...] = ROUTINE, most: int = 1000
    ) -> list[Change] | None:
        """This line and all later ones, or None unless those are few and have these codes."""
        lines = list(Change.objects.filter(pk__gte=self.pk).order_by("pk")[:most])
        if not 0 < len(lines) < most or LogMark(lines[0].pk, lines[0].at) != self:
            return None
        return lines if all(line.code.startswith(codes) for line in lines[1:]) else None


def epoch() -> UUID | None:
    """For keys: a restore renews it, and uses other ids again."""
    return Club.objects.values_list("epoch", flat=True).first()
