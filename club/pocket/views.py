"""The pocket score sheet on a hosted Jancho, and the page that takes a shared evening."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST
from whitenoise.media_types import MediaTypes

from club.base.errors import text_error
from club.base.text import error_message
from club.ledger.entry.page_data import club_state
from club.ledger.models import EntryLink
from club.ledger.views.submission import requires_entry_link
from club.members.access import ClubRequest, Role, allow
from club.members.cache import cache_version, cached
from club.members.form_guards import once, own_guards
from club.pocket import replies
from club.pocket.files import PAGE, pocket_files
from club.pocket.message import MAX_BYTES, PhoneEvening, read_evenings
from club.pocket.preview import preview
from scoring import Refusal


@allow(Role.STAFF)
@once
def receive(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        files = [each.read(MAX_BYTES + 1) for each in request.FILES.getlist("file")]
        return preview(request, b"\n".join([request.POST.get("text", "").encode(), *files]))
    context = {}
    if request.is_secure():
        context["staff_address"] = request.build_absolute_uri(reverse("pocket:sheet"))
        for link in EntryLink.objects.all() if request.is_owner else ():
            path = reverse("pocket:players_sheet", args=[link.token])
            context["players_address"] = request.build_absolute_uri(path)
    return render(request, "pocket/receive.html", context)


@allow(Role.STAFF)
def sheet(request: ClubRequest, file: str = PAGE) -> HttpResponse:
    return _file(request, file, reverse("pocket:send"), reverse("pocket:receive"))


@requires_entry_link
def players_sheet(request: ClubRequest, token: str, file: str = PAGE) -> HttpResponse:
    return _file(request, file, reverse("pocket:players_send", args=[token]), "")


@ensure_csrf_cookie
def _file(request: ClubRequest, path: str, send_to: str, preview_at: str) -> HttpResponse:
    build = partial(pocket_files, request.club, send_to=send_to, preview_at=preview_at)
    files = cached(cache_version(request.club), ("pocket", send_to), build)
    if path not in files:
        raise Http404
    kind = MediaTypes(extra_types={".webmanifest": "application/manifest+json"}).get_type(path)
    return HttpResponse(files[path], content_type=kind)


@allow(Role.STAFF)
@own_guards
@require_POST
def send(request: ClubRequest) -> HttpResponse:
    return _reply(request, partial(replies.take_from_staff, by=request.account))


@requires_entry_link
@own_guards
@require_POST
def players_send(request: ClubRequest, token: str) -> HttpResponse:
    return _reply(request, replies.take_from_players)


def _reply(
    request: ClubRequest, take: Callable[[PhoneEvening], dict[str, replies.Reply]]
) -> HttpResponse:
    try:
        games = take(read_evenings(request.POST.get("text", "").encode())[0])
    except Refusal as refusal:
        if refusal.code == "not_saved":
            raise
        return text_error(422, error_message(refusal))
    return JsonResponse({"games": games, "now": club_state(request.club)["now"]})
