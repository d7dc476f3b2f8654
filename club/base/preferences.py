"""What a device remembers, such as large print: in cookies, so that viewers need no account."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

PRINT_SIZES = ("normal", "large")


def remember(response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(
        settings.COOKIE_PREFIX + name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(response: HttpResponseBase, name: str) -> None:
    response.delete_cookie(settings.COOKIE_PREFIX + name)


def remembered(request: HttpRequest, name: str) -> str:
    return request.COOKIES.get(settings.COOKIE_PREFIX + name, "")


def redirect_back(request: HttpRequest, default: str = "home") -> HttpResponse:
    """Redirects to the form's `next` if that is on this site, and otherwise to `default`."""
    target = request.POST.get("next", "")
    return redirect(target if is_own_path(target) else default)


def is_own_path(target: str) -> bool:
    return target.startswith("/") and url_has_allowed_host_and_scheme(target, None)


@require_POST
def set_display(request: HttpRequest) -> HttpResponse:
    response = redirect_back(request)
    if request.POST.get("print") in PRINT_SIZES:
        remember(response, "print", request.POST["print"])
    return response


def display_context(request: HttpRequest) -> dict[str, object]:
    club = getattr(request, "club", None)  # An error page may have none.
    size = remembered(request, "print")
    if size not in PRINT_SIZES:
        size = "large" if club and club.large_print else "normal"
    return {"print_size": size, "is_demo": settings.DEMO, "csrf_cookie": settings.CSRF_COOKIE_NAME}
