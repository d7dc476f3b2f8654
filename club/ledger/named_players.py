"""The players of a game that a program sends, by name or by number."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.base.text import match_key
from club.ledger.models import Revision
from club.members import roster
from club.members.models import Account, Change
from scoring import Refusal

_NUMBER = re.compile(r"[-+#]?\d[\d.,]*")


class ResolvedPlayers(NamedTuple):
    ids: list[int]
    added: list[int]  # those who have just become members


def players_named(
    given: Sequence[str | int], by: Account | None, *, may_add: bool, first: Revision | None = None
) -> ResolvedPlayers:
    """Turns names and ids into members' ids, adding unknown names if `may_add`.

    Call it in the game's own `write_transaction`, so that a refusal leaves no new member behind.

    `first` is the game that the same key has already brought. A name that fitted its player still
    does, even if it has become ambiguous or someone else's since.
    """
    players = ResolvedPlayers([], [])
    for player, earlier in zip_longest(given, first.players[: len(given)] if first else ()):
        if isinstance(player, int):
            players.ids.append(player)
        elif first and _may_have_meant(player, earlier, first):
            players.ids.append(earlier)
        elif member := roster.find_member(player):
            players.ids.append(member.pk)
        else:
            _check_may_add(player, may_add)
            players.added.append(roster.add_member(player, by).pk)
            players.ids.append(players.added[-1])
    return players


def _may_have_meant(name: str, member: int | None, first: Revision) -> bool:
    """Whether a resent name can mean the member who had that seat.

    The log keeps no names, so for a member who was renamed since, any name is accepted.
    """
    if member is None:
        return False
    since = Change.objects.filter(
        code="member.changed", pk__gt=first.change_id, data__member=member
    )
    return roster.is_known_as(member, name) or any("name" in each.data["fields"] for each in since)


def _check_may_add(name: str, may_add: bool) -> None:
    if _NUMBER.fullmatch(match_key(name)):
        sentence = gettext_noop(
            "No member is named “%(name)s”, and a number doesn't become a new member. "
            "Write the name, or add the member first."
        )
        raise Refusal("unknown_name", sentence, field="players", name=name)
    if not may_add:
        sentence = gettext_noop(
            "No member is named “%(name)s”. Check the spelling, or add the member first."
        )
        raise Refusal("unknown_name", sentence, field="players", name=name)
