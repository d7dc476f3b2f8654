"""Numbers, groups, notes and cards."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from club.api.tokens import make_token
from club.ledger.erasing import erase
from club.ledger.merging import merge, unmerge
from club.members.changes import change_settings
from club.members.groups import add_group
from club.members.models import Change, Group, Member
from club.members.roster import add_member, change_member, find_by_number, search_members
from club.members.viewers import change_viewing
from scoring import Refusal
from tests.api.programs import Program

LIST, GROUPS = reverse("members:list"), reverse("members:groups")


def fresh(member):
    return Member.objects.get(pk=member.pk)


def test_a_number_is_unique_text_and_an_exact_one_is_found_first(club):
    for name, number in (("A", "007"), ("B", "17"), ("C", "7"), ("D", ""), ("E", "")):
        add_member(name, None, number=number)
    assert [each.name for each in search_members("７")] == ["C", "A", "B"]
    with pytest.raises(Refusal, match="A already has the number 007"):
        add_member("F", None, number="００７")


def test_staff_pay_no_fee_unless_that_is_changed(club):
    member = add_member("A", None, is_staff=True)
    assert member.pays_no_fee
    assert not change_member(member, None, is_staff=False, pays_no_fee=True).pays_no_fee
    assert change_member(member, None, is_staff=True).pays_no_fee
    assert not change_member(member, None, is_staff=True, pays_no_fee=False).pays_no_fee


@pytest.mark.parametrize("own", ["", "1"])
def test_details_follow_a_merge_and_go_back_with_its_undoing(club, own):
    group = add_group("学生", None)
    kept = add_member("A", None, number=own)
    double = add_member("B", None, number="2", group=group, note="n", is_staff=True)
    merge(double, kept, None)
    assert (fresh(kept).number, fresh(kept).group, fresh(kept).note) == (own or "2", group, "n")
    assert find_by_number("2") == kept
    unmerge(double, None)
    assert (fresh(kept).number, fresh(kept).group, fresh(kept).is_staff) == (own, None, False)
    assert find_by_number("2") == double


def test_a_number_given_away_during_a_merge_stays_with_its_new_holder(club):
    kept, double = add_member("A", None, number="1"), add_member("B", None, number="2")
    merge(double, kept, None)
    third = add_member("C", None, number="2")
    unmerge(double, None)
    assert (find_by_number("2"), fresh(double).number) == (third, "")


def test_erasing_takes_the_number_the_country_and_notes(club):
    person = add_member("山田太郎", None, number="Z1", country="Peru", note="owes a book")
    friend = add_member("森", None, note="came with 山田太郎")
    erase(person, None)
    stored = str([*Member.objects.values(), *Change.objects.values()])
    assert [word for word in ("山田", "Z1", "z1", "Peru", "owes") if word in stored] == []
    assert fresh(friend).note.startswith("came with")


def test_only_a_write_token_reads_the_note(owner):
    member = add_member("A", None, number="007", country="Peru", note="private", is_staff=True)
    read, write = (Program(make_token(kind, kind, owner)[1]) for kind in ("read", "write"))
    path = f"members/{member.pk}"
    assert write.get(path)["note"] == "private"
    assert (read.get(path)["number"], "note" in read.get(path)) == ("007", False)
    change_settings(None, nicknames_only=True)
    assert (read.get(path)["number"], read.get(path)["country"]) == (None, None)


def test_the_upgrade_finds_who_was_withdrawn(club):
    Member.objects.create(name="A", key="\t1", name_key="", search="a えー ")
    migration = import_module("club.members.migrations.0015_withdrawn_and_sort_keys")
    migration.fill_in(apps, SimpleNamespace(connection=connection))
    assert Member.objects.values_list("is_withdrawn", "sort_key").get() == (True, "えー")


def test_the_form_unfolds_what_the_house_uses(as_staff, players):
    def shown():
        form = as_staff.get(reverse("members:edit", args=[players[0].pk])).context["form"]
        return {field.name for field in form.usual_fields()}

    usual = shown()
    assert usual == {"name", "reading", "nickname", "tag", "is_guest", "is_retired"}
    add_member("B", None, number="1", is_staff=True, group=add_group("学生", None))
    assert shown() - usual == {"number", "group", "is_staff"}


def test_the_roster_has_a_part_for_each_group_and_opens_at_an_exact_number(as_staff):
    group = add_group("学生", None)
    add_member("A", None, number="12", group=group)
    add_member("B", None, number="1", is_guest=True)
    add_member("C", None, is_staff=True)
    for query, name in (({"group": group.pk}, "A"), ({"q": "1"}, "B"), ({"group": "staff"}, "C")):
        assert [each.name for each in as_staff.get(LIST, query).context["page"]] == [name]


def test_the_owner_keeps_the_list_of_groups(as_owner):
    def post(**data):
        return as_owner.post(GROUPS, data, follow=True).text

    post(name="Women")
    assert "already a group" in post(name="ｗｏｍｅｎ")
    member = add_member("A", None, group=(group := Group.objects.get()))
    assert "Ladies" in post(group=group.pk, name="Ladies")
    assert "still has members" in post(group=group.pk, remove="")
    change_member(member, None, group=None)
    post(group=group.pk, remove="")
    assert not Group.objects.exists()


def test_cards_are_printed_for_a_reader_while_no_phone_can_connect(as_staff, players):
    page = as_staff.get(reverse("server:cards"), {"member": players[1].pk})
    [[(member, code)]] = page.context["sheets"]
    assert list(search_members(code)) == [member] == [players[1]]
    assert ("barcode reader" in page.text, "Your results" in page.text) == (True, False)


def test_a_cards_code_opens_the_members_page_and_finds_them(as_staff, players, monkeypatch):
    monkeypatch.setattr(
        "club.server.views.cards.addresses_of", lambda _: {"address": "http://testserver/"}
    )
    change_viewing(None, viewing="link", nicknames_only=False)
    group = add_group("学生", None)
    change_member(players[1], None, group=group, number="007")

    def cards(**query):
        sheets = as_staff.get(reverse("server:cards"), query).context["sheets"]
        return [card for sheet in sheets for card in sheet]

    assert len(cards()) == len(cards(of="new")) == 4
    [(member, link)] = cards(of=group.pk)
    assert cards(member=member.pk) == [(players[1], link)]
    page = Client(REMOTE_ADDR="192.168.1.9").get(link, follow=True)
    assert page.context["member"] == players[1]
    assert list(search_members(link)) == [players[1]]
