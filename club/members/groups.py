"""The house's list of groups."""

from django.db.models import ProtectedError
from django.utils.translation import gettext_noop

from club.base.text import check_name, match_key
from club.members.changes import log_change, write_transaction
from club.members.models import MAX_GROUP_NAME, Account, Group
from scoring import Refusal

MAX_GROUPS = 20


def groups_by_key() -> dict[str, Group]:
    return {match_key(group.name): group for group in Group.objects.all()}


def group_named(name: str) -> Group:
    groups = groups_by_key()
    if group := groups.get(match_key(name)):
        return group
    if not groups:
        raise Refusal("bad_input", gettext_noop("This club has no groups."), field="group")
    sentence = gettext_noop("There is no group “%(name)s”. The groups are: %(groups)s.")
    names = ", ".join(map(str, groups.values()))
    raise Refusal("bad_input", sentence, field="group", name=name[:40], groups=names)


def add_group(name: str, by: Account | None) -> Group:
    with write_transaction():
        _check_free(name)
        check_room_for(1)
        group = Group.objects.create(name=name)
        log_change("club.groups_changed", by)
    return group


def check_room_for(new_groups: int) -> None:
    if Group.objects.count() + new_groups > MAX_GROUPS:
        sentence = gettext_noop("A club can have at most %(count)s groups.")
        raise Refusal("bad_input", sentence, field="name", count=MAX_GROUPS)


def rename_group(group: Group, name: str, by: Account | None) -> None:
    with write_transaction():
        _check_free(name, but=group)
        if Group.objects.filter(pk=group.pk).exclude(name=name).update(name=name):
            log_change("club.groups_changed", by)


def remove_group(group: Group, by: Account | None) -> None:
    """Only one with no members, so that one tap can't lose who was in it."""
    with write_transaction():
        if group.members.filter(merged_into=None, is_withdrawn=False).exists():
            sentence = gettext_noop("“%(name)s” still has members. Move them to another first.")
            raise Refusal("in_use", sentence, name=group.name)
        group.members.update(group=None)
        try:
            group.delete()
        except ProtectedError:
            sentence = gettext_noop("“%(name)s” has had an award, so it can only be renamed.")
            raise Refusal("in_use", sentence, name=group.name) from None
        log_change("club.groups_changed", by)


def _check_free(name: str, but: Group | None = None) -> None:
    check_name(name, "name", MAX_GROUP_NAME)
    if not match_key(name):
        raise Refusal("bad_input", gettext_noop("A name can't be empty."), field="name")
    if groups_by_key().get(match_key(name)) not in (None, but):
        sentence = gettext_noop("There is already a group “%(name)s”.")
        raise Refusal("name_taken", sentence, field="name", name=name)
