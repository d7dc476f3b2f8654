"""Who sees the standings without signing in, and the link that lets them."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from club.base.preferences import remember, remembered
from club.members.changes import change_settings, log_change, write_transaction
from club.members.models import Account, Club, new_viewer_link
from club.members.network import is_in_room, is_on_this_pc

_COOKIE = "viewer"


def change_viewing(by: Account | None, *, viewing: str, nicknames_only: bool) -> None:
    """Sets who may view. The link outlasts other choices, so going back needs no new poster."""
    with write_transaction():
        club = change_settings(by, viewing=viewing, nicknames_only=nicknames_only)
        if viewing == Club.Viewing.LINK and not club.viewer_link:
            _make_link(club)


def replace_link(by: Account | None) -> None:
    with write_transaction() as club:
        _make_link(club)
        log_change("link.viewer_replaced", by)


def viewer_path(club: Club, path: str = "") -> str:
    """The path to give to members. It leads to `path`, or else to the standings."""
    if club.viewing == Club.Viewing.LINK:
        query = {"next": path} if path else None
        return reverse("members:viewer_link", args=[club.viewer_link], query=query)
    return path or reverse("home")


def is_link(club: Club, token: str) -> bool:
    return bool(club.viewer_link) and constant_time_compare(token, club.viewer_link)


def set_viewer_cookie(response: HttpResponseBase, club: Club) -> None:
    remember(response, _COOKIE, club.viewer_link)


def had_old_link(request: HttpRequest, club: Club) -> bool:
    return remembered(request, _COOKIE) not in ("", club.viewer_link)


def may_view(request: HttpRequest, club: Club) -> bool:
    if club.viewing == Club.Viewing.LINK:
        return is_link(club, remembered(request, _COOKIE)) or is_on_this_pc(request)
    if club.viewing == Club.Viewing.ROOM:
        return is_in_room(request)
    return club.viewing == Club.Viewing.PUBLIC


def _make_link(club: Club) -> None:
    club.viewer_link = new_viewer_link()
    club.save(update_fields=["viewer_link"])
