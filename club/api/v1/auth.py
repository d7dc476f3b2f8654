"""Who may call which operation."""

from typing import cast

from django.http import HttpRequest
from django.utils.translation import gettext_noop
from ninja.security import HttpBearer

from club.api.models import Token
from club.api.tokens import find_token
from club.api.v1 import throttle
from club.members.access import ClubRequest, Role, act_as
from scoring import Refusal

_ROLES: dict[str, Role] = {Token.Access.READ: Role.VIEWER, Token.Access.WRITE: Role.STAFF}


class ApiRequest(ClubRequest):
    auth: Token


class Bearer(HttpBearer):
    def __init__(self, needed: Role) -> None:
        super().__init__()
        self.needed = needed

    def __call__(self, request: HttpRequest) -> Token:
        token: Token | None = super().__call__(request)
        if token is None:
            throttle.count_request(
                f"address:{request.META.get('REMOTE_ADDR')}", throttle.WITHOUT_TOKEN
            )
            sentence = gettext_noop(
                "Send a working token in the header “Authorization: Bearer TOKEN”. "
                "The club's owner makes them."
            )
            raise Refusal("unauthorized", sentence)
        throttle.count_request(token.digest, throttle.PER_TOKEN)
        if _ROLES[token.access] < self.needed:
            raise Refusal("forbidden", gettext_noop("This token can only read."))
        act_as(cast(ClubRequest, request), _ROLES[token.access])
        return token

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return find_token(token.strip())
