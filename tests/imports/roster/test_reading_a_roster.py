from datetime import date

import pytest

from club.imports.roster.reading import MAX_ROWS, read_roster, read_rows
from scoring import Refusal


def values(text):
    reading = read_roster(text.encode())
    assert reading.problems == []
    return [row.values for row in reading.rows]


def test_japanese_headings_are_read_under_a_title():
    text = "会員名簿,,,,\n\n会員番号,氏名（必須）,フリガナ,スタッフ,電話\n"
    text += "007,山田 太郎,ヤマダ,○,03\n,,,,\n"
    assert values(text) == [
        {"name": "山田 太郎", "number": "007", "reading": "ヤマダ", "staff": True}
    ]
    assert read_roster(text.encode("cp932")).unknown == ["電話"]


@pytest.mark.parametrize("heading", ["", "氏名\n"])
def test_a_list_of_names_keeps_their_spaces(heading):
    assert values(heading + "山田 太郎\nAnn Lee\n") == [{"name": "山田 太郎"}, {"name": "Ann Lee"}]


@pytest.mark.parametrize("headings", ["姓,名", "名字,名前", "Last name,First name"])
def test_a_name_in_two_columns_is_joined(headings):
    assert values(f"{headings}\n山田,太郎") == [{"name": "山田 太郎"}]


def test_a_column_that_may_only_count_rows_is_no_number_unless_said():
    rows = [["No.", "名前"], ["1", "山田"]]
    assert read_rows(rows).rows[0].values == {"name": "山田"}
    assert read_rows(rows, {"No.": "number"}).rows[0].values == {"name": "山田", "number": "1"}


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["○", "〇", 1.0, "Yes", True, "ｽﾀｯﾌ"], True),
        (["×", 0, "no", False, "-"], False),
        ([" "], None),
    ],
)
def test_ticks(cells, meant):
    rows = read_rows([["name", "staff"], *(["A", cell] for cell in cells)]).rows
    assert [row.values["staff"] for row in rows] == [meant] * len(cells)


@pytest.mark.parametrize(
    ("cell", "number"), [(7.0, "7"), ("7.0", "7"), ("007", "007"), ("-", None)]
)
def test_numbers_are_text(cell, number):
    assert read_rows([["name", "number"], ["A", cell]]).rows[0].values["number"] == number


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([["name", "number"], ["A", date(2026, 1, 2)]], "Row 2: Excel has turned"),
        ([["name", "number"], ["A", "4.9E+12"]], "Row 2: Excel has turned"),
        ([["name", "staff"], ["A", "maybe"]], "Row 2: “maybe” under “Staff”"),
        ([["name"], ["#REF!"]], "Row 2: A cell holds the error"),
        ([["name", "group", ""], ["Lee", "Ann", "x"]], "Row 2: It has more cells"),
        ([["name", "氏名"], ["A", "B"]], "mean the same"),
        ([["A", "001"]], "No column is headed"),
    ],
)
def test_what_cannot_be_read_is_named(rows, problem):
    [found] = read_rows(rows, is_text=True).problems
    assert problem in found


def test_too_many_rows_are_refused():
    with pytest.raises(Refusal, match="at most"):
        read_rows([["name"]] + [["A"]] * (MAX_ROWS + 100))
