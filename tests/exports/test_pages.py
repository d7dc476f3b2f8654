import re
from datetime import date
from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from club.base.dates import Month
from club.exports.views.months import months_with_games
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from scoring import preset
from tests.cast import NAMES

APRIL = "/months/2026-04.xlsx"


@pytest.mark.parametrize("address", ["/months/", APRIL])
def test_viewers_are_sent_to_sign_in(as_viewer, address):
    assert as_viewer.get(address).url.startswith(reverse("members:sign_in"))


@pytest.mark.parametrize(("language", "name"), [("ja", "全対局"), ("en", "Every game")])
def test_the_workbook_is_in_the_pages_language(as_staff, play, language, name):
    play()
    response = as_staff.get(APRIL, headers={"accept-language": language})
    assert name in load_workbook(BytesIO(response.getvalue())).sheetnames


@pytest.mark.parametrize(
    ("club_name", "disposition"),
    [
        ('../R&B: "club"', 'filename="R-B-club-2026-04.xlsx"'),
        ("***", 'filename="jancho-2026-04.xlsx"'),
        ("雀", "filename*=utf-8''%E9%9B%80-2026-04.xlsx"),
    ],
)
def test_the_file_name_is_safe(as_staff, club_name, disposition):
    change_settings(None, name=club_name)
    assert as_staff.get(APRIL)["Content-Disposition"] == f"attachment; {disposition}"


@pytest.mark.parametrize(
    ("month", "status"),
    [("1970-01", 200), ("2099-12", 200), ("2026-13", 404), ("9999-01", 404), ("%00", 404)],
)
def test_only_real_months_have_a_workbook(as_staff, month, status):
    assert as_staff.get(f"/months/{month}.xlsx").status_code == status


def test_months_are_counted_in_one_query(play, django_assert_num_queries):
    three = add_rule_set(preset("parlor-3p"), None)
    play()
    play()
    play((50000, 35000, 20000), names=NAMES[:3], rules=three)
    play(day=date(2025, 12, 31))
    with django_assert_num_queries(1):
        assert months_with_games(Month(2026, 6), [2026, 2025]) == [
            (Month(2026, 6), []),
            (Month(2026, 4), [("Four-player", 2), ("Three-player", 1)]),
            (Month(2025, 12), [("Four-player", 1)]),
        ]


def test_the_list_offers_this_month_and_those_with_games(as_staff, club, play):
    play()
    page = as_staff.get(reverse("exports:months")).text
    assert re.search(r"Four-player: 1 game\s*<", page)
    assert APRIL in page
    assert f"/months/{Month.of(club.today())}.xlsx" in page


def test_the_list_shows_three_years_with_games_at_a_time(as_staff, club, play):
    def years(**query):
        context = as_staff.get(reverse("exports:months"), query).context
        return [played.month.year for played in context["months"]], context["older"]

    for year in (2001, 2005, 2010):
        play(day=date(year, 12, 31))
    assert years() == years(before="x") == ([club.today().year, 2010, 2005], 2005)
    assert years(before=2005) == ([2001], None)
    assert years(before=2001) == ([], None)
