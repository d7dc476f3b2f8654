"""The tables last played, which can be chosen in one tap."""

from typing import NamedTuple

from club.ledger.derived import players_of
from club.ledger.models import Revision
from club.members.access import ClubRequest
from club.members.models import Member
from club.members.names import as_seen

OFFERED_TABLES = 6
_SEARCHED_GAMES = 60


class RecentTable(NamedTuple):
    revision: Revision
    members: list[Member]


def recent_tables(request: ClubRequest, first: Member | None) -> list[RecentTable]:
    """The latest game of each company of players. Those with `first` in them lead."""
    games = Revision.objects.counted().in_play_order().reverse()
    latest = list(games[:_SEARCHED_GAMES])
    members = players_of(latest)
    tables: dict[frozenset[Member], RecentTable] = {}
    for revision in latest:
        seated = [as_seen(request, members[pk]) for pk in revision.players]
        tables.setdefault(frozenset(seated), RecentTable(revision, seated))
    return sorted(tables.values(), key=lambda table: first not in table.members)[:OFFERED_TABLES]
