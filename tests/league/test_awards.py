from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.base.dates import Month
from club.league.awards.lists import AwardLists, set_awards
from club.league.awards.selectors import period_prizes
from club.league.awards.titles import all_titles
from club.league.models import Award
from club.league.periods import Period
from club.ledger import services
from club.ledger.erasing import erase
from club.ledger.merging import merge
from club.ledger.models import PastHonour
from club.ledger.month_close import close_month, reopen_month
from club.ledger.past_honours import add_honour
from club.members.changes import change_settings
from club.members.models import Club
from club.members.roster import add_member, change_member, labels_of
from club.members.viewers import change_viewing
from club.seasons.finishing import finish, reopen
from club.seasons.models import Competition
from club.seasons.services import save_season
from scoring import Refusal
from tests.cast import NAMES
from tests.clock import run_on
from tests.pages import open_form

MARCH, APRIL, MAY = (Period.of_month(Month(2026, month)) for month in (3, 4, 5))
LAST_YEAR, THIS_YEAR = (Period("year", date(y, 1, 1), date(y, 12, 31)) for y in (2025, 2026))
BIG_TOP, LAST_JUNE = (60000, 20000, 15000, 5000), date(2025, 6, 1)


@pytest.fixture(autouse=True)
def _in_may(monkeypatch):
    run_on(monkeypatch, 2026, 5, 20)


def choose(period, *kinds, **terms):
    set_awards(period, [Award(kind=kind, **terms) for kind in kinds], None)


def kinds_of(period):
    return [award.kind for award in AwardLists().of(period)]


def won(period):
    return [(x.title, x.winners, x.figure) for x in period_prizes(period, 4, Club.load())]


def titles():
    found = all_titles(4, Club.load())
    return [(x.occasion.label, x.name, *labels_of(x.holders)) for x in found]


def test_the_owner_ticks_awards_and_everyone_sees_the_leaders(as_owner, as_viewer, play):
    play()
    play(BIG_TOP, names=NAMES[::-1], day=date(2026, 4, 11), yakuman=[{"winner": "E"}])
    assert "prizes" not in as_viewer.get("/standings/?year=2026").text
    form = open_form(as_owner, "/awards/", "Save")
    assert "run_of_marks-name" not in form.values
    typed = {"highest-name": "会長杯", "highest-places": 2, "run-run": "２", "marks-min_games": "x"}
    form.send(highest="on", yakuman="on", booby="on", run="on", tops_in_a_row="on", **typed)
    assert won(THIS_YEAR) == [
        ("会長杯: No. 1", "田中", "60,000"),
        ("会長杯: No. 2", "佐藤", "42,300"),
        ("Yakuman award", "田中", "1 time"),
        ("Best 2 games in a row", "田中", "+91.0"),  # −49, then 80 and the yakuman’s 60
        ("Booby prize", "鈴木", "Rank 3"),
    ]
    page = as_viewer.get("/standings/?year=2026&sort=-games").text
    assert "Awards: leading so far" in page
    assert "会長杯" in page
    assert "会長杯" not in as_viewer.get("/standings/?month=2026-04").text


def test_a_wrong_term_is_shown_and_nothing_is_saved(as_owner):
    page = open_form(as_owner, "/awards/", "Save").send(run="on", **{"run-run": "1"})
    assert list(page.context["form"].errors) == ["run-run"]
    assert kinds_of(THIS_YEAR) == []
    assert as_owner.get("/awards/?day=2026-04-01").status_code == 404


def test_the_first_list_reaches_the_last_games_and_the_next_leaves_them_alone(as_owner, play):
    play(day=LAST_JUNE)
    open_form(as_owner, "/awards/", "Save").send(highest="on")
    assert kinds_of(LAST_YEAR) == kinds_of(THIS_YEAR) == ["highest"]
    open_form(as_owner, "/awards/", "Save").send(highest="", booby="on")
    assert (kinds_of(LAST_YEAR), kinds_of(THIS_YEAR)) == (["highest"], ["booby"])
    choose(LAST_YEAR)
    assert (kinds_of(LAST_YEAR), kinds_of(THIS_YEAR)) == ([], ["booby"])


def test_a_closed_month_keeps_its_awards_and_its_guests(play, players):
    change_member(players[0], None, is_guest=True)
    play()
    choose(MARCH, "highest")
    close_month(APRIL.month, None)
    choose(MARCH, "booby")
    change_member(players[0], None, is_guest=False)
    assert won(APRIL) == [("Highest score", "鈴木", "28,100")]
    assert kinds_of(MAY) == ["booby"]
    with pytest.raises(Refusal, match="closed"):
        choose(APRIL, "games")
    reopen_month(APRIL.month, None, "a mistake")
    assert kinds_of(APRIL) == ["highest"]
    choose(APRIL, "games")
    assert kinds_of(APRIL) == ["games"]


def test_titles_are_of_ended_periods_finished_seasons_and_the_past(as_viewer, play, players):
    change_settings(None, has_league=True)
    for day in (date(2024, 6, 1), LAST_JUNE, date(2026, 4, 10), date(2026, 5, 1)):
        play(day=day)
    choose(LAST_YEAR, "booby")
    choose(APRIL, "highest")
    year = {"first": date(2024, 1, 1), "last": date(2024, 12, 31), "players": 4}
    add_honour(PastHonour(kind="title", member=players[3], **year), None)
    cup = save_season(Competition(name="Cup", first=APRIL.first, last=date(2026, 4, 20)), None)
    finish(cup, None)
    assert ("Cup", "Champion", "佐藤") in titles()
    reopen(cup, None, "a mistake")
    assert titles() == [
        ("April 2026", "Champion", "佐藤"),
        ("April 2026", "Highest score", "佐藤"),
        ("2025", "Champion", "佐藤"),
        ("2025", "Booby prize", "髙橋"),
        ("2024", "Champion", "田中"),
    ]
    assert "Booby prize" in as_viewer.get("/standings/records/").text


def test_titles_follow_corrections_and_cost_nothing_after_an_ordinary_game(play, players):
    def queries():
        with CaptureQueriesContext(connection) as made:
            all_titles(4, Club.load())
        return [each["sql"] for each in made if "ledger_result" in each["sql"]]

    choose(LAST_YEAR, "highest")
    play(day=LAST_JUNE)
    game = play(BIG_TOP, names=NAMES[::-1], day=LAST_JUNE)
    assert queries()
    play(names=("新人", *NAMES[1:]), day=date(2026, 5, 20))
    assert not queries()
    assert ("2025", "Highest score", "田中") in titles()
    services.set_void(game.game_id, True, 1, None, "twice")
    assert ("2025", "Highest score", "佐藤") in titles()
    change_member(players[0], None, is_guest=True, in_past_too=["is_guest"])
    assert ("2025", "Highest score", "鈴木") in titles()


def test_a_merged_members_titles_are_on_the_page_of_whoever_remains(as_viewer, play, players):
    year = {"first": LAST_YEAR.first, "last": LAST_YEAR.last, "players": 4}
    double = add_member("さとう", None)
    add_honour(PastHonour(kind="title", member=double, name="ウマ王", **year), None)
    merge(double, players[0], None, "the same person")
    pages = [as_viewer.get(f"/standings/members/{each.pk}/").text for each in players[:2]]
    assert ["ウマ王" in page for page in pages] == [True, False]


def test_erasing_a_person_takes_their_name_out_of_an_awards(players):
    choose(THIS_YEAR, "highest", name="佐藤")
    erase(players[0], None)
    assert "佐藤" not in Award.objects.get().name


def test_certificates_are_for_each_holder_under_the_name_that_members_see(as_staff, play, players):
    def printed(**query):
        page = as_staff.get("/certificates/", {"month": "2026-04", **query})
        return page, [each[:3] for each in page.context["certificates"]]

    play()
    choose(APRIL, "attendance")
    page, found = printed(ranks=2, dated="2026-05-03", signed="会長 山田")
    assert found[:2] == [("Champion", "佐藤", "+62.3"), ("Runner-up", "鈴木", "+8.1")]
    assert sorted(found[2:]) == sorted(("Perfect attendance", name, "1 day") for name in NAMES)
    assert "3 May 2026" in page.text
    assert "会長 山田" in page.text
    assert len(printed(ranks=0)[1]) == 4
    change_member(players[0], None, nickname="さとちゃん")
    change_viewing(None, viewing="room", nicknames_only=True)
    page, found = printed(ranks="many")
    assert (len(found), found[0][1]) == (7, "さとちゃん")
    assert not any(name in page.text for name in NAMES)
