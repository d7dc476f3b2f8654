"""Who may see the club, and who may sign in, as decisions that outlast a restore."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from django.utils.translation import gettext_lazy as _

from club.base.text import match_key
from club.members.accounts import active_owners, has_owner
from club.members.changes import log_change
from club.members.decisions import Decision, Decisions, histories, instant, of_kind
from club.members.models import Account, Change, Club

_ADDED = "account.added"
_DECIDES = {
    _ADDED: ("password", "access"),
    "account.changed": ("access",),
    "account.password_set": ("password",),
    "account.password_reset": ("password",),
}
_SETTINGS = ("viewing", "nicknames_only", "open_to_room", "viewer_link")
_ACCESS = ("role", "is_active", "times_switched_off")

CODES = ("club.changed", "link.viewer_replaced", *_DECIDES)
KINDS = {
    "viewing": _("who can see the standings"),
    "nicknames_only": _("whether only nicknames are shown"),
    "open_to_room": _("whether phones can connect"),
    "viewer_link": _("the link to the standings"),
    "password": _("passwords"),
    "access": _("accounts and their roles"),
}


def read(lines: Sequence[Change]) -> Decisions:
    births = {pk: born for born, pk in _accounts_by_birth(lines).items()}

    def keys_of(line: Change) -> list[str]:
        if line.code in _DECIDES:
            return [f"{kind}:{births[line.data['account']]}" for kind in _DECIDES[line.code]]
        return list(line.data["changed"]) if line.code == "club.changed" else ["viewer_link"]

    history = histories(lines, keys_of)
    found = {
        key: Decision(value=value, history=history[key])
        for club in Club.objects.values(*_SETTINGS)
        for key, value in club.items()
        if value != ""
    }
    for account in Account.objects.filter(pk__in=births).only("username", "password", *_ACCESS):
        access = {field: getattr(account, field) for field in _ACCESS}
        for kind, value in (("password", account.password), ("access", access)):
            key = f"{kind}:{births[account.pk]}"
            found[key] = Decision(value=value, history=history[key], name=account.username)
    return found


def apply(decisions: Decisions) -> Iterator[str]:
    settings = {key: decisions[key].value for key in _SETTINGS if key in decisions}
    Club.objects.update(**settings)
    yield from settings

    owners = list(active_owners())
    yield from _apply_to_accounts(decisions)
    if not has_owner():  # Two PCs that held the club each shut out the other's owner.
        for owner in owners:
            owner.save(update_fields=["role", "is_active"])


def count_missing_accounts(decisions: Decisions) -> int:
    """Counts the active accounts in the decisions that this database has never had."""
    accesses = of_kind("access", decisions)
    return sum(accesses[born].value["is_active"] for born in accesses.keys() - _known_accounts())


def _apply_to_accounts(decisions: Decisions) -> Iterator[str]:
    known = _known_accounts()
    latest = {pk: born for born, pk in known.items()}
    passwords, accesses = of_kind("password", decisions), of_kind("access", decisions)
    # Those with names first, so that no made-up name takes one.
    for born in sorted(accesses.keys() - known, key=lambda born: (not accesses[born].name, born)):
        if born in passwords and (account := _recreate_account(born, accesses[born])):
            latest[account.pk] = born
    for pk, born in latest.items():
        if born in passwords:
            Account.objects.filter(pk=pk).update(password=passwords[born].value)
            yield f"password:{born}"
        if born in accesses:
            Account.objects.filter(pk=pk).update(**accesses[born].value)
            yield f"access:{born}"


def _known_accounts() -> dict[str, int]:
    return _accounts_by_birth(Change.objects.filter(code=_ADDED).order_by("pk"))


def _accounts_by_birth(lines: Iterable[Change]) -> dict[str, int]:
    """Maps the instant at which each account was added to its id. A restore can reuse ids."""
    added = (line for line in lines if line.code == _ADDED)
    return {line.data.get("born", instant(line.at)): line.data["account"] for line in added}


def _recreate_account(born: str, access: Decision) -> Account | None:
    """Adds an account that is newer than the backup. If its name is lost, only an owner's."""
    role, name = access.value["role"], access.name
    if not name:
        if role != Account.Role.OWNER or not access.value["is_active"]:
            return None
        taken = set(Account.objects.values_list("key", flat=True))
        names = chain(["owner"], (f"owner{number}" for number in count(2)))
        name = next(name for name in names if name not in taken)
    account = Account.objects.get_or_create(key=match_key(name), defaults={"username": name})[0]
    log_change(_ADDED, None, account=account.pk, role=role, born=born)
    return account
