import base64
import textwrap
import zlib
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from club.base.dates import Month
from club.ledger import erasing, merging, month_close, services
from club.ledger.models import Revision
from club.ledger.rule_sets import add_version, default_rule_set
from club.members import roster
from club.members.changes import change_settings
from club.members.models import Change, Member
from scoring import Game
from tests.cast import NAMES, POINTS
from tests.own_rules import BY_PLACES, house_rule
from tests.pocket.phone import GUEST, NAMELESS, OTHER_GUEST, message, phone_game

SECOND, MENDED = (10000, 20000, 30000, 40000), (41300, 29100, 18600, 11000)


def seated():
    return [each.label for each in roster.members_by_id(current().players).values()]


def current():
    return Revision.objects.current().latest("game")


def correct_in_ledger(points):
    old = current()
    entry = services.GameEntry(
        players=old.players, game=Game(points=points), rules=old.rule_version, time=old.time
    )
    services.correct(old.game_id, entry, old.number, None)


def test_a_preview_writes_nothing_and_accepting_records_the_games(look, accept, counted):
    text = message(phone_game(), phone_game(2, SECOND, [*NAMES[:3], GUEST], hour=1))
    before = Change.objects.count(), Member.objects.count()
    assert "New games: 2." in look(text).text
    assert (counted(), (Change.objects.count(), Member.objects.count())) == ([], before)
    accept(text)
    assert counted() == [POINTS, SECOND]
    assert (current().day, current().time, current().table) == (date(2026, 4, 10), 20 * 3600, 1)
    assert Member.objects.get(name="山本").is_guest


def test_the_preview_names_a_player_whose_past_total_covers_the_evening(look, players, tmp_path):
    assert "past total" not in look(message(phone_game())).text
    (file := tmp_path / "totals.csv").write_text(f"名前,合計\n{NAMES[0]},5", encoding="utf-8")
    call_command("import_totals", str(file), "--date", "2026-06-01")
    assert f"A past total of {NAMES[0]} covers this day." in look(message(phone_game())).text


def test_an_evening_counts_once_however_often_and_in_whatever_order_it_comes(accept, counted):
    first, second = phone_game(), phone_game(2, SECOND, hour=1)
    mended = phone_game(1, MENDED, version=2)
    voided = second | {"version": 2, "void": True}
    accept(message(first))
    assert "Already in Jancho: 1." in accept(message(first, second))
    assert "Corrected: 1. Voided: 1." in accept(message(mended, voided))
    assert "Take it in" not in accept(message(first, second) + message(mended, voided))
    assert counted() == [MENDED]
    accept(message(mended, second | {"version": 3}))
    assert counted() == [MENDED, SECOND]
    assert Revision.objects.current().earliest("game").time == 19 * 3600


def test_an_older_message_does_not_bring_back_a_game_that_came_voided(accept, counted):
    accept(message(phone_game(version=2, void=True)))
    accept(message(phone_game()))
    assert counted() == []


@pytest.mark.parametrize("guests", [(GUEST, OTHER_GUEST), (NAMELESS, "gn00000000dd")])
@pytest.mark.parametrize("is_one_paste", [True, False])
def test_two_phones_with_their_own_guests_and_seating_count_once(
    accept, counted, guests, is_one_paste
):
    ours, theirs = ([*NAMES[:3], guest] for guest in guests)
    one = message(phone_game(2, POINTS, ours, hour=1))
    other = message(
        phone_game(1, SECOND, theirs, phone="b"),
        phone_game(2, POINTS[::-1], theirs[::-1], phone="b", hour=1.5),
    )
    for text in [one + other] if is_one_paste else [one, other, one, other]:
        accept(text)
    assert counted() == [SECOND, POINTS]
    assert Member.objects.filter(is_guest=True).count() == 1


def test_two_phones_that_disagree_count_once_unless_staff_say_otherwise(accept, counted):
    accept(message(phone_game()))
    other = phone_game(1, MENDED, phone="b", hour=0.1)
    page = accept(message(other))
    assert "with other figures" in page
    assert "phone: +61.3" in page
    assert counted() == [POINTS]
    accept(message(other), **{"pocket-tick": f"another:{other['id']}"})
    accept(message(other))
    assert counted() == [POINTS, MENDED]


def test_one_phones_equal_games_are_two_games_and_another_phones_copies_are_those(accept, counted):
    for phone in "ab":
        accept(message(phone_game(1, phone=phone), phone_game(2, phone=phone, hour=1)))
    assert counted() == [POINTS, POINTS]


def test_finishing_orders_are_the_same_game_only_at_the_same_time(accept, counted):
    house_rule(BY_PLACES)
    game = {"places": [2, 1, 4, 3]}
    accept(message(phone_game(game=game)))
    accept(message(*(phone_game(n, game=game, phone="b", hour=n + 0.05) for n in (0, 1))))
    assert len(counted()) == 2


@pytest.mark.parametrize("phone", "ab")
def test_voiding_a_copy_on_one_of_two_phones_leaves_the_game(accept, counted, phone):
    accept(message(phone_game()) + message(phone_game(phone="b")))
    voided = phone_game(phone=phone, version=2, void=True)
    assert "someone else has entered" in accept(message(voided))
    assert counted() == [POINTS]
    accept(message(voided), **{"pocket-tick": f"replace:{voided['id']}"})
    assert counted() == []


def test_a_correction_in_the_ledger_stands_until_staff_go_by_the_phone(accept, counted):
    accept(message(phone_game()))
    correct_in_ledger(SECOND)
    mended = phone_game(1, MENDED, version=2)
    for game in (phone_game(), phone_game(phone="b", hour=3), mended, mended):
        accept(message(game))
        assert counted() == [SECOND]
    accept(message(mended), **{"pocket-tick": f"replace:{mended['id']}"})
    assert counted() == [MENDED]


def test_the_ledger_settles_again_and_reports_a_changed_rule(accept, as_staff):
    text = message(phone_game())
    rule_set = default_rule_set()
    rules = rule_set.newest_first[0].rules.changed(uma=(2, 1, -1, -2))
    add_version(rule_set, rules, date(2026, 4, 1), None)
    page = accept(text)
    assert "The rule has changed" in page
    assert "phone: +62.3" in page
    assert current().settlement.results[0] == 52300
    assert "The rule has changed" in as_staff.get("/menu/").text


def test_the_phones_results_are_never_recorded(accept):
    assert "worked out other results" in accept(message(phone_game(results=[1000, 0, 0, -1000])))
    assert current().settlement.results[0] == 62300


def test_a_refused_game_adds_no_guest_and_can_come_again(accept, counted, owner):
    wrong = phone_game(2, SECOND, [*NAMES[:3], GUEST]) | {"game": {"points": [100] * 4}}
    assert "points short" in accept(message(phone_game(), wrong))
    assert (counted(), Member.objects.count()) == ([POINTS], 4)
    month_close.close_month(Month(2026, 4), None)
    assert "Can’t be taken in: 1." in accept(message(phone_game(3, SECOND, hour=2)))
    assert counted() == [POINTS]


def test_a_stale_preview_accepts_nothing(look, counted):
    page = look(message(phone_game()), **{"pocket-accept": "of another preview"})
    assert "changed since the preview" in page.text
    assert counted() == []


def test_members_are_found_after_a_rename_a_merge_an_erasure_and_nicknames(accept, players):
    text = message(phone_game(names=NAMES) | {"names": ["Member 1", *NAMES[1:]]})
    change_settings(None, nicknames_only=True)
    roster.change_member(players[1], None, name="鈴木一郎")
    merging.merge(players[2], roster.add_member("高橋", None), None)
    erasing.erase(players[3], None)
    roster.add_member("田中", None)
    assert "田中" not in accept(text)
    assert sorted(seated()) == sorted(["佐藤", "鈴木一郎", "高橋", "元会員1"])


def test_an_erased_guest_is_not_added_again(accept):
    names = [*NAMES[:3], GUEST]
    accept(message(phone_game(names=names)))
    erasing.erase(Member.objects.get(name="山本"), None)
    page = accept(message(phone_game(names=names), phone_game(2, SECOND, names, hour=1)))
    assert "山本" not in page
    assert not Member.objects.filter(name="山本").exists()


def test_an_id_that_a_restore_gave_to_someone_else_is_not_trusted(accept, players):
    game = phone_game()
    game["players"][3], game["names"][3] = f"{players[3].pk}.000000", "伊藤"
    assert "a name alone" in accept(message(game))
    assert sorted(seated()) == sorted([*NAMES[:3], "伊藤"])


@pytest.mark.parametrize(("answer", "who"), [("", "山本"), ("new", "山本（2）"), ("4th", "田中")])
def test_staff_say_who_a_guest_with_a_members_name_is(accept, players, answer, who):
    roster.add_member("山本", None)
    answers = {f"pocket-who-{GUEST}": players[3].pk if answer == "4th" else answer}
    assert "a name alone" in accept(message(phone_game(names=[*NAMES[:3], GUEST])), **answers)
    assert sorted(seated()) == sorted([*NAMES[:3], who])


def test_a_message_survives_wrapping_quoting_and_a_chats_own_lines(accept, counted):
    lines = textwrap.wrap(message(phone_game()), 40)
    accept("21:04\t佐藤\t" + "\u200b\r\n> ".join(lines) + "\n21:05\t鈴木\tおつかれさま")
    assert counted() == [POINTS]


def packed(data):
    return f"[jancho 1]{base64.b64encode(zlib.compress(data)).decode()}[/jancho]"


def test_text_that_is_not_this_clubs_whole_evening_is_refused_with_the_cause(look):
    whole = message(phone_game())
    for text, cause in [
        ("hello", "no evening"),
        (whole[:-60], "cut off"),
        (whole[100:], "cut off"),
        (whole[:-60] + whole, "cut off"),
        (whole[:100] + whole[104:], "altered"),
        (whole[:100] + whole[100:110].swapcase() + whole[110:], "altered"),
        (whole[:100] + "…" + whole[100:], "altered"),
        (packed(b" " * 2_000_000), "altered"),
        (message(phone_game(results=[0])), "altered"),
        (whole.replace("jancho 1", "jancho 2"), "newer Jancho"),
        (message(phone_game(), club="elsewhere"), "another club"),
        (message(*[phone_game()] * 501), "too much"),
    ]:
        page = look(text).text
        assert cause in page, text
        assert "Take it in" not in page


@pytest.mark.parametrize("address", ["/pocket-evening/", "/import/"])
def test_a_file_is_recognised_there_and_on_the_import_page(as_owner, address):
    file = SimpleUploadedFile("例会.txt", message(phone_game()).encode("utf-8-sig"))
    assert "New games: 1." in as_owner.post(address, {"file": file}).text
