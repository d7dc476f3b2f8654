from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from club.members.accounts import add_account
from club.members.journal import change_settings
from club.members.models import Change, Club
from club.members.names import as_seen
from club.members.roster import add_member, change_member
from club.members.viewers import way_in
from club.server import connection
from tests.cast import PASSWORD

VIEWING, STANDINGS = reverse("members:viewing"), reverse("league:standings")


def sees(client):
    return client.get(STANDINGS).status_code == 200


@pytest.fixture
def link(as_owner):
    as_owner.post(VIEWING, {"viewing": "link"})
    return way_in(Club.load())


def test_the_link_lets_a_device_in_until_it_is_replaced(link, as_owner, as_viewer):
    assert "scan the QR code" in as_viewer.get(STANDINGS).text
    assert as_viewer.get(link).url == STANDINGS
    assert sees(as_viewer)
    as_owner.post(reverse("members:replace_link"))
    assert not sees(as_viewer)
    assert "no longer works" in as_viewer.get(link).text
    as_viewer.get(way_in(Club.load()))
    assert sees(as_viewer)


@pytest.mark.parametrize("token", ["x", "%00", "雀", "x" * 5000])
def test_a_wrong_link_lets_nobody_in(link, as_viewer, token):
    assert as_viewer.get(f"/v/{token}/").status_code == 403
    assert not sees(as_viewer)


def test_the_link_outlives_a_new_secret_key_and_a_spell_of_another_way(link, as_owner, settings):
    phone = Client()
    phone.get(link)
    as_owner.post(VIEWING, {"viewing": "sign_in"})
    assert not sees(phone)
    assert phone.get(link, follow=True).status_code == 403
    as_owner.post(VIEWING, {"viewing": "link"})
    settings.SECRET_KEY = "that of a new PC"
    assert sees(phone)


def test_the_log_words_the_choice_and_never_holds_the_link(link, as_owner):
    as_owner.post(reverse("members:replace_link"))
    logged = str(list(Change.objects.values()))
    assert link.split("/")[2] not in logged
    assert Club.load().viewer_link not in logged
    page = as_owner.get(reverse("office:log")).text
    assert "Who sees the standings (Anyone in the room → Those who have the link)" in page
    assert "Replaced the link" in page


@pytest.mark.parametrize("page", ["server:connect", "server:poster"])
def test_the_address_and_its_code_carry_the_link(link, as_staff, monkeypatch, page):
    monkeypatch.setattr(connection, "room_urls", lambda *_: ["http://192.168.1.20:8000/"])
    monkeypatch.setattr(connection, "proven_url", lambda _: None)
    monkeypatch.setattr(connection, "_qr_code", lambda url: f"code of {url}")
    text = as_staff.get(reverse(page)).text
    assert f">http://192.168.1.20:8000{link}<" in text
    assert f"code of http://192.168.1.20:8000{link}" in text


def test_a_viewer_account_signs_in_to_see_and_can_sign_out(as_owner, owner, as_viewer):
    assert "no viewer account" in as_owner.post(VIEWING, {"viewing": "sign_in"}, follow=True).text
    add_account("members", PASSWORD, "viewer", owner)
    assert "/sign-in/?next=%2Fstandings%2F" in as_viewer.get(STANDINGS).text
    data = {"username": "members", "password": PASSWORD}
    assert "Sign out" in as_viewer.post(reverse("members:sign_in"), data, follow=True).text
    assert sees(as_viewer)
    as_viewer.post(reverse("members:sign_out"))
    assert not sees(as_viewer)


def test_stand_ins_are_all_different_and_hold_nothing_else(club):
    nicknames = ["Taro", "ｔａｒｏ", "Hana", ""]
    a, b, c, d = [add_member(f"n{i}", None, nickname=n, tag="t") for i, n in enumerate(nicknames)]
    mimic = add_member("mimic", None, nickname=f"会員{d.pk}", reading="r", pays_no_fee=True)
    request = SimpleNamespace(is_staff=False, club=change_settings(None, nicknames_only=True))
    seen = [as_seen(request, member) for member in (a, b, c, d, mimic)]
    assert seen == [a, b, c, d, mimic]
    assert [each.label for each in seen] == [
        f"Taro #{a.pk}",
        f"ｔａｒｏ #{b.pk}",
        "Hana",
        f"会員{d.pk}",
        f"会員{d.pk} #{mimic.pk}",
    ]
    assert not any(e.reading or e.nickname or e.search or e.pays_no_fee for e in seen)
    request.is_staff = True
    assert as_seen(request, a) is a


@pytest.mark.parametrize("sort", ["rank", "name", "games"])
def test_the_order_of_equals_gives_no_real_name_away(as_viewer, play, players, sort):
    for member, nickname in zip(players, "DCBA", strict=True):
        change_member(member, None, nickname=nickname, reading=str(member.pk).zfill(9))
    for turn in range(4):
        play(names=[member.name for member in players[turn:] + players[:turn]])
    change_settings(None, nicknames_only=True)
    table = as_viewer.get(STANDINGS, {"sort": sort}).context["table"]
    assert [row["standing"].member.label for row in table.data] == list("ABCD")
