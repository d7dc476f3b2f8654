"""Members' cards to print, each with a QR code of the member's own page."""

from datetime import timedelta
from urllib.parse import urljoin

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow
from club.members.models import Change, Group, Member
from club.members.roster import card_query, search_members
from club.members.viewers import viewer_path
from club.server.views.connection import addresses_of

ON_A_SHEET, SHEETS = 10, 4  # A card's code takes up to 4 kB of the page.
_NEW_FOR = timedelta(days=1)


@allow(Role.STAFF)
@require_safe
def cards(request: ClubRequest) -> HttpResponse:
    """`member` is one member's id. `of` is "new" or a group's id."""
    choices = {"": _("Everyone"), "new": _("Added in the last 24 hours")}
    choices |= {str(group.pk): group.name for group in Group.objects.all()}
    chosen = request.GET["of"] if request.GET.get("of") in choices else ""
    members = _members(request.GET.get("member"), chosen)
    page = Paginator(members, ON_A_SHEET * SHEETS).get_page(request.GET.get("page"))
    context = addresses_of(request) | {"page": page, "choices": choices, "chosen": chosen}
    links = [reverse("league:member", args=[each.pk]) + card_query(request.club) for each in page]
    if address := str(context.get("address", "")):  # A reader at this PC needs only the path.
        links = [urljoin(address, viewer_path(request.club, path)) for path in links]
    made = list(zip(page, links, strict=True))
    context["sheets"] = [made[at : at + ON_A_SHEET] for at in range(0, len(made), ON_A_SHEET)]
    return render(request, "server/cards.html", context)


def _members(one: str | None, chosen: str) -> QuerySet[Member]:
    if one is not None:
        return search_members().filter(pk=parse_id(one) or 0)
    members = search_members().filter(is_retired=False, is_guest=False)
    if chosen == "new":
        added = Change.objects.filter(code="member.added", at__gte=timezone.now() - _NEW_FOR)
        first = added.order_by("pk").first()
        return members.filter(pk__gte=first.data["member"]) if first else members.none()
    return members.filter(group=int(chosen)) if chosen else members
