from datetime import date

import pytest

from club.members.changes import change_settings
from club.seasons.models import Competition
from club.seasons.services import save_season
from tests.clock import run_on


@pytest.fixture
def league(club):
    return change_settings(None, has_league=True, has_seating=True, has_board=True)


@pytest.fixture
def spring(league):
    """Makes a season from April to June 2026, with any other settings."""

    def spring(name="Spring", entrants=None, **settings):
        days = {"first": date(2026, 4, 1), "last": date(2026, 6, 30)}
        return save_season(Competition(name=name, **days | settings), None, entrants)

    return spring


@pytest.fixture(autouse=True)
def _after_the_seasons(monkeypatch):
    run_on(monkeypatch, 2026, 12, 1)
