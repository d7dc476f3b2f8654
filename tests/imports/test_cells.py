from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from club.imports.cells import number_in
from club.imports.dates import (
    date_in,
    date_in_column,
    date_in_title,
    possible_orders,
    time_in,
)

quick = settings(derandomize=True, database=None, max_examples=150, deadline=None)
WIDE = str.maketrans("0123456789,./-", "０１２３４５６７８９，．／－")
DAY = date(2026, 4, 9)


@quick
@given(
    st.integers(-9_999_999, 9_999_999),
    st.sampled_from(["-", "▲", "△", "−", "ー", "▲ "]),
    st.sampled_from(
        [("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("\u00a0", ","), ("'", ".")]
    ),
    st.sampled_from(["", "点", " pt"]),
    st.booleans(),
)
def test_a_number_is_read_however_it_is_written(tenths, minus, separators, unit, is_wide):
    size = f"{abs(tenths) / 10:,.1f}".removesuffix(".0")
    text = (minus if tenths < 0 else "") + size.translate(
        str.maketrans(dict(zip(",.", separators, strict=True)))
    )
    assert number_in((text.translate(WIDE) if is_wide else text) + unit) == Decimal(tenths) / 10


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("-16100.000000000002", "-16100"),
        ("▲12.299999999999997", "-12.3"),
        ("12,299999999999997", "12.3"),
        ("-7.10543E-15", "0"),
    ],
)
def test_a_formulas_noise_is_dropped_from_text_too(text, number):
    assert number_in(text) == Decimal(number)


SPELLINGS = [
    "{d:%Y-%m-%d}",
    "{d.year}/{d.month}/{d.day}(木)",
    "{d.year}.{d.month}.{d.day}",
    "{d.year}年{d.month}月{d.day}日 木曜日",
    "令和{era}年{d.month}月{d.day}日",
    "R{era}.{d.month}.{d.day}",
    "{d:%d.%m.%Y}",
    "{d:%a, %d %b %Y}",
    "{d:%B} {d.day}th, {d.year}",
    "{d:%d-%b-%y}",
    "{d:%Y%m%d}",
    "{d:%Y-%m-%d}T23:30:00-05:00",
    "{d:%Y/%m/%d} 1:30:00 AM GMT+9",
]


@quick
@given(st.dates(date(2019, 5, 1), date(2069, 12, 31)), st.sampled_from(SPELLINGS), st.booleans())
def test_a_date_stays_on_the_day_written(day, spelling, is_wide):
    text = spelling.format(d=day, era=day.year - 2018)
    assert date_in_column(text.translate(WIDE) if is_wide else text).as_date() == day


@quick
@given(
    st.one_of(
        st.text("0123456789/.-:年月日時 令和元Rapm(木)▲,", max_size=16),
        st.text(max_size=8),
        st.floats(),
        st.integers(),
    )
)
def test_no_cell_makes_a_reader_raise(cell):
    written = date_in_column(cell)
    day = written and written.ordered("dmy").as_date(2026, 4)
    assert day is None or 1970 <= day.year <= 2099
    assert number_in(cell) is None or number_in(cell).is_finite()
    assert 0 <= (time_in(cell) or 0) < 36 * 3600


@pytest.mark.parametrize("cell", [46121, 46121.8, datetime(2026, 4, 9, 1), "令和８年４月９日"])
def test_other_cells_that_are_dates(cell):
    assert date_in_column(cell).as_date() == DAY


def test_the_first_year_of_an_era():
    assert (date_in("令和元年5月1日").year, date_in("H31/4/30").year) == (2019, 2019)


@pytest.mark.parametrize(
    ("cells", "is_japanese", "orders"),
    [
        (["03/04/2026"], True, ["dmy", "mdy"]),
        (["03/04/2026", "13/04/2026"], False, ["dmy"]),
        (["03/04/2026", "03/13/2026", "03/20/2026", "31/03/2026"], False, ["mdy"]),
        (["04/04/2026"], False, ["mdy"]),
        (["26/4/1"], True, ["ymd"]),
        (["26/4/1"], False, ["ymd", "dmy"]),
        (["26/4/1", "26/4/8", "26/4/15"], False, ["ymd"]),
        (["4/1"], True, ["ymd"]),
        (["2026-04-01"], False, []),
    ],
)
def test_the_order_of_a_date_is_decided_by_the_whole_file_or_left_open(cells, is_japanese, orders):
    assert possible_orders(list(map(date_in, cells)), is_japanese) == orders


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("令和8年4月 成績表", (2026, 4, None)),
        ("2026-04-09 例会", (2026, 4, 9)),
        ("202604", (2026, 4, None)),
        ("April 2026", (2026, 4, None)),
        ("10月", (None, 10, None)),
        ("25000点持ち 20000点", (None, None, None)),
    ],
)
def test_what_a_title_says_of_the_date(title, said):
    assert date_in_title(title)[:3] == said
