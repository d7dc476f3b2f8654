"""Who waits for a save that is in hand."""

from threading import Event

import pytest
from django.db import connection
from django.http import HttpResponse
from django.template.loader import render_to_string

from club.base import pacing
from club.publishing.pacing import give_way


@pytest.fixture
def waits(monkeypatch, db):
    """Notes each wait's timeout, in place of waiting."""
    noted = []
    monkeypatch.setattr(pacing, "Event", type("Noting", (Event,), {"wait": noted.append}))
    monkeypatch.setattr(pacing, "_SECONDS_OF_A_POLL", 0)
    return noted


def during(request, work):
    pacing.saves_go_first(lambda _request: work() or HttpResponse())(request)


def two_queries():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        cursor.execute("SELECT 2")


def test_a_page_and_publishing_wait_during_a_post_and_only_then(rf, waits):
    def read():
        during(rf.get("/"), two_queries)
        give_way()

    during(rf.get("/"), read)
    during(rf.post("/"), two_queries)
    read()
    assert waits == []
    during(rf.post("/"), read)
    assert len(waits) == 3
    assert max(waits) <= 0.5


@pytest.mark.parametrize(
    ("limit", "value"), [("_SECONDS_OF_A_POLL", 60), ("_MOST_SECONDS_WAITING", 0)]
)
def test_a_cheap_page_or_one_that_has_waited_long_goes_on(rf, waits, monkeypatch, limit, value):
    monkeypatch.setattr(pacing, limit, value)
    during(rf.post("/"), lambda: during(rf.get("/"), two_queries))
    assert waits == []


def test_a_page_also_waits_between_rows_that_need_no_query(rf, waits):
    def two_rows():
        render_to_string("league/row.html")
        render_to_string("league/row.html")

    during(rf.post("/"), two_rows)
    assert waits == []
    during(rf.post("/"), lambda: during(rf.get("/"), two_rows))
    assert len(waits) == 2


def test_a_post_that_fails_holds_up_nobody(rf, waits):
    with pytest.raises(ZeroDivisionError):
        during(rf.post("/"), lambda: 1 / 0)
    give_way()
    assert waits == []
