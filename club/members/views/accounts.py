"""The owner's list of accounts, and everyone's own password."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from club.members.access import ClubRequest, Role, allow
from club.members.accounts import add_account, change_access, set_password
from club.members.form_guards import once, once_without_write_lock
from club.members.forms.accounts import AccessForm, AddAccountForm, OwnPasswordForm, SetPasswordForm
from club.members.models import Account
from club.members.shared_device import switch_account
from club.members.stale import check_unchanged


@allow(Role.OWNER)
def account_list(request: ClubRequest) -> HttpResponse:
    accounts = Account.objects.order_by("-is_active", "role", "pk")
    return render(request, "members/accounts.html", {"accounts": accounts})


@allow(Role.OWNER)
@once_without_write_lock
def add(request: ClubRequest) -> HttpResponse:
    form = AddAccountForm(request.POST or None, initial={"role": request.GET.get("role", "staff")})
    form.fields["username"].widget.attrs["autocomplete"] = "off"  # It is someone else's.
    if form.is_valid():
        with form.showing_refusal():
            account = add_account(by=request.account, **form.cleaned_data)
            messages.success(request, _("%(name)s can now sign in.") % {"name": account.username})
            return redirect("members:accounts")
    return render(request, "members/add_account.html", {"form": form})


@allow(Role.OWNER)
@once
def edit(request: ClubRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(Account, pk=pk)
    sets_password = "password" in request.POST
    if sets_password and account == request.account:  # That asks for the current one.
        return redirect("members:password")
    initial = {"role": account.role, "is_active": account.is_active}
    access = AccessForm(None if sets_password else request.POST or None, initial=initial)
    password = SetPasswordForm(request.POST if sets_password else None)
    if _password_saved(request, account, password):
        return redirect("members:accounts")
    if access.is_valid():
        with access.showing_refusal():
            change_access(account, request.account, **access.cleaned_data)
            done = _("The account %(name)s was saved.")
            messages.success(request, done % {"name": account.username})
            return redirect("home" if account == request.account else "members:accounts")
    context = {"account": account, "access": access, "password": password}
    return render(request, "members/account.html", context)


@allow(Role.STAFF)
@once_without_write_lock
def own_password(request: ClubRequest) -> HttpResponse:
    account = cast(Account, request.account)
    form = OwnPasswordForm(request, account)
    if _password_saved(request, account, form):
        update_session_auth_hash(request, account)
        if request.is_shared:
            switch_account(request, account)
        return redirect("members:menu")
    return render(request, "members/password.html", {"account": account, "form": form})


def _password_saved(request: ClubRequest, account: Account, form: SetPasswordForm) -> bool:
    if form.is_valid():
        with form.showing_refusal():
            check_unchanged(request, "account.password", account=account.pk)
            password, keep = form.cleaned_data["password"], "keep_tokens" in request.POST
            done = set_password(account, password, request.account, keep_tokens=keep)
            messages.success(request, done)
    return form.is_valid()
