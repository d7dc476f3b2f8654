import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.ledger.merging import merge
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.changes import change_settings
from club.members.models import Member
from club.seasons.models import Competition, Round
from club.seating.selectors import schedule_on, schedules_on
from club.seating.services import draw_more, redraw, take_back
from club.server.demo.seating import furnish
from scoring import Refusal, preset
from scoring.seating import meetings
from tests.pages import OpenForm, open_form


def rounds_on(day):
    return [each.plan for each in schedule_on(day).rounds]


def tables_of(drawn):
    return [set(table) for table in drawn.tables]


def ticked(page):
    return set(map(int, re.findall(r'name="players" value="(\d+)"\s+checked', page.text)))


def ids(members):
    return {member.pk for member in members}


def test_rounds_drawn_one_by_one_repeat_no_pair(send, finish, people, today, as_staff):
    for number in range(1, 6):
        assert send("draw", people[:16]).status_code == 302
        finish(number)
    assert (len(rounds_on(today)), max(meetings(rounds_on(today)).values())) == (5, 1)
    assert "No pair meets twice." in as_staff.get("/seating/").text


def test_viewers_see_the_draw_and_who_sits_out_but_no_buttons(send, people, as_viewer, today):
    assert "/seating/" not in as_viewer.get("/standings/").text
    send("draw", people, rounds="２")
    assert "/seating/" in as_viewer.get("/standings/").text
    page = as_viewer.get("/seating/").text
    resting = schedule_on(today).rounds[0].sitting_out
    assert f"{resting[0].label} / {resting[1].label}" in page
    assert "Round 2" in page
    assert not any(word in page for word in ("lineup", "/draw/", "take-back"))


def test_a_change_of_players_redraws_only_rounds_not_begun(send, finish, people, today):
    send("draw", people[:16], rounds=4)
    finish(1)
    before = rounds_on(today)
    send("change", people[:17])
    after = rounds_on(today)
    assert after[:2] == before[:2]  # The second is taken to be under way.
    assert [{*each.playing, *each.resting} for each in after[2:]] == [ids(people[:17])] * 2


def test_someone_who_leaves_between_rounds_has_no_seat_in_the_next(send, finish, people, today):
    send("draw", people[:16], rounds=3)
    finish(1)
    before = rounds_on(today)
    send("change", people[1:17])
    after = rounds_on(today)
    assert after[0] == before[0]
    assert [set(each.playing) for each in after[1:]] == [ids(people[1:17])] * 2


def test_taking_every_round_back_keeps_who_is_here(send, people, today, as_staff):
    send("draw", people[:8], rounds=2)
    take_back(schedule_on(today), 1, None)
    assert "No tables are drawn yet" in as_staff.get("/seating/").text
    assert ticked(as_staff.get(f"/seating/{today}/draw/")) == ids(people[:8])
    send("draw", people[:4])
    assert [each.number for each in schedule_on(today).rounds] == [1]


def test_two_divisions_are_drawn_on_one_evening(send, people, today, season, as_staff):
    lower = Competition.objects.create(name="B", first=season.first, last=season.last)
    send("draw", people[:8], rounds=2)
    send("draw", people[8:16], group=2)
    send("change", people[8:17], group=2, first=1)
    one, other = schedules_on(today)
    assert (one.latest.competition, other.latest.competition) == (season, lower)
    assert (ids(one.present), ids(other.present)) == (ids(people[:8]), ids(people[8:17]))
    assert [(t.round.number, t.number) for t in one.awaited + other.awaited] == [
        (1, n) for n in (1, 2, 3, 4)
    ]
    for page in ("/seating/", "/enter/", "/board/"):
        assert "Table 4" in as_staff.get(page).text


def test_someone_who_left_a_round_that_was_kept_is_pointed_out(send, people, today, as_staff):
    send("draw", people[:9], rounds=1)
    leaver = schedule_on(today).rounds[0].tables.all()[0].members[0]
    staying = [member for member in people[:9] if member != leaver]
    send("change", staying, first=2)
    assert schedule_on(today).gone == [leaver]
    assert "These have left" in as_staff.get("/seating/").text
    send("change", staying, first=1)
    assert "These have left" not in as_staff.get("/seating/").text


def test_a_round_with_a_result_is_never_redrawn_or_taken_back(
    send, finish, people, today, as_staff
):
    send("draw", people[:8], rounds=2)
    opened = schedule_on(today)
    finish(1, table=2)
    with pytest.raises(Refusal, match="already has a result"):
        redraw(opened, people, 1, None)
    assert "has a result by now" in send("change", people, first=1).text
    address, version = f"/seating/{today}/take-back/", opened.version
    refused = as_staff.post(address, {"first": 1, "version": version}, follow=True)
    assert "Round 1 already has a result" in refused.text
    as_staff.post(address, {"first": 2, "version": version})
    assert rounds_on(today) == [opened.rounds[0].plan]


def test_a_form_sent_twice_draws_once(send, people, today):
    send("draw", people, version=0)
    again = send("draw", people, version=0)
    assert "changed after this page was opened" in again.text
    assert ticked(again) == ids(people)
    assert len(rounds_on(today)) == 1


def test_two_first_draws_at_once_store_one(people, today):
    one, other, plan = schedule_on(today), schedule_on(today), Round(rule_set=default_rule_set())
    draw_more(one, people, plan, 1, None)
    with pytest.raises(Refusal) as refused:
        draw_more(other, people, plan, 1, None)
    assert refused.value.code == "stale"


@pytest.mark.parametrize(
    ("count", "changes", "field", "words"),
    [
        (3, {}, "players", "needs 4 players, and there are 3"),
        (8, {"rounds": "51"}, "rounds", "50"),
        (8, {"rounds": "x"}, "rounds", "not a number"),
        (8, {"rounds": "2", "method": "standings"}, "rounds", "one round at a time"),
    ],
)
def test_an_impossible_draw_says_why_and_keeps_the_ticks(
    send, people, today, count, changes, field, words
):
    answer = send("draw", people[:count], **changes)
    assert words in answer.context["form"].errors[field][0]
    assert words in answer.text
    assert (ticked(answer), rounds_on(today)) == (ids(people[:count]), [])


def test_a_stale_checklist_keeps_those_who_came_since(send, as_staff, people, today):
    send("draw", people[:5])
    form = open_form(as_staff, f"/seating/{today}/draw/", "Draw tables")
    send("change", people[:6], first=2)
    page = form.send(players=sorted(ids(people[1:5])))
    assert ("“Who is here” is now" in page.text, len(rounds_on(today))) == (True, 1)
    OpenForm(page, "Draw tables").send()
    assert (ids(schedule_on(today).present), len(rounds_on(today))) == (ids(people[1:6]), 2)


def test_three_player_tables_follow_the_rule(send, people, today, season):
    sanma = add_rule_set(preset("tenhou-3p"), None, name="Sanma")
    assert "don’t count in “第1期”" in send("draw", people[:7], rule_set=sanma.pk).text
    send("draw", people[:7], rule_set=sanma.pk, basis="day")
    [drawn] = rounds_on(today)
    assert ([len(table) for table in drawn.tables], len(drawn.resting)) == ([3, 3], 1)


@pytest.mark.parametrize("basis", ["day", "month", "season"])
def test_by_standings_the_leaders_share_the_first_table(send, play, people, today, season, basis):
    for table in (people[:4], people[4:8]):
        play(names=[member.label for member in table], day=today)
    send("draw", people[:12], method="standings", basis=season.pk if basis == "season" else basis)
    leaders, others = people[:2] + people[4:6], people[2:4] + people[6:8]
    assert tables_of(rounds_on(today)[0]) == [ids(leaders), ids(others), ids(people[8:12])]


@pytest.mark.parametrize("basis", ["day", "month", "season"])
def test_a_leader_with_no_rank_sits_at_the_first_table(send, play, people, today, season, basis):
    change_settings(None, min_games=2)
    Competition.objects.update(min_games=2)
    Member.objects.filter(pk=people[0].pk).update(is_guest=True)
    for table in (people[:4], [people[4], *people[1:4]], [people[5], people[6], *people[2:4]]):
        play(names=[member.label for member in table], day=today)
    send("draw", people[:8], method="standings", basis=season.pk if basis == "season" else basis)
    assert tables_of(rounds_on(today)[0])[0] == ids([people[0], people[1], *people[4:6]])


def test_meetings_earlier_in_the_season_are_avoided(send, play, people, today, season):
    groups = [people[start : start + 4] for start in range(0, 16, 4)]
    for group in groups:
        play(names=[member.label for member in group], day=today - timedelta(days=40))
    send("draw", people[:16])
    assert {len(t & ids(group)) for t in tables_of(rounds_on(today)[0]) for group in groups} == {1}


@pytest.mark.parametrize("method", ["rarely", "random", "standings"])
def test_team_mates_sit_apart(send, people, today, season, method, as_staff):
    teams = [people[:4], people[4:8]]
    for number, members in enumerate(teams):
        team = season.teams.create(name=f"Team {number}")
        for member in members:
            team.roster.create(member=member)
    send("draw", people[:16], method=method)
    assert {len(t & ids(team)) for t in tables_of(rounds_on(today)[0]) for team in teams} == {1}
    assert "team-mates share a table" not in as_staff.get("/seating/").text
    send("draw", people[:8], method=method)
    assert "team-mates share a table" in as_staff.get("/seating/").text


def test_merging_two_who_are_drawn_breaks_nothing(send, people, today, as_staff):
    send("draw", people[:8], rounds=2)
    double, remains, *_ = schedule_on(today).rounds[0].tables.all()[0].members
    merge(double, remains, None, "the same person")
    assert double.label not in as_staff.get("/seating/").text
    send("draw", [*people[:8], people[8]])
    assert set(rounds_on(today)[2].playing) == ids(people[:9]) - {double.pk}


def test_the_log_words_every_step(send, people, today, as_staff):
    send("draw", people, rounds=2)
    send("change", people[:16], first=2)
    send("change", people, first=3)
    as_staff.post(
        f"/seating/{today}/take-back/", {"first": 1, "version": schedule_on(today).version}
    )
    log = as_staff.get("/log/").text
    for words in (
        "up to round 2, for 18",
        "again from round 2, for 16",
        "who is here",
        "Took back",
    ):
        assert words in log


def test_queries_dont_grow_with_the_draw(send, people, as_staff):
    def queries():
        with CaptureQueriesContext(connection) as found:
            for page in ("/seating/", "/enter/", "/board/"):
                as_staff.get(page)
        return len(found)

    send("draw", people[:4])
    few = queries()
    send("draw", people, rounds=4)
    assert queries() == few


def test_a_club_with_no_league_sees_and_pays_for_nothing(send, play, people, today, as_staff):
    play(day=today)
    send("draw", people)
    change_settings(None, has_league=False, has_seating=False, has_board=False)
    with CaptureQueriesContext(connection) as queries:
        read = "".join(as_staff.get(page).text for page in ("/enter/", "/menu/", "/standings/"))
    assert not any('"seating_' in query["sql"] for query in queries)
    assert not any(word in read for word in ('"/seating/', "/board/", "awaited"))
    for page in ("/seating/", f"/seating/{today}/draw/", "/board/", "/board/news/"):
        assert as_staff.get(page).status_code == 404


def test_the_sample_club_has_a_draw_tonight(people, owner, today):
    furnish(owner, today, Random(1))
    assert (len(rounds_on(today)), max(meetings(rounds_on(today)).values())) == (4, 1)
