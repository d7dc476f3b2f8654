from datetime import date

import pytest

from club.ledger.models import Result
from club.ledger.rule_sets import add_rule_set
from club.members.models import Change
from club.members.roster import add_member, change_member
from club.seasons.finishing import finish
from club.seasons.models import Competition, Membership, Team
from club.seasons.selectors import teams_on
from club.seasons.tables import season_table
from club.seasons.teams import save_team
from scoring import preset
from tests.pages import OpenForm, open_form
from tests.seasons.using import errors, send

USUAL = {"name": "Summer", "first": "2026-07-01", "last": "2026-09-30"}


def test_a_name_and_two_dates_make_a_season(league, as_owner):
    page = as_owner.get(send(as_owner, "/seasons/add/", **USUAL).url)
    assert "Summer" in page.text
    assert "Added the season Summer." in as_owner.get("/log/").text


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"last": "2026-06-30"}, "last", "can't end before it starts"),
        ({"last": "2028-07-01"}, "last", "two years at most"),
        ({"first": "2026-02-30"}, "first", "is not a date"),
        ({"name": " ＳＰＲＩＮＧ"}, "name", "There is already a season"),
        ({"name": "a\tb"}, "name", "control characters"),
        ({"name": "\u200b"}, "name", "is invisible"),
        ({"counting": "best"}, "best", "how many games"),
        ({"counting": "run", "best": 3, "rank_by": "top_rate"}, "counting", "rank by the total"),
        ({"min_games": "99999"}, "min_games", "9999"),
        ({"columns": "only"}, "match_days", "at least one"),
        ({"columns": "from", "match_days": "2026-07-04、2026-10-03"}, "match_days", "outside"),
        ({"columns": "from", "match_days": "next Saturday"}, "match_days", "is not a date"),
        ({"promoted": 3, "cut": 2}, "cut", "below those who are promoted"),
        ({"entrants": 3}, "entrants", "A table needs 4 players"),
        ({"entrants": 4, "promoted": 2, "relegated": 3}, "relegated", "The lines cross"),
        ({"rule_sets": "three"}, "rule_sets", "is a rule for 3 players"),
        ({"substitutes": "fixed", "fixed_total": "1.25"}, "fixed_total", "decimal"),
    ],
)
def test_impossible_settings_are_refused_beside_their_field(
    spring, as_owner, players, typed, field, message
):
    spring()
    typed = typed | {"entrants": [each.pk for each in players[: typed.get("entrants", 0)]]}
    if "rule_sets" in typed:
        typed["rule_sets"] = [add_rule_set(preset("tenhou-3p"), None).pk]
    response = send(as_owner, "/seasons/add/", **USUAL | typed)
    assert list(errors(response)) == [field]
    assert message in errors(response)[field]
    assert Competition.objects.count() == 1


@pytest.mark.parametrize(("meant", "points"), [("-8.0", -8000), ("-8000.0", -8_000_000)])
def test_a_fixed_result_that_looks_like_points_is_asked_about_once(league, as_owner, meant, points):
    typed = USUAL | {"substitutes": "fixed", "fixed_total": "▲8000"}
    asked = open_form(as_owner, "/seasons/add/", "Save").send(**typed)
    assert (list(errors(asked)), Competition.objects.count()) == (["meant"], 0)
    assert ("−8.0 pt" in asked.text, "−8,000.0 pt" in asked.text) == (True, True)
    OpenForm(asked, "Save").send(meant=meant)
    assert send(as_owner, f"/seasons/{Competition.objects.get().pk}/settings/").status_code == 302
    assert Competition.objects.get().fixed_total == points


def test_every_setting_survives_opening_and_saving_the_form(league, as_owner, players, play):
    play()
    typed = {"entrants": [each.pk for each in players], "whole_tables": True, "then_by": "games"}
    typed |= {"counting": "run", "best": "５", "columns": "from", "min_games": 2, "relegated": 1}
    typed |= {"match_days": "2026/8/1, 2026-07-04 2026-08-01", "substitutes": "fixed"}
    send(as_owner, "/seasons/add/", fixed_total="▲30.5", fixed_marks="×2", **USUAL, **typed)
    before = Competition.objects.values().get()
    assert (before["match_days"], before["order"]) == (
        ["2026-07-04", "2026-08-01"],
        ["total", "games"],
    )
    assert (before["fixed_total"], before["fixed_marks"], before["best"]) == (-30_500, -20, 5)
    change_member(players[0], None, is_retired=True)
    assert send(as_owner, f"/seasons/{before['id']}/settings/").status_code == 302
    assert Competition.objects.values().get() == before
    send(as_owner, f"/seasons/{before['id']}/copy/", name="B")
    assert (
        Competition.objects.values().get(name="B")
        | {"id": before["id"], "name": "Summer", "division_above_id": None}
        == before
    )


def test_stages_never_overlap(spring, as_owner):
    first = spring()
    early = send(as_owner, f"/seasons/{first.pk}/next/", name="Final", first="2026-06-30")
    assert "has to start after “Spring” ends" in errors(early)["first"]
    send(as_owner, f"/seasons/{first.pk}/next/", name="Final")
    late = send(as_owner, f"/seasons/{first.pk}/settings/", last="2026-07-01")
    assert "has to end before “Final” starts" in errors(late)["last"]
    assert (
        "Remove that first" in as_owner.post(f"/seasons/{first.pk}/manage/", {"do": "remove"}).text
    )


def test_a_divisions_next_season_proposes_those_who_stay(spring, as_owner, players, play):
    play()
    season = spring(entrants=[each.pk for each in players], promoted=1, relegated=1)
    form = as_owner.get(f"/seasons/{season.pk}/next/").context["form"]
    assert (form["entrants"].value(), form["carry"].value()) == (
        [players[1].pk, players[2].pk],
        "none",
    )


def test_removing_a_season_keeps_its_games_and_frees_its_name(spring, as_owner, play):
    play()
    season = spring()
    as_owner.post(f"/seasons/{season.pk}/manage/", {"do": "remove"})
    assert as_owner.get(f"/seasons/{season.pk}/").status_code == 404
    assert Result.objects.count() == 4
    assert spring() != season
    assert "Removed the season Spring." in as_owner.get("/log/").text


def test_a_player_is_never_in_two_teams_at_once_but_may_move(spring, as_owner, players, play):
    season, mover = spring(), players[0]
    add = f"/seasons/{season.pk}/teams/add/"
    send(as_owner, add, name="A", joining=[mover.pk])
    move = {"name": "B", "joining": [mover.pk], "joins_on": "2026-05-01"}
    assert "佐藤 is already in “A” on 2026-05-01" in errors(send(as_owner, add, **move))["joining"]
    for last, is_saved in (("2026-05-01", False), ("2026-04-30", True)):
        spell = Membership.objects.get()
        send(as_owner, f"/seasons/{season.pk}/teams/{spell.team_id}/", **{f"last_{spell.pk}": last})
        assert (send(as_owner, add, **move).status_code == 302) == is_saved
    for day in (date(2026, 4, 30), date(2026, 5, 1), date(2026, 5, 2)):
        play(day=day)
    assert [(t.name, t.row.tally.games) for t in season_table(season).teams] == [("B", 2), ("A", 1)]
    assert teams_on(season, date(2026, 4, 30))[mover.pk].name == "A"


def test_a_rosters_faults_stand_beside_their_line(spring, as_owner, players):
    season = spring()
    team = save_team(Team(season=season, name="A"), [Membership(member=players[0])], None)
    address, pk = f"/seasons/{season.pk}/teams/{team.pk}/", Membership.objects.get().pk
    for first, last, message in (
        ("2026-05-02", "2026-05-01", "The last day is before the first."),
        ("2026-03-31", "", "2026-03-31 is outside the season."),
    ):
        response = send(as_owner, address, **{f"first_{pk}": first, f"last_{pk}": last})
        assert errors(response) == {f"last_{pk}": message}
    again = send(as_owner, f"/seasons/{season.pk}/teams/add/", name="a")
    assert "already has a team" in errors(again)["name"]
    send(as_owner, address, remove="1")
    assert (season_table(season).teams, teams_on(season, season.first)) == ([], {})


def test_a_stale_team_form_takes_in_the_new_roster(spring, as_owner, players):
    season, day = spring(), date(2026, 5, 1)
    team = save_team(Team(season=season, name="A"), [Membership(member=players[0])], None)
    form = open_form(as_owner, f"/seasons/{season.pk}/teams/{team.pk}/", "Save")
    kept = Membership.objects.get()
    kept.last = day
    save_team(team, [kept, Membership(member=players[1], first=day)], None)
    page = form.send(name="Z", joining=players[2].pk)
    assert "“Players” is now: 佐藤, 鈴木.<br>佐藤: “Last day” is now: 2026-05-01." in page.text
    OpenForm(page, "Save").send()
    assert list(Membership.objects.values_list("team__name", "member", "first", "last")) == [
        ("Z", players[0].pk, None, day),
        ("Z", players[1].pk, day, None),
        ("Z", players[2].pk, None, None),
    ]


def test_a_team_added_to_a_later_stage_brings_its_carry(spring, as_owner, players, play):
    play()
    first, july = spring(), {"first": date(2026, 7, 1), "last": date(2026, 7, 31)}
    was = save_team(Team(season=first, name="玄武"), [Membership(member=players[0])], None)
    final = spring("Final", follows=first, carry="half", **july)
    add, team = f"/seasons/{final.pk}/teams/add/", {"name": "玄武チーム"}
    assert errors(send(as_owner, add, **team)).keys() == {"follows"}
    send(as_owner, add, follows=was.pk, joining=[add_member("伊藤", None).pk], **team)
    assert season_table(final).teams[0].row.score.total == 31_200
    assert "already continues" in errors(send(as_owner, add, name="B", follows=was.pk))["follows"]


def test_a_finished_season_takes_no_change(spring, as_owner):
    season = spring()
    form = as_owner.get(f"/seasons/{season.pk}/settings/").context["form"]
    finish(season, None)
    logged = Change.objects.count()
    for address, data in (
        ("settings", {field.name: field.value() for field in form if field.value()}),
        ("teams/add", {"name": "A"}),
        ("manage", {"do": "remove"}),
    ):
        assert (
            "Reopen it to change it" in as_owner.post(f"/seasons/{season.pk}/{address}/", data).text
        )
    assert Change.objects.count() == logged
