import json
from datetime import date
from uuid import uuid4

from club.api.v1.game_schemas import Entry, without
from club.api.v1.game_writing import NewGame
from club.base.dates import Month
from club.ledger import services
from club.ledger.merging import merge
from club.ledger.models import Revision, RuleSet
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set, add_version, adopt, default_rule_set
from club.members.changes import change_settings
from club.members.models import Change, Member
from club.members.roster import add_member
from club.tournaments.management.commands.record import RecordOptions
from scoring import Game, preset, write_rules
from tests.api.programs import GAME, refusal
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines
from tests.own_rules import BY_PLACES, IPPATSU, house_rule

EVENTFUL = {
    "points": [61000, 30000, 10000, -2000],
    "deposits": 1000,
    "yakitori": ["N"],
    "busted_by": {"N": "S"},
    "yakuman": [{"winner": "E", "from": "W", "multiple": 2, "name": "大四喜"}],
    "chips": [3, -1, -1, -1],
    "chombo": [0, 1, 0, 0],
    "fee_waived": ["S"],
}
FROM_PAPER = {"stated_results": [32.3, -1.9, -11.4, -19], "stated_marks": [3, 1, -1, -3]}
SWAPPED = [28100, 42300, 18600, 11000]


def command(name, line):
    [answer], _failed = run_lines(name, line)
    return answer


def test_a_game_has_the_keys_that_record_reads():
    keys = {*Game.model_fields, *RecordOptions.model_fields, "rules"}
    sent_once = ("key", "tournament", "round")  # A correction changes none of them.
    assert (
        set(NewGame.model_fields) - {"no_new_members"} == {*Entry.model_fields, *sent_once} == keys
    )


def test_settle_answers_as_the_command_does_and_writes_nothing(writer):
    own = {"name": "x", "start": 25000, "return_points": 25000, "uma": [1.5, 0, 0, -1.5], "fee": 5}
    before = Change.objects.count()
    for game in (EVENTFUL, FROM_PAPER, {"points": POINTS, "rules": own}):
        assert writer.send("settle", game).text == json.dumps(command("settle", game))
    named = writer.send("settle", {"points": POINTS, "rules": "M-League"})
    assert named.json()["results"] == [62.3, 8.1, -21.4, -49.0]
    assert Change.objects.count() == before


def test_one_body_serves_to_preview_and_to_record(writer):
    later = preset("tenhou").model_copy(update={"name": "Later"})
    add_version(default_rule_set(), later, date(2026, 5, 1), None)
    for key, when, top in (("a", "2026-04-30", 62.3), ("b", "2026-05-01", 52.3)):
        body = GAME | {"key": key, "played_at": when, "table": 1, "note": "memo"}
        previewed = writer.send("settle", body).json()
        assert previewed["results"][0] == top
        assert previewed.items() <= writer.send("games", body).json().items()


def test_a_parameter_is_refused_where_there_are_none(writer):
    assert refusal(writer.send("games?key=7", GAME)) == (422, "bad_input")
    assert refusal(writer.ask("club", since=1)) == (422, "bad_input")
    assert writer.all("games") == []


def test_a_recorded_game_comes_back_as_it_went_in(writer):
    about = {"players": list(NAMES), "table": 2, "note": "memo", "rules": default_rule_set().name}
    for key, game, when, day in [
        ("a", EVENTFUL, "2026-04-11T01:30:00+09:00", "2026-04-10"),
        ("b", FROM_PAPER | {"seats_known": False}, "2026-04-01", "2026-04-01"),
    ]:
        entry = game | about | {"played_at": when}
        response = writer.send("games", entry | {"key": key})
        answer = response.json()
        assert (response.status_code, answer["entry"], answer["day"]) == (201, entry, day)
        assert command("record", entry | {"key": key}).items() <= answer.items()
        assert writer.get(f"games/{answer['game']}") == without(
            answer, "new_members", "twin", "in_past_total"
        )


def test_a_key_records_once_and_is_answered_as_before(writer):
    first = writer.send("games", GAME | {"key": 1042})
    game = first.json()["game"]
    writer.put(f"games/{game}", GAME | {"points": SWAPPED, "revision": 1})
    close_month(Month(2026, 4), None)
    logged = Change.objects.count()
    again = writer.send("games", GAME | {"key": "1042"})
    assert (again.status_code, again.json()) == (200, first.json())
    other = writer.send("games", GAME | {"key": "1042", "players": ["new", *NAMES[1:]]})
    assert refusal(other) == (409, "key_conflict")
    assert (Change.objects.count(), Member.objects.count()) == (logged, 4)


def test_a_refused_game_has_the_commands_code_and_leaves_nothing(writer):
    for tag in ("兄", "弟"):
        add_member("山田", None, tag=tag)
    default_rule_set()
    before = Change.objects.count()
    for wrong, code in [
        ({"points": [42300, 28100, 18600, 10000]}, "unbalanced"),
        ({"points": [42350, 28050, 18600, 11000]}, "not_hundreds"),
        ({"players": NAMES[:3]}, "seat_count"),
        ({"players": ["山田", *NAMES[1:]]}, "ambiguous_name"),
        ({"yakitori": ["X"]}, "bad_event"),
        ({"yakitory": ["N"]}, "bad_input"),
        ({"players": [10**6, *NAMES[1:]]}, "bad_input"),
        ({"players": [True, *NAMES[1:]]}, "bad_input"),
        ({"played_at": "yesterday"}, "bad_input"),
        ({"table": 100}, "bad_input"),
    ]:
        assert refusal(writer.send("games", GAME | wrong)) == (422, code), wrong
    assert Change.objects.count() == before


def test_players_and_rules_can_be_given_by_number(writer, players):
    rules, ids = add_rule_set(preset("wrc"), None, name="Cup"), [each.pk for each in players]
    sent = {"players": ids, "points": [30000] * 4, "rules": rules.pk}
    game = writer.send("games", sent).json()
    assert (game["members"], game["entry"]["players"]) == (ids, list(NAMES))
    assert (game["rule_set"], game["entry"]["rules"]) == (rules.pk, "Cup")


def test_a_token_adds_no_rule_set_and_opens_no_file(writer, tmp_path):
    (file := tmp_path / "own.toml").write_text(write_rules(preset("club")))
    assert refusal(writer.send("settle", {"points": POINTS, "rules": str(file)}))[0] == 422
    assert refusal(writer.send("games", GAME | {"rules": "m-league"})) == (422, "bad_input")
    assert not RuleSet.objects.exists()
    held = adopt(preset("m-league"), None).rule_set_id
    assert writer.send("games", GAME | {"rules": "m-league"}).json()["rule_set"] == held


def test_a_correction_needs_the_revision_that_stands(writer, play):
    rules = add_rule_set(preset("tenhou"), None, name="Online")
    path = f"games/{play(time=70_000, rules=rules).game_id}"
    add_version(rules, preset("m-league").changed(name="Online"), date(2026, 1, 1), None)
    edit = {"players": NAMES, "points": SWAPPED, "revision": 1, "reason": "Misread"}
    for _sent_twice in range(2):
        game = writer.put(path, edit).json()
        assert (game["revision"], game["results"]) == (2, [8.1, 52.3, -21.4, -39.0])
    assert game["entry"]["played_at"] == "2026-04-10T19:26:40+09:00"
    assert Change.objects.get(code="game.corrected").reason == "Misread"
    assert refusal(writer.put(path, edit | {"points": POINTS})) == (409, "stale")
    elsewhere = edit | {"points": POINTS, "revision": 2, "epoch": str(uuid4())}
    assert refusal(writer.put(path, elsewhere)) == (409, "restored")
    moved = writer.put(path, edit | {"revision": 2, "played_at": "2026-05-02"}).json()
    assert (moved["day"], moved["rule_version"], moved["results"][1]) == ("2026-05-02", 2, 62.3)


def test_an_entry_sent_back_unedited_changes_nothing(writer, players):
    twins = [add_member("山田", None, tag=tag).pk for tag in ("兄", "弟")]
    when = {"day": date(2026, 4, 10), "time": 28 * 3600, "table": 3, "note": "memo", "filled": 3}
    seated = [players[0].pk, players[1].pk, *twins]
    entry = services.GameEntry(
        players=seated, game=Game.parse(EVENTFUL), rules=default_rule_set(), **when
    )
    path = f"games/{services.record([entry], None)[0].revision.game_id}"
    merge(players[0], players[2], None)
    change_settings(None, day_ends_at=2)
    game = writer.get(path)
    assert game["members"][0] == players[2].pk
    assert writer.put(path, game["entry"] | {"revision": 1}).json() == game | {
        "new_members": [],
        "twin": None,
        "in_past_total": False,
    }


def test_voiding_and_reinstating(writer, play):
    path = f"games/{play().game_id}"
    for _sent_twice in range(2):
        voided = writer.send(f"{path}/void", {"revision": 1}).json()
        assert (voided["void"], voided["revision"]) == (True, 2)
    assert (writer.all("games"), writer.all("games", include_void="true")) == ([], [voided])
    assert refusal(writer.send(f"{path}/reinstate", {"revision": 1})) == (409, "stale")
    assert writer.send(f"{path}/reinstate", {"revision": 2, "reason": None}).json()["void"] is False
    assert Change.objects.filter(code="token.revised").count() == 2


def test_a_closed_month_takes_no_write(writer, play):
    april, may = play().game_id, play(day=date(2026, 5, 1)).game_id
    close_month(Month(2026, 4), None)
    for response in (
        writer.send("games", GAME),
        writer.put(f"games/{april}", GAME | {"revision": 1, "played_at": "2026-05-01"}),
        writer.put(f"games/{may}", GAME | {"revision": 1}),
        writer.send(f"games/{april}/void", {"revision": 1}),
    ):
        assert refusal(response) == (409, "month_closed")
    assert Revision.objects.count() == 2


def test_a_read_token_gets_real_names_but_nothing_about_fees(reader, play):
    game = reader.get(f"games/{play(**EVENTFUL, note='memo', key='k').game_id}")
    assert game["entry"]["players"] == list(NAMES)
    assert game["entry"]["yakuman"] == EVENTFUL["yakuman"]
    assert not {"fees", "key", "note", "fee_waived"} & {*game, *game["entry"]}


def test_own_events_and_a_finishing_order_go_in_and_come_back(writer):
    house_rule(BY_PLACES.changed(events=[IPPATSU]))
    sent = {"places": [2, 1, 4, 3], "events": [{"key": "ippatsu", "seat": "S", "from": "W"}]}
    game = writer.send("games", GAME | {"points": None} | sent).json()
    assert game["entry"].items() >= sent.items()
    assert game["lines"][1] == [
        {"kind": "uma", "pt": 4.0},
        {"kind": "event", "key": "ippatsu", "pt": 2.0},
    ]
    assert writer.put(f"games/{game['game']}", game["entry"] | {"revision": 1}).json() == game | {
        "new_members": []
    }
    first = writer.get("standings", by="event_ippatsu")["items"][0]
    assert (first["name"], first["event_ippatsu"]) == ("鈴木", 1)
    assert refusal(writer.ask("standings", by="event_none")) == (422, "bad_input")
