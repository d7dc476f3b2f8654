"""Signing in, and the forms that make and change accounts."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.members.models import MAX_NAME, Account

MAX_PASSWORD = 200
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class RevealablePassword(forms.PasswordInput):
    """A new password is typed once, so it can be looked at."""

    template_name = "members/password_input.html"


class PasswordField(forms.CharField):
    def __init__(self, *, is_new: bool, **options: Any) -> None:
        purpose = "new-password" if is_new else "current-password"
        widget = RevealablePassword({"autocomplete": purpose, **_AS_TYPED}, render_value=is_new)
        if is_new:
            options["help_text"] = _("At least 8 characters, and not a common one.")
            options["validators"] = [validate_password]
        super().__init__(strip=False, max_length=MAX_PASSWORD, widget=widget, **options)


class SignInForm(AuthenticationForm):
    username = forms.CharField(
        label=_("Sign-in name"),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, **_AS_TYPED}),
    )
    password = PasswordField(label=_("Password"), is_new=False)
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong, or the account is switched off."),
    }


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
        help_text=_("Staff enter games and keep the members. Owners also change everything else."),
        choices=Account.Role.choices[::-1],
        initial=Account.Role.STAFF,
        widget=forms.RadioSelect,
    )


class AddAccountForm(NewAccountForm, RoleForm):
    field_order = ["username", "password", "role"]


class AccessForm(RoleForm):
    is_active = forms.BooleanField(
        label=_("Can sign in"),
        help_text=_("Switching this off signs the account out. What it entered stays."),
        required=False,
    )


class SetPasswordForm(Form):
    password = PasswordField(label=_("New password"), is_new=True)


class OwnPasswordForm(SetPasswordForm):
    current = PasswordField(label=_("Current password"), is_new=False)
    field_order = ["current", "password"]

    def __init__(self, data: Any, account: Account) -> None:
        super().__init__(data)
        self.account = account

    def clean_current(self) -> None:
        if not self.account.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your current password."))
