"""The two links that `serve` prints. Having one shows that you can read the PC's console."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from club.members.models import Club


def secret_path(route: str) -> str:
    return f"{reverse(route)}?token={_token(route)}"


def has_token(request: HttpRequest, route: str) -> bool:
    return constant_time_compare(request.GET.get("token", ""), _token(route))


def _token(route: str) -> str:
    # Short enough for one line of a console, and to type on another device.
    signed = salted_hmac(
        route, str(Club.load().epoch), str(settings.SECRET_KEY), algorithm="sha256"
    )
    return signed.hexdigest()[:24]
