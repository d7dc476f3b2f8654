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

from club.base.forms import refusal_as_message
from club.members.access import ClubRequest, Role, allow
from club.members.accounts import has_owner
from club.members.models import Account
from club.members.once import once
from club.server.backups import opening, second_folder
from club.server.backups.forms import UploadForm
from club.server.backups.restore_views import offer
from club.server.connection import let_phones_in
from club.server.links import has_token
from club.server.setup_forms import Setup


@allow(Role.ANYONE)
@once
def setup(request: ClubRequest) -> HttpResponse:
    if has_owner():
        messages.info(request, _("This club has already been set up."))
        return redirect("home" if request.account else "members:sign_in")
    if not has_token(request, "server:setup"):
        return render(request, "server/no_link.html", {"loss": opening.loss()})
    if request.method != "POST" and "new" not in request.GET and (loss := opening.loss()):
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
    return redirect("server:connect" if page.wants_phones else "ledger:enter")


def _offer_backups(request: ClubRequest, loss: str) -> HttpResponse:
    token = {"token": request.GET["token"]}
    restore = reverse("server:setup_restore", query=token)
    context = offer(UploadForm()) | {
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
    owners = Account.objects.filter(role=Account.Role.OWNER, is_active=True)
    login(request, get_object_or_404(owners.order_by("pk")[:1]))
    return redirect("league:standings")
