"""Signing in, and the forms that make and change accounts."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from club.base.edit_form import EditForm
from club.base.forms import Form
from club.members.access import ClubRequest
from club.members.accounts import active_owners
from club.members.login_throttle import attempt
from club.members.models import MAX_NAME, Account
from club.members.shared_device import selectable_accounts

MAX_PASSWORD = 200
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class RevealablePassword(forms.PasswordInput):
    """A password box with a button that shows it, since a new password is typed only once."""

    template_name = "members/password_input.html"


class PasswordField(forms.CharField):
    def __init__(self, *, is_new: bool, **options: Any) -> None:
        purpose = "new-password" if is_new else "current-password"
        widget = RevealablePassword({"autocomplete": purpose, **_AS_TYPED}, render_value=is_new)
        if is_new:
            options["help_text"] = _("At least 8 characters, and not a common one.")
            options["validators"] = [validate_password]
        super().__init__(strip=False, max_length=MAX_PASSWORD, widget=widget, **options)


class SignInForm(AuthenticationForm, Form):
    request: HttpRequest
    username = forms.CharField(
        label=_("Sign-in name"),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, **_AS_TYPED}),
    )
    password = PasswordField(label=_("Password"), is_new=False)
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong, or the account is switched off."),
    }

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with self.showing_refusal(), attempt(self.request, self.cleaned_data["username"]):
                super().clean()
        return self.cleaned_data


class NewAccountForm(Form):
    username = forms.CharField(
        label=_("Sign-in name"),
        help_text=_("Japanese is fine. Capitals and character width make no difference."),
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "username", **_AS_TYPED}),
    )
    password = PasswordField(label=_("Password"), is_new=True)


class RoleForm(Form):
    role = forms.ChoiceField(
        label=_("Role"),
        help_text=_(
            "Viewers only see the standings, and several people can share one such account. "
            "Staff enter games and keep the members. Owners also change everything else."
        ),
        choices=Account.Role.choices[::-1],
        initial=Account.Role.STAFF,
        widget=forms.RadioSelect,
    )


class AddAccountForm(NewAccountForm, RoleForm):
    field_order = ["username", "password", "role"]


class AccessForm(EditForm, RoleForm):
    is_active = forms.BooleanField(
        label=_("Can sign in"),
        help_text=_("Switching this off signs the account out. What it entered stays."),
        required=False,
    )


class SetPasswordForm(Form):
    password = PasswordField(label=_("New password"), is_new=True)


class LostPasswordForm(SetPasswordForm):
    owner = forms.ModelChoiceField(active_owners(), label=_("Sign-in name"), empty_label=None)
    field_order = ["owner", "password"]


class OwnPasswordForm(SetPasswordForm):
    current = PasswordField(label=_("Current password"), is_new=False)
    field_order = ["current", "password"]

    def __init__(self, request: HttpRequest, account: Account) -> None:
        super().__init__(request.POST or None)
        self.request, self.account = request, account

    def clean_current(self) -> None:
        with self.showing_refusal(), attempt(self.request, self.account.username):
            if not self.account.check_password(self.cleaned_data["current"]):
                raise forms.ValidationError(_("That is not your current password."))


class TapForm(Form):
    account = forms.ModelChoiceField(
        selectable_accounts(),
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("That name can’t be used now. Tap another.")
        ),
    )


class UnlockForm(Form):
    owner = forms.ModelChoiceField(active_owners(), label=_("Owner"), empty_label=None)
    password = PasswordField(label=_("Password"), is_new=False)

    def __init__(self, request: ClubRequest) -> None:
        super().__init__(request.POST or None, initial={"owner": request.account})
        self.request = request
        # The browser of a shared device must not offer to keep it.
        self.fields["password"].widget.attrs |= {"autocomplete": "off", "autofocus": True}

    def clean(self) -> None:
        if self.errors:
            return
        owner, password = self.cleaned_data["owner"], self.cleaned_data["password"]
        with self.showing_refusal(), attempt(self.request, owner.username):
            if not owner.check_password(password):
                raise forms.ValidationError({"password": _("The password is wrong.")})
