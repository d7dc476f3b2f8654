from datetime import date
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.api.v1 import feed
from club.ledger import services
from club.ledger.adjustments import adjust
from club.ledger.merging import merge
from club.ledger.models import Adjustment
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from club.members.changes import change_settings, log_change
from club.members.models import Club
from club.members.roster import add_member
from scoring import Game, Rules, preset
from tests.api.programs import GAME, refusal
from tests.cast import NAMES, POINTS


def numbers(games):
    return [game["game"] for game in games]


def test_pages_of_games_run_in_the_order_of_play(reader, play):
    when = [(2, None), (2, 90_000), (1, None), (2, 70_000), (2, None), (2, 70_000), (30, 70_000)]
    ids = [play(day=date(2026, 4, day), time=time).game_id for day, time in when]
    in_order = [ids[index] for index in (2, 3, 5, 1, 0, 4, 6)]
    theirs = {"member": reader.get("members")["items"][0]["member"]}
    for params in ({"limit": 1}, {"limit": 3}, {"limit": 7}, {"limit": 2} | theirs):
        assert numbers(reader.all("games", order="oldest", **params)) == in_order
        assert numbers(reader.all("games", **params)) == in_order[::-1]
    between = {"from": "2026-04-02", "to": "2026-04-29", "order": "oldest", "limit": 2}
    assert numbers(reader.all("games", **between)) == in_order[1:-1]
    assert reader.all("games", month="2026-05") == []


def test_a_game_entered_between_two_pages_shifts_nothing(reader, play):
    old = [play().game_id for _ in range(3)]
    page = reader.get("games", limit=2)
    play()
    assert numbers(page["items"] + reader.all("games", cursor=page["next"])) == old[::-1]


def test_a_merged_members_number_leads_to_the_one_who_remains(reader, play, players):
    double = add_member("さとう", None)
    theirs = play(names=["さとう", *NAMES[1:]]).game_id
    play(names=["other", *NAMES[1:]])
    merge(double, players[0], None)
    kept = {"member": players[0].pk, "name": NAMES[0], "guest": False, "retired": False}
    kept |= {"staff": False, "number": None, "group": None, "country": None}
    assert reader.get(f"members/{double.pk}") == kept
    assert [each["name"] for each in reader.all("members", limit=2)] == [*NAMES, "other"]
    assert numbers(reader.all("games", member=double.pk)) == [theirs]


def test_rules_come_in_todays_version_or_the_one_asked_for(writer):
    first = preset("jpml").changed(name="Cup", fee=300)
    cup = add_rule_set(first, None)
    add_version(cup, first.changed(fee=400), date(2026, 4, 1), None)
    add_version(cup, first.changed(fee=500), date(2099, 1, 1), None)
    [listed] = writer.all("rules")
    assert listed == writer.get(f"rules/{cup.pk}")
    assert (listed["version"], listed["applies_from"]) == (2, "2026-04-01")
    oldest = writer.get(f"rules/{cup.pk}", version=1)
    assert (Rules.parse(oldest["rules"]), oldest["applies_from"]) == (first, None)
    assert refusal(writer.ask(f"rules/{cup.pk}", version=4)) == (404, "not_found")


def test_wrong_parameters_are_refused_and_not_passed_over(reader, club):
    for params in (
        {"limit": 0},
        {"limit": 501},
        {"limit": [1, 2]},
        {"moth": "2026-04"},
        {"first": "2026-04-01"},
        {"month": "2026-13"},
        {"month": "2026-04", "to": "2026-04-02"},
        {"from": "2026-04-02", "to": "2026-04-01"},
        {"member": 1, "include_void": "true"},
        {"cursor": "x"},
        {"cursor": f"{club.epoch.hex}-1"},
        {"cursor": f"{club.epoch.hex}-0-0-0"},
    ):
        assert refusal(reader.ask("games", **params)) == (422, "bad_input"), params


def test_the_feed_tells_each_change_once_with_its_games(writer, reader, players):
    rules, start = default_rule_set(), reader.get("club")
    game = writer.send("games", GAME).json()["game"]
    writer.send(f"games/{game}/void", {"revision": 1, "reason": "Twice"})
    adjust(
        Adjustment(member=players[1], rule_set=rules, day=date(2026, 4, 1), total=100), None, "x"
    )
    told, page = [], start | {"more": True}
    while page["more"]:
        page = reader.get("changes", since=page["last"], epoch=page["epoch"], limit=1)
        told += [(each["code"], each["games"], each["members"]) for each in page["items"]]
    assert told == [
        ("game.recorded", [game], []),
        ("game.voided", [game], []),
        ("adjustment.added", [], [players[1].pk]),
    ]
    assert reader.get("changes", since=page["last"]) == page | {"items": []}
    voiding = writer.get("changes", since=start["last"])["items"][1]
    assert (voiding["by"], voiding["reason"]) == ("owner", "Twice")


def test_the_games_of_a_big_change_are_listed_apart(reader, players, monkeypatch):
    monkeypatch.setattr(feed, "MAX_LIMIT", 2)
    ids = [player.pk for player in players]
    entries = [
        services.GameEntry(players=ids, game=Game(points=POINTS), rules=default_rule_set())
    ] * 3
    recorded = services.record(
        entries, None, imported_by=log_change("game.imported", None, games=3)
    )
    change = reader.get("changes")["items"][-1]
    listed = reader.all(f"changes/{change['change']}/games", limit=2)
    assert change["games"] is None
    assert numbers(listed) == [each.revision.game_id for each in recorded]


def test_a_place_from_before_a_restore_is_refused(reader, players):
    seen, cursor = reader.get("changes"), reader.get("members", limit=1)["next"]
    assert refusal(reader.ask("changes", since=seen["last"] + 1)) == (409, "restored")
    Club.objects.update(epoch=uuid4())
    for response in (
        reader.ask("changes", since=seen["last"], epoch=seen["epoch"]),
        reader.ask("members", cursor=cursor),
    ):
        assert refusal(response) == (409, "restored")


def test_no_list_asks_the_database_more_often_for_more_rows(reader, play):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in ("games", "members", "rules", "changes"):
                reader.get(path)
        return len(asked)

    change_settings(None, nicknames_only=True)
    play()
    few = queries()
    for name in "abc":
        play(names=[name, *NAMES[1:]], rules=add_rule_set(preset("club"), None, name=name))
    assert queries() == few
