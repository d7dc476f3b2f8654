"""Every address of the API, with what all of them share."""

from collections.abc import Callable
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_noop

# Importing a module adds its operations to `api`.
from club.api.v1 import (  # noqa: F401
    feed,
    game_reading,
    game_writing,
    members,
    reference,
    rules,
    seasons,
    standings,
)
from club.api.v1.operations import api
from club.api.v1.wire import check_size, refused
from club.members.access import checks_tokens
from scoring import Refusal

View = Callable[..., HttpResponse]

# A page on any site may call: it has to hold a token, since no cookie counts.
_CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
}
_PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}


def _served(view: View) -> View:
    @checks_tokens
    def served(request: HttpRequest, **values: Any) -> HttpResponse:
        try:
            check_size(request)
        except Refusal as refusal:
            response = refused(refusal)
        else:
            response = view(request, **values)
        if response.status_code == 405:
            response = _other_method(request, ", ".join(sorted(response["Allow"].split(", "))))
        for header, value in _CROSS_ORIGIN.items():
            response[header] = value
        return response

    return served


def _other_method(request: HttpRequest, allowed: str) -> HttpResponse:
    if request.method == "OPTIONS":
        headers = _PREFLIGHT | {"Access-Control-Allow-Methods": allowed}
        response = HttpResponse(status=204, headers=headers)
    else:
        sentence = gettext_noop("This address takes only %(methods)s.")
        response = refused(Refusal("method_not_allowed", sentence, methods=allowed))
    response["Allow"] = allowed
    return response


_routes = [
    path("docs", reference.docs, name="docs"),
    path("openapi.json", reference.openapi, name="openapi"),
    *(each for each in cast(list[URLPattern], api.urls[0]) if each.name != "api-root"),
]
urlpatterns = [path(str(each.pattern), _served(each.callback), name=each.name) for each in _routes]
