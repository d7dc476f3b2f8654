"""The pages for requests that can't be answered, and the JSON that programs get instead."""

import json
import sys
from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from club.base.database import is_corruption
from scoring import Refusal

API_ROOT = "/api/v1/"
_API_CODES = {400: "bad_input", 404: "not_found", 413: "too_big", 503: "unavailable"}


def json_error(status: int, code: str, message: str) -> HttpResponse:
    text = json.dumps({"error": {"code": code, "message": message}}, ensure_ascii=False)
    # A message may quote half of a surrogate pair, which UTF-8 can't carry.
    body = text.encode(errors="replace")
    return HttpResponse(body, status=status, content_type="application/json; charset=utf-8")


def text_error(status: int, message: str) -> HttpResponse:
    """For a page's script, which shows any plain text that a failed request gets."""
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith(API_ROOT)


Parsed = TypeVar("Parsed")


def parsed_or_404(parse: Callable[[str], Parsed], text: str) -> Parsed:
    """Parses a day or a month in a URL, and answers 404 if it is invalid."""
    try:
        return parse(text)
    except Refusal:
        raise Http404 from None


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """Renders an error without reading the database, which may be what failed."""
    if is_for_api(request):
        return json_error(status, _API_CODES.get(status, "server_error"), advice)
    if request.headers.get("HX-Request"):
        return text_error(status, advice)
    context = {"status": status, "title": title, "advice": advice}
    return render(request, "base/error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        advice = _("More was sent than a form can hold. Nothing was changed.")
        return error_page(request, 413, _("That is too much at once"), advice)
    advice = _("The address or the form was not in the expected shape. Nothing was changed.")
    return error_page(request, 400, _("That could not be read"), advice)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = _("This page is not open to your account. Ask the club's owner.")
    return error_page(request, 403, _("Not allowed"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was changed. Reload the page and try again, with cookies switched on.")
    return error_page(request, 403, _("This page was open too long"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The address may be mistyped, or the link may be an old one.")
    return error_page(request, 404, _("There is no such page"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if (error := sys.exception()) and is_corruption(error):
        advice = _(
            "Keep the scores on paper for now. On the PC, close Jancho and start it again: it "
            "rescues what it can and offers its backups."
        )
        return error_page(request, 500, _("Your club’s data is damaged"), advice)
    advice = _("Saved games are safe. Try again, and if this repeats, restart Jancho on the PC.")
    is_outage = is_for_api(request) and isinstance(
        sys.exception(), OperationalError | InterfaceError
    )
    return error_page(request, 503 if is_outage else 500, _("Something went wrong"), advice)
