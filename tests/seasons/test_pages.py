from datetime import date, datetime, timedelta
from random import Random

from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.league.models import Award
from club.ledger import services
from club.ledger.merging import merge
from club.ledger.resettling import Resettling, plan_of
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from club.members.changes import change_settings
from club.members.groups import add_group
from club.members.models import Change
from club.members.roster import add_member, change_member
from club.seasons.awards import set_awards
from club.seasons.finishing import finish
from club.seasons.models import Competition, Membership, Team
from club.seasons.tables import season_table
from club.seasons.teams import save_team
from club.server.demo import fill_demo
from club.server.demo.seasons import furnish
from scoring import preset
from tests.cast import NAMES, POINTS
from tests.league.reading import rows
from tests.roster import members_named
from tests.seasons.using import errors, totals


def queries(client, address):
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return [query["sql"] for query in made]


def test_with_the_league_off_there_is_no_page_word_or_query(spring, as_owner, play):
    season, game = spring(), play().game_id
    change_settings(None, has_league=False, has_seating=False)
    for address in ("/seasons/", f"/seasons/{season.pk}/", "/try-a-rule/"):
        assert as_owner.get(address).status_code == 404
    for address in ("/enter/", "/standings/", "/menu/", f"/games/{game}/"):
        assert "/seasons/" not in as_owner.get(address).text
        assert "seasons_" not in "".join(queries(as_owner, address))


def test_members_find_the_season_from_the_standings(spring, as_viewer, play):
    play()
    play(POINTS[::-1], day=date(2026, 4, 17))
    address = spring(cut=2).get_absolute_url()
    assert address in as_viewer.get("/standings/").text
    page = as_viewer.get(address)
    grid = page.context["players"]
    assert [column.label for column in grid.standings.columns] == [
        "Total",
        "Games",
        "Day 1",
        "Day 2",
    ]
    assert [(band.title, len(band.rows)) for band in grid.bands(None)] == [
        ("Goes through", 2),
        ("", 2),
    ]
    assert rows(page)[2][2:] == ["+13.3", "2", "+62.3", "−49.0"]
    assert "Average place" in as_viewer.get(address + "?show=figures").text
    assert "/manage/" not in page.text


def test_a_group_is_ranked_among_itself_as_it_was_at_the_finish(spring, as_viewer, play):
    play()
    address = (season := spring()).get_absolute_url()
    assert "of-groups" not in as_viewer.get(address).text
    seniors, (first, second, _third, last) = add_group("Seniors", None), members_named(NAMES, None)
    for member in (second, last):
        change_member(member, None, group=seniors)
    assert f'href="?group={seniors.pk}"' in as_viewer.get(address).text

    def ranks():
        return [row[:2] for row in rows(as_viewer.get(address, {"group": seniors.pk}))[1:]]

    assert ranks() == [["1", second.name], ["2", last.name]]
    finish(season, None)
    change_member(first, None, group=seniors)
    change_member(last, None, group=None)
    assert ranks() == [["1", second.name], ["2", last.name]]


def test_a_group_whose_marks_come_to_nothing_is_still_ranked_by_marks(spring, as_viewer, play):
    play((40000, 30000, 20000, 10000))
    play((10000, 40000, 30000, 20000))
    season, seniors = spring(order=["marks"]), add_group("Seniors", None)
    change_member(members_named(NAMES, None)[0], None, group=seniors)
    headings = rows(as_viewer.get(season.get_absolute_url()))[0]
    assert rows(as_viewer.get(season.get_absolute_url(), {"group": seniors.pk}))[0] == headings


def test_a_table_is_kept_until_the_next_write(spring, as_viewer, play):
    address = spring().get_absolute_url()
    play()
    first, again = (" ".join(queries(as_viewer, address)) for _visit in range(2))
    assert ("ledger_result" in first, "ledger_result" in again) == (True, False)
    play()
    assert rows(as_viewer.get(address))[1][2] == "+124.6"


def test_a_season_in_marks_shows_marks_for_each_match_day(spring, as_viewer, play):
    play(rules=add_rule_set(preset("m-tomo"), None, name="Marks"))
    page = as_viewer.get(spring(order=["marks"]).get_absolute_url())
    assert rows(page)[1][2:] == ["+32", "○6", "1", "○6"]


def test_many_match_days_open_at_the_latest_with_games(spring, as_viewer, play):
    days = [date(2026, 4, 1) + timedelta(days=n) for n in range(70)]
    address = spring(columns="only", match_days=list(map(str, days))).get_absolute_url()
    play(day=days[25])
    for query, first in (("", "Day 21"), ("?days=1", "Day 1"), ("?days=junk", "Day 1")):
        assert as_viewer.get(address + query).context["players"].standings.columns[2].label == first


def test_a_players_page_shows_which_games_count(spring, as_viewer, play, players):
    play()
    play(POINTS[::-1])
    season = spring(counting="best", best=1)
    page = as_viewer.get(f"/seasons/{season.pk}/players/{players[0].pk}/")
    assert [(line.place, line.is_counted) for line in page.context["page"]] == [
        (4, False),
        (1, True),
    ]
    assert "/games/" not in page.text
    assert as_viewer.get(f"/seasons/{season.pk}/players/{10**30}/").status_code == 404


def test_the_number_of_queries_does_not_grow_with_the_rows(spring, as_viewer, play):
    counts = []
    for size in (1, 4):
        season = spring(f"S{size}")
        for number in range(size):
            names = [f"{size}-{number}-{seat}" for seat in range(4)]
            roster = [Membership(member=member) for member in members_named(names, None)]
            save_team(Team(season=season, name=str(number)), roster, None)
            play(names=names)
        finish(season, None)
        for _number in range(size):
            services.set_void(play().game_id, True, 1, None)
        counts.append(len(queries(as_viewer, season.get_absolute_url())))
    assert counts[0] == counts[1]


def test_staff_mark_a_substitute_from_the_games_page(spring, as_staff, play, players):
    season, game, away = spring(), play().game_id, add_member("伊藤", None)
    address = f"/games/{game}/substitute/"
    assert address in as_staff.get(f"/games/{game}/").text
    assert "Counts for the absent player" in as_staff.get(address).text
    page = as_staff.post(address, {"substitute": players[0].pk, "absent": away.pk}, follow=True)
    assert "佐藤 sat in for 伊藤." in page.text
    twice = as_staff.post(address, {"substitute": players[1].pk, "absent": away.pk})
    assert errors(twice) == {"absent": "伊藤 already has a seat in this game."}
    assert totals(season)["伊藤"] == 62_300
    as_staff.post(address, {"take_back": players[0].pk})
    assert "伊藤" not in totals(season)
    assert (
        f"Took back 佐藤 as the substitute for 伊藤 in game {game}." in as_staff.get("/log/").text
    )


def compare(client, query, **changes):
    form = client.get("/try-a-rule/", query).context["form"]
    shown = {field.name: field.value() or "" for field in form}
    return client.get("/try-a-rule/", query | shown | changes | {"try": 1})


def outcome(page):
    return [
        (each.name, each.before, each.after, each.shift.climb) for each in page.context["players"]
    ]


def test_a_rule_is_tried_on_a_season_or_any_days_and_changes_nothing(spring, as_staff, play):
    play((80000, 30000, 20000, -30000))
    play((20000, 22000, 28000, 30000))
    season, logged = spring(), Change.objects.count()
    real = totals(season)
    for query in ({"season": season.pk}, {"first": "2026-04-10", "last": "2026-04-10"}):
        assert not any(each.shift.is_change for each in compare(as_staff, query).context["players"])
        assert outcome(compare(as_staff, query, floor="0", tobi="0")) == [
            ("佐藤", "+60.0", "+30.0", 0),
            ("鈴木", "−8.0", "−8.0", 0),
            ("田中", "−40.0", "−10.0", 1),
            ("髙橋", "−12.0", "−12.0", -1),
        ]
    assert (totals(season), Change.objects.count()) == (real, logged)


APRIL = {"first": "2026-04-01", "last": "2026-04-30"}


def test_a_new_uma_tried_on_the_past_gains_what_settling_again_would(league, as_staff, play):
    play()
    house, days = default_rule_set(), (date(2026, 4, 1), date(2026, 4, 30))
    rules = house.newest_first[0].rules.changed(uma=(4, 1, -1, -4))
    add_version(house, rules, date(2026, 4, 20), None)
    page = compare(as_staff, APRIL)
    assert "This is the real rule" not in page.text
    plan = plan_of(Resettling(house, *days, default_rule_set().newest_first[0]))
    gains = {each.name: each.shift.gain.total for each in page.context["players"] if each.gain}
    assert gains == {move.member.label: move.points for move in plan.moves}
    assert gains == {"佐藤": 10_000, "田中": -10_000}


def test_days_are_tried_as_the_standings_count_them(spring, as_staff, play, players):
    spring()
    change_settings(None, min_games=2)
    play(names=("A", *NAMES[1:]))
    marked = {"substitute": players[0].pk, "absent": add_member("伊藤", None).pk}
    assert as_staff.post(f"/games/{play().game_id}/substitute/", marked).status_code == 302

    def ranks(days):
        return {x.name: x.shift.after.rank for x in compare(as_staff, days).context["players"]}

    assert ranks(APRIL) == {"鈴木": 1, "髙橋": 2, "田中": 3, "佐藤": None, "A": None}
    assert ranks(APRIL | {"last": "2026-04-29"})["佐藤"] == 1


def test_a_trial_shows_marks_that_are_kept_apart(spring, as_staff, play):
    play(rules=add_rule_set(preset("m-tomo").changed(uma_by_floaters={}), None, name="Marks"))
    page = compare(as_staff, {"season": spring().pk}, uma="○5 ○1 ×1 ×5")
    assert [each.gain for each in page.context["players"]] == ["○2", "", "", "×2"]


def test_a_trial_says_which_games_it_kept(spring, as_staff, play):
    play()
    play(None, stated_results=[50, 10, -20, -40])
    play(rules=add_rule_set(preset("m-league"), None))
    trial = compare(as_staff, {"season": spring().pk}, rounding="half-up").context["trial"]
    assert (trial.games, trial.as_written, trial.under_other_rules) == (1, 1, 1)
    assert trial.tried.rows[0].score.total == 62_000 + 50_000 + 62_300


def test_a_trial_refuses_what_it_cannot_do(league, as_staff, play, monkeypatch):
    play()
    play()
    days = {"first": "2026-04-01", "last": "2026-04-30"}
    assert "not to 0" in compare(as_staff, days, uma="○9 ○1 ×1 ×3").text
    assert "before the first" in as_staff.get("/try-a-rule/", days | {"last": "2026-03-01"}).text
    assert "No games in this period" in as_staff.get("/try-a-rule/", days | {"players": 3}).text
    monkeypatch.setattr("club.seasons.trial.MAX_GAMES", 1)
    assert "At most 1 games" in as_staff.get("/try-a-rule/", days).text


def test_the_sample_club_has_divisions_stages_and_a_cup(db):
    owner = fill_demo(games=120, now=datetime(2026, 12, 1, 12))
    furnish(owner, date(2026, 12, 1), Random(1))
    tables = [season_table(season) for season in Competition.objects.order_by("pk")]
    assert [len(table.teams) for table in tables] == [0, 0, 5, 4, 0]
    assert [table.season.is_finished for table in tables] == [True, True, True, False, False]


def test_a_merge_that_leaves_someone_in_two_teams_is_pointed_out(spring, play, players, as_owner):
    season, (twin,) = spring(), members_named(["さとう"], None)
    play()
    pine = save_team(Team(season=season, name="松"), [Membership(member=twin)], None)
    bamboo = save_team(Team(season=season, name="竹"), [Membership(member=players[0])], None)
    save_team(pine, [Membership(member=twin)], None)
    pages = [season.get_absolute_url(), f"/seasons/{season.pk}/manage/"]
    assert not any("is in both" in as_owner.get(page).text for page in pages)
    merge(twin, players[0], None)
    for page in pages:
        assert "佐藤 is in both “松” and “竹”" in as_owner.get(page).text
    assert {t.name: t.row.score.total for t in season_table(season).teams} == {
        "松": 62_300,
        "竹": 0,
    }
    save_team(bamboo, [], None)
    assert not any("is in both" in as_owner.get(page).text for page in pages)


def test_a_stage_with_no_games_yet_shows_what_was_carried(spring, play, as_viewer):
    play()
    days = {"first": date(2026, 7, 1), "last": date(2026, 7, 31)}
    final = spring("Final", follows=spring(), carry="half", **days)
    columns = as_viewer.get(final.get_absolute_url()).context["players"].standings.columns
    assert [column.key for column in columns] == ["total", "games", "carried"]


def test_ranking_by_marks_under_a_rule_with_none_ranks_by_the_total(spring, play, as_viewer):
    play(rules=add_rule_set(preset("m-league"), None, name="In pt"))
    season = spring(order=["marks"])
    finish(season, None)
    page = as_viewer.get(season.get_absolute_url())
    won = page.context["prizes"][0]
    assert (won.title, won.winners) == ("Champion", "佐藤")
    assert "Ranked by: Total" in page.text
    change_settings(None, rank_by="marks")
    lines = as_viewer.get("/standings/?month=2026-04").context["table"].lines
    assert [line.rank for line in lines] == [1, 2, 3, 4]


def test_an_award_for_the_games_in_order_is_stored_and_shown(spring, play, as_viewer):
    for day, points in ((1, POINTS), (4, POINTS), (3, POINTS[::-1]), (2, POINTS)):
        play(points, day=date(2026, 4, day))
    season = spring()
    set_awards(season, [Award(kind="tops_in_a_row", name="Streak")], None)
    finish(season, None)
    [_champion, won] = as_viewer.get(season.get_absolute_url()).context["prizes"]
    assert (won.title, won.winners, won.figure) == ("Streak", "佐藤", "2 tops in a row")
