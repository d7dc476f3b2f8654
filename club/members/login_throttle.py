"""Slowing the guessing of passwords.

Wrong passwords are counted by name, and more leniently by address, which a whole room may share.
A device that has signed in under a name has a count of its own instead, so a guesser can't keep it
waiting.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network

from django.core.signing import BadSignature, Signer
from django.db.models import F
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from club.base.preferences import remember, remembered
from club.base.text import match_key
from club.members.changes import write_transaction
from club.members.models import WrongPasswords
from scoring import Refusal

FREE_TRIES = 5
FREE_TRIES_OF_AN_ADDRESS = 30
WAITS = (5, 10, 20, 40, 60)  # seconds; the last one repeats
FORGOTTEN_AFTER = timedelta(hours=1)
_SALT = "club.members.slowing"  # Stored keys and devices' cookies depend on this text.
_COOKIE = "device"
_TOO_SOON = gettext_noop(
    "Too many wrong passwords for this name. Wait %(seconds)s s, then try again."
)
_TOO_SOON_FROM_THERE = gettext_noop(
    "Too many wrong tries from this network. Wait %(seconds)s s, then try again."
)


@contextmanager
def attempt(request: HttpRequest, name: str, too_soon: str = _TOO_SOON) -> Iterator[None]:
    """Counts one try at a password, or refuses it as too soon.

    The `with` block checks the password, and must raise if it is wrong.
    """
    device = _known_device(request, name)
    key, address = device or _digest(name), "" if device else _address_key(request)
    with write_transaction():  # Beforehand, so that guesses sent side by side get no more tries.
        _count(key, FREE_TRIES, too_soon)
        if address:
            _count(address, FREE_TRIES_OF_AN_ADDRESS, _TOO_SOON_FROM_THERE)
    yield
    with write_transaction():
        WrongPasswords.objects.filter(key=key).delete()
        # Only this try is taken back, or one known password would buy guesses at the others.
        WrongPasswords.objects.filter(key=address, count__gt=0).update(count=F("count") - 1)


def clear_wrong_passwords(name: str) -> None:
    WrongPasswords.objects.filter(key__startswith=_digest(name)).delete()


def remember_device(request: HttpRequest, response: HttpResponseBase, name: str) -> None:
    """Sets the device's cookie. It derives from the session, so deleting it resets no count."""
    if request.session.session_key and not _known_device(request, name):
        key = f"{_digest(name)}-{_digest(request.session.session_key)}"
        remember(response, _COOKIE, Signer(salt=_SALT).sign(key))


def _count(key: str, free_tries: int, too_soon: str) -> None:
    now = timezone.now()
    # A time ahead of now means that the PC's clock was put back.
    WrongPasswords.objects.exclude(last_at__range=(now - FORGOTTEN_AFTER, now)).delete()
    run = WrongPasswords.objects.filter(key=key).first() or WrongPasswords(key=key)
    if run.count >= free_tries:
        wait = WAITS[min(run.count - free_tries, len(WAITS) - 1)]
        left = math.ceil(wait - (now - run.last_at).total_seconds())
        if left > 0:
            raise Refusal("too_soon", too_soon, seconds=left)
    run.count, run.last_at = run.count + 1, now
    run.save()


def _address_key(request: HttpRequest) -> str:
    sender = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):  # With IPv6, one device can pick any address of its network.
        address = IPv6Address(sender)
        sender = str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return f"from-{_digest(sender)}"


def _known_device(request: HttpRequest, name: str) -> str:
    try:
        key = Signer(salt=_SALT).unsign(remembered(request, _COOKIE))
    except BadSignature:
        return ""
    return key if key.startswith(_digest(name)) else ""


def _digest(text: str) -> str:
    """Hashes a name before it is stored, since people sometimes type their password there."""
    return salted_hmac(_SALT, match_key(text), algorithm="sha256").hexdigest()[:32]
