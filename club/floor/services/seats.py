"""Seating people, and the waiting list. Each function gives a sentence that says what it did."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.floor.models import Presence
from club.floor.selectors import Floor, TableState
from club.floor.services.tables import changed_meanwhile, follow_seats, place, remove, touch
from club.members.roster import members_by_id
from scoring import Refusal


class SeenSeat(NamedTuple):
    """A seat as the device showed it."""

    table: int
    seat: int
    sitter: int | None = None
    game: int | None = None
    takes_over: bool | None = None  # see `follow_seats`


def seat(floor: Floor, seen: SeenSeat, member: int) -> str:
    """Whoever had the seat goes home, unless they have just done so."""
    if seen.sitter not in floor.present:
        seen = seen._replace(sitter=None)
    table, sitter = _as_seen(floor, seen)
    newcomer = _not_seated(floor, member)
    remove([sitter] if sitter else [])
    place([(newcomer, table.number, seen.seat)], floor.now)
    follow_seats(floor, table.number, [seen.seat], _takes_over(table, seen))
    sentence = (
        _("%(name)s took the seat of %(other)s at table %(number)s.")
        if sitter
        else _("%(name)s sat down at table %(number)s.")
    )
    other = sitter and sitter.person.label
    return sentence % {"name": newcomer.person.label, "other": other, "number": table.number}


def seat_next_in_line(floor: Floor, number: int, members: Sequence[int]) -> str:
    """Seats several from the waiting list at once, in the table's free seats."""
    table, people = floor.tables.get(number), [_waiting(floor, pk) for pk in dict.fromkeys(members)]
    if table is None or not 0 < len(people) <= len(table.free_seats):
        raise changed_meanwhile(number)
    free = table.free_seats[: len(people)]
    place([(each, number, at) for each, at in zip(people, free, strict=True)], floor.now)
    follow_seats(floor, number, free)
    names = " / ".join(each.person.label for each in people)
    return _("%(name)s sat down at table %(number)s.") % {"name": names, "number": number}


def vacate(floor: Floor, seen: SeenSeat, *, to_wait: bool) -> str:
    table, sitter = _taken(floor, seen)
    if to_wait:
        place([(sitter, None, None)], floor.now)
    else:
        remove([sitter])
    follow_seats(floor, table.number, [seen.seat], _takes_over(table, seen))
    sentence = _("%(name)s is on the waiting list.") if to_wait else _("%(name)s has left.")
    return sentence % {"name": sitter.person.label}


def move(floor: Floor, source: SeenSeat, target: SeenSeat) -> str:
    """If the other seat is taken, the two change places."""
    (old, mover), (new, other) = _taken(floor, source), _as_seen(floor, target)
    back = [(other, old.number, source.seat)] if other and other is not mover else []
    place([(mover, new.number, target.seat), *back], floor.now)
    if old is new:
        follow_seats(floor, old.number, [source.seat, target.seat], _takes_over(old, source))
    else:
        follow_seats(floor, old.number, [source.seat], _takes_over(old, source))
        follow_seats(floor, new.number, [target.seat])
    sentence = (
        _("%(name)s and %(other)s changed places.")
        if other
        else _("%(name)s sat down at table %(number)s.")
    )
    names = {"name": mover.person.label, "other": other and other.person.label}
    return sentence % (names | {"number": new.number})


def set_leaving(floor: Floor, seen: SeenSeat, is_leaving: bool) -> str:
    table, sitter = _taken(floor, seen)
    if not _has_same_game(table, seen):
        raise changed_meanwhile(table.number)
    sitter.leaving_since = (sitter.leaving_since or floor.now) if is_leaving else None
    sitter.save()
    touch([table.number])
    sentence = _("%(name)s leaves after this game.") if is_leaving else _("%(name)s plays on.")
    return sentence % {"name": sitter.person.label}


def add_waiting(floor: Floor, member: int, wants: int | None) -> str:
    """Someone who is on the list already keeps their turn."""
    presence = _not_seated(floor, member)
    presence.wants = floor.rule_sets.get(wants or 0, presence.wants)
    presence.save()
    return _("%(name)s is on the waiting list.") % {"name": presence.person.label}


def set_wanted(floor: Floor, member: int, wants: int | None) -> str:
    presence = _waiting(floor, member)
    presence.wants = floor.rule_sets.get(wants or 0)
    presence.save()
    return _("%(name)s is on the waiting list.") % {"name": presence.person.label}


def remove_waiting(floor: Floor, member: int) -> str:
    presence = _waiting(floor, member)
    remove([presence])
    return _("%(name)s has left.") % {"name": presence.person.label}


def _as_seen(floor: Floor, seen: SeenSeat) -> tuple[TableState, Presence | None]:
    table = floor.tables.get(seen.table)
    if table is None or seen.seat >= len(table.sitters):
        raise changed_meanwhile(seen.table)
    sitter = table.sitters[seen.seat]
    if (sitter and sitter.person.pk) == seen.sitter:
        return table, sitter
    if sitter is None:
        raise changed_meanwhile(seen.table)
    sentence = gettext_noop("%(name)s has that seat now, so nothing was done.")
    raise Refusal("stale", sentence, name=sitter.person.label)


def _taken(floor: Floor, seen: SeenSeat) -> tuple[TableState, Presence]:
    table, sitter = _as_seen(floor, seen)
    if sitter is None:
        raise changed_meanwhile(seen.table)
    return table, sitter


def _has_same_game(table: TableState, seen: SeenSeat) -> bool:
    return (table.game and table.game.pk) == seen.game


def _takes_over(table: TableState, seen: SeenSeat) -> bool | None:
    """What was chosen for one game says nothing about the next."""
    return seen.takes_over if _has_same_game(table, seen) else None


def _not_seated(floor: Floor, pk: int) -> Presence:
    """Their place on the waiting list, or else a new and unsaved one."""
    member = members_by_id([pk]).get(pk)
    if member is None:
        raise Refusal("bad_input", gettext_noop("One of the players is unknown."))
    presence = floor.by_member.get(member.pk) or Presence(member=member, since=floor.now)
    if presence.table_id:
        sentence = gettext_noop("%(name)s is already at table %(number)s, so nothing was done.")
        raise Refusal("stale", sentence, name=member.label, number=presence.table_id)
    return presence


def _waiting(floor: Floor, member: int) -> Presence:
    presence = _not_seated(floor, member)
    if presence not in floor.waiting:
        sentence = gettext_noop("%(name)s is no longer on the waiting list.")
        raise Refusal("stale", sentence, name=presence.person.label)
    return presence
