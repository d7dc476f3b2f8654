"""The OpenAPI description and its page. They hold nothing of the club's, so need no token."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from club.api.v1.operations import api
from club.base.errors import API_ROOT
from club.base.middleware import POLICY


@require_GET
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_description(), json_dumps_params={"ensure_ascii": False})


@require_GET
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "api/docs.html")
    # Swagger UI's style sheet holds its icons as data: addresses.
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return response


@cache
def _description() -> dict[str, Any]:
    return api.get_openapi_schema(path_prefix=API_ROOT)
