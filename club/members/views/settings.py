"""The club's settings."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.members.access import ClubRequest, Role, allow
from club.members.changes import change_settings
from club.members.form_guards import once
from club.members.forms.settings import SettingsForm


@allow(Role.OWNER)
@once
def club_settings(request: ClubRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, initial=model_to_dict(request.club))
    if form.is_valid():
        with form.showing_refusal():
            change_settings(request.account, **form.cleaned_data)
            messages.success(request, _("The settings were saved."))
            return redirect("members:settings")
    return render(request, "members/settings.html", {"form": form})
