from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import mean, pstdev

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from club.floor.selectors import Floor
from club.ledger.fees.owed import fees_on
from club.ledger.models import Result, Revision
from club.members.console_links import secret_path
from club.members.models import Club, Group, Member
from club.seating.selectors import schedules_on
from club.server.demo import fill_demo, fill_demo_with_extras
from club.server.demo.play import made_up_game
from club.table.models import Scorecard
from scoring import Refusal, preset, settle
from scoring.presets import PRESETS

NOW = datetime(2026, 4, 6, 3, tzinfo=UTC)  # Noon in Tokyo, on a Monday, when nobody comes.


def test_the_sample_club_has_a_year_of_games_that_ends_now(db):
    fill_demo(games=300, now=NOW)
    games = list(Revision.objects.counted().in_play_order())
    assert len(games) == 300
    assert (games[-1].day, games[-1].time) == (date(2026, 4, 6), 12 * 3600)
    assert timedelta(days=330) < games[-1].day - games[0].day < timedelta(days=365)
    rules = {game.rule_version.rules.name: game.rule_version.rules for game in games}.values()
    assert {one.players for one in rules} == {3, 4}
    assert any(one.marks_apart and one.charges_fees for one in rules)
    retired = Result.objects.filter(member__is_retired=True).latest("day")
    assert retired.day < date(2025, 10, 7)


@pytest.mark.parametrize(("members", "games"), [(4, 40), (24, 0), (250, 10)])
def test_other_sizes(db, members, games):
    fill_demo(members=members, games=games)
    assert (Member.objects.count(), Revision.objects.count()) == (members, games)


def test_the_sample_club_with_its_extras_verifies_and_has_a_page_for_each(client, db):
    client.force_login(fill_demo_with_extras(games=300))
    call_command("verify")
    for route in ("seasons:list", "tournaments:list", "seating:show", "board:show"):
        assert 'class="empty' not in client.get(reverse(route)).text, route
    floor = Floor(Club.load())
    assert [table.game is not None for table in floor.tables.values()] == [True] * 3 + [False]
    assert len(floor.waiting) == 2
    card, [draw] = Scorecard.objects.latest("started_at"), schedules_on(floor.day)
    people = [*floor.present, *card.players, *(each.pk for each in draw.present)]
    tables = [*floor.tables, card.table, *(each.number for each in draw.awaited)]
    assert (len(people), len(set(people)), sorted(tables)) == (35, 35, [*range(1, 10)])
    assert fees_on(floor.day).unpaid
    assert Member.objects.get(is_staff=True).number
    assert Group.objects.filter(members=None).count() == 0


def test_a_club_with_any_history_is_never_filled(players):
    with pytest.raises(Refusal, match="empty database"):
        fill_demo()
    assert Member.objects.count() == len(players)


def test_the_command_refuses_to_fill_the_real_database(db):
    with pytest.raises(CommandError, match="serve --demo"):
        call_command("serve", demo=True, host="127.0.0.1", port=0, no_browser=True)


def test_the_sign_in_link_works_only_in_the_demo(as_viewer, settings):
    assert as_viewer.get(secret_path("server:demo")).status_code == 404
    settings.DEMO = True
    assert as_viewer.get("/demo/?token=guess").status_code == 404
    assert as_viewer.get(secret_path("server:demo")).status_code == 302
    assert as_viewer.get("/connect/").wsgi_request.is_owner


@pytest.mark.parametrize("name", PRESETS)
def test_made_up_games_balance_under_every_preset(name):
    rules, dice = preset(name), Random(1)
    for _ in range(50):
        game = made_up_game(rules, [100] * rules.players, dice)
        assert min(settle(game, rules).places) == 1


def test_made_up_games_look_like_real_ones():
    dice = Random(1)
    games = [made_up_game(preset("club"), [100] * 4, dice) for _ in range(2000)]
    assert 11_000 < pstdev(points for game in games for points in game.points) < 18_000
    assert 0.05 < mean(bool(game.busted_by) for game in games) < 0.3
    assert 0.005 < mean(bool(game.yakuman) for game in games) < 0.03
    assert 0.005 < mean(len(set(game.points)) < 4 for game in games) < 0.05
    assert any(game.deposits for game in games)
    assert any(game.yakitori for game in games)
