"""The server's side of the outbox: a game is sent until it is answered, however late."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse

from club.base.dates import Month
from club.ledger import services, submissions
from club.ledger.models import EntryLink, Revision, Submission
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_version, default_rule_set
from scoring import preset
from tests.cast import POINTS
from tests.ledger.pages import SlipPage, now

TYPED = ("423", "281", "186", "110")
EVENING = datetime(2026, 4, 10, 12, 30, tzinfo=UTC)  # 21:30 in the club


@pytest.fixture
def set_clock(monkeypatch):
    def set_clock(**later):
        monkeypatch.setattr("django.utils.timezone.now", lambda: EVENING + timedelta(**later))

    set_clock()
    return set_clock


@pytest.fixture
def counter(set_clock, as_staff, players):
    return SlipPage(as_staff, "/enter/").seat(players)


@pytest.fixture
def phone(set_clock, as_viewer, players):
    submissions.set_entry_link(True, None)
    return SlipPage(as_viewer, f"/submit/{EntryLink.objects.get().token}/").seat(players)


@pytest.fixture(params=["counter", "phone"])
def page(request):
    return request.getfixturevalue(request.param)


def arrived():
    """The day, time and points of each game that counts or waits."""
    games = [*Revision.objects.counted(), *submissions.waiting()]
    return [(each.day, each.time, tuple(each.entered["points"])) for each in games]


ON_THE_EVENING = (date(2026, 4, 10), 21 * 3600 + 1800)


@pytest.mark.parametrize("had_arrived", [False, True], ids=["request lost", "answer lost"])
def test_a_game_sent_a_week_late_counts_once_on_the_day_it_was_saved(page, set_clock, had_arrived):
    page.sent = page.typed(TYPED, key="held", saved_at=now())
    if had_arrived:
        page.resend()
    set_clock(days=7)
    assert page.resend()["state"] in ("saved", "waiting")
    assert arrived() == [(*ON_THE_EVENING, POINTS)]


def test_a_saved_game_is_called_saved_whatever_has_happened_since(counter, set_clock):
    first = counter.save(TYPED)
    house = default_rule_set()
    add_version(house, preset("club").changed(name=house.name, start=30000), date(2026, 4, 1), None)
    set_clock(days=30)
    close_month(Month(2026, 4), None)
    again = counter.resend()
    assert [again[key] for key in ("state", "results")] == ["saved", first["results"]]


def test_a_held_game_is_logged_under_whoever_was_on_duty(as_owner, owner, staff, players):
    own = SlipPage(as_owner, "/enter/").seat(players)
    own.save(TYPED, on_duty=staff.pk)
    as_owner.post("/counter/share/")
    as_owner.post(reverse("members:tap"), {"account": owner.pk})
    own.save(TYPED[::-1], on_duty=staff.pk)
    assert [each.change.by for each in Revision.objects.order_by("pk")] == [owner, staff]


def test_a_key_that_comes_with_other_figures_is_not_called_saved(counter):
    counter.save(TYPED, key="once")
    assert "different game" in counter.save(TYPED[::-1], key="once")["message"]
    assert arrived() == [(*ON_THE_EVENING, POINTS)]


def test_a_device_whose_clock_is_ahead_dates_nothing_in_the_future(page):
    page.save(TYPED, saved_at=now() + 5 * 86_400_000)
    assert arrived() == [(*ON_THE_EVENING, POINTS)]


def test_a_day_that_was_left_standing_overnight_is_asked_about(counter, set_clock):
    left = {"day": "2026-04-10", "dated_on": "2026-04-10", "played_at": now()}
    set_clock(days=1)
    assert "which day" in counter.save(TYPED, **left)["message"]
    counter.save(TYPED, **left | {"dated_on": "2026-04-11"})
    counter.save(TYPED[::-1], **left | {"day": ""})
    assert [game[:2] for game in arrived()] == [ON_THE_EVENING, (date(2026, 4, 11), 77400)]


@pytest.mark.parametrize("had_arrived", [False, True], ids=["still on its way", "arrived"])
def test_a_game_that_is_taken_back_and_retyped_counts_once_in_its_place(
    page, set_clock, had_arrived
):
    first = page.sent = page.typed(TYPED, key="first", saved_at=now())
    if had_arrived:
        page.resend()
    set_clock(minutes=5)
    assert [page.resend("undo")["state"] for _twice in range(2)] == ["undone"] * 2
    page.save(TYPED[::-1], replaces="first", day="2026-04-10", played_at=first["saved_at"])
    page.ask("save", first)
    assert arrived() == [(*ON_THE_EVENING, POINTS[::-1])]


def test_undo_leaves_a_game_that_was_corrected_since_and_its_replacement_asks(counter):
    counter.save(TYPED, key="first")
    game = Revision.objects.get()
    services.set_void(game.game_id, True, 1, None)
    services.set_void(game.game_id, False, 2, None)
    assert "Not undone: Someone changed" in counter.resend("undo")["message"]
    assert "still counts" in counter.save(TYPED[::-1], replaces="first")["message"]
    assert len(arrived()) == 1


def test_players_see_what_staff_decided_and_take_back_nothing_approved(phone, staff):
    assert phone.save(TYPED)["state"] == phone.resend("status")["state"] == "waiting"
    submissions.decide(Submission.objects.get().pk, False, staff)
    declined = phone.resend("status")
    assert (declined["state"], declined["results"][0]) == ("declined", ["佐藤", "+62.3"])
    submissions.decide(Submission.objects.get().pk, True, staff, after_all=True)
    assert phone.resend("status")["state"] == "saved"
    assert "already approved" in phone.resend("undo")["message"]
    assert len(arrived()) == 1


def test_players_send_no_game_of_long_ago(phone):
    assert "too old" in phone.save(TYPED, day="2026-01-10")["message"]
    assert arrived() == []
