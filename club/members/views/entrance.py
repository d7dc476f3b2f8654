"""Signing in and out, and the menu."""

from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from club.members.access import ClubRequest, Role, allow
from club.members.account_forms import SignInForm
from club.members.accounts import has_owner

_sign_in = LoginView.as_view(template_name="members/sign_in.html", form_class=SignInForm)
sign_out = allow(Role.ANYONE)(LogoutView.as_view())


@allow(Role.ANYONE)
def sign_in(request: ClubRequest) -> HttpResponseBase:
    return _sign_in(request) if has_owner() else redirect("server:setup")


@allow(Role.STAFF)
def menu(request: ClubRequest) -> HttpResponse:
    return render(request, "members/menu.html")
