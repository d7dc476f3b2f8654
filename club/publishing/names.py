"""The names that a published site can hold."""

from club.ledger.spellings import is_erased
from club.members.models import Club
from club.members.names import viewers_names
from club.members.roster import search_members


def readable_names(club: Club, most: int | None = None) -> list[str]:
    """Every member's, since a team's roster and the pocket score sheet name those with no games."""
    shown = viewers_names(club)
    members = search_members()[:most]
    return sorted(shown(member).label for member in members if not is_erased(member))
