"""Adding, changing and finding members."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from datetime import date
from functools import lru_cache
from itertools import count, product
from typing import Any
from urllib.parse import unquote

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When, prefetch_related_objects
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from club.base.bulk import BATCH, last_id
from club.base.text import check_line, check_name, match_key, member_key, search_key
from club.members import status, walk_ins
from club.members.changes import log_change, write_transaction
from club.members.models import (
    MAX_MEMBER_NOTE,
    MAX_NAME,
    MAX_NUMBER,
    MAX_TAG,
    Account,
    Alias,
    Change,
    Club,
    Member,
    current_member,
    entries_of,
)
from scoring import Refusal

RESTORED = "backup.restored"
_LONGEST_LABEL = MAX_NAME + MAX_TAG + 3
_TEXT_LIMITS = {
    "name": MAX_NAME,
    "tag": MAX_TAG,
    "reading": MAX_NAME,
    "nickname": MAX_NAME,
    "number": MAX_NUMBER,
    "country": MAX_NAME,
}


def add_member(name: str, by: Account | None, **details: object) -> Member:
    with write_transaction():
        withdrawn = Member.objects.filter(
            is_withdrawn=True, name=name.strip(), tag=details.get("tag", "")
        )
        afresh = {"is_retired": False, "is_guest": False, "is_staff": False, **details}
        if known := withdrawn.first():  # One entry a person, so that erasing reaches all.
            return change_member(known, by, is_from_merge=False, in_past_too=(), **afresh)
        member = Member(pk=_number_after_restore(), name=name, **details)
        member.pays_no_fee |= member.is_staff
        _store(member, [*_TEXT_LIMITS, "note"])
        log_change("member.added", by, member=member.pk)
    return member


def add_members(people: Sequence[Mapping[str, Any]], by: Account | None) -> None:
    """`add_member` for a roster. The caller has checked them, and that their keys are free."""
    with write_transaction():
        withdrawn = set(Member.objects.filter(is_withdrawn=True).values_list("name", flat=True))
        members = [Member(**details) for details in people if details["name"] not in withdrawn]
        first = _number_after_restore()
        for position, member in enumerate(members):
            member.pk, member.pays_no_fee = first and first + position, member.is_staff
            _derive_keys(member)
        Alias.objects.filter(key__in=[member.key for member in members]).delete()
        Member.objects.bulk_create(members, BATCH)
        logged = ({"member": each.pk, "from_roster": True} for each in members)
        Change.objects.bulk_create(
            (Change(code="member.added", by=by, data=x) for x in logged), BATCH
        )
        for details in people:
            if details["name"] in withdrawn:
                add_member(by=by, **details)


def withdraw(member: Member, by: Account | None) -> None:
    """Takes back the adding of a member. The row stays, as voided games refer to it.

    It is in no list, and its name and number are free. Any change to it brings it back.
    """
    with write_transaction():
        freed = {"key": f"\t{member.pk}", "number": "", "number_key": None}
        Member.objects.filter(pk=member.pk).update(is_withdrawn=True, is_retired=True, **freed)
        member.aliases.all().delete()
        log_change("member.withdrawn", by, member=member.pk)


def bring_back(members: Iterable[Member], by: Account | None) -> None:
    """Whoever of these was withdrawn is a member again."""
    for member in members:
        if member.is_withdrawn:
            change_member(member, by, is_retired=False)


def add_nameless_guest(by: Account | None) -> Member:
    """Adds "Guest N", or a parlor's walk-in. It is a new member, so that no two share results."""
    with write_transaction() as club, translation.override(club.language):
        if club.has_floor:
            name, tag = walk_ins.next_label(club.today())
            return add_member(name, by, tag=tag, is_guest=True, walked_in_on=club.today())
        return add_member(next(free_names(gettext("Guest %(number)s"))), by, is_guest=True)


def free_names(wording: str) -> Iterator[str]:
    """The wording with each `number` from 1 on that gives a name which nobody has."""
    alike = Member.objects.filter(key__startswith=match_key(wording.partition("%")[0]))
    taken = set(alike.values_list("key", flat=True))
    names = (wording % {"number": number} for number in count(1))
    return (name for name in names if match_key(name) not in taken)


def change_member(
    member: Member,
    by: Account | None,
    *,
    is_from_merge: bool = False,
    in_past_too: Collection[str] = (),
    **details: object,
) -> Member:
    """`is_from_merge` marks details that undoing the merge takes back: see `ledger.merging`.

    What has ended keeps the member's `status`, except for the fields in `in_past_too`.
    """
    with write_transaction() as club:
        edit = _Edit(Member.objects.get(pk=member.pk), details, in_past_too, is_from_merge)
        if edit.fields:
            change = log_change("member.changed", by, "", **edit.logged)
            if edit.changes_status and _who_has_played([member.pk]):
                edit.note_former(change, club.today())
            _store(edit.member, () if is_from_merge else edit.changed)
            _keep_former_names([edit])
    return edit.member


def change_members(
    changes: Sequence[tuple[Member, dict[str, Any], Collection[str]]], by: Account | None
) -> None:
    """`change_member` for many, each with its details and `in_past_too`.

    The caller has read them under the lock, and checked the details, and that new keys are free.
    """
    with write_transaction() as club:
        for start in range(0, len(changes), BATCH):
            edits = [
                _Edit(copy(member), new, past)
                for member, new, past in changes[start : start + BATCH]
            ]
            _store_edits([edit for edit in edits if edit.fields], club.today(), by)


class _Edit:
    """Sets a member's new details, and saves nothing."""

    def __init__(
        self,
        member: Member,
        details: dict[str, Any],
        in_past_too: Collection[str],
        is_from_merge: bool = False,
    ) -> None:
        self.member, self.before, self.in_past_too = member, copy(member), in_past_too
        if not is_from_merge:
            details = _with_staff_fee(member, details)
        details = details | walk_ins.once_named(member, details)
        self.changed = sorted(key for key in details if getattr(member, key) != details[key])
        for key in self.changed:
            setattr(member, key, details[key])
        status.correct_former(member, in_past_too)
        is_past_changed = member.former_statuses != self.before.former_statuses
        self.fields = self.changed or (sorted(in_past_too) if is_past_changed else [])
        self.changes_status = status.status_of(self.before) != status.status_of(member)
        source = {"from_merge": True} if is_from_merge else {}
        self.logged = {"member": member.pk, "fields": self.fields, **source}

    def note_former(self, change: Change, day: date) -> None:
        status.note_former(self.member, status.status_of(self.before), change, day)
        status.correct_former(self.member, self.in_past_too)


def _store_edits(edits: list[_Edit], day: date, by: Account | None) -> None:
    lines = [Change(code="member.changed", by=by, data=edit.logged) for edit in edits]
    Change.objects.bulk_create(lines)
    played = _who_has_played([edit.member.pk for edit in edits if edit.changes_status])
    for edit, change in zip(edits, lines, strict=True):
        if edit.member.pk in played:
            edit.note_former(change, day)
        _derive_keys(edit.member)
        if "number" not in edit.changed:  # Someone else may hold it: see `_claim_number`.
            edit.member.number_key = edit.before.number_key
    members = [edit.member for edit in edits]
    numbers = [edit.member.number_key for edit in edits if "number" in edit.changed]
    Member.objects.filter(number_key__in=numbers, merged_into__isnull=False).update(number_key=None)
    Alias.objects.filter(key__in=[each.key for each in members]).delete()
    # An upsert, since `bulk_update` builds a CASE for every value.
    columns = [each.name for each in Member._meta.concrete_fields if not each.primary_key]
    Member.objects.bulk_create(
        members, update_conflicts=True, unique_fields=["id"], update_fields=columns
    )
    _keep_former_names(edits)


def _keep_former_names(edits: Iterable[_Edit]) -> None:
    """Scripts and old sheets still use the old name."""
    former = [
        Alias(key=edit.before.key, member=edit.member, spelling=edit.before.label)
        for edit in edits
        if edit.before.name_key != edit.member.name_key and not edit.before.is_withdrawn
    ]
    Alias.objects.bulk_create(
        former, update_conflicts=True, unique_fields=["key"], update_fields=["member", "spelling"]
    )


def _who_has_played(ids: Collection[int]) -> set[int]:
    own = Member.objects.filter(pk=OuterRef("pk"))
    played = Exists(own.filter(results__isnull=False)) | Exists(own.filter(totals__isnull=False))
    return set(Member.objects.filter(played, pk__in=ids).values_list("pk", flat=True))


def _with_staff_fee(member: Member, details: dict[str, object]) -> dict[str, object]:
    """Staff pay no table fee, unless that is changed too. Whoever leaves the staff pays again."""
    is_staff = details.get("is_staff", member.is_staff)
    is_fee_changed = details.get("pays_no_fee", member.pays_no_fee) != member.pays_no_fee
    if is_staff == member.is_staff or is_fee_changed:
        return details
    return details | {"pays_no_fee": is_staff}


def reclaim_number(pk: int) -> None:
    """After a merge is undone. If someone else has been given the number since, they keep it."""
    member = Member.objects.get(pk=pk)
    if find_by_number(member.number) not in (None, member):
        member.number = ""
    _store(member, ())


def find_member(name: str) -> Member | None:
    check_line(name, "players", _LONGEST_LABEL)
    bearers = _bearers(name)
    # The exact spelling comes first, as a club may have had both an O’Neill and an O'Neill.
    for key, spellings in product((match_key, member_key), bearers):
        found = {member.current for member, text in spellings if key(text) == key(name)}
        if len(found) > 1:
            sentence = gettext_noop("“%(name)s” could be any of: %(labels)s. Write one of those.")
            labels = ", ".join(sorted(member.label for member in found))
            raise Refusal("ambiguous_name", sentence, field="players", name=name, labels=labels)
        if found:
            return found.pop()
    return None


def find_by_number(number: str) -> Member | None:
    """Full-width digits are the same number, and "007" is not "7"."""
    found = Member.objects.filter(number_key=number_key(number) or "").first()
    return found.current if found else None


def card_query(club: Club) -> str:
    """Ends the address on a card. Ids are alike in every club, and a PC's address changes."""
    return f"?card-{club.card_mark}"  # A reader that is set for a US keyboard would mistype "=".


def find_by_card(text: str) -> Member | None:
    """For a reader that types the address in a card's QR code, which leads to a member's page."""
    found = re.search(r"/members/([0-9]{1,9})/(\?card-[0-9a-f]{6})", unquote(match_key(text)))
    if not found or found[2] != card_query(Club.load()):
        return None
    return members_by_id([int(found[1])]).get(int(found[1]))


def number_key(number: str) -> str | None:
    return member_key(number).replace("\0", "").replace("ー", "-") or None


def _bearers(name: str) -> list[list[tuple[Member, str]]]:
    """Who has a label, who a name and who an alias like this name, each with that text."""
    keys = {match_key(name), member_key(name)}
    members = Member.objects.filter(Q(key__in=keys) | Q(name_key__in=keys), is_withdrawn=False)
    aliases = Alias.objects.filter(key__in=keys).select_related("member")
    return [
        [(each, each.label) for each in members],
        [(each, each.name) for each in members],
        [(each.member, each.spelling) for each in aliases],
    ]


def is_known_as(pk: int, name: str) -> bool:
    """Whether the name is or was this member's, even if it is another's too."""
    check_line(name, "players", _LONGEST_LABEL)
    keys = {match_key(name), member_key(name)}
    named = Q(key__in=keys) | Q(name_key__in=keys) | Q(aliases__key__in=keys)
    return entries_of(pk).filter(named, is_withdrawn=False).exists()


def aliases_of(member: Member) -> QuerySet[Alias]:
    """The member's other spellings and handles, with those of everyone merged into them."""
    return Alias.objects.filter(member__in=entries_of(member.current_id)).order_by("pk")


def remove_alias(member: Member, pk: int, by: Account | None) -> None:
    with write_transaction():
        if aliases_of(member).filter(pk=pk).delete()[0]:
            log_change("member.alias_removed", by, member=member.current_id)


def search_members(text: str = "") -> QuerySet[Member]:
    """Finds members by any part of their name, reading, nickname, number or `other_spellings`.

    Whoever has exactly that number comes first, and the rest are in reading order.
    """
    # For `merged_into=None`, SQLite would go through that index, which holds nearly everyone.
    members = Member.objects.filter(is_withdrawn=False).exclude(merged_into__gt=0)
    members = members.order_by("sort_key", "key")
    if not text:
        return members
    key = search_key(text).replace("\0", "")
    formerly = [pk for pk, spelling in other_spellings() if key in search_key(spelling)]
    found = Q(search__contains=key) | Q(pk__in=formerly)
    if not (numbered := find_by_number(text) or find_by_card(text)):
        return members.filter(found)
    first = Case(When(pk=numbered.pk, then=0), default=1)
    return members.filter(found | Q(pk=numbered.pk)).order_by(first, "sort_key", "key")


def other_spellings() -> Iterator[tuple[int, str]]:
    """Yields a member's id with each former name, and each name of someone merged into them."""
    yield from Alias.objects.values_list(current_member(), "spelling")
    for entry in Member.objects.filter(merged_into__gt=0):
        texts = filter(None, (entry.label, entry.reading, entry.nickname))
        yield from ((entry.current_id, text) for text in texts)


_name_key = lru_cache(maxsize=5000)(search_key)


def sort_name_of(member: Member) -> tuple[str, ...]:
    return _name_key(member.reading or member.name), member.key


def in_reading_order(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=sort_name_of)


def members_by_id(ids: Iterable[int]) -> dict[int, Member]:
    """Returns members by id. A merged member's id maps to the member who remains."""
    found = Member.objects.in_bulk(set(ids))
    prefetch_related_objects(
        [each for each in found.values() if each.merged_into_id], "merged_into"
    )
    return {pk: member.current for pk, member in found.items()}


def current_ids(ids: Iterable[int]) -> dict[int, int]:
    """`Member.current_id` for each, without loading them."""
    merged = dict(Member.objects.filter(merged_into__gt=0).values_list("pk", "merged_into"))
    return {pk: merged.get(pk, pk) for pk in ids}


def labels_of(ids: Sequence[int]) -> list[str]:
    members = members_by_id(ids)
    return [members[pk].label for pk in ids]


def _number_after_restore() -> int | None:
    """Returns an id above all those used before a restore, or None to let the database choose.

    Programs and links may still hold the id of a member whom the restore removed.
    """
    restore = Change.objects.filter(code=RESTORED).order_by("pk").last()
    used = restore.data.get("last_member") if restore else None
    return max(used, last_id(Member)) + 1 if used else None


def check_details(details: Mapping[str, Any]) -> None:
    for field, limit in _TEXT_LIMITS.items():
        check_name(details.get(field, "").strip(), field, limit)
    check_line(" ".join(details.get("note", "").split()), "note", MAX_MEMBER_NOTE)


def _derive_keys(member: Member) -> None:
    for field in _TEXT_LIMITS:
        setattr(member, field, getattr(member, field).strip())
    if member.key != match_key(member.label):  # An older O’Neill beside an O'Neill keeps theirs.
        member.key = member_key(member.label)
    member.name_key, member.number_key = member_key(member.name), number_key(member.number)
    member.nickname_key = match_key(member.nickname)
    member.sort_key = search_key(member.reading or member.name)
    texts = (member.label, member.reading, member.nickname, member.number)
    member.search = " ".join(map(search_key, texts))


def _store(member: Member, typed: Collection[str]) -> None:
    """Checks and saves. Only `typed` fields are checked, so that older names stay valid."""
    check_details({field: getattr(member, field) for field in typed})
    _derive_keys(member)
    member.is_withdrawn = False
    if not member.name_key:
        raise Refusal("bad_input", gettext_noop("A name can't be empty."), field="name")
    if Member.objects.filter(key=member.key).exclude(pk=member.pk).exists():
        sentence = gettext_noop(
            "There is already a “%(name)s”. For another person of that name, "
            "add a word that tells them apart."
        )
        raise Refusal("name_taken", sentence, field="tag", name=member.label)
    _claim_number(member, is_typed="number" in typed)
    Alias.objects.filter(key=member.key).delete()
    member.save()


def _claim_number(member: Member, is_typed: bool) -> None:
    """The number of a merged entry goes on finding that person, until someone is given it."""
    if not member.number_key:
        return
    holders = Member.objects.filter(number_key=member.number_key).exclude(pk=member.pk)
    if holder := holders.first():
        if not is_typed and holder.current_id != member.pk:
            member.number_key = None
        elif holder.merged_into_id:
            holders.update(number_key=None)
        else:
            raise _number_taken(holder)


def check_new_number(number: str) -> None:
    """For someone whom `add_members` is to add."""
    check_details({"number": number})
    if number and (holder := find_by_number(number)):
        raise _number_taken(holder)


def _number_taken(holder: Member) -> Refusal:
    sentence = gettext_noop("%(name)s already has the number %(number)s.")
    return Refusal(
        "number_taken", sentence, field="number", name=holder.label, number=holder.number
    )
