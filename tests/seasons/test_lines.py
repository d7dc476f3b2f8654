"""A season's lines that are kept in memory must equal those that are worked out from nothing."""

from dataclasses import replace
from datetime import date

import pytest

from club.league.models import Award
from club.ledger import services
from club.ledger.models import Revision
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from club.members.models import Club
from club.members.names import viewers_names
from club.members.roster import add_member, change_member
from club.seasons import awards, following
from club.seasons.finishing import finish
from club.seasons.models import Competition
from club.seasons.selectors import table_of, tabulation
from club.seasons.services import next_stage, start_stage
from club.seasons.tables import latest_table, only_group, season_table, with_names
from scoring import Game, preset
from scoring.standings import tables
from tests.crowd import add_crowd, loading
from tests.league.test_ranked_lines import Evening, other_awards


def check_lines(kept, plain):
    """Two neighbours with no rank and one total may differ in order: see `check_standings`."""
    assert [x for x in kept.rows if x.rank] == [x for x in plain.rows if x.rank]
    assert [x.band for x in kept.rows] == [x.band for x in plain.rows]
    assert {x.row.who: x for x in kept.rows} == {x.row.who: x for x in plain.rows}
    for days in (None, plain.match_days):
        one, other = (x.columns.shown(x.rows, days).columns for x in (kept, plain))
        assert [x.key for x in one] == [x.key for x in other]


def check_season(pk, group):
    season, club = Competition.objects.get(pk=pk), Club.load()
    shown, table = viewers_names(club), table_of(season)
    kept, plain = latest_table(season, club, shown), with_names(season, table, shown)
    check_lines(kept, plain)
    assert kept.latest_match_day == plain.latest_match_day
    check_lines(only_group(kept, group), only_group(plain, group))
    if season.is_finished:
        assert list(awards.prizes(kept)) == list(awards.prizes(plain))
    else:
        assert awards.besides_champions(kept, club) == awards.leaders(plain, tabulation(season))


@pytest.mark.parametrize(
    ("seed", "settings"),
    [
        (0, {"order": ["average_place", "total"], "min_games": 2, "promoted": 2, "relegated": 3}),
        (1, {"counting": "best", "best": 2, "cut": 4, "entrants": range(12)}),
    ],
)
def test_they_follow_every_kind_of_change(spring, seed, settings):
    evening = Evening(seed)
    change_settings(None, nicknames_only=bool(seed))
    entrants = [evening.members[at].pk for at in settings.get("entrants", ())]
    season = spring(**settings | {"entrants": entrants, "first": date(2026, 3, 1)})
    awards.set_awards(season, [*season.awards, *other_awards(evening.group)], None)
    check_season(season.pk, evening.group)
    evening.play()
    for step in range(24):
        finish(season, None) if step == 17 else evening.step()
        check_season(season.pk, evening.group)


@pytest.mark.parametrize(
    ("kind", "correction", "winners"),
    [
        ("highest", {"game": Game(points=[19_800, 45_400, 20_000, 14_800])}, ([0], [1])),
        ("tops_in_a_row", {"day": date(2026, 4, 4)}, ([], [0])),
    ],
)
def test_awards_follow_a_correction_that_changes_no_sum(spring, kind, correction, winners):
    season, ids = spring(columns="month"), [each.pk for each in add_crowd(4)]
    awards.set_awards(season, [Award(kind=kind)], None)
    rules = add_rule_set(preset("parlor-4p"), None)  # It rounds to whole pt.
    first, second = [45_300, 20_000, 19_700, 15_000], [19_900, 45_200, 20_100, 14_800]
    entries = [
        services.GameEntry(players=ids, game=Game(points=x), rules=rules, day=date(2026, 4, day))
        for day, x in enumerate((first, second, first), start=1)
    ]
    services.record(entries, None)

    def leaders():
        club = Club.load()
        table = latest_table(Competition.objects.get(pk=season.pk), club, viewers_names(club))
        prizes = awards.besides_champions(table, club)
        return [ids.index(x.row.who) for prize in prizes for x in prize.holders]

    rows, before = tabulation(season).unranked, leaders()
    game = Revision.objects.get(day=entries[1].day).game_id
    services.correct(game, replace(entries[1], **correction), 1, None, "why")
    assert tabulation(season).unranked == rows
    assert (before, leaders()) == winners


@pytest.fixture
def crowded(spring):
    """An open season of 320 players, of whom a page may show 100."""
    evening, season = Evening(0), spring()
    members = [each.pk for each in add_crowd(320, "many", first_number=2000)]
    entry, dice = evening.entry(date(2026, 4, 1)), evening.dice
    scores = ([40_000 + n, 30_000, 20_000, 10_000 - n] for n in range(100, 8100, 100))
    games = [
        replace(entry, players=members[4 * at : 4 * at + 4], game=Game(points=each))
        for at, each in enumerate(scores)
    ]
    services.record(dice.sample(games, len(games)), None)
    evening.play()
    return season, evening


@pytest.mark.parametrize("is_finished", [False, True])
def test_after_a_game_pages_rank_nobody_again_and_load_only_whom_they_show(
    crowded, as_staff, monkeypatch, is_finished
):
    season, evening = crowded
    kinds = [award for award in other_awards(evening.group) if award.kind in ("rank", "booby")]
    awards.set_awards(season, kinds, None)
    if is_finished:
        finish(season, None)
    most = {"": 110, "poster/": 25, "certificates/": 210, "race/": 15}
    most[f"players/{evening.members[0].pk}/"] = 5
    for page in most:
        as_staff.get(f"/seasons/{season.pk}/{page}")
    walk_in = add_member("Walk-in", None, is_guest=True)
    change_member(walk_in, None, name="Mori")
    services.record([evening.entry(date(2026, 7 if is_finished else 4, 10))], None)
    ranked, rank = [], tables.ranked
    monkeypatch.setattr(tables, "ranked", lambda *x: ranked.extend(rank(*x)) or [])
    monkeypatch.setattr(following, "tabulation", None)
    for page, count in most.items():
        with loading() as loaded:
            assert as_staff.get(f"/seasons/{season.pk}/{page}").status_code == 200
        assert len(loaded) <= count, page
    assert ranked == []


def test_a_stage_reads_the_finished_one_before_it_once(spring, monkeypatch):
    evening, season = Evening(0), spring(cut=2)
    evening.play()
    finish(season, None)
    stage = next_stage(season)[0]
    stage.name = "Final"
    start_stage(stage, [], None)
    entrants = following.followed(stage.pk).data.terms.entrants
    services.record([evening.entry(date(2026, 11, 30))], None)
    monkeypatch.setattr(following, "inheritance", None)
    assert following.followed(stage.pk).data.terms.entrants == entrants != frozenset()


def test_walk_ins_leave_the_table_of_the_day_before_as_it_is(spring):
    evening, season, day = Evening(0), spring(), date(2026, 4, 10)
    evening.play()
    before = following.followed_until(season.pk, day)
    add_member("Walk-in", None, is_guest=True)
    assert following.followed_until(season.pk, day) is before
    change_member(next(x for x in evening.members if x.pk in before.unranked), None, is_guest=True)
    assert len(following.followed_until(season.pk, day).rows) == 3


def test_a_tried_rule_lists_only_the_first_players(crowded, as_staff):
    query = {"season": crowded[0].pk}
    shown = {x.name: x.value() or "" for x in as_staff.get("/try-a-rule/", query).context["form"]}
    page = as_staff.get("/try-a-rule/", query | shown | {"try": 1})
    assert len(page.context["players"]) == 200
    assert "and 124 more" in page.text


def test_pages_name_the_first_lucky_places_and_count_the_others(crowded, as_staff):
    season = crowded[0]
    awards.set_awards(season, [Award(kind="every_nth", run=2)], None)
    season = Competition.objects.get(pk=season.pk)
    every = awards.leaders(season_table(season), tabulation(season))
    page = as_staff.get(f"/seasons/{season.pk}/")
    assert len(page.context["awards"]) == 40 < len(every)
    assert f"and {sum(len(each.holders) for each in every[40:])} others" in page.text
    with loading() as loaded:
        poster = as_staff.get(f"/seasons/{season.pk}/poster/").text
    assert f"and {sum(len(each.holders) for each in every) - 2} others" in poster
    assert len(loaded) < 50
    names = [holder.name for each in every for holder in each.holders]
    for number in (1, 2, 99):
        query = {"ranks": 0, "page": number}
        printed = as_staff.get(f"/seasons/{season.pk}/certificates/", query).context["certificates"]
        assert [each.name for each in printed] == names[printed.start_index() - 1 :][:50]
        assert printed.paginator.count == len(names)


def test_equal_results_share_their_memory(spring):
    evening, season = Evening(0), spring()
    entry = evening.entry(date(2026, 4, 1))
    services.record([entry, replace(entry, day=date(2026, 4, 2))], None)
    played = tabulation(season).data.played
    assert played[0].tally is played[4].tally


def test_proposing_the_next_stage_works_out_nobodys_carry(spring, as_owner, monkeypatch):
    evening, season = Evening(0), spring(cut=2)
    evening.play()
    monkeypatch.setattr(tables, "halved", None)
    assert as_owner.get(f"/seasons/{season.pk}/next/").status_code == 200
