"""The pages behind the links that `serve` prints."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from club.members.access import ClubRequest, Role, allow
from club.members.accounts import has_owner
from club.members.models import Account
from club.members.once import once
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
        return render(request, "server/no_link.html")
    page = Setup(request.POST if request.method == "POST" else None)
    owner = page.save()
    if owner is None:
        return render(request, "server/setup.html", {"setup": page})
    login(request, owner)
    messages.success(request, _("Your club is ready. Everything you chose can be changed later."))
    let_phones_in(request, page.wants_phones)
    return redirect("server:connect" if page.wants_phones else "ledger:enter")


@allow(Role.ANYONE)
def open_demo(request: ClubRequest) -> HttpResponse:
    if not (settings.DEMO and has_token(request, "server:demo")):
        raise Http404
    owners = Account.objects.filter(role=Account.Role.OWNER, is_active=True)
    login(request, get_object_or_404(owners.order_by("pk")[:1]))
    return redirect("league:standings")
