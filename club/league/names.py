"""What the league's pages call a member. Every name on them comes from here."""

from dataclasses import dataclass

from club.base.text import search_key
from club.members.access import ClubRequest
from club.members.models import Member


@dataclass(frozen=True)
class Names:
    """Names as the reader of this request may see them."""

    request: ClubRequest

    def of(self, member: Member) -> str:
        return member.label

    def sort_key(self, member: Member) -> str:
        return search_key(member.reading or member.name)
