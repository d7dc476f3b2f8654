"""Staff are listed but not ranked, a group has its own standings, and what has ended stays."""

import io
import json
from datetime import date

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from club.base.dates import Month
from club.league.awards.lists import set_awards
from club.league.awards.selectors import period_prizes
from club.league.awards.titles import all_titles
from club.league.models import Award
from club.league.periods import Period
from club.ledger.merging import merge
from club.ledger.month_close import close_month
from club.members.changes import change_settings
from club.members.groups import add_group, remove_group
from club.members.models import Club
from club.members.roster import add_member, change_member
from club.publishing.site.pages import SiteMap
from club.seasons import awards, finishing
from club.seasons.models import Competition
from club.seasons.services import save_season
from club.seasons.tables import season_table
from scoring import Refusal
from tests.cast import NAMES
from tests.clock import run_on

APRIL, LAST_YEAR = Month(2026, 4), date(2025, 6, 1)
STANDINGS = reverse("league:standings")


@pytest.fixture(autouse=True)
def _in_2026(monkeypatch):
    run_on(monkeypatch, 2026, 12, 1)


@pytest.fixture
def women(players):
    group = add_group("女性", None)
    for member in (players[1], players[3]):
        change_member(member, None, group=group)
    return group


def printed(*flags):
    out = io.StringIO()
    call_command("standings", *flags, "--format", "json", stdout=out)
    return json.loads(out.getvalue())


def ranks(*flags):
    return [(row["name"], row["rank"]) for row in printed(*flags)]


def test_staff_are_listed_after_guests_with_no_rank(play, players, as_viewer):
    play()
    change_member(players[0], None, is_staff=True)
    change_member(players[1], None, is_guest=True)
    for flags in ((), ("--month", "2026-04"), ("--year", "2026"), ("--by", "rating")):
        assert ranks(*flags) == [("髙橋", 1), ("田中", 2), ("鈴木", None), ("佐藤", None)]
    assert [(x["guest"], x["staff"]) for x in printed()[2:]] == [(True, False), (False, True)]
    bands = as_viewer.get(STANDINGS, {"sort": "-games"}).context["bands"]
    assert [band.title for band in bands] == ["", "Guests", "Staff"]


def test_staff_win_no_award_and_hold_no_record(play, players, club, as_viewer):
    change_settings(None, has_league=True)
    change_member(players[0], None, is_staff=True)
    play()
    set_awards(Period.of_month(APRIL), [Award(kind="highest")], None)
    assert [x.winners for x in period_prizes(Period.of_month(APRIL), 4, club)] == ["鈴木"]
    records = as_viewer.get(reverse("insights:records")).text
    assert ("鈴木" in records, "佐藤" in records) == (True, False)


def test_a_group_is_ranked_among_itself(play, women):
    play()
    assert ranks("--group", " 女性") == [("鈴木", 1), ("田中", 2)]
    with pytest.raises(CommandError, match="The groups are: 女性"):
        ranks("--group", "男性")


def test_a_closed_month_keeps_its_staff_and_its_groups(play, players, women):
    change_member(players[2], None, is_staff=True)
    play()
    close_month(APRIL, None)
    views = [("--month", "2026-04"), ("--month", "2026-04", "--group", "女性")]
    before = [printed(*flags) for flags in views]
    change_member(players[0], None, is_staff=True, group=women)
    change_member(players[1], None, group=None)
    change_member(players[2], None, is_staff=False)
    assert [printed(*flags) for flags in views] == before
    assert ranks("--group", "女性") == [("田中", 1), ("佐藤", None)]


def test_an_ended_year_keeps_its_champion_and_its_groups(play, players, women):
    change_member(players[0], None, is_guest=True)
    play(day=LAST_YEAR)
    change_member(players[0], None, is_guest=False, group=women)
    change_member(players[1], None, is_staff=True)
    change_member(players[1], None, group=None)
    assert ranks("--year", "2025") == [("鈴木", 1), ("髙橋", 2), ("田中", 3), ("佐藤", None)]
    assert ranks("--year", "2025", "--group", "女性") == [("鈴木", 1), ("田中", 2)]
    assert [title.holders for title in all_titles(4, Club.load())] == [[players[1].pk]]
    change_member(players[1], None, in_past_too=["is_staff"])
    assert [title.holders for title in all_titles(4, Club.load())] == [[players[2].pk]]


@pytest.mark.parametrize("guest_remains", [True, False])
def test_a_guest_who_joins_under_a_second_entry_wins_no_ended_year(play, players, guest_remains):
    guest = change_member(players[0], None, is_guest=True)
    play(day=LAST_YEAR)
    joined = add_member("佐藤 一郎", None)
    merge(*([joined, guest] if guest_remains else [guest, joined]), None)
    assert ranks("--year", "2025")[0] == ("鈴木", 1)
    assert ranks()[0][0].startswith("佐藤")


def test_a_finished_season_keeps_its_staff_groups_and_awards(play, players, women):
    season = save_season(Competition(name="S", first=APRIL.first, last=APRIL.last), None, None)
    awards.set_awards(season, [Award(kind="rank", group=women)], None)
    change_member(players[0], None, is_staff=True)
    play()
    finishing.finish(season, None)
    options = ((), ("--group", "女性"), ("--by", "games"), ("--by", "rating"))
    views = [("--season", "S", *more) for more in options]
    before = [printed(*flags) for flags in views]
    change_member(players[0], None, is_staff=False)
    change_member(players[1], None, is_staff=True, group=None)
    assert [printed(*flags) for flags in views] == before
    assert [[row["name"] for row in rows] for rows in before[:2]] == [
        list(NAMES[1:]),
        ["鈴木", "田中"],
    ]
    won = [(x.award, x.winners) for x in awards.prizes(season_table(season))]
    assert won == [("Champion", "鈴木"), ("女性 award", "鈴木")]


def test_the_owner_limits_an_award_to_a_group(play, women, club, as_owner):
    play()
    page, key = reverse("league:awards", query={"month": "2026-04"}), f"group{women.pk}"

    def won(**terms):
        as_owner.post(page, {"highest": "on", key: "on"} | terms)
        return [
            (x.award, x.winners, x.figure) for x in period_prizes(Period.of_month(APRIL), 4, club)
        ]

    assert won()[1] == ("女性 award", "鈴木", "Rank 2 overall")
    assert won(**{f"{key}-kind": "highest"}) == [
        ("Highest score", "佐藤", "42,300"),
        ("Highest score (女性)", "鈴木", "28,100"),
    ]
    assert as_owner.get(page).context["form"][f"{key}-kind"].value() == "highest"
    women.members.update(group=None)
    with pytest.raises(Refusal, match="has had an award"):
        remove_group(women, None)


def test_the_choice_of_group_appears_only_where_there_are_groups(play, as_viewer):
    play()
    assert "of-groups" not in as_viewer.get(STANDINGS).text
    group = add_group("学生", None)
    assert f"group={group.pk}" in as_viewer.get(STANDINGS).text
    assert "Nobody in this group played" in as_viewer.get(STANDINGS, {"group": group.pk}).text


def test_a_groups_page_and_its_handouts_have_only_its_members(play, women, as_owner, club):
    play()
    asked = {"month": "2026-04", "group": women.pk}
    routes = ("league:standings", "exports:poster", "exports:picture", "league:certificates")
    texts = [as_owner.get(reverse(route), asked).text for route in routes]
    file = as_owner.get(reverse("exports:period_workbook"), asked).getvalue()
    texts.append(str([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(file))]))
    for text in texts:
        assert ("女性" in text, "鈴木" in text, "佐藤" in text) == (True, True, False)
    assert f"standings-group{women.pk}-4p-2026-04.html" in SiteMap(club).pages


def test_a_members_page_gives_their_rank_in_their_group(play, players, women, as_viewer):
    play()
    page = as_viewer.get(reverse("league:member", args=[players[3].pk]))
    assert "女性: rank 2 of 2" in page.text
