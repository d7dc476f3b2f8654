"""A short code that stands for the viewers' link, for a TV or a PC that can't scan the poster."""

import re

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_noop

from club.base.text import match_key
from club.members import login_throttle
from club.members.models import Club
from scoring import Refusal

MINUTES = 10  # A code changes this often, and the one before it still works.
_COUNTED_AS = "\0screen code"  # No account can have this name.


def current_code(club: Club) -> str:
    """Nine digits, in groups of three."""
    return " ".join(re.findall("...", _code(club, 0)))


def check_code(request: HttpRequest, club: Club, typed: str) -> None:
    """Raises `Refusal` for a wrong code. Guesses are throttled as passwords are."""
    digits = re.sub(r"\D", "", match_key(typed))
    too_soon = gettext_noop("Too many wrong codes. Wait %(seconds)s s, then try again.")
    with login_throttle.attempt(request, _COUNTED_AS, too_soon):
        is_right = any(constant_time_compare(digits, _code(club, age)) for age in (0, 1))
        if not (is_right and club.viewing == Club.Viewing.LINK):
            sentence = gettext_noop("That code is wrong or too old. Ask the staff for a new one.")
            raise Refusal("wrong_code", sentence)


def _code(club: Club, age: int) -> str:
    period = int(timezone.now().timestamp()) // (MINUTES * 60) - age
    digest = salted_hmac("screen code", f"{club.viewer_link} {period}", algorithm="sha256")
    return f"{int(digest.hexdigest(), 16) % 10**9:09}"
