"""The picture, its text and the poster. Today is 30 June 2026."""

import re
from datetime import date

import pytest

from club.base.dates import Month
from club.league.awards.lists import set_awards
from club.league.models import Award
from club.league.periods import Period
from club.ledger.adjustments import adjust
from club.ledger.models import Adjustment, PastTotal
from club.ledger.past_totals import add_totals
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.changes import change_settings, change_texts
from club.members.roster import change_member
from scoring import preset
from tests.cast import NAMES
from tests.clock import run_on
from tests.exports.reading import drawn

MARCH, DAY = date(2026, 3, 10), date(2026, 4, 10)
APRIL = "/standings/picture/?month=2026-04"


@pytest.fixture(autouse=True)
def _in_june(monkeypatch):
    run_on(monkeypatch, 2026, 6, 30)


def in_the_year(client, address=APRIL):
    lines = client.get(address).json()["tables"][0]["lines"]
    return {line["name"]: (line["year_rank"], line["move"]) for line in lines}


def test_the_text_has_ranks_guests_the_year_yakuman_awards_and_the_next_date(
    as_viewer, play, players
):
    change_texts("club.notice_written", None, next_date=date(2026, 7, 4), next_details="at 13:00")
    set_awards(Period.of_month(Month(2026, 4)), [Award(kind="highest", name="Big")], None)
    change_member(players[2], None, is_guest=True)
    play((30000, 26000, 24000, 20000), names=[*NAMES[1:], "佐藤"], day=MARCH)
    play(note="private", yakuman=[{"winner": "E", "name": "大三元"}])
    play(names=NAMES[::-1], day=date(2026, 5, 1))
    assert as_viewer.get(APRIL).json()["text"].split("\n\n") == [
        "つばめ麻雀クラブ\nApril 2026",
        "[Standings]\n"
        "No. 1 佐藤 +122.3 (year: No. 1 ↑2)\n"
        "No. 2 鈴木 −11.9 (year: No. 2 ↓1)\n"
        "No. 3 田中 −69.0 (year: No. 3 ↓1)\n"
        "髙橋 (Guest) −41.4\n"
        "1 game in all · Ranked by: Total",
        "[2026 so far]\nNo. 1 佐藤 +82.3 ↑2\nNo. 2 鈴木 +38.1 ↓1\nNo. 3 田中 −85.0 ↓1",
        "[Yakuman]\n大三元 佐藤 Fri 10 Apr",
        "[Awards]\nBig 佐藤 42,300",
        "Next: Sat 4 Jul at 13:00",
    ]


def test_the_years_first_month_has_no_year_so_far(as_viewer, play):
    change_settings(None, year_starts_in=4)
    play(day=MARCH)
    play()
    assert len(drawn(as_viewer, APRIL)) == 1


def test_the_year_keeps_its_minimum_once_someone_has_it(as_viewer, play):
    change_settings(None, year_min_games=3)
    play(day=MARCH)
    play(names=[*NAMES[:3], "伊藤"])
    assert in_the_year(as_viewer)["伊藤"] == ("No. 4", "new")
    assert "Provisional" in as_viewer.get(APRIL).json()["text"]
    play()
    assert (in_the_year(as_viewer)["伊藤"], in_the_year(as_viewer)["佐藤"]) == (
        ("", ""),
        ("No. 1", "→"),
    )


@pytest.mark.parametrize("day", [DAY, date(2026, 1, 1)])
def test_a_past_total_for_the_year_counts_before_its_games(as_viewer, play, players, day):
    year = {"first": date(2026, 1, 1), "last": date(2026, 12, 31), "rule_set": default_rule_set()}
    add_totals([PastTotal(member=players[3], figures={"total": 500_000}, **year)], None)
    play(day=day)
    ranks = in_the_year(as_viewer, f"/standings/picture/?day={day}")
    assert (ranks["田中"], ranks["佐藤"]) == (("No. 1", "→"), ("No. 2", "new"))


def test_a_day_has_its_adjustments_and_both_kinds_of_game(as_staff, play, players):
    play()
    play((50000, 35000, 20000), names=NAMES[:3], rules=add_rule_set(preset("parlor-3p"), None))
    penalty = Adjustment(member=players[0], rule_set=default_rule_set(), day=DAY, total=-60_000)
    adjust(penalty, None, "late")
    address = f"/standings/picture/?day={DAY}"
    assert f'data-picture="{address}"' in as_staff.get(f"/day/{DAY}/").text
    four, three = drawn(as_staff, address)
    assert (four[:2], three[0]) == (
        [(1, "鈴木", "+8.1"), (2, "佐藤", "+2.3")],
        (1, "佐藤", "+25.0"),
    )
    assert drawn(as_staff, f"{address}&players=3") == [three]
    assert "late" not in as_staff.get(address).json()["text"]


@pytest.mark.parametrize(("product", "listed", "rest"), [("picture", 24, 8), ("poster", 8, 24)])
def test_a_long_table_is_cut_between_ranks(as_viewer, play, product, listed, rest):
    for game in range(8):
        play(names=[f"Player {game}{seat}" for seat in range(4)])
    page = as_viewer.get(f"/standings/{product}/?month=2026-04")
    assert len(set(re.findall(r"Player \d\d", page.text))) == listed
    assert f"and {rest} others" in page.text


def test_a_poster_names_a_champion_only_once_the_period_has_ended(as_viewer, play):
    play()
    ended, running = (
        as_viewer.get(f"/standings/poster/?{query}").text
        for query in ("month=2026-04", "year=2026")
    )
    assert ("Champion" in ended, "As of" in ended) == (True, False)
    assert ("Champion" in running, "As of Tue 30 Jun" in running) == (False, True)


@pytest.mark.parametrize("product", ["picture", "poster", "workbook"])
@pytest.mark.parametrize(("query", "status"), [("day=soon", 400), ("month=1970-01", 200)])
def test_an_empty_period_is_no_error_but_a_mistyped_one_is(as_viewer, product, query, status):
    assert as_viewer.get(f"/standings/{product}/?{query}").status_code == status


def test_the_text_has_eight_awards_and_leaves_out_no_single_winner(as_viewer, play):
    play()
    play(day=date(2026, 4, 11), names=[*NAMES[:3], "伊藤"])
    awards = [Award(kind="attendance", name=f"Prize {number}") for number in range(8)]
    set_awards(Period.of_month(Month(2026, 4)), awards, None)
    lines = as_viewer.get(APRIL).json()["text"].splitlines()
    assert [line.count(" / ") for line in lines if line.startswith("Prize")] == [2] * 8
