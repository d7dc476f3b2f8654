"""Whose game it is: staff's, the phone's that began it, and those that scanned its code."""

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
    """A phone gets it with its first page, so that no lost answer can lock it out of its game."""
    return remembered(request, _COOKIE) or secrets.token_urlsafe(16)


def hand_over(secret: str, request: HttpRequest, response: HttpResponse) -> None:
    if secret != remembered(request, _COOKIE):
        remember(response, _COOKIE, secret)


def phone_id(secret: str) -> str:
    """What is stored of a phone. A backup doesn't give its cookie away."""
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
    """A game that knows no phone, being older than `Scorecard.phones`, goes to the first to ask."""
    with write_transaction():
        Scorecard.objects.filter(pk=card.pk, phones__isnull=True).update(phones=[phone])
    card.refresh_from_db(fields=["phones"])
