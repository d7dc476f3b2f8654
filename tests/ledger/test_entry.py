from datetime import UTC, date, datetime

import pytest
from django.db import OperationalError

from club.ledger.models import Revision
from club.ledger.rule_sets import add_rule_set
from club.members.models import Member
from club.members.roster import add_member, change_member
from scoring import preset
from tests.cast import NAMES, POINTS
from tests.ledger.pages import SlipPage

TYPED = ("423", "281", "186", "110")


@pytest.fixture
def page(as_staff, players):
    return SlipPage(as_staff, "/enter/").press("redraw", player=[member.pk for member in players])


def saved():
    return Revision.objects.counted().get()


def test_four_numbers_record_a_game_and_leave_the_same_four_for_the_next(page, players, staff):
    key = page["key"]
    page.press("save", TYPED)
    assert (saved().played.points, saved().filled, saved().change.by) == (POINTS, None, staff)
    assert page.fields["player"] == [str(member.pk) for member in players]
    assert (page["points0"], page["key"] != key) == ("", True)


@pytest.mark.parametrize(
    "typed", ["-21", "▲21", "△２１", "−21", "－ 21", "ー21", "-2,100", "▲２，１００"]
)
def test_every_way_of_typing_minus_gives_the_same_points(page, typed):
    page.press("save", ("55400", "28,100", "１８６", typed))
    assert saved().played.points == (55400, 28100, 18600, -2100)


def test_one_blank_is_worked_out_and_marked(page):
    page.press("save", ("", *TYPED[1:]), sticks="1")
    assert (saved().played.points[0], saved().played.deposits, saved().filled) == (41300, 1000, 0)


def test_an_unlikely_blank_has_to_be_typed(page):
    assert "That leaves −50,400" in page.press("save", ("423", "281", "800", "")).text
    assert not Revision.objects.exists()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"points3": "100"}, "1,000 points short"),
        ({"points3": "111"}, "100 points over"),
        ({"points3": "1l0"}, "田中: “1l0” is not a number."),
        ({"points3": "11.05"}, "田中: Type points in hundreds"),
        ({"points3": "11,050"}, "田中: Type points in hundreds"),
        ({"points3": "999999999900"}, "田中: Use a number from"),
        ({"points2": "", "points3": ""}, "One may be left blank"),
        ({"chips0": "3"}, "chips must add up to zero"),
        ({"chombo1": "-1"}, "鈴木: Use a number from 0 to 99."),
        ({"sticks": "0.5"}, "Use a whole number."),
        ({"yakuman0": "1", "yakuman0_from": "1"}, "also be its discarder"),
        ({"day": "2099-01-01"}, "has not come yet"),
        ({"day": "2026-02-30"}, "is not a date"),
        ({"time": "31:00"}, "is not a time"),
        ({"note": "x" * 201}, "the limit is 200"),
        ({"key": "k" * 201}, "the limit is 200"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_its_cause_and_keeps_everything_typed(page, typed, message):
    typed = {f"points{i}": text for i, text in enumerate(TYPED)} | {"yakitori": "2"} | typed
    assert message in page.press("save", **typed).text
    assert {name: page[name] for name in typed} == typed
    assert not Revision.objects.exists()


def test_a_database_that_cannot_be_written_keeps_everything_typed(page, monkeypatch):
    def full(*args, **options):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("club.ledger.door.replace_results", full)
        assert "disk is full" in page.press("save", TYPED).text
    assert (page["points0"], Revision.objects.count()) == ("423", 0)
    page.press("save")
    assert saved().played.points == POINTS


def test_missing_thousands_become_sticks_with_one_tap(page):
    assert "2 sticks were left" in page.post("preview", ("403", *TYPED[1:])).text
    page.press("sticks", ("403", *TYPED[1:])).press("save")
    assert (saved().played.deposits, saved().settlement.results[0]) == (2000, 62300)


def test_accepting_one_wrong_total_does_not_accept_another(page):
    accepted = page.press("save", ("420", *TYPED[1:])).response.context["typed_total"]
    page.press("save", ("410", *TYPED[1:]), accepted=accepted)
    assert not Revision.objects.exists()
    page.press("save", ("420", *TYPED[1:]), accepted=accepted)
    assert saved().played.unbalanced


def test_the_preview_shows_results_and_saves_nothing(page):
    assert "+62.3" in page.post("preview", TYPED[:3]).text
    assert not Revision.objects.exists()


def test_a_resent_form_records_one_game(page):
    page.post("save", TYPED)
    assert "Saved" in page.press("save", TYPED).text
    assert Revision.objects.count() == 1


def test_a_resent_form_with_other_figures_is_kept_and_not_saved_silently(page):
    page.post("save", TYPED)
    assert "already saved with other figures" in page.press("save", TYPED[::-1]).text
    assert (page["points0"], saved().played.points) == ("110", POINTS)
    page.press("save")
    assert Revision.objects.count() == 2


def test_naming_the_first_dealer_puts_players_and_events_in_seat_order(page, players):
    page.press("dealer:2", TYPED, yakitori="3", yakuman0="0", yakuman0_from="1").press("save")
    assert saved().players == [players[index].pk for index in (2, 3, 0, 1)]
    assert saved().entered == {
        "points": [18600, 11000, 42300, 28100],
        "yakitori": ["S"],
        "yakuman": [{"winner": "W", "from": "N"}],
    }
    assert (page["dealer"], page.press("rotate")["dealer"]) == ("", "3")


@pytest.mark.parametrize(
    ("answer", "places"),
    [("1-2", (1, 2, 3, 4)), ("2-1", (1, 3, 2, 4)), ("shared-1-2", (1, 2, 2, 4))],
)
def test_seats_are_asked_for_only_when_a_tie_depends_on_them(page, answer, places):
    assert "who sat nearer" in page.press("save", ("400", "250", "250", "100")).text
    assert not Revision.objects.exists()
    page.press("save", tie0=answer)
    assert saved().settlement.places == places


def test_tied_tops_need_no_seats_and_the_dice_take_the_odd_unit(page):
    page.press("save", ("400", "400", "150", "50"), sticks="0", yakitori="2", dice="1")
    assert (saved().settlement.places, saved().played.dice) == ((1, 1, 3, 4), "S")


def test_an_answer_that_no_longer_applies_is_dropped(page):
    page.press("save", TYPED, dice="1", busted_by3="1", tie0="2-1")
    assert saved().entered == {"points": list(POINTS), "seats_known": False}


def test_who_busted_whom_gets_the_bonus(page):
    page.press("save", ("554", "281", "186", "-21"), busted_by3="1")
    assert saved().settlement.marks == (30, 30, -10, -50)


def test_undo_voids_the_game_and_hands_its_figures_back(page):
    page.press("save", TYPED, yakitori="3").press("undo:1")
    assert (page["points0"], page["yakitori"]) == ("423", "3")
    assert not Revision.objects.counted().exists()
    page.press("save")
    assert saved().played.yakitori == ("N",)


def test_each_table_remembers_its_rule_and_players(page, play, players):
    three = add_rule_set(preset("parlor-3p"), None)
    play((50000, 30000, 25000), names=NAMES[1:], rules=three, table=2)
    page.press("save", TYPED).press("table:2")
    assert (page["rules"], len(page.fields["player"])) == (str(three.pk), 3)
    assert SlipPage(page.client, "/enter/")["table"] == "2"
    assert page.press("table:1").fields["player"] == [str(member.pk) for member in players]


def test_a_chosen_day_stays_between_games_but_not_into_the_next_evening(page, monkeypatch):
    page.press("save", TYPED, day="2026-04-10")
    assert (saved().day, saved().time) == (date(2026, 4, 10), None)
    assert page["day"] == SlipPage(page.client, "/enter/")["day"] == "2026-04-10"
    monkeypatch.setattr("club.members.models.Club.day_and_time", lambda *_: (date(2098, 1, 1), 0))
    assert SlipPage(page.client, "/enter/")["day"] == "2098-01-01"


def test_a_game_sent_after_the_day_ended_keeps_its_day_and_the_next_gets_the_new_one(
    page, monkeypatch
):
    monkeypatch.setattr(
        "django.utils.timezone.now", lambda: datetime(2026, 4, 10, 21, 1, tzinfo=UTC)
    )
    page.press("save", TYPED, day="2026-04-10", today="2026-04-10")
    assert (saved().day, page["day"]) == (date(2026, 4, 10), "2026-04-11")


def test_choosing_someone_at_the_table_swaps_the_two(page, players):
    page.press(f"seat:{players[3].pk}", picking="0")
    assert page.fields["player"] == [str(players[index].pk) for index in (3, 1, 2, 0)]


def test_every_nameless_guest_is_a_new_person(page):
    page.press("guest", picking="0").press("guest", picking="1").press(
        "guest", picking="2", new_name="旅人"
    )
    guests = Member.objects.filter(is_guest=True).order_by("pk")
    assert [guest.name for guest in guests] == ["ゲスト1", "ゲスト2", "旅人"]
    assert page.fields["player"][:3] == [str(guest.pk) for guest in guests]


def test_staff_who_fill_a_seat_pay_no_fee(page):
    fees = add_rule_set(preset("club").changed(name="fees", fee=400, top_fee=100), None)
    filler = add_member("店長", None, pays_no_fee=True)
    page.press(f"seat:{filler.pk}", picking="1", rules=fees.pk).press("save", TYPED)
    assert saved().settlement.fees == (500, 0, 400, 400)


def test_the_picker_finds_by_kanji_kana_or_nickname_with_recent_players_first(
    as_staff, play, players
):
    change_member(players[2], None, reading="たかはし", nickname="Taka")
    change_member(players[3], None, is_retired=True)
    play(names=("鈴木", "a", "b", "c"))

    def found(text):
        response = as_staff.get("/enter/players/", {"new_name": text})
        return [member.name for member in response.context["members"]]

    assert found("高") == found("ﾀｶﾊ") == found("taka") == ["髙橋"]
    assert (found("")[:4], found("")[4:], found("田")) == (
        ["c", "b", "a", "鈴木"],
        ["髙橋", "佐藤"],
        ["田中"],
    )


@pytest.mark.parametrize("junk", ["", "7", "9" * 30, "\0²"])
@pytest.mark.parametrize("path", ["/enter/", "/day/2026-04-10/"])
def test_a_damaged_form_is_never_a_server_error(page, path, junk):
    page.path = path
    for name in [*page.fields, "dice", "tie0", "busted_by3", "picking", "yakitori"]:
        for do in ("save", f"seat:{junk}") if name == "picking" else ("save",):
            assert page.post(do, ("554", "281", "186", "-21"), **{name: junk}).status_code == 200
    for do in ("undo", "dealer", "table", "seat", "rotate", "sticks", "act"):
        assert page.post(f"{do}:{junk}").status_code == 200


def test_typing_up_an_old_day_leaves_tonights_players_at_their_table(page, play, players):
    page.press("save", TYPED)
    old = play(names=("伊藤", *NAMES[1:]), table=1)
    assert SlipPage(page.client, "/enter/").fields["player"] == [str(each.pk) for each in players]
    page.press("table:2", day="2026-04-10").press("table:1")
    assert page.fields["player"] == list(map(str, old.players))


def test_someone_who_has_retired_leaves_an_empty_seat(page, players):
    page.press("save", TYPED)
    change_member(players[1], None, is_retired=True)
    assert SlipPage(page.client, "/enter/").fields["player"][1] == ""


def test_the_same_game_saved_again_is_pointed_out(page):
    assert "already recorded" not in page.press("save", TYPED).text
    assert "already recorded" not in page.press("save", ("423", "281", "110", "186")).text
    assert "already recorded" in page.press("save", TYPED).text


def test_someone_added_at_the_table_can_be_given_a_reading(page):
    page.press("member", picking="0", new_name="伊藤", new_reading="いとう")
    assert Member.objects.get(reading="いとう").name == "伊藤"


def test_marks_that_are_kept_apart_cannot_be_forgotten(page):
    apart = add_rule_set(preset("m-tomo").changed(name="apart"), None)
    figures = {f"result{seat}": text for seat, text in enumerate(["32", "-2", "-11", "-19"])}
    assert "every player" in page.press("save", mode="stated", rules=apart.pk, **figures).text
    assert not Revision.objects.exists()
