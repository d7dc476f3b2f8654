"""The list of members, and adding and changing one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.parsing import parse_id
from club.base.preferences import is_own_path
from club.members import roster
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.forms.members import MemberForm, NewMemberForm
from club.members.house_rules import has_results_before
from club.members.listing import tab_of, tabs_of
from club.members.models import Member
from club.members.roster import add_member, change_member, search_members
from club.members.walk_ins import without_earlier

PAGE_SIZE = 100
_LONG_LIST = 20  # Its tools go above it.


@allow(Role.STAFF)
def member_list(request: ClubRequest) -> HttpResponse:
    text, key = _typed(request, "q"), request.GET.get("group", "")
    tabs = tabs_of(found := without_earlier(search_members(text), request.club, text))
    if key not in tabs:
        meant = text and (roster.find_by_number(text) or roster.find_by_card(text))
        key = tab_of(meant) if meant else next((x for x in tabs if tabs[x].size), "members")
    paginator = Paginator(found.filter(**tabs[key].only).select_related("group"), PAGE_SIZE)
    paginator.count = tabs[key].size  # It would ask again.
    page = paginator.get_page(request.GET.get("page"))
    has_numbers = any(member.number for member in page)
    context = {
        "text": text,
        "searched_by": _("Name or number") if has_numbers else _("Name, reading or nickname"),
        "group": key,
        "groups": [(each, tab.label, tab.size) for each, tab in tabs.items()],
        "any_found": any(tab.size for tab in tabs.values()),
        "is_long": paginator.count > _LONG_LIST,
        "page": page,
    }
    return render(request, "members/found.html" if request.htmx else "members/list.html", context)


@allow(Role.STAFF)
@once
def add(request: ClubRequest) -> HttpResponse:
    """Adds a member, and redirects to an empty form for the next one."""
    initial = {"name": _typed(request, "name"), "is_guest": "guest" in request.GET}
    form = NewMemberForm(request.POST or None, initial=initial)
    if form.is_valid():
        with form.showing_refusal():
            member = add_member(by=request.account, **form.cleaned_data)
            messages.success(request, _("%(name)s was added.") % {"name": member.label})
            return redirect(reverse("members:add") + ("?guest" if member.is_guest else ""))
    first = next((name for name in form.fields if name in form.errors), "name")
    form.fields[first].widget.attrs["autofocus"] = True
    latest = search_members().select_related("group").order_by("-pk")[:5]
    return render(request, "members/add.html", {"form": form, "latest": latest})


@allow(Role.STAFF)
@once
def edit(request: ClubRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    if member.merged_into_id:
        if request.POST:
            sentence = _("Nothing was saved, because %(name)s has been merged into this member.")
            messages.error(request, sentence % {"name": member.label})
        return redirect("members:edit", member.merged_into_id)
    offers_past = request.is_owner and has_results_before(
        request.club.today().replace(day=1), member
    )
    form = MemberForm(request.POST or None, initial=model_to_dict(member), offers_past=offers_past)
    if form.is_valid():
        with form.showing_refusal():
            member = change_member(member, request.account, **form.cleaned_data)
            messages.success(request, _("%(name)s was saved.") % {"name": member.label})
            if is_own_path(back := request.GET.get("next", "")):
                return redirect(back)
            return redirect(reverse("members:list", query={"group": tab_of(member)}))
    context = {"form": form, "member": member, "aliases": roster.aliases_of(member)}
    context["merged_notes"] = member.merged.exclude(note__in=("", member.note))
    return render(request, "members/edit.html", context)


@allow(Role.STAFF)
@once
@require_POST
def remove_alias(request: ClubRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    roster.remove_alias(member, parse_id(request.POST.get("alias", "")) or 0, request.account)
    return redirect("members:edit", member.current_id)


def _typed(request: ClubRequest, name: str) -> str:
    return request.GET.get(name, "").replace("\0", "").strip()
