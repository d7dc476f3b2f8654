"""Sharing a device, tapping a name on it, and giving it an owner's powers for a while."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.base.errors import error_page
from club.base.preferences import redirect_back
from club.members import shared_device
from club.members.access import ClubRequest, Role, allow, identify
from club.members.form_guards import once, own_guards
from club.members.forms.accounts import TapForm, UnlockForm


@allow(Role.OWNER)
@once
def share(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        shared_device.share(request, request.account)
        return redirect("members:tap")
    return render(request, "members/share.html")


@allow(Role.ANYONE)  # Until a name is tapped, a shared device is nobody's.
@own_guards
def tap(request: ClubRequest) -> HttpResponse:
    if not request.is_shared:
        return _not_shared(request)
    form = TapForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        shared_device.switch_account(request, form.cleaned_data["account"])
        if not request.htmx:
            return redirect_back(request)
        identify(request)
    if request.htmx:
        return render(request, "members/turn.html", {"problem": form.errors.get("account")})
    return render(request, "members/tap.html", {"form": form, "next": _next(request)})


@allow(Role.ANYONE)
@own_guards
def unlock(request: ClubRequest) -> HttpResponse:
    if not request.is_shared:
        return _not_shared(request)
    form = UnlockForm(request)
    if form.is_valid():
        shared_device.switch_account(request, form.cleaned_data["owner"], as_owner=True)
        return redirect_back(request, "members:menu")
    context = {"form": form, "next": _next(request), "minutes": shared_device.OWNER_MINUTES}
    return render(request, "members/unlock.html", context)


def _next(request: ClubRequest) -> str:
    return request.POST.get("next") or request.GET.get("next", "")


def _not_shared(request: ClubRequest) -> HttpResponse:
    if request.htmx:
        advice = _("You are signed out. Reload the page and sign in again.")
        return error_page(request, 401, _("Sign in"), advice)
    return redirect("home" if request.is_staff else "members:sign_in")
