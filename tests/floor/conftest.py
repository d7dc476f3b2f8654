from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from club.floor.models import Presence
from club.floor.services.seats import seat_next_in_line
from club.floor.services.setup import set_tables
from club.floor.services.tables import changing_floor
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.changes import change_settings
from scoring import preset
from tests.floor.device import Device
from tests.roster import members_named


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, in hours and minutes from the midnight that begins 10 April."""

    def set_to(hours, minutes=0):
        midnight = datetime(2026, 4, 10, tzinfo=ZoneInfo("Asia/Tokyo"))
        moment = (midnight + timedelta(hours=hours, minutes=minutes)).astimezone(ZoneInfo("UTC"))
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)

    set_to(19)
    return set_to


@pytest.fixture
def three(club):
    return add_rule_set(preset("parlor-3p"), None)


@pytest.fixture
def device(clock, three, as_staff):
    """Two tables for four and one for three. A, B, C and D began at the first at 19:00."""
    change_settings(None, has_floor=True, language="en")
    set_tables([default_rule_set(), default_rule_set(), three], None)
    first_four = [each.pk for each in members_named("ABCDEFGH", None)[:4]]
    Presence.objects.bulk_create(Presence(member_id=pk, since=timezone.now()) for pk in first_four)
    with changing_floor() as floor:
        seat_next_in_line(floor, 1, first_four)
    return Device(as_staff)
