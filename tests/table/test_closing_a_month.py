from datetime import date, datetime

import pytest

from club.base.dates import Month
from club.ledger import services, submissions
from club.ledger.month_close import closed
from club.ledger.rule_sets import default_rule_set
from club.members.models import Club
from club.table.models import Scorecard
from scoring import Game
from tests.cast import POINTS
from tests.pages import OpenForm, open_form

PAGE = "/months/2026-04/close/"


def tonight(counter, monkeypatch):
    evening = datetime(2026, 4, 30, 20, tzinfo=Club.load().zone)
    monkeypatch.setattr("django.utils.timezone.now", lambda: evening)


def sent_in(counter, monkeypatch):
    seated, day = [member.pk for member in counter.players], date(2026, 4, 10)
    game = {"game": Game(points=POINTS), "rules": default_rule_set()}
    submissions.submit(services.GameEntry(players=seated, day=day, key="sent", **game))


def at_the_table(counter, monkeypatch):
    counter.start(table=3)
    Scorecard.objects.update(played_at=datetime(2026, 5, 1, 1, 30, tzinfo=Club.load().zone))


@pytest.mark.parametrize(
    ("begin", "warning"),
    [(tonight, "tonight’s games"), (sent_in, "still waiting"), (at_the_table, "at table 3")],
)
def test_closing_warns_of_unfinished_play(counter, as_owner, monkeypatch, begin, warning):
    opened_before = open_form(as_owner, PAGE, "Close the month")
    begin(counter, monkeypatch)
    page = opened_before.send()
    assert (warning in page.text, closed(Month(2026, 4))) == (True, None)
    assert warning not in as_owner.get("/months/2026-03/close/").text
    OpenForm(page, "Close the month anyway").send()
    assert closed(Month(2026, 4))
