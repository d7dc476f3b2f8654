"""The question about the PC's date: when it is asked, and what waits for the answer."""

from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from club.backups import clock
from club.members.models import Club
from tests.durability.installation import game_line
from tests.pages import OpenForm

NOW = datetime(2026, 6, 30, 12, tzinfo=UTC)


@pytest.fixture
def pc(monkeypatch, settings):
    class Pc:
        def set_clock(self, days, *, days_run=0):
            monkeypatch.setattr(timezone, "now", lambda: NOW + timedelta(days=days))
            running = Mock(return_value=days_run * 86400)
            monkeypatch.setattr(clock, "time", Mock(monotonic=running, clock_gettime=running))

        def restart(self):
            """A process knows nothing of a folder that it has not used, but for its files."""
            settings.DATA_DIR = settings.DATA_DIR.rename(f"{settings.DATA_DIR} again")

    pc = Pc()
    pc.set_clock(0)
    clock.look()
    return pc


@pytest.mark.parametrize(
    ("plays_every", "days_off", "is_asked"),
    [
        (1, 9, False),
        (1, 30, True),
        (7, 21, False),
        (7, 30, True),
        (30, 70, False),
        (30, 365, True),
        (365, 400, False),
        (365, 730, True),
        (None, 90, False),
        (None, 365, True),
        (365, -1, True),
    ],
)
def test_a_break_is_measured_by_how_often_the_club_plays(pc, play, plays_every, days_off, is_asked):
    for number in range(4 if plays_every else 1):
        play(day=NOW.date() - timedelta(days=number * (plays_every or 0)))
    pc.restart()
    pc.set_clock(days_off)
    assert bool(clock.doubt()) == is_asked


def test_a_pc_that_runs_or_sleeps_for_a_year_is_not_asked(pc):
    pc.set_clock(365, days_run=365)
    assert not clock.doubt()


def test_a_small_jump_while_running_is_asked_about_even_after_a_restart(pc):
    pc.set_clock(1)
    clock.look()
    pc.restart()
    assert clock.doubt() == NOW


def test_nothing_is_saved_until_staff_confirm_or_mend_the_date(pc, as_owner, as_viewer):
    pc.set_clock(200)
    assert as_owner.get("/standings/", headers={"Accept": "*/*"}).status_code == 200
    as_owner.post("/connect/phones/", {"phones": "on"})
    assert not Club.load().open_to_room
    assert as_viewer.get("/standings/").status_code == 200
    page = as_owner.get("/connect/", follow=True)
    assert all(words in page.text for words in ("16 Jan 2027", "30 Jun 2026", "date has jumped"))
    assert "date right?" in OpenForm(page, "I have corrected").send().text
    pc.set_clock(300)
    assert "date right?" in OpenForm(page, "Yes").send().text
    pc.set_clock(0)
    assert OpenForm(page, "I have corrected").send().url == "/connect/"
    as_owner.post("/connect/phones/", {"phones": "on"})
    assert Club.load().open_to_room


def test_games_under_a_date_that_was_wrongly_confirmed_are_pointed_out(pc, as_staff, play):
    pc.set_clock(200)
    assert OpenForm(as_staff.get("/menu/", follow=True), "Yes").send().url == "/menu/"
    play(day=timezone.now().date())
    pc.set_clock(0)
    page = OpenForm(as_staff.get("/menu/", follow=True), "Yes").send(follow=True)
    assert "Games dated after today: 1." in page.text
    assert "2027-01-16" in page.wsgi_request.path


@pytest.mark.migrated
def test_record_says_that_the_date_has_jumped(jancho):
    jancho.data.mkdir(exist_ok=True)
    (jancho.data / "clock.json").write_text('{"at": "2020-01-01T00:00:00Z"}')
    done = jancho.run("record", stdin=game_line("a"))
    assert (done.returncode, "has jumped from 2020-01-01" in done.stderr) == (0, True)
