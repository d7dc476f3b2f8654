import re
from datetime import date
from html import unescape
from random import Random

import pytest

from club.insights.stakes import Stakes, StandingsChoice
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.changes import change_settings
from club.members.roster import change_member
from club.seasons.models import Competition, Membership, Team
from club.seasons.selectors import tabulation
from club.seasons.teams import save_team
from scoring import preset
from scoring.standings.ranking import merit
from scoring.standings.tally import Tally
from tests.cast import NAMES
from tests.insights.reading import words
from tests.roster import members_named


@pytest.fixture
def ask(as_viewer, players, play):
    play()  # +62.3, +8.1, −21.4, −49.0
    table = dict(zip("eswn", (member.pk for member in players), strict=True))
    table |= {"rules": default_rule_set().pk, "standings": "all"}
    return lambda **more: words(as_viewer.get("/standings/needs/", table | more))


def season(**terms):
    change_settings(None, has_league=True, has_seating=True, has_board=True)
    return Competition.objects.create(
        name="春", first=date(2026, 1, 1), last=date(2099, 1, 1), **terms
    )


def test_the_table_last_played_takes_one_tap(play, players, as_viewer):
    play(names=NAMES[::-1])
    play()
    play(names=("A", "B", "C", "D"))
    page = as_viewer.get("/standings/needs/table/", {"member": players[1].pk}).text
    own, _other = map(unescape, re.findall(r'href="(/standings/needs/\?[^"]+)"', page))
    assert "What 鈴木 needs" in words(as_viewer.get(own))


def test_a_rival_at_the_table_takes_places_and_a_gap(ask, players):
    page = ask(member=players[1].pk, goal=f"rival{players[0].pk}")
    assert "1st 2nd Ahead by 14,300 or more 3rd / 4th Any score 2nd 1st Not enough" in page
    assert "4th Any place Not enough If the last player goes bust" in page
    leader = ask(member=players[0].pk, goal=f"rival{players[1].pk}")
    assert "2nd 1st Within 14,100 points" in leader


def test_a_rival_elsewhere_takes_points_and_a_rank_takes_both(ask, play, players):
    play((50000, 25000, 15000, 10000), names=("A", "B", "C", "D"))  # A has +70.0.
    page = ask(member=players[1].pk)
    assert "To finish ahead of A Rank 1 +70.0 Own place Own final points 1st 42,000 points" in page
    assert "1st 41,900 points or more and End level with or ahead of 佐藤" in page


def test_floating_uma_and_marks_that_rank(ask, players):
    change_settings(None, rank_by="marks")  # ○3 ○1 ×1 ×3
    rules = add_rule_set(preset("m-tomo"), None, name="Circles")
    page = ask(rules=rules.pk, member=players[3].pk, goal=f"rival{players[0].pk}")
    assert "1st Any place Players floating: 0 / 2 / 3 Not enough Players floating: 1 Any" in page


def test_a_finish_can_be_tried(ask):
    page = ask(points_e="２００", points_s="400", points_w="400")
    assert "佐藤 3rd 20,000 −20.0 +42.3 2 鈴木 1st 40,000 +40.0 +48.1 1" in page
    assert "田中 4th 0 −60.0 −109.0 4" in page


def test_a_finish_is_read_as_on_the_entry_form(ask):
    page = ask(points_e="42300", points_s="281", points_w="8000")
    assert all(part in page for part in ("1st 42,300", "2nd 28,100", "4th 8,000", "3rd 21,600"))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"n": ""}, "needs 4 different players"),
        ({"n": "x"}, "One of the players is unknown."),
        ({"rules": "0"}, "There is no such rule set."),
        ({"standings": "1"}, "There is no such period."),
        ({"points_e": "1"}, "Leave at most one score empty."),
        ({"points_e": "abc"}, "is not a number"),
        ({f"points_{seat}": "200" for seat in "eswn"}, "20,000 points short"),
        ({f"points_{seat}": "999999" for seat in "esw"}, "in hundreds or in full"),
    ],
)
def test_bad_input_gets_a_sentence(ask, asked, message):
    assert message in ask(**asked)


def test_nobody_sits_twice_and_a_guest_has_no_rank(ask, players):
    assert "needs 4 different players" in ask(n=players[0].pk)
    change_member(players[0], None, is_guest=True)
    page = ask(member=players[0].pk)
    assert "佐藤 No rank after this game" in page
    assert "What 鈴木 needs" in page


def test_a_running_season_comes_first_and_must_count_the_rule(ask, players):
    spring = season(rule_sets=[default_rule_set().pk])
    page = ask(standings="", member=players[1].pk)
    assert "What do I need? 春" in page
    assert "Ahead by 14,300 or more" in page
    other = add_rule_set(preset("wrc"), None, name="Other")
    assert "don’t count in this season" in ask(standings=spring.pk, rules=other.pk)


@pytest.mark.parametrize(
    ("days", "message"),
    [
        ({"last": date(2026, 4, 10)}, "This season has ended"),
        ({"first": date(2098, 1, 1)}, "Today is not one of this season’s days"),
        ({"columns": "only", "match_days": ["2026-04-10"]}, "Today is not one of"),
    ],
)
def test_no_rank_is_promised_where_a_game_today_would_not_count(ask, days, message):
    spring = season()
    Competition.objects.update(**days)
    assert message in ask(standings=spring.pk)
    assert "What do I need? 春" not in ask(standings="")


def test_a_gap_of_more_than_all_the_points_on_the_table_is_safe(ask, play, players):
    play()
    play()  # 162.6 ahead, less 20.0 of uma and 20.0 of oka
    page = ask(rules=add_rule_set(preset("m-league"), None).pk, goal=f"rival{players[1].pk}")
    assert "2nd 1st Safe" in page
    assert not re.search(r"Within \d{3},\d{3}", page)


def test_where_only_the_best_count_it_is_no_simple_gap(ask, players):
    best = season(counting="best", best=1)
    page = ask(standings=best.pk, member=players[1].pk, goal=f"rival{players[0].pk}")
    assert "1st Any place 42,400 points or more" in page


def test_nicknames_stand_in_for_names(ask, as_viewer):
    change_settings(None, nicknames_only=True)
    pages = ask(points_e=1, points_s=2, points_w=3) + as_viewer.get("/standings/needs/").text
    assert [name for name in NAMES if name in pages] == []


@pytest.mark.parametrize("terms", [{}, {"counting": "best"}, {"counting": "run"}])
@pytest.mark.parametrize("order", [["total", "average"], ["marks", "total"]])
def test_a_seasons_merit_is_what_its_own_table_gives(club, play, players, terms, order):
    for names in (NAMES, NAMES[::-1], (*NAMES[1:3], "A", NAMES[0])):
        play(names=names)
    spring, dice = season(best=2, order=order, **terms), Random(1)
    stakes, real = (
        Stakes(StandingsChoice("", "", spring), players, club, lambda member: member),
        tabulation(spring),
    )
    for member in players * 8:
        game = Tally(1, 100 * dice.randint(-900, 900), 10 * dice.randint(-6, 6))
        row = real.after(spring.last, {member.pk: game}).unranked[member.pk]
        assert stakes.seated(member).after(game) == merit(row, real.data.terms)


def team(season, name, *members, **days):
    roster = [Membership(member=member, **days) for member in members]
    return save_team(Team(season=season, name=name), roster, None)


def test_a_team_final_is_played_for_the_teams(ask, play, players):
    final, mates = season(min_games=9), members_named("ABCD", None)
    play((40000, 30000, 20000, 10000), names=("B", "A", "C", "D"))  # B has +60.0, and A +10.0.
    for name, *members in zip(("松", "竹", "梅"), players, mates, strict=False):
        team(final, name, *members)
    page = ask(standings="", member=players[1].pk, points_e=350, points_s=400, points_w=150)
    assert "1 松 佐藤 +72.3 2 竹 鈴木 +68.1 3 梅 髙橋 −41.4 – 田中 No rank after this game" in page
    assert "What 竹 needs" in page
    # 竹 is 4.2 behind. A place is worth at least 20.0 of uma, so only the order matters.
    assert "2nd 1st Not enough 3rd / 4th Any score 3rd 1st / 2nd Not enough" in page
    assert "松 2nd 35,000 +15.0 +87.3 2 竹 1st 40,000 +60.0 +128.1 1" in page


def test_team_mates_at_one_table_play_for_themselves(ask, players):
    final = season()
    team(final, "松", *players[:2])
    assert "Team-mates share this table" in ask(standings=f"teams{final.pk}")
    assert "What 佐藤 needs" in ask(standings="")


def test_a_best_game_that_was_played_for_another_team_is_not_guessed_at(ask, players):
    final = season(counting="best", best=1)
    team(final, "松", players[0], last=date(2026, 4, 10))
    team(final, "竹", players[0], first=date(2026, 4, 11))
    assert "佐藤 has changed teams" in ask(standings=f"teams{final.pk}")


@pytest.mark.parametrize("terms", [{}, {"counting": "best"}, {"counting": "run"}])
def test_a_teams_merit_is_what_its_own_table_gives(club, play, players, terms):
    for names in (NAMES, NAMES[::-1], (*NAMES[1:3], "A", NAMES[0])):
        play(names=names)
    final, dice = season(best=2, order=["total", "average"], **terms), Random(1)
    team(final, "松", players[0], *members_named("A", None))
    team(final, "竹", players[1])
    stakes, real = (
        Stakes(StandingsChoice("", "", final, by_team=True), players, club, lambda member: member),
        tabulation(final),
    )
    for member in players[:2] * 16:
        game, side = Tally(1, 100 * dice.randint(-900, 900)), stakes.sides[member]
        rows = {row.who: row for row in real.after(final.last, {member.pk: game}).teams}
        assert stakes.seated(side).after(game) == merit(rows[side.pk], real.data.terms)


def test_long_standings_name_only_near_rivals_and_count_everyone(ask, play, players, monkeypatch):
    for n in range(6):
        points = (45000 + 1000 * n, 28000, 17000, 10000 - 1000 * n)
        play(points, names=[f"{name}{n}" for name in "ABCD"])
    asked = {"member": players[1].pk, "goal": "rank4"}
    whole = ask(**asked)
    monkeypatch.setattr("club.insights.stakes._ALL_NAMED", 10)
    monkeypatch.setattr("club.insights.stakes._NEAR", 1)
    short = ask(**asked)
    assert short.count("To finish ahead of") < whole.count("To finish ahead of") - 10
    cards = [
        re.search(r"To be rank 4 or better Own place.{80}", page)[0] for page in (whole, short)
    ]
    assert cards[0] == cards[1]
