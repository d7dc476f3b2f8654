"""A shared device: an owner's session that acts as staff, under whichever name was tapped last."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from club.members.changes import log_change, save_session, write_transaction
from club.members.models import Account

OWNER_MINUTES = 15
_KEY = "shared"


def selectable_accounts() -> QuerySet[Account]:
    working = Account.objects.filter(is_active=True).exclude(role=Account.Role.VIEWER)
    return working.order_by("-role", "pk")


def is_shared(request: HttpRequest) -> bool:
    return _KEY in request.session


def share(request: HttpRequest, by: Account | None) -> None:
    with write_transaction():
        log_change("account.device_shared", by)
        _store(request, {})


def stop_sharing(request: HttpRequest) -> None:
    request.session.pop(_KEY, None)


def switch_account(request: HttpRequest, account: Account, *, as_owner: bool = False) -> None:
    """Acts as this account from now on. Pass `as_owner` only after checking an owner's password."""
    until = timezone.now() + timedelta(minutes=OWNER_MINUTES)
    turn = {"account": account.pk, "hash": account.get_session_auth_hash()}
    _store(request, turn | {"owner_until": until.timestamp() if as_owner else 0})


def active_account(request: HttpRequest) -> Account | None:
    """Returns the account whose name was tapped, unless its own sessions have been ended since."""
    turn = request.session[_KEY]
    account = selectable_accounts().filter(pk=turn.get("account")).first()
    return account if account and account.get_session_auth_hash() == turn["hash"] else None


def is_unlocked(request: HttpRequest) -> bool:
    left: float = request.session[_KEY].get("owner_until", 0) - timezone.now().timestamp()
    return 0 < left <= OWNER_MINUTES * 60


def _store(request: HttpRequest, turn: dict[str, Any]) -> None:
    request.session[_KEY] = turn
    save_session(request)
