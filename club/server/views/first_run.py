"""The pages behind the links that `serve` prints."""

from functools import partial
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from club.backups import second_folder, startup_checks
from club.backups.forms import BackupUploadForm
from club.backups.views.restore import offer
from club.base.forms import refusal_as_message
from club.members.access import ClubRequest, Role, allow
from club.members.accounts import active_owners, has_owner
from club.members.console_links import has_token
from club.members.form_guards import once
from club.members.models import Club
from club.server.forms import Setup
from club.server.views.connection import let_phones_in


@allow(Role.ANYONE)
@once
def setup(request: ClubRequest) -> HttpResponse:
    if has_owner():
        messages.info(request, _("This club has already been set up."))
        return redirect("home" if request.account else "members:sign_in")
    if not has_token(request, "server:setup"):
        return render(request, "server/no_link.html", {"loss": startup_checks.loss()})
    if request.method != "POST" and "new" not in request.GET and (loss := startup_checks.loss()):
        return _offer_backups(request, loss)
    page = Setup(request.POST if request.method == "POST" else None)
    owner = page.save()
    if owner is None:
        return render(request, "server/setup.html", {"setup": page})
    login(request, owner)
    messages.success(request, _("Your club is ready. Everything you chose can be changed later."))
    if place := page.second_place:
        # After the write lock, which a restore takes in the other order.
        transaction.on_commit(partial(_copy_backups_to, place, request))
    let_phones_in(request, page.wants_phones)
    return redirect("server:connect" if page.wants_phones else Club.load().counter_route)


def _offer_backups(request: ClubRequest, loss: str) -> HttpResponse:
    token = {"token": request.GET["token"]}
    restore = reverse("backups:setup_restore", query=token)
    context = offer(BackupUploadForm()) | {
        "loss": loss,
        "look_at": restore + "&",
        "upload_to": restore,
        "new_club": reverse("server:setup", query=token | {"new": "yes"}),
    }
    return render(request, "server/lost.html", context)


def _copy_backups_to(place: Path, request: ClubRequest) -> None:
    with refusal_as_message(request):
        second_folder.choose(place)


@allow(Role.ANYONE)
def open_demo(request: ClubRequest) -> HttpResponse:
    if not (settings.DEMO and has_token(request, "server:demo")):
        raise Http404
    login(request, get_object_or_404(active_owners()[:1]))
    return redirect("league:standings")
