from datetime import date
from decimal import Decimal

import pytest

from club.base.dates import Month, parse_day, parse_time, show_time
from club.base.parsing import typed_number
from scoring import Refusal


@pytest.mark.parametrize("sign", "-−－ーｰ‐▲△")
def test_no_way_of_writing_minus_is_dropped(sign):
    assert typed_number(f" {sign}１，２３４．５ ") == Decimal("-1234.5")


@pytest.mark.parametrize(
    "text", ["", "-", "1e3", "12,5", "1,23", "1 2", "--1", "1-", "×3", "NaN", "٣", "9" * 13]
)
def test_what_could_be_misread_is_no_number(text):
    assert typed_number(text) is None


@pytest.mark.parametrize(
    ("text", "marks"), [("○3", 3), ("〇３", 3), ("◯1.5", 1.5), ("×1", -1), ("Ｘ2", -2), ("▲2", -2)]
)
def test_marks(text, marks):
    assert typed_number(text, marks=True) == marks


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("19:30", "19:30"),
        ("１９３０", "19:30"),
        ("1:30", "25:30"),
        ("25:30", "25:30"),
        ("600", "6:00"),
    ],
)
def test_small_hours_belong_to_the_evening_before(text, shown):
    assert show_time(parse_time(text, day_ends_at=6)) == shown


def test_days_and_months_in_either_width():
    assert parse_day("２０２６／４／１") == date(2026, 4, 1)
    assert Month.parse("２０２８-2").last == date(2028, 2, 29)
    assert (Month(2026, 1).shifted(-1), Month(2026, 12).shifted(1)) == ((2025, 12), (2027, 1))


@pytest.mark.parametrize(
    "text", ["26/4/1", "2026-02-29", "1969-12-31", "2100-01-01", "0000-01-01", "4/1"]
)
def test_a_doubtful_day_is_refused(text):
    with pytest.raises(Refusal):
        parse_day(text)
