from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from club.floor.services.setup import set_tables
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
    members_named("ABCDEFGH", None)
    device = Device(as_staff)
    device.fill(1, "ABCD")
    return device
