"""Work for one member must not load all the others."""

from datetime import date
from difflib import get_close_matches
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.imports.known import StoredGames
from club.imports.people import Person, look_alikes
from club.ledger.erasing import erase
from club.ledger.spellings import erasure_of, former_members
from club.members.changes import change_settings
from club.members.roster import add_member, add_nameless_guest, search_members
from tests.crowd import add_crowd, loading


@pytest.fixture
def crowd(club):
    return add_crowd(30)


def members_read(work):
    """How many rows its queries of members give."""
    with CaptureQueriesContext(connection) as queries:
        work()
    reading = [x["sql"] for x in queries if x["sql"].startswith('SELECT "members_member"')]
    with connection.cursor() as cursor:
        return sum(cursor.execute(sql) and len(cursor.fetchall()) for sql in reading)


def test_erasing_reads_only_those_with_the_names_letters(crowd):
    member, _other = add_member("林", None), add_member("小林", None)
    assert members_read(lambda: erase(member, None)) < 15
    assert former_members() == [member]
    assert members_read(lambda: StoredGames(date.min, date.max)) == 1


@pytest.mark.parametrize(
    ("name", "other", "held"),
    [
        ("葛城", {"name": "葛\U000e0100城山"}, "葛\U000e0100城山"),
        ("北の海", {"name": "海原", "tag": "北"}, "北の海原"),
        ("の", {"name": "森", "tag": "東"}, "東の森"),
    ],
)
def test_erasing_still_protects_a_name_that_is_stored_in_other_words(club, name, other, held):
    add_member(by=None, **other)
    assert held in erasure_of(add_member(name, None), ["a\0b"]).others


def test_a_nameless_guest_reads_only_the_other_guests(crowd):
    first = add_nameless_guest(None)
    assert members_read(lambda: add_nameless_guest(None)) <= 2
    assert add_nameless_guest(None).name == first.name.replace("1", "3")


def test_look_alikes_are_sought_among_those_who_share_a_letter(crowd):
    member = add_member("佐藤", None)
    with loading() as loaded:
        assert look_alikes([Person("佐藤さん", None), Person("]^\\", None)])["佐藤さん"] == ["佐藤"]
    assert loaded == {member.pk}


def test_no_near_spelling_is_missed(club):
    dice = Random(0)
    names = [
        *dict.fromkeys("".join(dice.choices("abcdefg", k=dice.randint(3, 8))) for _ in range(300))
    ]
    found = look_alikes(Person(name, None) for name in names)
    near = {x: get_close_matches(x, names[:at], cutoff=0.75) for at, x in enumerate(names)}
    assert all({*near[name]} <= {*found[name]} for name in names)
    assert sum(map(len, near.values())) > 100


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plan.")
def test_the_roster_is_read_in_order_without_sorting_everyone(club):
    assert "sort_key" in search_members()[:50].explain()


def test_a_viewers_search_under_nicknames_skips_those_who_have_none(crowd, client):
    change_settings(None, nicknames_only=True, viewing="public")
    add_member("Mori", None, nickname="crow")
    with CaptureQueriesContext(connection) as queries:
        found = client.get("/members/search/?q=cro").json()["people"]
    assert [each["name"] for each in found] == ["crow"]
    [search] = [each["sql"] for each in queries if "LIKE" in each["sql"]]
    assert """"nickname_key" > ''""" in search
