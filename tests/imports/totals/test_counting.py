"""Totals from the command to the standings."""

import json
from datetime import date
from io import BytesIO, TextIOWrapper

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from club.base.dates import Month
from club.ledger import merging, verify
from club.ledger.late_changes import changes_since_closing
from club.ledger.models import PastTotal
from club.ledger.month_close import close_month, reopen_month
from club.ledger.past_totals import void_total
from club.members.changes import change_settings
from club.members.models import Change, Member
from club.members.roster import find_member
from club.seasons.models import Competition
from club.seasons.selectors import table_of
from scoring import Refusal
from tests.cast import NAMES, POINTS
from tests.exports.reading import month_workbook
from tests.imports.totals.conftest import run

YEAR = "名前,合計,対局数,トップ\nA,90,30,12\nB,-90,20,2"
EVENINGS = "名前,4/12,5/10,5/24,対局数\nA,10,20,30,12\nB,-10,,,4"
FIRST = NAMES[0]


@pytest.mark.parametrize(
    ("flags", "total"),
    [
        ((), 90),
        (("--year", "2025"), 90),
        (("--from", "2024-12-20", "--to", "2026-01-03"), 90),
        (("--from", "2025-01-02"), None),
        (("--to", "2025-12-30"), None),
        (("--month", "2025-06"), None),
        (("--year", "2024"), None),
        (("--players", "3"), None),
    ],
)
def test_a_years_total_counts_where_all_of_the_year_is(bring, rows, flags, total):
    bring(YEAR)
    assert rows(*flags).get("A", {}).get("total") == total


def test_an_evenings_total_counts_on_its_day_and_shared_counts_where_all_evenings_are(bring, rows):
    bring(EVENINGS)
    spans = {("04-12", "04-12"): 10, ("05-01", "05-31"): 50, ("04-13", "05-23"): 20}
    for (first, last), total in spans.items():
        row = rows("--from", f"2025-{first}", "--to", f"2025-{last}")["A"]
        assert (row["total"], row["games"], row["average"]) == (total, None, None)
    for flags in ((), ("--year", "2025"), ("--from", "2025-04-12", "--to", "2025-05-24")):
        row = rows(*flags)["A"]
        assert (row["total"], row["games"], row["average"]) == (60, 12, 5)
    void_total(PastTotal.objects.get(last="2025-05-10"), None)
    assert [rows()["A"][key] for key in ("total", "games", "average")] == [40, None, None]


def test_an_average_or_a_rate_is_over_the_games_for_which_it_is_known(bring, rows, play):
    play()
    game = rows()[FIRST]
    assert game["places"] == [1, 0, 0, 0]
    bring(f"名前,2023 合計,2023 トップ,2024 合計,2024 対局数\n{FIRST},500,7,30,9")
    row = rows()[FIRST]
    assert (row["games"], row["total"], row["places"][0]) == (10, game["total"] + 530, 8)
    assert row["average"] == pytest.approx((game["total"] + 30) / 10)
    assert (row["top_rate"], row["average_place"], row["last_avoided_rate"]) == (1, 1, 1)
    bring(f"名前,合計,1着,2着,3着,4着\n{FIRST},0,0,1,0,2")
    row = rows()[FIRST]
    rates = [row[key] for key in ("top_rate", "top_two_rate", "last_avoided_rate")]
    assert (row["games"], row["average_place"], rates) == (13, 2.75, [0.25, 0.5, 0.5])


def test_nobody_is_ranked_by_what_is_not_known(bring, rows, play):
    change_settings(None, year_min_games=20)
    bring("名前,合計\nA,5\nB,0")
    assert [row["rank"] for row in rows("--year", "2025").values()] == [1, 2]
    assert rows("--by", "average")["A"]["rank"] is None
    play()
    rated = rows("--by", "rating")
    bring("名前,2024 合計,2024 対局数\nA,900,50")
    assert rows("--by", "rating")[FIRST] == rated[FIRST]
    assert rows("--by", "rating")["A"]["rank"] is rows("--by", "top_rate")["A"]["rank"] is None


def test_best_games_take_a_total_only_if_all_games_count(bring, rows):
    bring(YEAR)
    assert [row["total"] for row in rows("--best", "25").values()] == [0, -90]


def test_the_same_file_again_and_a_dry_run_change_nothing(bring, rows):
    assert "new member" in bring(EVENINGS, "--dry-run")
    assert not Member.objects.exists()
    bring(EVENINGS)
    before = Change.objects.count()
    assert "Totals imported: 0. Already there: 5" in bring(EVENINGS)
    assert "Totals imported: 0" in bring(EVENINGS, "--rules", "m-league")
    assert Change.objects.count() == before


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (EVENINGS.replace("30,12", "35,12"), {"A": 65, "B": -10}),
        (EVENINGS.replace("4/12", "4/13"), {"A": 60, "B": -10}),
        (EVENINGS.replace("B", "C"), {"A": 60, "C": -10}),
        ("名前,合計\nA,61", {"A": 61, "B": -10}),
    ],
)
def test_a_changed_table_never_counts_twice(bring, rows, edited, expected):
    bring(EVENINGS)
    with pytest.raises(CommandError, match="--changed replace"):
        bring(edited)
    bring(edited, "--changed", "replace")
    assert {name: row["total"] for name, row in rows().items()} == expected
    assert not list(verify.faults())


def test_a_second_total_for_the_very_same_days_cannot_be_added(bring):
    bring(YEAR)
    with pytest.raises(CommandError, match=r"\(--changed replace\)"):
        bring(YEAR.replace("A,90", "A,91"), "--changed", "add")


def test_a_period_with_the_members_games_is_a_question(bring, rows, play):
    play(day=date(2025, 3, 1))
    table, before = f"名前,合計\n{FIRST},100\nB,1", rows()[FIRST]["total"]
    with pytest.raises(CommandError, match=f"already entered for {FIRST}"):
        bring(table)
    assert "Skipped: 1" in bring(table, "--with-games", "skip")
    assert rows()[FIRST]["total"] == before
    bring(table, "--with-games", "add")
    assert rows()[FIRST]["total"] == before + 100


def test_a_closed_month_keeps_its_figures(bring, rows):
    may = Month(2025, 5)
    close_month(may, None)
    with pytest.raises(CommandError, match="is closed"):
        bring(EVENINGS)
    bring("名前,合計\nC,1")
    reopen_month(may, None, "late")
    bring(EVENINGS)
    assert [move.points for move in changes_since_closing(may)[-1].moves] == [20_000, 30_000]
    close_month(may, None)
    with pytest.raises(Refusal, match="is closed"):
        void_total(PastTotal.objects.get(last="2025-05-10"), None)


def test_totals_keep_their_dates_when_the_year_moves(bring, rows):
    bring(YEAR)
    change_settings(None, year_starts_in=4)
    assert rows("--year", "2025") == {}
    assert "past totals for 2025" in run("standings", "--year", "2025")
    assert rows("--from", "2025-01-01", "--to", "2025-12-31")["A"]["total"] == 90


def test_totals_follow_a_merge_and_its_undoing(bring, rows):
    bring("名前,2024,4/12\nA,1,\nB,2,4".replace("4/12", "2025/4/12"))
    before, (one, other) = rows(), map(find_member, "AB")
    merging.merge(other, one, None)
    assert [rows(*flags)["A"]["total"] for flags in ((), ("--year", "2024"))] == [7, 3]
    assert not list(verify.faults())
    merging.unmerge(other, None)
    assert rows() == before


def test_verify_rebuilds_them_and_notices_an_edit(bring, rows):
    bring(EVENINGS)
    before = rows()
    verify.rebuild(None)
    assert (rows(), list(verify.faults())) == (before, [])
    PastTotal.objects.filter(last="2025-05-10").update(figures={"total": 1000})
    assert not next(verify.faults()).is_derived


def test_a_season_and_a_workbook_count_them(bring, club):
    bring(EVENINGS)
    days = {"first": date(2025, 4, 1), "last": date(2025, 5, 31)}
    season = Competition(players=4, order=["total"], columns="day", **days)
    top = table_of(season).rows[0]
    assert (top.score.total, top.tally.games, top.adjusted.total) == (60_000, 12, 0)
    assert [each.total for each in top.match_days.values()] == [10_000, 20_000, 30_000]
    book = load_workbook(BytesIO(month_workbook(club, Month(2025, 5))))
    values = [[cell for row in sheet.values for cell in row] for sheet in book]
    assert 50 in values[0]
    assert {20, 30, 50} <= set(values[-1])


def test_importing_games_into_a_total_is_warned_of(bring, tmp_path):
    bring("名前,合計\nA,5")
    for day, is_covered in (("2025-03-01", True), ("2026-03-01", False)):
        (file := tmp_path / "games.csv").write_text(f"date,A,B,C,D\n{day},42300,28100,18600,11000")
        assert ("count twice" in run("import_games", str(file), "--dry-run")) == is_covered


def test_recording_a_game_into_a_total_is_warned_of(bring, monkeypatch):
    bring("名前,合計\nA,5")
    line = {"players": [*"ABCD"], "points": POINTS, "played_at": "2025-03-01"}
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(json.dumps(line).encode())))
    assert "may count twice" in run("record")
