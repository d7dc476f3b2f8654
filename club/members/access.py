"""Who may open which route. A view that names no role is closed to everyone."""

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from club.base.errors import error_page, forbidden
from club.members.models import Account, Club

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Role(IntEnum):
    ANYONE = 0
    VIEWER = 1
    STAFF = 2
    OWNER = 3


class ClubRequest(HttpRequest):
    """A request as views get it."""

    club: Club
    account: Account | None
    role: Role
    is_staff: bool
    is_owner: bool
    htmx: HtmxDetails


def allow(role: Role) -> Callable[[View], View]:
    """Opens a view to this role and those above it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def allowed(*args: Any, **kwargs: Any) -> HttpResponseBase:
            return view(*args, **kwargs)

        vars(allowed)["role"] = role
        return cast(View, allowed)

    return decorate


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: ClubRequest, view: View, *_args: Any) -> HttpResponse | None:
        request.club = Club.load()
        request.account = request.user if isinstance(request.user, Account) else None
        request.role = Role[request.account.role.upper()] if request.account else Role.VIEWER
        request.is_staff = request.role >= Role.STAFF
        request.is_owner = request.role >= Role.OWNER
        timezone.activate(request.club.zone)

        needed = getattr(view, "role", None)
        if needed is not None and request.role >= needed:
            return None
        if needed is None or request.account:
            return forbidden(request)
        if request.htmx:  # A redirect would put the sign-in page in place of what was typed.
            advice = _("You are signed out. Reload the page and sign in again.")
            return error_page(request, 401, _("Sign in"), advice)
        return redirect_to_login(request.get_full_path())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "Cache-Control" not in response.headers:
            patch_cache_control(response, private=True, no_cache=True)
        return response
