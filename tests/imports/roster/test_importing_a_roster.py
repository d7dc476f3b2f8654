import io
import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from club.ledger.erasing import erase
from club.ledger.merging import merge
from club.members.changes import change_settings
from club.members.models import Change, Group, Member
from club.members.roster import add_member, find_member, search_members, withdraw

ROSTER = """会員番号,氏名,ふりがな,区分,スタッフ,国,備考
007,山田,やまだ,シニア,,日本,left-handed
7,=1+1,,学生,○,,
,'+x,,,,,
"""
PAGE = reverse("imports:roster")


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=out)
    return out.getvalue()


@pytest.fixture
def load(club, tmp_path):
    def load(text, *flags):
        (file := tmp_path / "roster").write_bytes(text.encode() if isinstance(text, str) else text)
        return run("import_members", str(file), *flags)

    return load


def listed(*keys):
    people = json.loads(run("members", "--format", "json"))
    return sorted((tuple(each[key] for key in keys) for each in people), key=str)


def test_a_roster_comes_in_once(load):
    assert "New: 3" in load(ROSTER, "--dry-run")
    assert (Member.objects.count(), Group.objects.count()) == (0, 0)
    load(ROSTER)
    assert listed("name", "number", "group", "staff", "country") == [
        ("+x", None, None, False, None),
        ("=1+1", "7", "学生", True, None),
        ("山田", "007", "シニア", False, "日本"),
    ]
    assert search_members("やま").get().note == "left-handed"
    assert search_members("=1").get().pays_no_fee
    changes = Change.objects.count()
    assert "New: 0. Changed: 0. Unchanged: 3." in load(ROSTER)
    assert Change.objects.count() == changes


@pytest.mark.parametrize("kind", ["csv", "workbook"])
def test_what_goes_out_reads_back_in(load, as_staff, kind):
    load(ROSTER)
    add_member("'-a", None, tag="弟", nickname="@me", is_guest=True, is_retired=True)
    before, text = run("members", "--format", "json"), run("members", "--format", "csv")
    assert ("\n'=1+1," in text, "left-handed" in text + before + run("members")) == (True, False)
    file = text if kind == "csv" else as_staff.get(reverse("exports:roster")).getvalue()
    assert "New: 0. Changed: 0." in load(file)
    Member.objects.all().delete()
    load(file)
    assert run("members", "--format", "json") == before


def test_a_number_renames_and_a_name_renumbers(load):
    load("name,number\n山田,1\n鈴木,2\n森,")
    said = load("name,number\n山本,１\n鈴 木,5\n森,6")
    assert "* 山本 (Name: 山田 → 山本)" in said
    assert listed("name", "number") == [("山本", "1"), ("森", "6"), ("鈴木", "5")]


def test_zeros_that_excel_dropped_stay(load):
    load("name,number\n山田,007\n鈴木,7\n森,010")
    assert "Unchanged: 3" in load("name,number\n山田,7\n鈴木,7.0\n森,10.0")
    with pytest.raises(CommandError, match=r"dropped the zeros.* 森 010"):
        load("name,number\n林,10.0")


def test_an_empty_cell_clears_only_when_asked(load):
    load(ROSTER)
    emptied = "name,number,group,staff,reading\n山田,,,,\n=1+1,7,,,"
    assert "as it is: 5" in load(emptied)
    assert ("山田", "007", "シニア") in listed("name", "number", "group")
    load(emptied, "--clear-empty")
    assert {row[1:] for row in listed("name", "group", "staff")} == {(None, False)}


def test_two_people_of_one_name_are_told_apart_by_their_numbers(load):
    add_member("林", None, number="9")
    text = "name,number\n田中,1\n田中,2\n林,8\n林,9"
    load(text)
    assert listed("name") == [("林",), ("林（8）",), ("田中（1）",), ("田中（2）",)]
    assert "Unchanged: 4" in load(text)


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("A,5\nB,５", "Row 3: Row 2 has the same number"),
        ("A,\nA,", "Row 3: Two people would be called A"),
        ("山田,2", "The number 2 is 鈴木’s, but 山田 is another member"),
        ("森,5\n森,6", "Several people have this name"),
        ("A,5\n,6", "Row 3: There is no name"),
        ("A,5\nB," + "9" * 21, "Row 3: .* too long"),
    ],
)
def test_a_doubtful_roster_saves_nothing(load, rows, problem):
    load("name,number\n山田,1\n鈴木,2\n森,")
    with pytest.raises(CommandError, match=problem):
        load("name,number\n" + rows)
    assert Member.objects.count() == 3


def test_the_command_takes_no_unknown_heading_for_a_name(load):
    with pytest.raises(CommandError, match="No column is headed"):
        load("お客様\n山田")
    assert "New: 1." in load("お客様\n山田", "--column", "お客様", "name")


def test_merged_withdrawn_and_erased_people(load):
    kept, double = add_member("山田", None, number="1"), add_member("やまだ", None, number="2")
    merge(double, kept, None)
    withdraw(gone := add_member("森", None), None)
    erase(add_member("林", None, number="4"), None)
    assert "New: 1. Changed: 0." in load("name,number\nやまだ,2\n森,3")
    assert listed("name", "number") == [("山田", "1"), ("森", "3")]
    assert search_members("森").get() == gone


def test_only_a_new_group_reaches_into_ended_years(load, play):
    play(day=date(2020, 1, 1))
    load("name,group,staff\n佐藤,A,○\n鈴木,A,")
    load("name,group\n田中,A")

    def ranks():
        rows = json.loads(run("standings", "--year", "2020", "--group", "A", "--format", "json"))
        return [(row["name"], row["rank"]) for row in rows]

    assert ranks() == [("佐藤", 1), ("鈴木", 2)]
    load("name,guest\n佐藤,○", "--all-years")
    assert ranks() == [("鈴木", 1), ("佐藤", None)]


def test_the_page_asks_previews_and_saves_only_what_it_showed(as_owner):
    mori = add_member("森", None)

    def post(**more):
        file = SimpleUploadedFile("r.csv", "名前,ID\n森,5\n森,6".encode())
        return as_owner.post(PAGE, {"file": file, **more})

    said = {"file_digest": post().context["file_digest"], "heading": "ID", "meaning": "number"}
    assert [each.row.line for each in post(**said).context["plan"].open_questions] == [2, 3]
    said["who"] = ["2:new", f"3:{mori.pk}"]
    digest = post(**said).context["plan"].digest
    assert "changed meanwhile" in post(**said, save="another").text
    assert post(**said, save=digest).url == reverse("members:list")
    assert listed("name", "number") == [("森", "6"), ("森（5）", "5")]


def test_many_members_change_in_as_many_queries_as_a_few(load):
    def queries_to_change(count):
        people = range(1000 * count, 1001 * count)
        load("number,name\n" + "".join(f"{n},Old{n}\n" for n in people))
        with CaptureQueriesContext(connection) as queries:
            load("number,name,staff\n" + "".join(f"{n},New{n},1\n" for n in people))
        return len(queries)

    assert queries_to_change(2) == queries_to_change(30)
    member = find_member("Old30007")
    assert (member.name, member.is_staff, member.pays_no_fee) == ("New30007", True, True)
    assert list(search_members("new30007")) == [member]
    line = Change.objects.get(code="member.changed", data__member=member.pk)
    assert line.data["fields"] == ["is_staff", "name", "pays_no_fee"]


def test_a_change_keeps_the_past_of_those_who_have_played(load, play, players):
    play()
    newcomer = add_member("新人", None)
    load(f"name,staff\n{players[0].name},1\n新人,1\n")
    former = [Member.objects.get(pk=each.pk).former_statuses for each in (players[0], newcomer)]
    assert [[status["is_staff"] for status in each] for each in former] == [[False], []]


def test_grades_from_paper_come_in_once_the_house_has_grades(load):
    graded = "氏名,段位\n甲,初段\n乙,２段\n丙,三級\n丁,\n"
    assert "grades is left out" in load(graded)
    change_settings(None, has_grades=True)
    with pytest.raises(CommandError, match="Row 6: The ladder has no grade called “名人”"):
        load(graded + "戊,名人\n")
    assert "1 dan" in load(graded)
    assert [find_member(name).starting_grade for name in "甲乙丙丁"] == [10, 11, 7, 0]
