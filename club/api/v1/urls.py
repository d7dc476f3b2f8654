"""The API's routes, each wrapped with the body size check and a JSON 405."""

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
    openapi_views,
    rules,
    seasons,
    standings,
    tournaments,
)
from club.api.v1.operations import api
from club.api.v1.parsing import check_size, error_response
from club.members.access import checks_tokens
from scoring import Refusal

View = Callable[..., HttpResponse]


def _wrapped(view: View) -> View:
    @checks_tokens
    def served(request: HttpRequest, **values: Any) -> HttpResponse:
        try:
            check_size(request)
        except Refusal as refusal:
            response = error_response(refusal)
        else:
            response = view(request, **values)
        if response.status_code == 405:
            allowed = ", ".join(sorted(response["Allow"].split(", ")))
            sentence = gettext_noop("This address takes only %(methods)s.")
            response = error_response(Refusal("method_not_allowed", sentence, methods=allowed))
            response["Allow"] = allowed
        return response

    return served


_routes = [
    path("docs", openapi_views.docs, name="docs"),
    path("openapi.json", openapi_views.openapi, name="openapi"),
    *(each for each in cast(list[URLPattern], api.urls[0]) if each.name != "api-root"),
]
urlpatterns = [path(str(each.pattern), _wrapped(each.callback), name=each.name) for each in _routes]
