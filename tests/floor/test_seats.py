from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from club.backups.restoring import restore
from club.backups.snapshot import last_write, write_backup
from club.ledger import erasing, merging
from club.ledger.rule_sets import default_rule_set
from club.members.cache import cache_version
from club.members.models import Club, Member
from club.members.roster import change_member
from tests.conftest import signed_in
from tests.floor.device import POINTS, Device, floor_now, pk, playing, sitting, timetable, waiting


def member(name):
    return Member.objects.get(name=name)


def test_a_game_begins_only_when_its_table_is_full(device, clock):
    device.fill(3, "EF")
    assert (sitting(3), playing(3)) == ("EF-", None)
    clock(19, 5)
    device.tap("seat", 3, 2, member=pk("G"))
    assert (playing(3), timetable()[1]) == ("EFG", ("19:05", None, None))
    clock(19, 8)
    device.tap("restart", 3)
    assert timetable()[1] == ("19:08", None, None)


@pytest.mark.parametrize(
    ("minutes", "takes_over", "players"),
    [(3, "", "AECD"), (40, "", "ABCD"), (40, 1, "AECD"), (3, 0, "ABCD")],
)
def test_a_replaced_player_keeps_a_game_that_they_played(
    device, clock, minutes, takes_over, players
):
    device.tap("wait", member=pk("E"))
    clock(19, minutes)
    device.tap("seat", 1, 1, member=pk("E"), takes_over=takes_over)
    assert (sitting(1), playing(1), waiting()) == ("AECD", players, "")
    assert device.form().members == [pk(name) for name in players]
    device.form().save(POINTS)
    assert (sitting(1), playing(1)) == ("AECD", "AECD")


def test_leaving_calls_off_a_game_that_has_only_just_begun(device):
    device.tap("stand_up", 1, 3)
    assert (sitting(1), playing(1), waiting(), timetable()) == ("ABC-", None, "D", [])


def test_a_game_whose_players_have_all_gone_awaits_its_result(device, clock):
    clock(19, 40)
    device.fill(1, "EFGH")
    assert (playing(1), timetable()) == ("EFGH", [("19:00", "19:40", None), ("19:40", None, None)])


def test_a_stale_tap_changes_nothing_and_says_why(device):
    free, of_b = device.seen(2), device.seen(1, 1)
    device.tap("seat", 2, 0, member=pk("E"))
    assert "E has that seat now" in device.refusal("seat", **free, member=pk("F"))
    assert "E is already at table 2" in device.refusal("seat", **of_b, member=pk("E"))
    assert "E is already at table 2" in device.refusal("wait", member=pk("E"))
    assert "F is no longer on the waiting" in device.refusal("stop_waiting", member=pk("F"))
    device.form().save(POINTS)
    for do in ("last_game", "all_leave", "restart", "enter_later"):
        assert "Table 1 was changed" in device.refusal(do, **of_b)
    assert "Table 3 was changed" in device.refusal("seat", table=3, seat=3, member=pk("F"))
    assert (sitting(1), sitting(2), waiting(), floor_now().leaving) == ("ABCD", "E---", "", set())


@pytest.mark.parametrize("fields", [{"do": "dance"}, {"do": "seat", "seat": -1}])
def test_a_garbled_tap_is_a_bad_request(device, fields):
    assert device.send(**fields).status_code == 400


def test_a_repeated_request_counts_once(device):
    move = device.seen(1) | {"to_table": 1, "to_seat": 1, "to_sitter": pk("B"), "attempt": "one"}
    assert device.tap("move", **move) == device.tap("move", **move)
    assert (sitting(1), playing(1)) == ("BACD", "BACD")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("taps", [[(2, "E"), (3, "E")], [(2, "E"), (2, "F")]])
def test_of_two_devices_that_race_one_wins(device, staff, taps):
    start = Barrier(2)
    sent = [(Device(signed_in(staff)), device.seen(at) | {"member": pk(who)}) for at, who in taps]

    def send(pair):
        start.wait()
        try:
            return pair[0].send("seat", **pair[1]).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(send, sent)) == [200, 409]
    assert len(floor_now().present) == 5


def test_moving_to_another_table_leaves_the_played_game_behind(device, clock):
    device.fill(3, "EF")
    clock(19, 40)
    device.tap("move", 1, 0, to_table=3, to_seat=2)
    assert (sitting(1), playing(1), playing(3)) == ("-BCD", "ABCD", "EFA")
    device.tap("move", 1, 1, to_table=3, to_seat=0, to_sitter=pk("E"))
    assert (sitting(1), playing(1), playing(3)) == ("-ECD", "ABCD", "BFA")


def test_nobody_has_two_parts_in_one_game(device, clock):
    clock(19, 40)
    device.tap("stand_up", 1, 0)
    device.tap("seat", 1, 1, member=pk("A"), takes_over=1)
    assert (sitting(1), playing(1)) == ("-ACD", "ABCD")


def test_the_waiting_list_keeps_its_order_and_what_each_wants(device, clock, three):
    device.tap("wait", member=pk("G"), wants=three.pk)
    clock(19, 1)
    device.tap("wait", member=pk("E"))
    device.tap("wait", member=pk("G"))
    assert (waiting(), [each.wants for each in floor_now().waiting]) == ("GE", [three, None])
    device.tap("want", member=pk("G"))
    device.tap("stop_waiting", member=pk("E"))
    assert (waiting(), floor_now().waiting[0].wants) == ("G", None)


def test_the_next_in_line_who_would_play_its_rule_fill_a_table_at_once(device, three):
    for name, wants in zip("EFGH", ("", default_rule_set().pk, three.pk, ""), strict=True):
        device.tap("wait", member=pk(name), wants=wants)
    members = " ".join(str(pk(name)) for name in "EGH")
    assert f"do=fill&amp;members={members.replace(' ', '+')}+" in device.screen()
    device.tap("fill", table=3, members=members)
    assert (playing(3), waiting()) == ("EGH", "F")
    assert "E is already at table 3" in device.refusal("fill", table=2, members=members)
    assert "Table 3 was changed" in device.refusal("fill", table=3, members=pk("F"))


def test_breaking_up_keeps_a_played_game_and_lists_only_customers_who_stay(device, clock):
    change_member(member("A"), None, is_staff=True)
    device.tap("last_game", 1, 1)
    clock(19, 40)
    device.tap("all_wait", 1)
    [game] = floor_now().awaited
    assert (sitting(1), waiting(), timetable()) == ("----", "CD", [("19:00", "19:40", None)])
    device.tap("drop", game=game.pk)
    assert timetable() == []


def test_any_tap_can_be_taken_back(device, clock):
    device.tap("wait", member=pk("E"))
    device.fill(3, "FG")
    device.tap("last_game", 1, 2)
    clock(19, 40)

    def state():
        people = {(p.pk, p.table_id, p.seat, p.since) for p in floor_now().by_member.values()}
        return people, floor_now().leaving, playing(1), playing(3), timetable()

    before = state()
    for do, place, fields in [
        ("seat", (1, 0), {"member": pk("E"), "takes_over": 1}),
        ("seat", (3, 2), {"member": pk("H")}),
        ("leave", (1, 0), {"takes_over": 1}),
        ("move", (1, 0), {"to_table": 3, "to_seat": 2}),
        ("stop_waiting", (), {"member": pk("E")}),
        *((do, (1, 2), {}) for do in ("play_on", "all_wait", "restart", "enter_later")),
    ]:
        note = device.tap(do, *place, **fields)["undo"]
        assert state() != before, do
        device.tap("undo", note=note)
        assert state() == before, do


def test_a_tap_stays_once_its_table_or_its_person_has_changed_again(device):
    seated = device.tap("seat", 2, 0, member=pk("E"))["undo"]
    device.tap("seat", 2, 1, member=pk("F"))
    left = device.tap("leave", 1, 0)["undo"]
    device.tap("wait", member=pk("A"))
    for note in (seated, left, "made up"):
        assert "has changed since" in device.refusal("undo", note=note)
    assert (sitting(1), sitting(2), waiting()) == ("-BCD", "EF--", "A")


def test_nobody_is_still_there_the_next_day_but_a_table_that_plays_on(device, clock):
    for hour in (23, 27):
        clock(hour)
        device.form().save([*POINTS[hour % 3 :], *POINTS[: hour % 3]])
    device.fill(3, "EFG")
    device.tap("wait", member=pk("H"))
    clock(29, 40)
    device.form().save([*POINTS[1:], POINTS[0]])
    assert (sitting(1), sitting(3), waiting()) == ("ABCD", "EFG", "H")
    clock(30, 30)
    assert (playing(1), sitting(3), playing(3), waiting()) == ("ABCD", "---", None, "")
    device.fill(3, "HGE")
    assert (playing(3), [game.number for game in floor_now().awaited]) == ("HGE", [3])
    clock(36)
    assert floor_now().present == set()


def test_a_change_of_seats_keeps_the_cached_standings(device):
    version = cache_version(Club.load())
    device.tap("seat", 1, 0, member=pk("E"))
    assert cache_version(Club.load()) == version


def test_a_merged_person_has_one_seat_and_an_erased_one_no_name(device):
    device.fill(2, "E")
    device.tap("wait", member=pk("F"))
    merging.merge(member("A"), member("F"), None)
    merging.merge(member("E"), member("B"), None)
    assert (sitting(1), playing(1), sitting(2), waiting()) == ("FBCD", "FBCD", "----", "")
    change_member(member("C"), None, name="綾小路")
    erasing.erase(member("綾小路"), None)
    assert "綾小路" not in device.screen()
    assert device.form().save(POINTS)["state"] == "saved"
    assert floor_now().tables[1].game.members == floor_now().tables[1].people


@pytest.mark.django_db(transaction=True)
def test_a_backup_has_the_seats(device, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    write_backup(tmp_path / "floor.jancho")
    written = last_write()
    device.tap("all_leave", 1)
    assert last_write() != written
    restore(tmp_path / "floor.jancho")
    assert (sitting(1), timetable()) == ("ABCD", [("19:00", None, None)])


def test_a_replacement_takes_a_seat_that_another_device_has_just_freed(device, clock):
    device.tap("last_game", 1, 3)
    clock(19, 40)
    seen = device.seen(1, 3)
    device.form().save(POINTS)
    device.tap("seat", member=pk("E"), **seen)
    assert playing(1) == "ABCE"
    assert "E has that seat now" in device.refusal("seat", member=pk("F"), **seen)


def test_staff_turn_a_table_from_four_players_to_three_and_back(device, clock, three):
    clock(19, 40)
    assert "too many players" in device.refusal("rule", wants=three.pk, **device.seen(1))
    device.tap("leave", 1, 1)
    device.tap("undo", note=device.tap("rule", 1, wants=three.pk)["undo"])
    assert (sitting(1), playing(1), floor_now().awaited) == ("A-CD", "ABCD", [])
    device.tap("rule", 1, wants=three.pk)
    assert (sitting(1), playing(1), floor_now().tables[1].game.rule_set) == ("ACD", "ACD", three)
    assert device.form(awaited=True).save(POINTS)["state"] == "saved"
    device.tap("rule", 1, wants=default_rule_set().pk)
    assert (sitting(1), playing(1), floor_now().awaited) == ("ACD-", None, [])
