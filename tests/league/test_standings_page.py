import re
from datetime import date
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from club.ledger import services
from club.ledger.rule_sets import add_rule_set
from club.members import memory
from club.members.changes import change_settings
from club.members.models import Club, Member
from club.members.roster import add_member, change_member
from scoring import preset
from tests.cast import NAMES
from tests.league.reading import names, rows

PAGE = "/standings/"
OTHERS = ("Ann", "Bo", "Cy", "Di")


def heading(response):
    return " ".join(strip_tags(re.search("<h1.*?</h1>", response.text, re.S)[0]).split())


def test_the_latest_month_with_games_opens_first(as_viewer, play):
    play(day=date(2025, 11, 3), names=OTHERS)
    play(day=date(2026, 1, 10))
    page = as_viewer.get(PAGE)
    assert heading(page) == "つばめ麻雀クラブ Standings January 2026 Four-player"
    assert names(page) == list(NAMES)
    assert rows(page)[1][:7] == ["1", "佐藤", "1", "+62.3", "○3", "+62.30", "1"]


@pytest.mark.parametrize(
    ("query", "games"),
    [
        ("day=2026-04-10", "1"),
        ("month=2026-04", "2"),
        ("from=2026-04-11&to=2026-05-01", "2"),
        ("from=&to=2026-04-10", "1"),
        ("period=all", "3"),
    ],
)
def test_a_period_counts_only_its_games(as_viewer, play, query, games):
    for day in (date(2026, 4, 10), date(2026, 4, 11), date(2026, 5, 1)):
        play(day=day)
    assert rows(as_viewer.get(f"{PAGE}?{query}"))[1][2] == games


@pytest.mark.parametrize(
    ("query", "steps"),
    [
        ("month=2026-04", ["month=2026-01", "month=2026-07"]),
        ("month=2026-07", ["month=2026-04"]),
        ("day=2026-04-10", ["day=2026-01-05", "day=2026-07-20"]),
    ],
)
def test_steps_skip_what_has_no_games(as_viewer, play, query, steps):
    for day in (date(2025, 3, 1), date(2026, 1, 5), date(2026, 4, 10), date(2026, 7, 20)):
        play(day=day)
    page = as_viewer.get(f"{PAGE}?{query}").text
    assert re.findall(r'rel="(?:prev|next)" href="\?([^&]*)', page) == steps


def test_a_voided_game_leaves_at_once(as_viewer, play):
    services.set_void(play().game_id, True, 1, None)
    assert "No games yet" in as_viewer.get(PAGE).text


def test_three_player_games_stand_apart(as_viewer, play, three_player):
    play()
    assert "Three-player" not in as_viewer.get(PAGE).text
    play((50000, 35000, 20000), names=OTHERS[:3], rules=three_player)
    assert "Three-player" in as_viewer.get(PAGE).text
    page = as_viewer.get(PAGE, {"players": 3, "sort": "-place_4"})
    assert names(page) == list(OTHERS[:3])
    assert "4th" not in rows(page)[0]


def test_one_rule_set_can_be_chosen(as_viewer, play, marks_apart):
    play()
    assert "All rules" not in as_viewer.get(PAGE).text
    play(names=OTHERS, rules=marks_apart)
    assert "All rules" in as_viewer.get(PAGE).text
    page = as_viewer.get(PAGE, {"rules": marks_apart.pk})
    assert names(page) == list(OTHERS)
    assert heading(page).endswith("Circles")


def test_marks_stand_beside_the_total_only_where_a_game_kept_them_apart(
    as_viewer, play, marks_apart
):
    play(day=date(2026, 3, 1))
    play(rules=marks_apart)
    japanese = {"accept-language": "ja"}
    assert rows(as_viewer.get(PAGE, headers=japanese))[0][3:5] == ["点", "ウマ"]
    assert rows(as_viewer.get(PAGE, {"month": "2026-03"}, headers=japanese))[0][3:5] == [
        "合計（ウマ込み）",
        "うちウマ",
    ]


def test_the_minimum_applies_to_months_and_guests_come_last(as_viewer, play, players):
    change_settings(None, min_games=2)
    change_member(players[0], None, is_guest=True)
    today = Club.load().today()
    play(day=today)
    play(day=today, names=(*NAMES[:3], "Ann"))
    expected = [
        "鈴木",
        "髙橋",
        "Not yet ranked (2)",
        "Ann1 more game",
        "田中1 more game",
        "Guests (1)",
        "佐藤",
    ]
    assert names(as_viewer.get(PAGE)) == expected
    assert names(as_viewer.get(PAGE, {"sort": "total"}))[:3] == ["髙橋", "鈴木", expected[2]]
    assert "Not yet ranked" not in as_viewer.get(PAGE, {"period": "all"}).text


def test_the_club_chooses_what_ranks(as_viewer, play):
    change_settings(None, rank_by="games")
    play()
    play(names=(*OTHERS[:3], "田中"))
    assert [row[:2] for row in rows(as_viewer.get(PAGE))[1:3]] == [["1", "田中"], ["2", "Ann"]]


def test_sorting_by_a_measure_ranks_by_it_and_by_name_keeps_the_ranks(as_viewer, play):
    def ranks(sort):
        page = as_viewer.get(PAGE, {"sort": sort})
        return [row[:2] for row in rows(page)[1:]], page.text.count("medal-")

    play(names=OTHERS[::-1])
    assert ranks("-top_two_rate") == ([["1", "Di"], ["1", "Cy"], ["3", "Bo"], ["3", "Ann"]], 4)
    assert ranks("-average_place") == ([["1", "Ann"], ["2", "Bo"], ["3", "Cy"], ["4", "Di"]], 0)
    assert ranks("name") == ([["4", "Ann"], ["3", "Bo"], ["2", "Cy"], ["1", "Di"]], 3)


def test_every_column_can_rank(as_viewer, play):
    event = {"key": "ippatsu", "name": "一発", "amount": 1, "payer": "each"}
    rules = add_rule_set(preset("club").changed(events=[event]), None, name="Own")
    play(rules=rules, events=[{"key": "ippatsu", "seat": "N"}])
    change_settings(None, has_rating=True)
    figures = as_viewer.get(PAGE).context["table"].figures
    hrefs = {column.key: column.href for column in figures if column.href}
    firsts = {key: rows(as_viewer.get(PAGE + href))[1][:2] for key, href in hrefs.items()}
    assert {rank for rank, _name in firsts.values()} == {"1"}
    assert [firsts[key][1] for key in ("place_3", "event_ippatsu", "rating")] == [
        "髙橋",
        "田中",
        "佐藤",
    ]


def test_a_rate_needs_a_third_of_a_regulars_games(as_viewer, play):
    for _game in range(6):
        play()
    play(names=("Ann", *NAMES[1:]))
    page = as_viewer.get(PAGE, {"sort": "-top_rate"})
    assert names(page)[0::5] == ["佐藤", "Ann"]
    assert (rows(page)[-1][0], "Minimum 3 games" in page.text) == ("–", True)
    assert "Minimum" not in as_viewer.get(PAGE, {"sort": "-games"}).text


def test_only_the_columns_that_someone_has_any_of_are_shown(as_viewer, play):
    play()
    assert rows(as_viewer.get(PAGE))[0][-1] == "Last avoided"
    play(yakitori=["N"])
    assert rows(as_viewer.get(PAGE))[0][-2:] == ["Last avoided", "Yakitori"]


@pytest.mark.parametrize(
    ("query", "champions"),
    [
        ("month=2025-04", ["佐藤"]),
        ("year=2025", ["佐藤"]),
        ("year={year}", []),
        ("month=2025-04&sort=-games", []),
        ("period=all", []),
    ],
)
def test_a_month_or_year_that_has_ended_has_a_champion(as_viewer, club, play, query, champions):
    play(day=date(2025, 4, 10))
    play(day=club.today())
    page = as_viewer.get(f"{PAGE}?{query.format(year=club.today().year)}").text
    assert re.findall(r"<span>Champion</span>\s*<b>(.*?)</b>", page) == champions


def test_a_yakuman_is_celebrated_under_the_name_that_the_viewer_may_see(as_viewer, play, players):
    play(yakuman=[{"winner": "S", "name": "大三元"}])
    change_member(players[1], None, nickname="Suzu")
    change_settings(None, nicknames_only=True)
    page = as_viewer.get(PAGE)
    assert page.context["standings"].yakuman == [(date(2026, 4, 10), "Suzu", "大三元")]
    assert ("SuzuYakuman" in names(page), "大三元" in page.text) == (True, True)


def test_someone_with_no_games_has_no_average_to_sort_first(as_viewer, play, adjust):
    play()
    adjust(add_member("Ann", None), date(2026, 4, 1), 500_000)
    last = rows(as_viewer.get(PAGE, {"sort": "average_place"}))[-1]
    assert last[:6] == ["–", "Ann", "0", "+500.0", "0", "–"]


def test_my_line_stands_first_until_i_say_otherwise(as_viewer, play, players):
    play()
    page = as_viewer.post(reverse("league:me"), {"member": players[2].pk}, follow=True)
    assert names(page) == ["髙橋", *NAMES]
    assert names(as_viewer.post(reverse("league:me"), follow=True)) == list(NAMES)


def test_my_line_follows_a_merge(as_viewer, play, players):
    play()
    double = add_member("Tanaka", None)
    as_viewer.post(reverse("league:me"), {"member": double.pk})
    Member.objects.filter(pk=double.pk).update(merged_into=players[3])
    assert names(as_viewer.get(PAGE))[0] == "田中"


@pytest.mark.parametrize("value", ["x", "9" * 30, "-1", "999"])
def test_an_unknown_me_is_refused_and_its_cookie_ignored(as_viewer, play, value):
    play()
    assert as_viewer.post(reverse("league:me"), {"member": value}).status_code == 404
    as_viewer.cookies["jancho_me"] = value
    assert names(as_viewer.get(PAGE)) == list(NAMES)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("month=2026-13", "is not a month"),
        ("day=2026-02-30", "is not a date"),
        ("day=%00", "is not a date"),
        ("from=1800-01-01", "Dates run from 1970"),
        ("from=2026-05-01&to=2026-04-01", "is before the first"),
        ("month=2026-04&day=2026-04-10", "Choose just one"),
        ("period=week", "no such period"),
        ("players=5", "must be 3 or 4"),
        ("rules=" + "9" * 30, "no such rule set"),
        ("rules=%00", "no such rule set"),
        ("sort=standing", "no such column"),
    ],
)
def test_a_bad_parameter_gets_a_message(as_viewer, play, query, message):
    play()
    assert message in as_viewer.get(f"{PAGE}?{query}").text


def test_a_rule_set_of_the_other_kind_gets_a_message(as_viewer, three_player):
    page = as_viewer.get(PAGE, {"players": 4, "rules": three_player.pk})
    assert "is a rule for 3 players" in page.text


@pytest.mark.parametrize(
    "query", ["day=1970-01-01", "day=2099-12-31", "month=2099-12", "from=1970-01-02&to=1970-02-01"]
)
def test_the_ends_of_the_calendar_are_empty_periods(as_viewer, play, query):
    play()
    assert "No games in this period" in as_viewer.get(f"{PAGE}?{query}").text


def test_names_stay_text(as_viewer, play):
    play(names=("<b>x</b>", *NAMES[1:]))
    assert names(as_viewer.get(PAGE))[0] == "&lt;b&gt;x&lt;/b&gt;"


def test_only_staff_choose_a_workbooks_sheets(as_viewer, as_staff, play):
    play()
    assert 'name="sheets"' in as_staff.get(PAGE).text
    assert 'name="sheets"' not in as_viewer.get(PAGE).text


@pytest.mark.parametrize("path", ["", "?period=all", "?day=2026-04-10", "members/{pk}/"])
def test_queries_do_not_grow_with_the_rows(as_viewer, play, players, path):
    def queries():
        Club.objects.update(epoch=uuid4())  # as after a restore: nothing in memory counts
        memory.figures.slots.clear()
        with CaptureQueriesContext(connection) as made:
            assert as_viewer.get(PAGE + path.format(pk=players[0].pk)).status_code == 200
        return len(made)

    play()
    few = queries()
    for table in range(8):
        play(names=[NAMES[0], *(f"{name} {table}" for name in OTHERS[1:])])
    assert queries() == few


def test_an_open_page_hears_nothing_until_something_is_written(as_viewer, play):
    play()
    asking = {"Jancho-Stamp": as_viewer.get(PAGE).context["stamp"]}
    assert as_viewer.get(PAGE, headers=asking).status_code == 204
    play(names=OTHERS)
    news = as_viewer.get(PAGE, headers=asking)
    assert set(names(news)) == {*NAMES, *OTHERS}
    assert news.text.startswith('<section id="standings"')


def test_one_readers_table_gives_the_next_no_name_language_or_line(as_staff, as_viewer, play):
    play()
    change_settings(None, nicknames_only=True)
    as_staff.post(reverse("league:me"), {"member": Member.objects.get(name=NAMES[3]).pk})
    assert names(as_staff.get(PAGE)) == [NAMES[3], *NAMES]
    seen = as_viewer.get(PAGE)
    assert len(names(seen)) == 4
    assert not any(word in seen.text for word in (*NAMES, 'class="mine"'))
    assert rows(as_viewer.get(PAGE, headers={"Accept-Language": "ja"}))[0][:2] == ["順位", "名前"]


def test_the_choice_has_every_year_one_years_months_and_one_months_days(as_viewer, play):
    for day in ((2020, 3, 1), (2020, 8, 1), (2020, 8, 15), (2024, 1, 1), (2026, 4, 1)):
        play(day=date(*day))
    groups = as_viewer.get(PAGE, {"year": 2020}).context["selection"].period_choices
    assert [(title, [link.label for link in links]) for title, links in groups] == [
        ("By the year", ["2026", "2024", "2020", "All time"]),
        ("Months of 2020", ["Mar", "Aug"]),
        ("Days of August 2020", ["Sat 1", "Sat 15"]),
    ]
    assert [x.href for _title, links in groups for x in links if x.is_current] == [
        "?year=2020&players=4"
    ]


def test_a_long_table_is_paged_with_my_line_on_every_page(as_viewer, play):
    for table in range(26):
        play(names=[f"{name} {table:02}" for name in OTHERS])
    as_viewer.post(reverse("league:me"), {"member": Member.objects.get(name="Di 25").pk})
    first = names(as_viewer.get(PAGE))
    assert (len(first), first[:2]) == (101, ["Di 25", "Ann 00"])
    assert names(as_viewer.get(PAGE, headers={"Jancho-Stamp": "old"})) == first
    assert names(as_viewer.get(PAGE, {"page": 2})) == [f"Di {n}" for n in (25, 22, 23, 24, 25)]
    assert len(names(as_viewer.get(PAGE, {"page": "all"}))) == 105
    assert names(as_viewer.get(PAGE, {"page": "junk"})) == first
    as_viewer.post(reverse("league:me"))
    assert names(as_viewer.get(PAGE, headers={"Jancho-Stamp": "old"})) == first[1:]


def test_of_equals_someone_with_no_games_is_listed_last(as_viewer, play, adjust):
    play()
    adjust(add_member("Ann", None), date(2026, 4, 1), 62_300)
    assert [row[:2] for row in rows(as_viewer.get(PAGE))[1:3]] == [["1", "佐藤"], ["1", "Ann"]]
