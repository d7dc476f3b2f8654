from datetime import date, datetime, timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from openpyxl import load_workbook

from club.exports.workbook import workbook_of
from club.exports.workbook.contents import USUAL, Contents
from club.ledger.models import Adjustment
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from club.ledger.totals import TotalChanges
from club.members import memory
from club.members.changes import change_settings, log_change, write_transaction
from club.members.models import Club
from club.members.roster import add_member, change_member
from club.rulebook.wording import describe
from scoring import preset
from tests.cast import NAMES
from tests.exports.reading import (
    APRIL,
    april,
    april_file,
    columns,
    records,
    smallest_print,
    table,
    values,
)

STANDINGS, BY_DAY = "Standings (Four-player)", "By day (Four-player)"
TENTH, ELEVENTH = datetime(2026, 4, 10), datetime(2026, 4, 11)


def rule_set(name, **changes):
    return add_rule_set(preset(name).changed(**changes), None, name=f"Our {name}")


def adjust(member, total, reason, *, voided=False):
    with write_transaction():
        change = log_change("adjustment.added", None, reason)
        adjustment = Adjustment.objects.create(
            member=member,
            rule_set=default_rule_set(),
            day=date(2026, 4, 20),
            total=total,
            change=change,
            voided=change if voided else None,
        )
        movements = TotalChanges()
        movements.add_adjustment(adjustment, times=0 if voided else 1)
        movements.store()


def play_with_many(play, days, **more):
    """Twenty players, four to a day."""
    for day in range(days):
        names = [f"Player {(4 * day + seat) % 20}" for seat in range(4)]
        play(names=names, day=date(2026, 4, day + 1), **more)


def test_an_empty_month_says_so(play):
    play(day=date(2026, 3, 31))
    play(day=date(2026, 5, 1))
    (sheet,) = april()
    assert values(sheet)[-1] == "No games in this period"


def test_the_sheets_have_japanese_names(play):
    play(yakitori=["N"])
    with translation.override("ja"):
        names = april().sheetnames
    assert names == [
        "まとめ",
        "順位表（四麻）",
        "全対局",
        "日別成績（四麻）",
        "役満・トビなど",
        "ルール",
    ]


def test_standings_follow_the_clubs_minimum_and_leave_guests_unranked(play, players):
    change_settings(None, min_games=2)
    change_member(players[1], None, is_guest=True)
    play()
    play(names=[*NAMES[:3], "伊藤"])
    assert columns(april()[STANDINGS], "Rank", "Name", "Total", "Marks", "Top rate") == [
        (1, "佐藤", 124.6, 6, 1),
        (2, "髙橋", -42.8, -2, 0),
        ("Not yet ranked", "伊藤", -49, -3, 0),
        ("Not yet ranked", "田中", -49, -3, 0),
        ("Guest", "鈴木", 16.2, 2, 0),
    ]


def test_the_chart_shows_what_the_club_ranks_by(play):
    change_settings(None, rank_by="average_place")
    play()
    sheet = april()[STANDINGS]
    (chart,) = sheet._charts
    (series,) = chart.series
    names, figures = series.cat.strRef, series.val.numRef
    assert (chart.x_axis.delete, chart.y_axis.delete) == (False, False)
    assert [cell.value for (cell,) in sheet[names.f.split("!")[1]]] == list(NAMES)
    assert [cell.value for (cell,) in sheet[figures.f.split("!")[1]]] == [1, 2, 3, 4]
    assert [point.v for point in names.strCache.pt] == list(NAMES)
    assert [float(point.v) for point in figures.numCache.pt] == [1, 2, 3, 4]


def test_a_long_chart_has_a_sheet_of_its_own(play):
    for game in range(7):
        play(names=[f"Player {game}{seat}" for seat in range(4)])
    assert [sheet.title for sheet in april() if sheet._charts] == ["Chart (Four-player)"]


def test_three_player_games_stand_apart(play):
    play()
    play((50000, 35000, 20000), names=NAMES[:3], rules=rule_set("parlor-3p"))
    book = april()
    three = book["Standings (Three-player)"]
    assert columns(three, "Games", "Total") == [(1, 25), (1, -5), (1, -20)]
    assert not {"4th", "Marks"} & set(table(three)[0])
    assert columns(book[STANDINGS], "Games") == [(1,)] * 4
    assert columns(book["Every game"], "N Name") == [("田中",), (None,)]


def test_a_game_is_one_row_of_real_cells(play):
    game = play(time=25 * 3600 + 1800, table=3)
    sheet = april()["Every game"]
    header, row = sheet.values
    assert header[:6] == ("Game no.", "Date", "Time", "Table", "Rule", "Version")
    assert row[:4] == (game.game_id, TENTH, timedelta(hours=25, minutes=30), 3)
    assert header[6:11] == ("E Name", "E Points", "E Place", "E Result", "E Marks")
    assert row[6:11] == ("佐藤", 42300, 1, 62.3, 3)
    assert sheet["C2"].number_format == "[h]:mm"


def test_unusual_games_can_be_recognised(play):
    play(None, stated_results=[50, 10, -20, -40], seats_known=False, note="From paper")
    play((42300, 28100, 18600, 9000), deposits=2000)
    play((42300, 28100, 18600, 10500), unbalanced=True)
    play(None, stated_results=[50, 10, -20, -39], unbalanced=True)
    play(stated_results=[62, 8, -21, -49])
    names = ("E Points", "Seats", "Written down", "Sticks left", "Wrong total", "Note")
    assert columns(april()["Every game"], *names) == [
        (None, "Unknown", "Results only", None, None, "From paper"),
        (42300, None, None, 2000, None, None),
        (42300, None, None, None, -500, None),
        (None, None, "Results only", None, 1000, None),
        (42300, None, "Points and results", None, None, None),
    ]


def test_players_by_day_leaves_a_blank_for_whoever_sat_out(play):
    play()
    play()
    play(names=[*NAMES[:3], "伊藤"], day=ELEVENTH.date())
    assert table(april()[BY_DAY]) == [
        ("Date", "佐藤", "鈴木", "伊藤", "髙橋", "田中", "Total", "Games"),
        (TENTH, 124.6, 16.2, None, -42.8, -98, 0, 2),
        (ELEVENTH, 62.3, 8.1, -49, -21.4, None, 0, 1),
        ("Total", 186.9, 24.3, -49, -64.2, -98, 0, 3),
        ("Games", 3, 3, 1, 3, 2, 3, None),
    ]


def test_many_players_run_down_the_side(play):
    play_with_many(play, days=6)
    book = april()
    by_day = columns(book[BY_DAY], "Name", "Total", "Games")
    assert by_day[:-2] == columns(book[STANDINGS], "Name", "Total", "Games")
    assert records(book[BY_DAY])[0][datetime(2026, 4, 6)] == 62.3


def test_a_full_month_with_marks_is_cut_in_two(play):
    play_with_many(play, days=17, rules=rule_set("m-tomo"))
    book = april()
    headers = [table(book[f"{BY_DAY} {part}"])[0] for part in (1, 2)]
    days = [value.day for header in headers for value in header if isinstance(value, datetime)]
    assert days == list(range(1, 18))


def test_marks_kept_apart_stand_beside_the_points(play):
    play(rules=rule_set("club", mark_value=0))
    book = april()
    assert table(book[STANDINGS])[0][3:5] == table(book[BY_DAY])[1][1:3] == ("pts", "Marks")
    assert table(book[BY_DAY])[2][1:3] == (32.3, 3)
    assert columns(book["Every game"], "N pts", "N Marks") == [(-19, -3)]
    assert book["Every game"]["K2"].number_format == '"○"General;"×"General;0'


def test_adjustments_reconcile_the_days_with_the_standings(play, players):
    play()
    adjust(players[0], -20000, "Late")
    adjust(players[1], 5000, "A mistake", voided=True)
    adjust(add_member("伊藤", None), 10000, "Carried over")
    book = april()
    assert columns(book["Adjustments"], "Name", "Result", "Reason") == [
        ("佐藤", -20, "Late"),
        ("伊藤", 10, "Carried over"),
        (None, -10, None),
    ]
    _day, adjusted, total, _games = records(book[BY_DAY])
    assert (adjusted["佐藤"], adjusted["鈴木"], total["佐藤"]) == (-20, None, 42.3)
    assert all(total[name] == pt for name, pt in columns(book[STANDINGS], "Name", "Total"))
    assert ("伊藤", None) in columns(book[STANDINGS], "Name", "Average place")


def test_a_month_of_adjustments_alone_still_has_standings(players):
    adjust(players[0], 10000, "Carried over")
    assert april().sheetnames == ["Summary", STANDINGS, BY_DAY, "Adjustments"]


def test_events_say_who_did_what_to_whom(play):
    play(
        (62300, 28100, 10600, -1000),
        yakuman=[{"winner": "E", "from": "N", "name": "大三元", "multiple": 2}],
        yakitori=["W"],
        busted_by={"N": "E"},
        chombo=[0, 1, 0, 0],
        chips=[3, 0, 0, -3],
    )
    assert [row[4:] for row in table(april()["Events"])] == [
        ("Event", "Name", "Number", "Busted by", "Discarder", "Hand"),
        ("Yakuman", "佐藤", 2, None, "田中", "大三元"),
        ("Chombo", "鈴木", 1, None, None, None),
        ("Yakitori", "髙橋", 1, None, None, None),
        ("Bust", "田中", 1, "佐藤", None, None),
        ("Chips", "佐藤", 3, None, None, None),
        ("Chips", "田中", -3, None, None, None),
    ]


def test_a_bust_that_names_nobody_shows_the_tops_who_were_credited(play):
    play((28100, 62300, 10600, -1000))
    play((52000, 52000, -3000, -1000), busted_by={"W": "S"})
    play((28100, 62300, 10600, -1000), rules=rule_set("tenhou"))
    assert columns(april()["Events"], "Name", "Busted by", "Note") == [
        ("田中", "鈴木", "Credited as the top"),
        ("髙橋", "鈴木", None),
        ("田中", "佐藤 / 鈴木", "Credited as the top"),
        ("田中", None, None),
    ]


def test_fees_add_up_by_day_and_by_member(play):
    rules = rule_set("club", fee=300, top_fee=100)
    for number in (2, None, 1, None, 2):
        play(rules=rules, table=number)
    play(rules=rules, table=1, day=ELEVENTH.date(), fee_waived=["S"])
    book = april()
    assert table(book["Fees by day"])[1:] == [
        (TENTH, 1, 1, 1300, None),
        (TENTH, 2, 2, 2600, None),
        (TENTH, None, 2, 2600, 6500),
        (ELEVENTH, 1, 1, 1000, 1000),
        ("Total", None, 6, 7500, 7500),
    ]
    by_member = table(book["Fees by member"])
    assert {("佐藤", 6, 0, 2400), ("鈴木", 6, 1, 1500), ("Total", None, None, 7500)} < {*by_member}


def test_only_the_rule_versions_that_applied_are_described(play):
    ours = rule_set("club")
    for day, start in ((1, 26000), (11, 27000)):
        rules = preset("club").changed(name="Ours", start=start)
        ours = add_version(ours, rules, date(2026, 4, day), None).rule_set
    play(rules=ours, points=(26000,) * 4)
    play(rules=ours, points=(27000,) * 4, day=ELEVENTH.date())
    rows = table(april()["Rules"])
    assert [name for name, value in rows if not value] == ["Ours, version 2", "Ours, version 3"]
    assert rows[-len(describe(rules)) :] == describe(rules)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_sheet_freezes_its_header_and_prints_on_a4(play, players, language):
    play(rules=rule_set("club", fee=300), yakitori=["N"])
    adjust(players[0], 1000, "Bonus")
    with translation.override(language):
        book = april()
    assert len(book.sheetnames) == 9
    for sheet in book.worksheets[1:]:
        last_header_row = int(sheet.print_title_rows.split("$")[-1])
        assert sheet.sheet_view.pane.ySplit == last_header_row
        assert sheet.page_setup.paperSize == 9
        assert smallest_print(sheet) >= 9
        assert sheet.oddHeader.left.text == "つばめ麻雀クラブ"
        assert "2026" in sheet.oddHeader.right.text
        assert "&P" in sheet.oddFooter.right.text


def test_queries_do_not_grow_with_the_games(play):
    def queries():
        memory.figures.slots.clear()  # so that both readings start with no ranking kept
        with CaptureQueriesContext(connection) as captured:
            april_file()
        return len(captured)

    play(rules=rule_set("m-league", fee=400))  # With no fee at all, no daily report is read.
    for_one = queries()
    play_with_many(play, days=8, yakitori=["E"], rules=rule_set("club", fee=300))
    assert queries() == for_one


def test_a_long_table_prints_upright_and_keeps_every_column(play):
    for game in range(16):
        play(names=[f"Player {game} {seat}" for seat in range(4)])
    sheet = april()[STANDINGS]
    assert (sheet.page_setup.orientation, table(sheet)[0][-1]) == ("portrait", "Chips")
    assert (sheet.print_area[-3:], smallest_print(sheet) >= 9) == ("$67", True)
    usual = load_workbook(BytesIO(workbook_of(Club.load(), APRIL, Contents.of(USUAL))))
    assert usual[STANDINGS].page_setup.orientation == "portrait"
