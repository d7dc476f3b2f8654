"""Groups' rates and day rates, what never moves a fee, and the tick for received."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from club.base.dates import Month
from club.ledger import merging, resettling, services, verify
from club.ledger.fees.owed import fees_on
from club.ledger.fees.payments import receive, take_back
from club.ledger.fees.rates import set_rates
from club.ledger.models import Payment, RateList, Result, Revision
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set, make_default
from club.members.changes import log_change
from club.members.models import Group
from club.members.roster import add_member, change_member, find_member
from scoring import Game, Refusal, preset
from tests.cast import NAMES, POINTS
from tests.ledger.commands import run_lines
from tests.ledger.pages import SlipPage
from tests.pages import at_once, open_form

DAY, EARLIER = date(2026, 4, 10), date(2026, 4, 1)
PEOPLE = "/day/2026-04-10/people/"
CHARGED = [700, 400, 600, 0]  # the top, a student, anyone else, and staff


def rule(name, **fees):
    return add_rule_set(preset("club").changed(name=name, **fees), None)


@pytest.fixture
def rules(club):
    return make_default(rule("free play", fee=600, top_fee=100), None)


@pytest.fixture
def students(rules, players):
    group = Group.objects.create(name="学生")
    change_member(players[1], None, group=group)
    change_member(players[3], None, is_staff=True)
    set_rates(EARLIER, {(group.pk, rules.pk): 400}, None)
    return group


@pytest.fixture
def entry(rules, players):
    ids = [each.pk for each in players]
    return services.GameEntry(players=ids, game=Game(points=POINTS), rules=rules, day=DAY)


def owed(day=DAY, names=NAMES, figure="amount"):
    people = {each.member.name: getattr(each, figure) for each in fees_on(day).people}
    return [people.get(name) for name in names]


def stored():
    return list(Result.objects.order_by("game", "seat").values_list("fees", flat=True))


def test_every_way_in_charges_by_rule_and_group(students, entry):
    [answer], _failed = run_lines("record", {"players": NAMES, "points": POINTS})
    services.record([entry], None, imported_by=log_change("game.imported", None, games=1))
    assert answer["fees"] == owed() == CHARGED
    assert stored() == CHARGED * 2


def test_a_groups_rate_is_for_one_rule(students, play):
    play(rules=rule("short", fee=300))
    assert owed() == [300, 300, 300, 0]


def test_a_game_at_the_rules_own_fee_stores_nothing_more(students, play):
    assert play(names="abcd").own_charges is None


def test_nothing_but_a_request_moves_a_past_fee(students, entry, players):
    game = services.record([entry], None)[0].revision.game_id
    change_member(players[1], None, group=None)
    change_member(players[2], None, group=students)
    set_rates(EARLIER, {(None, None): 2000}, None)
    services.correct(game, replace(entry, game=Game(points=(40000, 30000, 20000, 10000))), 1, None)
    assert owed() == stored() == CHARGED
    dearer = rule("dearer", fee=900).version_on(DAY)
    wanted = resettling.Resettling(entry.rules, DAY, DAY, dearer)
    change = resettling.resettle(wanted, resettling.plan_of(wanted).fingerprint, None)
    services.correct(game, replace(entry, rules=dearer.rule_set), 3, None)
    assert owed() == stored() == CHARGED
    resettling.undo_resettling(change, None)
    students.members.update(group=None)
    students.delete()
    verify.rebuild(None)
    assert owed() == stored() == CHARGED


def test_settling_again_keeps_the_fee_of_a_rule_with_no_rates(rules, play):
    play()
    wanted = resettling.Resettling(rules, DAY, DAY, rule("no fee").version_on(DAY))
    change = resettling.resettle(wanted, resettling.plan_of(wanted).fingerprint, None)
    assert owed() == stored() == [700, 600, 600, 600]
    resettling.undo_resettling(change, None)
    assert Revision.objects.current().get().own_charges is None


def test_a_corrected_player_or_rule_is_charged_afresh(students, entry):
    game = services.record([entry], None)[0].revision.game_id
    other = add_member("伊藤", None, group=students)
    seats = [entry.players[n] for n in (1, 0)] + [other.pk, entry.players[3]]
    services.correct(game, replace(entry, players=seats), 1, None)
    assert owed(names=[*NAMES, "伊藤"]) == [600, 500, None, 0, 400]
    services.correct(game, replace(entry, rules=rule("short", fee=300)), 2, None)
    assert owed() == [300, 300, 300, 0]


def test_an_earlier_day_has_its_own_rates_and_groups(students, play, players, rules, club):
    play(day=EARLIER - timedelta(days=1))
    set_rates(club.today(), {(students.pk, rules.pk): 450}, None)
    change_member(players[1], None, group=None)
    change_member(players[2], None, group=students)
    play()
    play(day=club.today())
    assert owed(EARLIER - timedelta(days=1)) == [700, 600, 600, 0]
    assert owed() == CHARGED
    assert owed(club.today()) == [700, 600, 450, 0]


def test_verify_notices_an_altered_rate(students, play):
    charges = play().own_charges
    charges["rates"][1]["amount"] = 1
    Revision.objects.update(own_charges=charges)
    assert [fault.is_derived for fault in verify.faults()] == [False]


def test_a_day_rate_is_due_once_whatever_is_voided_or_merged(students, play, players):
    set_rates(DAY, {(None, None): 2000, (students.pk, None): 1000}, None)
    first, second = play(), play()
    play(names=["佐籐", "b", "c", "d"])
    assert owed(names=[*NAMES, "佐籐"]) == [2000, 1000, 2000, 0, 2000]
    merging.merge(find_member("佐籐"), players[0], None)
    services.set_void(first.game_id, True, 1, None)
    assert owed() == [2000, 1000, 2000, 0]
    assert sum(each.amount for each in fees_on(DAY).tables) == fees_on(DAY).total == 11000
    services.set_void(second.game_id, True, 1, None)
    assert owed() == [2000, None, None, None]


def test_a_groups_rate_by_the_game_goes_before_everyones_day_rate(students, rules, play):
    set_rates(DAY, {(None, None): 2000, (students.pk, rules.pk): 400}, None)
    play()
    play()
    assert owed() == [2000, 800, 2000, 0]


def test_staff_pay_no_day_rate_under_a_rule_with_no_fee(players, play):
    change_member(players[3], None, is_staff=True)
    set_rates(DAY, {(None, None): 1000}, None)
    play()
    assert owed() == [1000, 1000, 1000, 0]


def test_the_entry_form_waives_a_day_rate_and_a_correction_keeps_that(as_staff, players, club):
    change_member(players[3], None, is_staff=True)
    set_rates(DAY, {(None, None): 1000}, None)
    page = SlipPage(as_staff, "/enter/")
    page.seat(players)
    page.save(("423", "281", "186", "110"))
    assert owed(club.today()) == [1000, 1000, 1000, 0]
    set_rates(DAY, {}, None)
    game = Revision.objects.get().game_id
    SlipPage(as_staff, f"/games/{game}/correct/").save(("100", "200", "300", "400"))
    assert (Revision.objects.count(), owed(club.today())) == (2, [1000, 1000, 1000, 0])


def test_the_owner_sets_rates(as_owner, students, rules, play):
    typed = {
        "since": DAY,
        f"rate-{students.pk}-{rules.pk}": "",
        f"rate-{students.pk}-0": "１，０００",
    }
    open_form(as_owner, "/fees/rates/", "Save").send(**typed)
    play(day=EARLIER)
    play()
    assert (owed(EARLIER), owed()) == (CHARGED, [700, 1000, 600, 0])
    refused = open_form(as_owner, "/fees/rates/", "Save").send(**{"rate-0-0": "-1"})
    assert "Nothing was saved" in refused.text
    assert RateList.objects.count() == 2


def test_a_mended_group_is_charged_again_on_request(as_staff, students, play, players, club):
    today = club.today()
    play(day=today)
    for member in players[0], players[2]:
        change_member(member, None, group=students)
    form = open_form(as_staff, f"/day/{today}/people/", "Charge again")
    page = form.send(member=players[2].pk, follow=True)
    assert owed(today) == stored() == [700, 400, 400, 0]
    assert [each[1:] for each in page.context["differences"]] == [(700, 500)]
    assert list(verify.faults()) == []


def test_a_tick_stays_right_through_another_game_and_a_void(as_staff, rules, play):
    play(names=["a", "b", "c", "d"])
    form = open_form(as_staff, PEOPLE, "Receive 700")
    second = play(names=["a", "b", "c", "d"])  # while the money is counted
    form.send()
    assert owed(names="ab", figure="unpaid") == [700, 1200]
    open_form(as_staff, PEOPLE, "Receive 700").send()
    services.set_void(second.game_id, True, 1, None)
    assert (fees_on(DAY).received, fees_on(DAY).unpaid, fees_on(DAY).overpaid) == (1400, 1800, 700)
    open_form(as_staff, PEOPLE, "Give back 700").send()
    assert owed(names="a", figure="balance") == [0]
    open_form(as_staff, PEOPLE, "Untick").send()
    assert owed(names="a", figure="received") == [1400]
    log = as_staff.get("/log/").text
    assert all(words in log for words in ("Received 700 from a", "Gave 700 back", "Took back"))


def test_someone_who_paid_for_a_game_that_is_gone_is_still_listed(rules, play, players):
    game = play()
    receive(players[0], DAY, 700, 0, None)
    services.set_void(game.game_id, True, 1, None)
    assert owed(figure="overpaid") == [700, None, None, None]


def test_two_devices_tick_once(rules, play, players):
    play()
    assert [receive(players[0], DAY, 700, 0, None) for _ in range(2)] == [True, False]
    play()
    with pytest.raises(Refusal, match="was changed"):
        receive(players[0], DAY, 1400, 0, None)
    receive(players[0], DAY, 700, 700, None)
    first, second = Payment.objects.standing()
    with pytest.raises(Refusal, match="was changed"):
        take_back(first, None)
    take_back(second, None)
    take_back(second, None)
    assert owed(figure="received") == [700, 0, 0, 0]


def test_ticks_at_one_moment_count_once(transactional_db, as_staff, rules, play):
    play()
    at_once(open_form(as_staff, PEOPLE, "Receive 700"))
    assert fees_on(DAY).received == 700


@pytest.mark.parametrize(("amount", "status"), [("x", 400), (10**12, 400), (-1, 409), (700, 200)])
def test_the_floors_script_gets_a_sentence(as_staff, rules, play, players, amount, status):
    play()
    address, sent = f"/day/{DAY}/fees/{players[0].pk}/", {"amount": amount, "before": 0}
    assert as_staff.post(address, sent, headers={"HX-Request": "true"}).status_code == status
    assert fees_on(DAY).received == (700 if status == 200 else 0)


def test_ticks_follow_a_merge_and_its_undoing(rules, play, players):
    play()
    play(names=["佐籐", "b", "c", "d"])
    double = find_member("佐籐")
    receive(double, DAY, 700, 0, None)
    merging.merge(double, players[0], None)
    assert owed(names=["佐藤", "佐籐"], figure="unpaid") == [700, None]
    merging.unmerge(double, None)
    assert owed(names=["佐藤", "佐籐"], figure="unpaid") == [700, 0]


def test_a_debt_can_be_paid_after_its_month_is_closed(rules, play, players):
    play()
    close_month(Month.of(DAY), None)
    assert receive(players[0], DAY, 700, 0, None)


def test_a_house_with_no_fees_sees_no_tick_and_no_rates(as_owner, play):
    play()
    pages = as_owner.get(PEOPLE).text + as_owner.get("/menu/").text
    assert not any(words in pages for words in ("Receive", "/fees/", "/report/"))
