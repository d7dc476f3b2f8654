"""Who may open which route. A view that names no role is closed to everyone."""

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any, cast

from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django_htmx.middleware import HtmxDetails

from club.base.errors import error_page, forbidden
from club.base.text import error_message
from club.members import shared_device
from club.members.accounts import has_owner
from club.members.form_guards import View, earlier_redirect
from club.members.login_throttle import remember_device
from club.members.models import Account, Club
from club.members.stale import club_and_last_change
from club.members.viewers import had_old_link, may_view
from scoring import Refusal


class Role(IntEnum):
    ANYONE = 0  # even someone who may not see the standings
    VIEWER = 1
    STAFF = 2
    OWNER = 3


class ClubRequest(HttpRequest):
    """A request with the attributes that `AccessMiddleware` adds."""

    club: Club
    account: Account | None  # on a shared device, whoever tapped their name
    is_shared: bool
    counter_names: QuerySet[Account]  # those that a shared device offers
    role: Role
    is_staff: bool
    is_owner: bool
    is_owners_page: bool
    prints_viewers_copy: bool  # Staff see real names on this page, and viewers don't.
    is_published: bool  # It becomes a static page, which is read on later days too.
    seen_change: int | None  # the log's last line, before the view read anything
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


def checks_tokens(view: View) -> View:
    """Marks an API view, which takes its role from a token and ignores cookies."""
    vars(view)["checks_tokens"] = True
    return csrf_exempt(view)


def require_switch(is_on: bool) -> None:
    """Answers 404 for a page of something that the club has switched off."""
    if not is_on:
        raise Http404


def act_as(request: ClubRequest, role: Role) -> None:
    request.role = role
    request.is_staff = role >= Role.STAFF
    request.is_owner = role >= Role.OWNER


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: ClubRequest, view: View, *_args: Any) -> HttpResponse | None:
        request.club, last_change = club_and_last_change()
        request.seen_change = last_change if request.method == "GET" else None
        timezone.activate(request.club.zone)
        if hasattr(view, "checks_tokens"):
            return None
        identify(request)
        needed = getattr(view, "role", None)
        request.is_owners_page = needed == Role.OWNER
        request.prints_viewers_copy = (
            needed == Role.VIEWER and request.is_staff and request.club.nicknames_only
        )
        if needed is None:
            return forbidden(request)
        if request.role < needed:
            return earlier_redirect(request, view) or _deny(request, needed)
        if request.method == "POST" and not hasattr(view, "form_guard"):  # See `form_guards`.
            return HttpResponseNotAllowed(["GET", "HEAD"])
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Shows an error page for a failed write that no form has reported."""
        if isinstance(error, Refusal) and error.code == "not_saved":
            return error_page(request, 503, _("There was a problem saving"), error_message(error))
        return None

    def process_response(self, request: ClubRequest, response: HttpResponse) -> HttpResponse:
        if "Cache-Control" not in response.headers:
            patch_cache_control(response, private=True, no_cache=True)
        was_answered = hasattr(request, "is_shared") and response.status_code < 400
        if was_answered and request.user.is_authenticated and not shared_device.is_shared(request):
            remember_device(request, response, request.user.get_username())
        return response


def identify(request: ClubRequest) -> None:
    user = request.user if isinstance(request.user, Account) else None
    if user and shared_device.is_shared(request) and user.role != Account.Role.OWNER:
        logout(request)  # Whoever shared the device may no longer do so.
        user = None
    request.is_shared = user is not None and shared_device.is_shared(request)
    request.account = shared_device.active_account(request) if request.is_shared else user
    request.counter_names = shared_device.selectable_accounts()
    role, wants_viewers_copy = _role(request), request.headers.get("Jancho-As") == "viewer"
    act_as(request, min(role, Role.VIEWER) if wants_viewers_copy else role)


def viewing_denied(request: ClubRequest, *, by_old_link: bool = False) -> HttpResponse:
    context = {
        "by_old_link": by_old_link or had_old_link(request, request.club),
        "next": "/" if by_old_link else _return_path(request),
    }
    return render(request, "members/shut_out.html", context, status=403)


def _role(request: ClubRequest) -> Role:
    if not request.account:
        is_let_in = request.is_shared or may_view(request, request.club)
        return Role.VIEWER if is_let_in else Role.ANYONE
    role = Role[request.account.role.upper()]
    return (
        min(role, Role.STAFF)
        if request.is_shared and not shared_device.is_unlocked(request)
        else role
    )


def _deny(request: ClubRequest, needed: Role) -> HttpResponse:
    if request.is_shared and needed == Role.OWNER:
        route, advice = "members:unlock", _("This needs an owner’s password. Reload the page.")
    elif request.is_shared:
        route, advice = "members:tap", _("Reload the page and tap your name.")
    elif request.account:
        return forbidden(request)
    elif needed == Role.VIEWER and not request.htmx:
        return viewing_denied(request) if has_owner() else redirect("server:setup")
    else:
        route = "members:sign_in"
        advice = _("You are signed out. Reload the page and sign in again.")
    if request.htmx:  # A redirect would put another page in place of what was typed.
        return error_page(request, 401, _("Sign in"), advice)
    return redirect_to_login(_return_path(request), route)


def _return_path(request: ClubRequest) -> str:
    """Returns the path to go to after signing in. For a POST, that is the form's own page."""
    if request.method != "POST":
        return request.get_full_path()
    origin, page = request.build_absolute_uri("/"), request.headers.get("Referer", "")
    return "/" + page.removeprefix(origin) if page.startswith(origin) else "/"
