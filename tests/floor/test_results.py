import pytest

from club.ledger import services, submissions
from club.ledger.models import EntryLink, Revision, Submission
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from scoring import preset
from tests.floor.device import OTHER_POINTS, POINTS, floor_now, pk, playing, sitting, timetable
from tests.ledger.pages import SlipPage, now


def games():
    return list(Revision.objects.counted().in_play_order().values_list("game", flat=True))


def held(page, points, **fields):
    """Save is tapped with no network. Returns what sends it later."""
    slip = page.typed(points, key=f"key{now()}", saved_at=now(), **fields)
    return lambda: page.ask("save", slip)


def test_a_result_ends_its_game_and_starts_the_next(device, clock):
    clock(19, 40)
    page = device.form()
    assert page.save(POINTS)["state"] == page.resend()["state"] == "saved"
    assert timetable() == [("19:00", "19:40", *games()), ("19:40", None, None)]


def test_whoever_called_their_last_game_leaves_with_its_result(device, clock):
    device.tap("last_game", 1, 1)
    clock(19, 40)
    device.form().save(POINTS)
    assert (sitting(1), playing(1), len(floor_now().present)) == ("A-CD", None, 3)


def test_the_seats_follow_the_form_but_not_the_first_dealer(device, clock):
    clock(19, 40)
    device.form().save(POINTS, dealer=2)
    assert (playing(1), device.form().slip["last_dealer"]) == ("ABCD", 0)
    clock(20, 20)
    device.form(names="BACD").save(POINTS, dealer=1)
    device.form(names="BACE").save(POINTS)
    assert (sitting(1), playing(1)) == ("BACE", "BACE")
    device.fill(2, "F")
    device.form(names="BACF").save(POINTS)
    assert (sitting(1), sitting(2)) == ("BACE", "F---")


def test_an_open_form_does_not_bring_back_a_replaced_player(device, clock):
    page = device.form()
    clock(19, 5)
    device.tap("seat", 1, 0, member=pk("E"))
    clock(19, 40)
    page.save(POINTS)
    assert (playing(1), timetable()[0]) == ("EBCD", ("19:00", "19:40", *games()))


def test_a_late_game_leaves_the_seats_as_they_have_become(device, clock):
    clock(19, 40)
    send = held(device.form(), POINTS)
    clock(19, 42)
    device.tap("seat", 1, 0, member=pk("E"))
    clock(19, 55)
    device.tap("last_game", 1, 1)
    assert send()["state"] == "saved"
    assert (playing(1), floor_now().leaving) == ("EBCD", {pk("B")})
    assert timetable() == [("19:00", "19:40", *games()), ("19:42", None, None)]


def test_a_late_game_takes_its_time_back_from_one_that_was_entered_first(device, clock):
    clock(19, 40)
    send = held(device.form(), POINTS)
    clock(20, 20)
    device.form().save(OTHER_POINTS)
    clock(20, 30)
    assert send()["state"] == "saved"
    first, second = games()
    assert timetable() == [
        ("19:00", "19:40", first),
        ("19:40", "20:20", second),
        ("20:20", None, None),
    ]


def test_games_held_in_a_row_each_get_their_time(device, clock):
    device.tap("last_game", 1, 3)
    page = device.form()
    clock(19, 40)
    sends = [held(page, POINTS)]
    page.slip = device.form(names="ABCE").slip | {"assignment": None}
    clock(20, 20)
    sends.append(held(page, POINTS))
    clock(21)
    sends.append(held(page, OTHER_POINTS))
    clock(21, 10)
    assert [send()["state"] for send in sends] == ["saved"] * 3
    first, _with_no_known_start, third = games()
    assert playing(1) == "ABCE"
    assert timetable() == [
        ("19:00", "19:40", first),
        ("20:20", "21:00", third),
        ("21:00", None, None),
    ]


def test_a_device_that_missed_a_replacement_does_not_undo_it(device, clock):
    page = device.form()
    clock(19, 40)
    first = held(page, POINTS)
    clock(19, 42)
    device.tap("seat", 1, 0, member=pk("E"))
    clock(20, 20)
    second = held(page, OTHER_POINTS, assignment=None)
    clock(20, 30)
    assert (first()["state"], second()["state"], playing(1)) == ("saved", "saved", "EBCD")


def test_a_game_that_another_device_has_entered_is_handed_back(device, clock):
    clock(19, 40)
    page = device.form()
    sends = [held(page, points) for points in (POINTS, ("432", "281", "177", "110"))]
    clock(19, 58)
    device.form().save(POINTS)
    near = held(page, OTHER_POINTS)
    answers = [send()["message"] for send in (*sends, near)]
    assert all("already has a result, entered at 19:58" in each for each in answers)
    assert (len(games()), len(timetable())) == (1, 2)
    assert page.save(OTHER_POINTS, confirmed=page.confirming(OTHER_POINTS))["state"] == "saved"


def test_a_finishing_order_counts_once_however_late_it_is_entered_again(device, clock):
    rule = add_rule_set(preset("club").changed(name="Places", count_points=False), None)
    places = {f"place{seat}": str(seat + 1) for seat in range(4)}
    typed = {"rule_set": rule.pk, "mode": "places", **places}
    clock(19, 40)
    send = held(device.form(), (), **typed)
    clock(20)
    assert device.form().save(**typed)["state"] == "saved"
    assert send()["state"] == "refused"
    clock(20, 40)
    assert device.form().save(**typed)["state"] == "saved"


def test_a_result_for_later_is_dated_when_its_game_ended(device, clock):
    clock(19, 40)
    device.tap("enter_later", 1)
    clock(20, 20)
    device.form().save(OTHER_POINTS)
    clock(31)
    assert "with no result yet: 2" in device.client.get("/months/2026-04/close/").text
    device.tap("drop", game=floor_now().awaited[1].pk)  # the one that was left on the table
    device.form(awaited=True).save(POINTS)
    first, second = games()
    assert timetable() == [("19:00", "19:40", first), ("19:40", "20:20", second)]
    assert Revision.objects.get(game=first).time == (19 * 60 + 40) * 60


def test_a_game_held_overnight_seats_nobody(device, clock):
    clock(19, 40)
    send = held(device.form(), POINTS)
    clock(34)
    assert send()["state"] == "saved"
    assert (sitting(1), timetable()) == ("----", [("19:00", "19:40", *games())])


def test_a_void_moves_nobody_and_its_game_can_be_entered_again(device, clock):
    device.tap("last_game", 1, 3)
    clock(19, 40)
    page = device.form()
    page.save(POINTS)
    device.tap("seat", 1, 3, member=pk("E"))
    clock(19, 42)
    services.set_void(games()[0], True, 1, None)
    assert (playing(1), len(floor_now().awaited)) == ("ABCE", 1)
    page.save(OTHER_POINTS)
    SlipPage(device.client, f"/games/{games()[0]}/correct/").save(POINTS)
    assert playing(1) == "ABCE"
    assert timetable() == [("19:00", "19:40", *games()), ("19:40", None, None)]


def test_games_typed_up_from_paper_leave_the_floor_alone(device, clock):
    clock(19, 40)
    assert device.form().save(POINTS, day="2026-04-09")["state"] == "saved"
    assert device.form().save(OTHER_POINTS, assignment=None, time="15:00")["state"] == "saved"
    assert device.form(names="AFGH").save(POINTS)["state"] == "saved"
    assert (playing(1), timetable()) == ("ABCD", [("19:00", None, None)])


def test_the_entry_screen_and_the_tables_code_show_who_is_seated(device, clock, as_viewer, three):
    device.form().save(OTHER_POINTS)
    device.tap("seat", 1, 0, member=pk("E"))
    device.fill(3, "F")
    submissions.set_entry_link(True, None)
    link = f"/submit/{EntryLink.objects.get().token}/"
    short = SlipPage(device.client, "/enter/", table=3)
    assert (short.members, short.slip["rule_set"]) == ([pk("F"), None, None], three.pk)
    page = SlipPage(as_viewer, link)
    assert page.members == SlipPage(device.client, "/enter/").members == list(map(pk, "EBCD"))
    clock(19, 40)
    page.save(POINTS)
    clock(19, 50)
    submissions.decide(Submission.objects.get().pk, True, None)
    assert timetable()[1:] == [("19:00", "19:40", games()[1]), ("19:40", None, None)]


def test_a_held_game_is_taken_after_the_floor_is_switched_off(device):
    send = held(device.form(), POINTS)
    change_settings(None, has_floor=False)
    assert send()["state"] == "saved"


@pytest.mark.parametrize("days", [1, 9])
def test_a_game_left_on_a_table_overnight_waits_until_it_is_entered_or_dismissed(
    device, clock, days
):
    device.fill(2, "EFGH")
    clock(19, 40)
    device.form().save(OTHER_POINTS)
    clock(12 + 24 * days)
    assert (sitting(1), [game.number for game in floor_now().awaited]) == ("----", [2, 1])
    assert 'href="#floor-awaited"' in device.screen()
    assert "with no result yet: 2" in device.client.get("/day/2026-04-10/report/").text
    device.tap("drop", game=floor_now().awaited[0].pk)
    assert device.form(awaited=True).save(POINTS)["state"] == "saved"
    assert (floor_now().awaited, sitting(1)) == ([], "----")
    assert [str(game.day) for game in Revision.objects.counted()] == ["2026-04-10"] * 2
