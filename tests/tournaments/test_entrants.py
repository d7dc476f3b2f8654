import pytest

from club.ledger.merging import merge
from club.ledger.rule_sets import add_rule_set
from club.members.models import Member
from club.members.roster import add_member, in_reading_order
from club.seasons.models import Competition
from club.tournaments.pasting.entrants import EntryList
from club.tournaments.progress import Progress
from club.tournaments.services.attendance import withdraw
from club.tournaments.services.entrants import Entry, enter
from scoring import Refusal, preset
from scoring.presets import DEFAULT
from tests.pages import OpenForm, open_form
from tests.roster import members_named
from tests.tournaments.making import make_tournament, seat_round
from tests.tournaments.organising import at, member, play_round, send


def listed(tournament):
    now = Progress(tournament)
    return [
        (e.number, e.member.name, e.country, str(now.teams.get(pk, "")), e.handicap)
        for pk, e in now.entrants.items()
    ]


def test_a_party_is_a_name_a_tick_and_a_draw(as_staff):
    make_tournament([], name="Earlier")
    members_named(list("ABCDEFGH"), None)
    add_member("Gone", None, is_retired=True)
    page = send(as_staff, "/tournaments/new/", "Next", name="忘年会")
    page = OpenForm(page, "Add to the list").send(follow=True, everyone="on")
    assert page.context["step"].action == "Draw round 1"
    page = send(as_staff, page.context["address"], "Draw tables")
    party = Competition.objects.get(name="忘年会")
    assert [(number, name) for number, name, *_ in listed(party)] == list(enumerate("ABCDEFGH", 1))
    assert (len(page.context["progress"].rounds), party.counts_in_club) == (4, True)
    assert as_staff.get(at(party, "home")).context["step"].action == "Enter results"


def test_a_pasted_list_is_previewed_and_can_be_pasted_again(as_staff):
    cup = make_tournament(["佐藤"])
    text = "春の大会\nNo.\t氏名\t所属\tチーム\tハンデ\n７\t佐 藤\t東京\t赤\t▲7.5\n\t新顔\t\t赤\t\n"
    preview = send(as_staff, at(cup, "paste_entrants"), "See how", text=text)
    assert ("New guest" in preview.text, Member.objects.count()) == (True, 1)
    changed = OpenForm(preview, "Enter these").send(column_2="")
    assert (changed.status_code, len(listed(cup))) == (200, 1)  # It is previewed again first.
    OpenForm(preview, "Enter these").send()
    assert listed(cup) == [(1, "新顔", "", "赤", 0), (7, "佐藤", "東京", "赤", -7500)]
    assert Member.objects.get(name="新顔").is_guest
    again = send(as_staff, at(cup, "paste_entrants"), "See how", text="team,name\n青,佐藤\n青,新顔")
    OpenForm(again, "Enter these").send()
    assert listed(cup) == [(1, "新顔", "", "青", 0), (7, "佐藤", "東京", "青", -7500)]
    assert [team.name for team in cup.teams.filter(is_removed=False)] == ["青"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("山田 太郎\nAnn Lee", [("山田 太郎", {}), ("Ann Lee", {})]),
        ("1. 山田 太郎\n2 Ann", [("山田 太郎", {"number": 1}), ("Ann", {"number": 2})]),
        ("3\tAnn\tあん\n4\t\t\n計\t1名", [("Ann", {"number": 3})]),
        ("First name;Last name;Country\nAnn;Lee;NL", [("Ann Lee", {"country": "NL"})]),
        (
            "会員番号,名前,ハンデ(pt)\n007,Ann,+10",
            [("Ann", {"member_number": "007", "handicap": 10_000})],
        ),
    ],
)
def test_entry_lists_as_people_keep_them(db, text, expected):
    pasted = EntryList(text)
    assert [(line.name, line.details) for line in pasted.lines(pasted.roles)] == expected


def test_a_member_number_tells_two_of_one_name_apart(club):
    twins = [add_member("佐藤", None, tag=tag, number=tag) for tag in ("007", "008")]
    pasted = EntryList("氏名\t会員番号\n佐藤\t008\n佐藤\t007\n佐藤\t")
    *known, unclear = pasted.lines(pasted.roles)
    assert ([line.member for line in known], "could be any" in unclear.problem) == (
        twins[::-1],
        True,
    )


def test_a_new_guest_keeps_a_member_number_that_is_free(as_staff):
    address = at(cup := make_tournament([]), "paste_entrants")
    add_member("佐藤", None, number="007")
    text = "会員番号,名前\n007,左藤\nA1,Ann\nａ１,Bo\n,Cy\n,Di"
    page = send(as_staff, address, "See how", text=text)
    assert {line.name: line.problem for line in page.context["form"].problems} == {
        "左藤": "佐藤 already has the number 007.",
        "Bo": "Line 3 has the same number.",
    }
    page = send(as_staff, address, "See how", text="会員番号,名前\n007,佐藤\n008,Ann\n,Cy")
    OpenForm(page, "Enter these").send()
    numbers = cup.entrants.values_list("member__name", "member__number")
    assert dict(numbers) == {"佐藤": "007", "Ann": "008", "Cy": ""}


def test_each_faulty_line_is_named_and_nothing_is_saved(as_staff):
    cup = make_tournament([])
    text = "No,Name,Handicap\n1,Ann,\n1,Bo,\nx,Cy,\n4,ann,\n5,Di,8000\n6,#REF!,"
    page = send(as_staff, at(cup, "paste_entrants"), "See how", text=text)
    assert {line.number: line.problem[:24] for line in page.context["form"].problems} == {
        3: "Line 2 has the same numb",
        4: "“x” is not a number from",
        5: "The same person is on li",
        6: "“8000” is not a handicap",
        7: "“#REF!” is a formula’s e",
    }
    OpenForm(page, "See how").send(add="")
    assert listed(cup) == []


def test_numbers_and_kept_tables_are_one_person_s(club):
    cup = make_tournament(2)
    first, second = (each.member for each in cup.entrants.all())
    enter(cup, [Entry(first, {"number": 2, "fixed_table": 1}), Entry(second, {"number": 5})], None)
    for details in ({"number": 2}, {"fixed_table": 1}):
        with pytest.raises(Refusal, match="P01 / Guest"):
            enter(cup, [Entry("Guest", details)], None)
    assert not Member.objects.filter(name="Guest").exists()


def test_two_phones_check_in_and_a_latecomer_still_joins(as_staff, as_owner):
    cup = make_tournament(6, uses_check_in=True)
    assert as_staff.get(at(cup, "home")).context["step"].state == "0 of 6 have checked in."
    for client, number in ((as_staff, 1), (as_owner, 2), (as_owner, 1), (as_staff, 3)):
        here = client.post(at(cup, "arrivals"), {"member": member(cup, number), "here": "on"})
    assert sum(here.json().values()) == 3
    outdated = open_form(as_staff, at(cup, "check_in"), "Close check-in")
    as_owner.post(at(cup, "arrivals"), {"member": member(cup, 3)})
    assert "Someone else has changed" in outdated.send(follow=True).text
    closing = open_form(as_staff, at(cup, "check_in"), "Close check-in")
    as_owner.post(at(cup, "arrivals"), {"member": member(cup, 4), "here": "on"})
    closing.send()
    assert Progress(cup).players == [member(cup, number) for number in (1, 2, 4)]
    as_owner.post(at(cup, "arrivals"), {"member": member(cup, 6), "here": "on"})
    assert as_staff.get(at(cup, "home")).context["step"].route == "draw"


def test_once_it_has_results_its_rule_stays_and_only_an_owner_removes_it(as_staff, as_owner):
    cup, other = make_tournament(4), add_rule_set(preset(DEFAULT), None, name="Other")
    seat_round(cup, (1, 2, 3, 4))
    send(as_staff, at(cup, "edit"), "Save", rule_set=other.pk, first="2030-01-02")
    assert [(r.rule_set, str(r.day)) for r in cup.own_rounds.all()] == [(other, "2030-01-02")]
    send(as_staff, at(cup, "edit"), "Save", first=cup.first)
    play_round(cup, 1)
    assert "its rule stays" in send(as_staff, at(cup, "edit"), "Save", rule_set=cup.rule_sets).text
    assert "only an owner" in as_staff.post(at(cup, "remove"), follow=True).text
    send(as_owner, at(cup, "edit"), "Remove")
    assert not Competition.objects.tournaments().exists()


def test_two_hundred_guests_take_few_queries_and_are_listed_by_their_reading(
    club, django_assert_max_num_queries
):
    cup, pasted = make_tournament(0), EntryList("氏名,ふりがな\n青木,あおき\n上田,うえだ")
    entries = [line.entry for line in pasted.lines(pasted.roles)]
    entries += [Entry(f"G{n}", {"team": f"T{n % 2}"}) for n in range(198)]
    with django_assert_max_num_queries(40):
        assert enter(cup, entries, None) == 200
    assert [team.roster.count() for team in cup.teams.all()] == [99, 99]
    assert [each.name for each in in_reading_order(Member.objects.exclude(reading=""))] == [
        "青木",
        "上田",
    ]


def test_someone_who_was_listed_twice_is_changed_and_withdrawn_as_one(club):
    cup = make_tournament(5)
    first, second = (each.member for each in cup.entrants.order_by("number")[:2])
    merge(first, second, None)
    enter(cup, [Entry(second, {"handicap": 5000})], None)
    assert Progress(cup).entrants[second.pk].handicap == 5000
    withdraw(cup, second.pk, None)
    assert len(Progress(cup).players) == 3
