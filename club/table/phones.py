"""Which phones may change a game: staff's, the one that began it, and any that scan its code."""

import hashlib
import secrets

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from club.base.preferences import remember, remembered
from club.members.changes import write_transaction
from club.table.models import Scorecard

_COOKIE = "table_phone"
_MOST_PHONES = 50


def secret_of(request: HttpRequest) -> str:
    """Returns the phone's secret. Its first page sets it, so a lost response can't lock it out."""
    return remembered(request, _COOKIE) or secrets.token_urlsafe(16)


def set_cookie(secret: str, request: HttpRequest, response: HttpResponse) -> None:
    if secret != remembered(request, _COOKIE):
        remember(response, _COOKIE, secret)


def phone_id(secret: str) -> str:
    """Hashes a phone's secret for storing, so that a backup doesn't give its cookie away."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def code_of(card: Scorecard) -> str:
    return salted_hmac("table code", card.key, algorithm="sha256").hexdigest()[:20]


def is_code(card: Scorecard, given: str) -> bool:
    return constant_time_compare(given, code_of(card))


def admit(card: Scorecard, phone: str) -> None:
    with write_transaction():
        stored = Scorecard.objects.filter(pk=card.pk)
        if phone not in (phones := stored.get().phones or []):
            stored.update(phones=[*phones[:1], *phones[1:][2 - _MOST_PHONES :], phone])
    card.refresh_from_db(fields=["phones"])


def claim(card: Scorecard, phone: str) -> None:
    """Gives a game that is older than `Scorecard.phones` to the first phone that changes it."""
    with write_transaction():
        Scorecard.objects.filter(pk=card.pk, phones__isnull=True).update(phones=[phone])
    card.refresh_from_db(fields=["phones"])
