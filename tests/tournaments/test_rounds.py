import pytest
from django.utils import timezone

from club.ledger.rule_sets import add_rule_set
from club.members.roster import add_member
from club.tournaments.progress import Progress
from club.tournaments.services import attendance, draws
from club.tournaments.services.entrants import Entry, enter
from club.tournaments.standings import standings_of
from scoring import Refusal, preset
from tests.pages import OpenForm, open_form
from tests.tournaments.making import make_tournament, seat_round
from tests.tournaments.organising import at, member, numbers, play_round, seated, send


def drawn(players, rounds, **settings):
    cup = make_tournament(players, **settings)
    draws.draw_rounds(Progress(cup), "rarely", rounds, None)
    return cup


def withdraw(client, cup, number, button="Withdraw", **typed):
    return send(client, at(cup, "entrant", member(cup, number)), button, **typed)


def test_fillers_sit_apart_and_teams_and_a_kept_table_hold(as_staff):
    cup, helper = make_tournament(18, planned_rounds=3), add_member("Helper", None)
    everyone = enumerate(each.member for each in cup.entrants.order_by("number"))
    enter(cup, [Entry(who, {"team": f"T{n // 3}"}) for n, who in everyone], None)
    send(as_staff, at(cup, "entrant", member(cup, 7)), "Save", fixed_table="４")
    page = send(as_staff, at(cup, "draw"), "Draw tables", fillers=[helper.pk])
    now = page.context["progress"]
    assert (now.fillers[0], len(now.fillers)) == (helper.pk, 2)
    assert len(numbers(cup)) == 3
    for tables in numbers(cup):
        assert (seated(tables), 7 in tables[4]) == (list(range(1, 19)), True)
        assert all(len({n and (n + 2) // 3 for n in table}) == 4 for table in tables.values())


def test_three_to_a_table_with_one_sitting_out_in_turn(as_staff):
    rules = add_rule_set(preset("parlor-3p"), None, name="Three")
    cup = make_tournament(4, rule_sets=[rules.pk])
    send(as_staff, at(cup, "draw"), "Draw tables", rounds=3, spare="sit_out")
    send(as_staff, at(cup, "draw"), "Draw tables")
    assert sorted(10 - sum(seated(tables)) for tables in numbers(cup)) == [1, 2, 3, 4]
    assert Progress(cup).fillers == []


def test_a_withdrawal_redraws_only_the_rounds_that_have_not_begun(as_staff):
    cup = drawn(16, 4, round_minutes=50)
    play_round(cup, 1)
    cup.own_rounds.filter(number=2).update(started_at=timezone.now())
    before = numbers(cup)
    page = withdraw(as_staff, cup, 5, "Withdraw now")
    assert "print them again" in page.text
    OpenForm(page, "Update the seating").send()
    after = numbers(cup)
    assert after[0] == before[0]
    assert after[1] == {n: [None if p == 5 else p for p in t] for n, t in before[1].items()}
    assert seated(after[2]) == seated(after[3]) == [n for n in range(1, 17) if n != 5]
    assert not Progress(cup).is_outdated


def test_with_no_clock_the_organiser_says_whether_people_have_sat_down(as_staff):
    cup = drawn(16, 2)
    before, form = numbers(cup), OpenForm(withdraw(as_staff, cup, 5), "Update the seating")
    assert "Choose one." in form.send().text
    form.send(first=2)
    assert (numbers(cup)[0], 5 in seated(numbers(cup)[1])) == (before[0], False)
    assert as_staff.get(at(cup, "home")).context["step"].route == "enter"


def test_printed_tables_can_be_kept_while_there_are_seats(as_staff):
    cup = drawn(19, 2)
    before, tables = numbers(cup), list(cup.own_rounds.values_list("tables"))
    attendance.withdraw(cup, member(cup, 3), None)
    enter(cup, [Entry("Late")], None)
    send(as_staff, at(cup, "refit"), "Update", first=0)
    swapped = [{n: [20 if p == 3 else p for p in t] for n, t in r.items()} for r in before]
    assert (numbers(cup), list(cup.own_rounds.values_list("tables"))) == (swapped, tables)
    enter(cup, [Entry("Later"), Entry("Latest")], None)
    assert "Keep the tables" not in as_staff.get(at(cup, "refit")).text


def test_a_round_that_begins_during_the_draw_stays(club):
    cup = drawn(16, 2)
    seen, before = Progress(cup), numbers(cup)
    play_round(cup, 1, only=1)
    for change in (draws.redraw, draws.take_back):
        with pytest.raises(Refusal, match="stays as it is"):
            change(seen, 1, None)
    assert numbers(cup) == before


def test_by_standings_waits_for_the_results(as_staff):
    cup = drawn(16, 1)
    assert "Swiss" not in as_staff.get(at(cup, "draw")).text
    play_round(cup, 1, only=3)
    page = send(as_staff, at(cup, "draw"), "Draw tables", method="standings")
    assert ("Enter the missing results first" in page.text, len(numbers(cup))) == (True, 1)
    play_round(cup, 1)
    page = send(as_staff, at(cup, "draw"), "Draw tables", method="standings", rounds=3)
    ranked = [row.member.pk for row in standings_of(cup).rows]
    (second,) = page.context["progress"].rounds[1:]
    assert list(map(set, second.plan.tables)) == [set(ranked[n : n + 4]) for n in range(0, 16, 4)]


def test_two_are_swapped_and_the_page_says_what_that_spoils(as_staff):
    cup = make_tournament(9)
    for _ in range(2):
        seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8))
    play_round(cup, 1, only=1)

    def swap(number, *pair):
        chosen = [member(cup, each) for each in pair]
        return send(as_staff, at(cup, "round", number), "Swap", swap=chosen).text

    assert "A table with a result stays" in swap(1, 1, 5)
    swap(1, 9, 6)
    assert "Meeting again (4): P02 – P03" in swap(2, 1, 8)
    assert numbers(cup) == [{1: [1, 2, 3, 4], 2: [5, 9, 7, 8]}, {1: [8, 2, 3, 4], 2: [5, 6, 7, 1]}]
    assert cup.own_rounds.first().resting == [member(cup, 6)]


def after_one_round(alike=False):
    cup = make_tournament(12, planned_rounds=1)
    for _ in range(2):
        seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))
    play_round(cup, 1, alike=alike)
    return cup


def test_a_tie_on_the_line_and_for_a_free_place_is_put_to_the_organiser(as_staff):
    cup = after_one_round(alike=True)
    form = open_form(as_staff, at(cup, "cut"), "Make the cut")
    assert "Choose 1 of them" in form.send().text
    form.send(tied=[member(cup, 6)], carry="half")
    assert (seated(numbers(cup)[1]), cup.cuts.get().carry) == ([1, 5, 6, 9], "half")
    assert "Choose who takes the place" in withdraw(as_staff, cup, 1).text
    page = withdraw(as_staff, cup, 1, successor=member(cup, 10))
    OpenForm(page, "Update the seating").send(first=2)
    assert seated(numbers(cup)[1]) == [5, 6, 9, 10]
    send(as_staff, at(cup, "home"), "Take back")
    assert (len(numbers(cup)), Progress(cup).groups[0]) == (1, Progress(cup).players)


def test_the_others_play_on_apart_and_a_result_fixes_the_cut(as_staff):
    cup = after_one_round()
    top = {row.member.pk for row in standings_of(cup).rows[:4]}
    attendance.withdraw(cup, member(cup, 12), None)
    page = send(as_staff, at(cup, "cut"), "Make the cut", others_play_on="on")
    final, *others = OpenForm(page, "Draw tables").send(follow=True).context["round"].plan.tables
    assert (set(final), len(others), len(Progress(cup).fillers)) == (top, 2, 1)
    for intruder in (Progress(cup).groups[1][0], *Progress(cup).fillers):
        with pytest.raises(Refusal, match="only among themselves"):
            draws.swap(Progress(cup), 2, final[0], intruder, None)
    taking_back = open_form(as_staff, at(cup, "home"), "Take back")
    play_round(cup, 2)
    page = taking_back.send(follow=True)
    assert ("already has a result" in page.text, page.context["step"].route) == (True, "finish")


def test_tables_are_numbered_from_the_one_that_the_organiser_chose(as_staff):
    cup = make_tournament(8)
    send(as_staff, at(cup, "edit"), "Save", first_table="11")
    cup.refresh_from_db()
    draws.draw_rounds(Progress(cup), "rarely", 1, None)
    for text in ("A 1 2 3 4\nB 5 6 7 8", "12 1 2 3 4\n14 5 6 7 8"):
        send(as_staff, at(cup, "plan"), "Use this plan", text=text)
    assert list(map(list, numbers(cup))) == [[11, 12], [11, 12], [12, 14]]
