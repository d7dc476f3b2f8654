import pytest
from django.test import Client

from club.ledger import submissions
from club.ledger.models import EntryLink
from club.members.changes import change_settings
from tests.table.phone import Phone


@pytest.fixture
def switched_on(club, on_a_network):
    change_settings(None, keeps_hands=True, open_to_room=True)


@pytest.fixture
def counter(switched_on, as_staff, players):
    """A phone on which staff are signed in."""
    return Phone(as_staff, "/table/", players)


@pytest.fixture
def linked(switched_on, owner, players):
    """A player's phone, which came through the entry link."""
    submissions.set_entry_link(True, None)
    return Phone(Client(), f"/submit/{EntryLink.objects.get().token}/table/", players)


@pytest.fixture
def stranger(linked):
    """Another phone with the entry link."""
    return Phone(Client(), linked.home, linked.players)
