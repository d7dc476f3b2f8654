"""The pages for requests that can't be answered."""

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """It reads no database, which may be the very thing that failed."""
    if request.headers.get("HX-Request"):
        return HttpResponse(advice, status=status, content_type="text/plain; charset=utf-8")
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
    advice = _("Saved games are safe. Try again, and if this repeats, restart Jancho on the PC.")
    return error_page(request, 500, _("Something went wrong"), advice)
