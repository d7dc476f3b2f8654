import pytest
from django.urls import reverse

from club.ledger.rule_sets import add_rule_set
from club.members.models import Member
from club.members.roster import add_member
from scoring import preset

LIST, ADD = reverse("members:list"), reverse("members:add")


def listed(client, **query):
    return [member.label for member in client.get(LIST, query).context["page"]]


@pytest.fixture
def people(club):
    add_member("髙橋", None, reading="たかはし", nickname="Hashi")
    add_member("青木", None, reading="あおき")
    add_member("来客", None, is_guest=True)
    add_member("古田", None, is_retired=True)


def test_viewers_are_sent_to_sign_in(as_viewer):
    assert as_viewer.get(LIST).url.startswith(reverse("members:sign_in"))


def test_members_guests_and_the_retired_are_listed_apart(as_staff, people):
    assert listed(as_staff) == ["青木", "髙橋"]
    assert listed(as_staff, group="guests") == ["来客"]
    assert listed(as_staff, group="retired") == ["古田"]


@pytest.mark.parametrize("text", ["高橋", "たか", "ﾀｶﾊｼ", "ｈａｓｈｉ", "橋\0"])
def test_a_member_is_found_by_kanji_kana_or_nickname(as_staff, people, text):
    assert listed(as_staff, q=text) == ["髙橋"]


def test_a_search_opens_the_group_that_has_a_match(as_staff, people):
    assert listed(as_staff, q="古") == ["古田"]


def test_a_search_that_finds_nobody_offers_to_add_them(as_staff):
    page = as_staff.get(LIST, {"q": "<b>&"}).text
    assert f'href="{ADD}?name=%3Cb%3E%26">Add “&lt;b&gt;&amp;” as a member' in page


def test_a_long_list_is_paged_with_few_queries(as_staff, django_assert_max_num_queries):
    many = (Member(name=f"{n:04}", key=str(n), sort_key=f"{n:04}") for n in range(2000))
    Member.objects.bulk_create(many)
    with django_assert_max_num_queries(5):
        assert listed(as_staff, page=20) == [str(n) for n in range(1900, 2000)]
    assert listed(as_staff, page="x", group="\0")[0] == "0000"


def test_adding_comes_back_for_the_next_person(as_staff):
    page = as_staff.post(ADD, {"name": " 森 ", "reading": "もり", "is_guest": "on"}, follow=True)
    assert "森 was added." in page.text
    assert (page.context["form"]["name"].value(), page.context["form"]["is_guest"].value()) == (
        "",
        True,
    )
    assert Member.objects.values_list("name", "reading", "is_guest").get() == ("森", "もり", True)


def test_a_second_person_of_one_name_needs_a_word_to_tell_them_apart(as_staff, people):
    assert list(as_staff.post(ADD, {"name": "青木"}).context["form"].errors) == ["tag"]
    as_staff.post(ADD, {"name": "青木", "tag": "弟"})
    assert sorted(listed(as_staff, q="青木")) == ["青木", "青木（弟）"]


@pytest.mark.parametrize("name", ["", "\u200b", "a\0", "a\nb", "あ" * 41])
def test_a_bad_name_is_refused_beside_its_field(as_staff, name):
    assert list(as_staff.post(ADD, {"name": name}).context["form"].errors) == ["name"]


def test_retiring_a_member_moves_them_to_the_retired(as_staff, players):
    add_rule_set(preset("club").changed(name="With a fee", fee=500), None)
    data = {"name": "佐藤", "is_retired": "on", "pays_no_fee": "on"}
    page = as_staff.post(reverse("members:edit", args=[players[0].pk]), data, follow=True)
    assert [(member.name, member.pays_no_fee) for member in page.context["page"]] == [
        ("佐藤", True)
    ]


def test_an_unknown_member_is_not_found(as_staff):
    assert as_staff.get(reverse("members:edit", args=[10**30])).status_code == 404
