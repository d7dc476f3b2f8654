"""Adding, changing and finding members."""

from collections.abc import Iterable, Sequence
from itertools import count

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from club.base.text import check_line, match_key, search_key
from club.members.journal import log, writing
from club.members.models import MAX_NAME, MAX_TAG, Account, Alias, Member
from scoring import Refusal

_TEXT_LIMITS = {"name": MAX_NAME, "tag": MAX_TAG, "reading": MAX_NAME, "nickname": MAX_NAME}


def add_member(name: str, by: Account | None, **details: object) -> Member:
    with writing():
        member = Member(name=name, **details)
        _store(member)
        log("member.added", by, member=member.pk)
    return member


def add_nameless_guest(by: Account | None) -> Member:
    """Always a new person, so that two walk-ins never share a line."""
    with writing() as club, translation.override(club.language):
        taken = set(Member.objects.values_list("key", flat=True))
        names = (gettext("Guest %(number)s") % {"number": number} for number in count(1))
        return add_member(next(n for n in names if match_key(n) not in taken), by, is_guest=True)


def change_member(member: Member, by: Account | None, **details: object) -> Member:
    with writing():
        member = Member.objects.get(pk=member.pk)
        changed = sorted(key for key, value in details.items() if getattr(member, key) != value)
        if changed:
            old_label, old_key, old_name_key = member.label, member.key, member.name_key
            for key in changed:
                setattr(member, key, details[key])
            _store(member)
            if member.name_key != old_name_key:  # Scripts and old sheets still use the old name.
                Alias.objects.create(member=member, spelling=old_label, key=old_key)
            log("member.changed", by, member=member.pk, fields=changed)
    return member


def members_named(names: Sequence[str], by: Account | None) -> list[Member]:
    """A name that nobody has becomes a new member."""
    with writing():
        return [find_member(name) or add_member(name, by) for name in names]


def find_member(name: str) -> Member | None:
    check_line(name, "players", MAX_NAME + MAX_TAG + 3)
    key = match_key(name)
    for lookup in ("key", "name_key", "aliases__key"):
        matches = Member.objects.filter(**{lookup: key}).select_related("merged_into")
        found = {member.merged_into or member for member in matches}
        if len(found) > 1:
            sentence = gettext_noop("“%(name)s” could be any of: %(labels)s. Write one of those.")
            labels = ", ".join(sorted(member.label for member in found))
            raise Refusal("ambiguous_name", sentence, field="players", name=name, labels=labels)
        if found:
            return found.pop()
    return None


def search_members(text: str = "") -> QuerySet[Member]:
    """By any part of the name, the reading or the nickname."""
    members = Member.objects.filter(merged_into=None)
    return members.filter(search__contains=search_key(text).replace("\0", "")) if text else members


def in_reading_order(members: Iterable[Member]) -> list[Member]:
    return sorted(
        members, key=lambda member: (search_key(member.reading or member.name), member.key)
    )


def members_by_id(ids: Iterable[int]) -> dict[int, Member]:
    """A merged member's id gives the one who remains."""
    found = Member.objects.select_related("merged_into").in_bulk(set(ids))
    return {pk: member.merged_into or member for pk, member in found.items()}


def _store(member: Member) -> None:
    for field, limit in _TEXT_LIMITS.items():
        setattr(member, field, getattr(member, field).strip())
        check_line(getattr(member, field), field, limit)
    member.key, member.name_key = match_key(member.label), match_key(member.name)
    member.search = " ".join(map(search_key, (member.label, member.reading, member.nickname)))
    if not member.name_key:
        raise Refusal("bad_input", gettext_noop("A name can't be empty."), field="name")
    if Member.objects.filter(key=member.key).exclude(pk=member.pk).exists():
        sentence = gettext_noop(
            "There is already a “%(name)s”. For another person of that name, "
            "add a word that tells them apart."
        )
        raise Refusal("name_taken", sentence, field="tag", name=member.label)
    Alias.objects.filter(key=member.key).delete()
    member.save()
