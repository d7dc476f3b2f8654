"""A browser for each kind of visitor."""

from django.test import Client
from django.urls import reverse

from club.members.accounts import add_account
from club.members.models import Account, Club
from club.members.viewers import viewer_path
from tests.cast import PASSWORD

_VIEWING = {"anyone", "viewer"}
# The routes that each may open.
REACH = {
    "shut out": {"anyone"},
    "viewer": _VIEWING,
    "viewer account": _VIEWING,
    "shared, no name": _VIEWING,
    "staff": {*_VIEWING, "staff"},
    "shared, owner's name": {*_VIEWING, "staff"},
    "owner": {*_VIEWING, "staff", "owner"},
}


def visitor(kind, **options):
    client, owner = Client(**options), Account.objects.get(username="owner")
    if kind == "viewer":
        client.get(viewer_path(Club.load()))
    elif kind in ("viewer account", "staff"):
        client.force_login(add_account(f"a {kind}", PASSWORD, kind.split()[0], owner))
    elif kind != "shut out":
        client.force_login(owner)
    if kind.startswith("shared"):
        client.post(reverse("members:share"))
    if kind == "shared, owner's name":
        client.post(reverse("members:tap"), {"account": owner.pk})
    return client
