from datetime import date

import pytest

from club.ledger import services
from club.ledger.adjustments import adjust
from club.ledger.erasing import erase
from club.ledger.merging import merge, unmerge
from club.ledger.models import Adjustment
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.roster import add_member, change_member
from club.seasons.finishing import finish
from club.seasons.following import followed_until
from club.seasons.models import Competition, Membership, Team
from club.seasons.selectors import table_of, tabulation, teams_on
from club.seasons.substitutes import mark_substitute, unmark_substitute
from club.seasons.tables import season_table
from club.seasons.teams import save_team
from club.seating.selectors import team_mates
from scoring import Game, Refusal, preset
from tests.cast import NAMES, POINTS
from tests.seasons.using import totals

DAY = date(2026, 4, 10)
ONE_GAME = dict(zip(NAMES, (62_300, 8_100, -21_400, -49_000), strict=True))


def test_a_season_has_tables_teams_and_a_stored_form(spring, play, players):
    season = spring()
    save_team(
        Team(season=season, name="Swallows"), [Membership(member=m) for m in players[:2]], None
    )
    play()
    table = season_table(season)
    assert [(row.rank, row.member) for row in table.rows] == list(enumerate(players, start=1))
    assert [(row.name, row.row.score.total) for row in table.teams] == [("Swallows", 70_400)]
    assert list(Competition.objects.running_on(DAY)) == [season]
    assert team_mates(DAY) == [set(teams_on(season, DAY))] == [{players[0].pk, players[1].pk}]
    assert followed_until(season.pk, date(2026, 4, 9)).rows == []
    plain = tabulation(season).table
    finish(season, None)
    assert table_of(season) == plain


def test_games_belong_by_date_and_rule_and_may_count_in_several(spring, play):
    ours, other = default_rule_set(), add_rule_set(preset("m-league"), None)
    for day in (date(2026, 3, 31), date(2026, 4, 1), date(2026, 6, 30), date(2026, 7, 1)):
        play(day=day)
    play(rules=other)
    play((50000, 35000, 20000), names=NAMES[:3], rules=add_rule_set(preset("tenhou-3p"), None))
    services.set_void(play().game_id, True, 1, None)
    seasons = (
        spring(),
        spring("Ours", rule_sets=[ours.pk]),
        spring("Three", players=3),
        spring("Listed", columns="only", match_days=["2026-06-30"]),
    )
    assert [season_table(each).rows[0].row.tally.games for each in seasons] == [3, 2, 1, 1]
    assert [each.takes(DAY, other) for each in seasons] == [True, False, False, False]


def test_the_best_run_follows_the_order_of_play_not_of_entering(spring, play):
    play(time=20 * 3600)
    play(time=22 * 3600)
    play(POINTS[::-1], time=21 * 3600)
    assert totals(spring(counting="run", best=2))["佐藤"] == 62_300 - 49_000
    assert totals(spring("Best", counting="best", best=2))["佐藤"] == 2 * 62_300


def test_a_guest_is_left_out_unless_entered(spring, play, players):
    play()
    change_member(players[0], None, is_guest=True)
    assert "佐藤" not in totals(spring())
    assert totals(spring("All", entrants=[each.pk for each in players])) == ONE_GAME


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("absent", {"伊藤": 62_300}),
        ("substitute", {"佐藤": 62_300}),
        ("nobody", {}),
        ("fixed", {"伊藤": -30_000}),
    ],
)
def test_the_season_says_how_a_substitutes_seat_scores(spring, play, players, rule, expected):
    season, game = spring(substitutes=rule, fixed_total=-30_000), play().game_id
    mark_substitute(game, players[0], add_member("伊藤", None), None)
    assert totals(season) == {name: ONE_GAME[name] for name in NAMES[1:]} | expected
    unmark_substitute(game, players[0], None)
    assert totals(season) == ONE_GAME


def test_a_mark_follows_its_player_through_corrections(spring, play, players):
    season, game, away = spring(), play().game_id, add_member("伊藤", None)
    mark_substitute(game, players[0], away, None)
    for seen, (seated, total) in enumerate(
        [(players[::-1], -49_000), ([players[0], away, *players[2:]], 8_100)], start=1
    ):
        ids = [member.pk for member in seated]
        entry = services.GameEntry(players=ids, game=Game(points=POINTS), rules=default_rule_set())
        services.correct(game, entry, seen, None)
        assert totals(season)["伊藤"] == total


def test_nobody_has_two_seats_through_a_substitute(play, players):
    game, away = play().game_id, add_member("伊藤", None)
    mark_substitute(game, players[0], away, None)
    for substitute, absent in ((players[1], away), (players[1], players[2])):
        with pytest.raises(Refusal, match="already has a seat"):
            mark_substitute(game, substitute, absent, None)
    with pytest.raises(Refusal, match="has no seat"):
        mark_substitute(game, add_member("山本", None), away, None)


def test_merging_carries_entry_team_adjustments_and_carry_over(spring, play, players):
    double, away = add_member("サトウ", None), add_member("伊藤", None)
    entrants = [double.pk, away.pk, *(each.pk for each in players[1:])]
    first = spring(entrants=entrants)
    save_team(Team(season=first, name="A"), [Membership(member=double)], None)
    adjust(Adjustment(member=double, rule_set=default_rule_set(), day=DAY, total=-300), None, "x")
    july = {"first": date(2026, 7, 1), "last": date(2026, 7, 31)}
    second = spring("Final", follows=first, carry="all", **july)
    play()
    merge(double, players[0], None)
    assert totals(first)["佐藤"] == totals(second)["佐藤"] == 62_000
    assert season_table(first).teams[0].row.score.total == 62_000
    unmerge(double, None)
    assert (totals(first)["サトウ"], "佐藤" in totals(first)) == (-300, False)


def test_erasing_a_person_blots_them_from_names_of_seasons_and_teams(spring, players):
    save_team(Team(season=spring("佐藤杯"), name="チーム佐藤"), [], None)
    erase(players[0], None)
    assert (Competition.objects.get().name, Team.objects.get().name) == ("■杯", "チーム■")
