"""Signing in and out, and the menu."""

from typing import Any

from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from club.members.access import ClubRequest, Role, allow
from club.members.account_forms import SignInForm
from club.members.accounts import has_owner
from club.members.journal import save_session, writing
from club.members.sharing import stop_sharing


class _SignIn(LoginView):
    template_name = "members/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        with form.showing_refusal(), writing():
            response = super().form_valid(form)
            stop_sharing(self.request)
            save_session(self.request)
        if form.errors:  # With this status, Django makes no second try at saving the session.
            return self.render_to_response(self.get_context_data(form=form), status=503)
        return response


@allow(Role.ANYONE)
def sign_in(request: ClubRequest) -> HttpResponseBase:
    return _SignIn.as_view()(request) if has_owner() else redirect("server:setup")


@allow(Role.ANYONE)
def sign_out(request: ClubRequest) -> HttpResponseBase:
    with writing():
        return LogoutView.as_view()(request)


@allow(Role.STAFF)
def menu(request: ClubRequest) -> HttpResponse:
    return render(request, "members/menu.html")
