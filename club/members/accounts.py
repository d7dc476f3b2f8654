"""Creating and changing the accounts that sign in."""

from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.text import check_name, match_key
from club.members.changes import log_change, write_transaction
from club.members.login_throttle import clear_wrong_passwords
from club.members.models import MAX_NAME, Account
from scoring import Refusal

# Sent under the write lock, with `account` and `by`. A receiver ends what the old password may have
# opened, and returns a sentence that says so, or "".
password_replaced = Signal()


def active_owners() -> QuerySet[Account]:
    """The oldest first."""
    return Account.objects.filter(role=Account.Role.OWNER, is_active=True).order_by("pk")


def has_owner() -> bool:
    return active_owners().exists()


def add_account(username: str, password: str, role: str, by: Account | None) -> Account:
    check_name(username, "username", MAX_NAME)
    account = Account(username=username, key=match_key(username), role=role)
    account.set_password(password)  # Slow on purpose, so not under the lock.
    with write_transaction():
        if not account.key:
            raise Refusal("bad_input", gettext_noop("A name can't be empty."), field="username")
        if Account.objects.filter(key=account.key).exists():
            sentence = gettext_noop("There is already an account named “%(name)s”.")
            raise Refusal("name_taken", sentence, field="username", name=username)
        account.save()
        log_change("account.added", by, account=account.pk, role=role)
    return account


def set_password(
    account: Account, password: str, by: Account | None, *, keep_tokens: bool = False
) -> str:
    """Signs the account out everywhere, and revokes its API tokens. Returns what to tell `by`."""
    account.set_password(password)
    with write_transaction():
        account.save(update_fields=["password"])
        clear_wrong_passwords(account.username)
        log_change(
            "account.password_set" if by else "account.password_reset", by, account=account.pk
        )
        ended = [] if keep_tokens else password_replaced.send(None, account=account, by=by)
    done = _("The password of %(name)s was changed. Other devices have to sign in again.")
    return " ".join([done % {"name": account.username}, *(said for _app, said in ended if said)])


def change_access(account: Account, by: Account | None, *, role: str, is_active: bool) -> None:
    with write_transaction():
        stored = Account.objects.filter(pk=account.pk)
        times = F("times_switched_off") + int(not is_active)
        if not stored.exclude(role=role, is_active=is_active).update(
            role=role, is_active=is_active, times_switched_off=times
        ):
            return
        if not has_owner():
            sentence = gettext_noop(
                "The club needs an owner who can sign in. Make someone else an owner first."
            )
            raise Refusal("last_owner", sentence, field="role" if is_active else "is_active")
        log_change("account.changed", by, account=account.pk, role=role, is_active=is_active)
