from http import HTTPStatus

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from club.base.downloads import words_for_file_name
from club.base.forms import refusal_as_message
from club.base.text import error_message
from club.members.access import ClubRequest, Role, allow
from club.members.changes import change_settings
from club.members.finding import SHOWN
from club.members.form_guards import once_without_write_lock, own_guards
from club.members.models import Club
from club.members.roster import search_members
from club.publishing import automatic, services, state
from club.publishing.forms import PublishingForm
from club.publishing.names import readable_names
from club.publishing.troubles import Trouble


@allow(Role.OWNER)
@once_without_write_lock
@sensitive_post_parameters()
def settings_page(request: ClubRequest) -> HttpResponseBase:
    form = _form(request)
    if form.is_valid():
        with form.showing_refusal():
            return _publish(request, form)
    language = request.club.language
    context = {
        "form": form,
        "now": form.now,
        "real_names": readable_names(Club(language=language), SHOWN),
        "nicknames": readable_names(Club(language=language, nicknames_only=True), SHOWN),
        "unlisted": max(search_members().count() - SHOWN, 0),
    }
    return render(request, "publishing/settings.html", context)


def _publish(request: ClubRequest, form: PublishingForm) -> HttpResponseBase:
    asked = form.cleaned_data
    change_settings(request.account, nicknames_only=asked["nicknames_only"])
    if asked["way"] == "zip":
        packed = services.zipped_site(
            is_secret=asked["is_secret"], with_pocket=asked["with_pocket"]
        )
        return FileResponse(packed, as_attachment=True, filename=_zip_name(request.club))
    services.publish_to(form.destination, request.account, with_pocket=asked["with_pocket"])
    automatic.start()
    return redirect("publishing:settings")


def _zip_name(club: Club) -> str:
    words = ["jancho-site", words_for_file_name(club.name), f"{timezone.localtime():%F}"]
    return "-".join(filter(None, words)) + ".zip"


@allow(Role.OWNER)
@own_guards
@require_POST
@sensitive_post_parameters()
def try_it(request: ClubRequest) -> HttpResponse:
    """Answers with a sentence alone, so that the form keeps the password that was typed."""
    form, problems = _form(request), []
    if not form.is_valid():
        problems = [f"{each.label}: {error}" for each in form for error in each.errors]
        problems += map(str, form.non_field_errors())
    elif form.cleaned_data["way"] != "zip":
        try:
            services.try_destination(form.destination)
        except Trouble as trouble:
            problems = [error_message(trouble)]
    return render(request, "publishing/tried.html", {"problems": problems})


@allow(Role.OWNER)
@require_safe
def status(request: ClubRequest) -> HttpResponse:
    if (now := state.load()).is_asked:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "publishing/status.html", {"now": now})


@allow(Role.OWNER)
@once_without_write_lock
@require_POST
def act(request: ClubRequest) -> HttpResponse:
    """The buttons. Each names the place that it was shown for, in case that has changed since."""
    action = request.POST.get("action")
    with refusal_as_message(request):
        if request.POST.get("place") != state.load().mark:
            messages.error(
                request, _("This was changed after you opened the page, so nothing was saved.")
            )
        elif action == "stop":
            services.stop(request.account)
        elif action == "replace":
            services.replace_address(request.account)
        elif action == "trust":
            services.trust_key(request.POST.get("key", ""))
        elif action == "forget":
            services.forget_old_places()
        else:
            services.send_now()
    automatic.start()
    return redirect("publishing:settings")


def _form(request: ClubRequest) -> PublishingForm:
    return PublishingForm(request.POST or None, state.load(), request.club.nicknames_only)
