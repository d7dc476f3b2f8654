import pytest
from django.test import Client
from django.urls import reverse

from club.members.accounts import add_account
from club.members.models import Account
from tests.cast import PASSWORD

SIGN_IN, MENU = reverse("members:sign_in"), reverse("members:menu")
NEW_PASSWORD = "nine gates open"


def signs_in(username, password):
    return Client().post(SIGN_IN, {"username": username, "password": password}).status_code == 302


def is_signed_in(client):
    return client.get(MENU).status_code == 200


def page_of(account):
    return reverse("members:account", args=[account.pk])


def test_a_sign_in_name_ignores_case_and_width(owner):
    assert signs_in(" ＯＷＮer ", PASSWORD)
    assert not signs_in("owner", PASSWORD.upper())
    assert not signs_in("own\0er", PASSWORD)


@pytest.mark.parametrize(("wanted", "reached"), [(MENU, MENU), ("//example.invalid/", "/")])
def test_signing_in_goes_on_to_a_page_of_this_site_only(as_viewer, wanted, reached):
    data = {"username": "owner", "password": PASSWORD, "next": wanted}
    assert as_viewer.post(SIGN_IN, data).url == reached


def test_before_set_up_signing_in_leads_to_the_set_up(club, client):
    assert client.get(SIGN_IN).url == reverse("server:setup")


def test_signing_out_takes_a_post(as_staff):
    as_staff.get(reverse("members:sign_out"))
    assert is_signed_in(as_staff)
    as_staff.post(reverse("members:sign_out"))
    assert not is_signed_in(as_staff)


@pytest.mark.parametrize("name", ["members:accounts", "members:settings"])
def test_the_owners_pages_are_neither_offered_nor_open_to_staff(as_owner, as_staff, name):
    assert reverse(name) in as_owner.get(MENU).text
    assert reverse(name) not in as_staff.get(MENU).text
    assert as_staff.get(reverse(name)).status_code == 403


def test_staff_can_neither_add_nor_change_an_account(as_staff, staff):
    for address in (page_of(staff), reverse("members:add_account")):
        assert as_staff.post(address, {"role": "owner", "is_active": "on"}).status_code == 403


def test_the_owner_adds_an_account(as_owner):
    data = {"username": "受付Ａ", "password": NEW_PASSWORD, "role": "staff"}
    as_owner.post(reverse("members:add_account"), data)
    assert signs_in("受付a", NEW_PASSWORD)


@pytest.mark.parametrize(
    "bad",
    [{"username": "ＯＷＮＥＲ"}, {"password": "short"}, {"password": "password"}, {"role": "x"}],
)
def test_a_bad_account_is_refused_beside_its_field(as_owner, bad):
    data = {"username": "new", "password": NEW_PASSWORD, "role": "staff"} | bad
    page = as_owner.post(reverse("members:add_account"), data)
    assert list(page.context["form"].errors) == list(bad)


def test_a_new_password_signs_the_account_out(as_owner, as_staff, staff):
    as_owner.post(page_of(staff), {"password": NEW_PASSWORD})
    assert not is_signed_in(as_staff)
    assert signs_in("staff", NEW_PASSWORD)


def test_an_account_that_is_switched_off_is_out(as_owner, as_staff, staff):
    as_owner.post(page_of(staff), {"role": "staff"})
    assert not is_signed_in(as_staff)
    assert not signs_in("staff", PASSWORD)


@pytest.mark.parametrize("change", [{"role": "staff", "is_active": "on"}, {"role": "owner"}])
def test_the_last_active_owner_stays_until_there_is_another(as_owner, owner, change):
    owners = Account.objects.filter(role="owner", is_active=True)
    assert "needs an owner" in as_owner.post(page_of(owner), change).text
    assert list(owners.all()) == [owner]
    heir = add_account("heir", PASSWORD, "owner", owner)
    as_owner.post(page_of(owner), change)
    assert list(owners.all()) == [heir]


def test_ones_own_password_needs_the_current_one(as_owner, owner):
    address = reverse("members:password")
    as_owner.post(page_of(owner), {"password": NEW_PASSWORD})
    as_owner.post(address, {"current": "wrong", "password": NEW_PASSWORD})
    assert signs_in("owner", PASSWORD)
    as_owner.post(address, {"current": PASSWORD, "password": NEW_PASSWORD})
    assert signs_in("owner", NEW_PASSWORD)
    assert is_signed_in(as_owner)
