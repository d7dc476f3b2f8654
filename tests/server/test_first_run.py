from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from club.ledger.models import RuleSet
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.console_links import secret_path
from club.members.models import Account, Change, Club
from club.rulebook.starting_points import subtitle
from club.server.services import set_up_club
from scoring import Refusal, preset
from scoring.presets import PRESETS
from tests.cast import PASSWORD
from tests.server.answers import ANSWERS

THREE = {"three_player": "on", "rule3-preset": "tenhou-3p"}


@pytest.fixture
def link(db):
    return secret_path("server:setup")


def rules_today(rule_set):
    return rule_set.version_on(Club.load().today()).rules


@pytest.mark.parametrize("query", ["", "?token=guess", "?token=雀%00"])
def test_without_the_token_it_only_says_where_the_link_is(db, client, query):
    assert "start Jancho once more" in client.post(f"/setup/{query}", ANSWERS).text
    assert not Account.objects.exists()


def test_one_page_makes_the_club_its_owner_and_its_own_rules(client, link):
    page = client.post(link, ANSWERS | {"phones": "yes", "year_starts_in": 4}, follow=True)
    assert (page.resolver_match.view_name, page.wsgi_request.is_owner) == ("server:connect", True)
    club = Club.load()
    assert (club.name, club.time_zone, club.day_ends_at) == (ANSWERS["name"], "Europe/Paris", 4)
    assert (club.language, club.open_to_room, club.year_starts_in) == ("en", True, 4)
    assert rules_today(RuleSet.objects.get()) == preset("club").changed(name="House rules")


def test_the_link_dies_once_there_is_an_owner(client, link):
    client.post(link, ANSWERS)
    client.logout()
    assert client.post(link, ANSWERS | {"username": "second"}).status_code == 302
    assert Account.objects.count() == 1


def test_assumed_values_and_the_lone_floater_can_be_changed(client, link):
    row = {"club-uma_by_floaters_1": "○6 ×1 ×2 ×3"}
    client.post(link, ANSWERS | THREE | row | {"club-tobi": "０"})
    four, three = map(rules_today, RuleSet.objects.all())
    assert (four.tobi, four.uma_by_floaters) == (0, {1: (6, -1, -2, -3)})
    assert three == preset("tenhou-3p").changed(name="House rules, three players")


def test_a_three_player_club_gets_a_three_player_default(client, link):
    client.post(link, ANSWERS | THREE | {"four_player": "", "club-tobi": "not looked at"})
    assert RuleSet.objects.get(is_default=True) == RuleSet.objects.get(players=3)
    assert RuleSet.objects.count() == 1


@pytest.mark.parametrize(
    "fault",
    [
        {"name": ""},
        {"username": "\u200b"},
        {"password": "short"},
        {"time_zone": "../etc"},
        {"four_player": ""},
        {"rule4-preset": "tenhou-3p"},
        {"club-tobi": "1.5"},
        {"phones": ""},
    ],
)
def test_a_fault_saves_nothing_and_keeps_what_was_typed(client, link, fault):
    page = client.post(link, ANSWERS | {"club-yakitori": "77"} | fault)
    assert "errorlist" in page.text
    assert 'value="77"' in page.text
    assert not Change.objects.exists()


@pytest.mark.parametrize(("language", "rule_sets"), [("ja", 1), ("en", 2)])
def test_games_recorded_before_keep_their_rules(client, link, play, language, rule_sets):
    game = play()
    client.post(link, ANSWERS | {"club-tobi": 5}, headers={"accept-language": language})
    game.refresh_from_db()
    assert (game.rule_version.rules.tobi, rules_today(default_rule_set()).tobi) == (2, 5)
    assert RuleSet.objects.count() == rule_sets


def test_a_namesake_for_another_number_of_players_is_left_alone(client, link):
    add_rule_set(preset("tenhou-3p").changed(name="House rules"), None)
    client.post(link, ANSWERS)
    assert default_rule_set().name == "House rules (4)"


def test_two_submits_at_once_make_one_owner(transactional_db):
    Club.load()
    together = Barrier(2)

    def submit(name):
        together.wait()
        try:
            return set_up_club(name, PASSWORD, [preset("club").changed(name=name)]).role
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(submit, ["one", "two"])) == ["already_set_up", "owner"]
    assert (Account.objects.count(), RuleSet.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("place", "switches"),
    [
        ("class", {"has_seating"}),
        ("parlor", {"has_floor", "has_board"}),
        ("league", {"has_league", "has_seating", "has_board", "has_rating", "has_tournaments"}),
    ],
)
def test_the_kind_of_place_sets_the_switches(client, link, place, switches):
    client.post(link, ANSWERS | {"place": place, "large_print": "on"})
    settings = Club.objects.values().get()
    assert {key for key, on in settings.items() if on and key.startswith("has_")} == switches
    assert settings["large_print"]


def test_no_two_presets_share_a_subtitle():
    assert len({tuple(subtitle(preset(key))) for key in PRESETS}) == len(PRESETS)


def test_every_assumed_value_is_listed_while_its_box_is_folded(client, link):
    kinds = client.get(link).context["setup"].kinds
    listed = {key: len(offer.assumed) for kind in kinds for key, offer in kind.offers.items()}
    assert listed == {key: len(about.assumed) for key, about in PRESETS.items()}
