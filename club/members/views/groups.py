"""The owner's page for the house's list of groups."""

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.base.text import match_key
from club.members import groups
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import MAX_GROUP_NAME, Group
from club.members.stale import check_unchanged

USUAL = (_("General"), _("Women"), _("Seniors"), _("Students"))


@allow(Role.OWNER)
@once
def group_list(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _change(request)
        return redirect("members:groups")
    listed = Q(members__merged_into=None, members__is_withdrawn=False)
    found = Group.objects.annotate(size=Count("members", filter=listed)).order_by("pk")
    taken = groups.groups_by_key()
    context = {
        "groups": found,
        "usual": [name for name in USUAL if match_key(str(name)) not in taken],
        "longest": MAX_GROUP_NAME,
    }
    return render(request, "members/groups.html", context)


def _change(request: ClubRequest) -> None:
    name = request.POST.get("name", "").strip()
    if "group" not in request.POST:
        groups.add_group(name, request.account)
        return
    check_unchanged(request, "club.groups_changed")
    group = get_object_or_404(Group, pk=parse_id(request.POST["group"]))
    if "remove" in request.POST:
        groups.remove_group(group, request.account)
    else:
        groups.rename_group(group, name, request.account)
