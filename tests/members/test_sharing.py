from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from club.members.accounts import add_account, change_access, set_password
from club.members.models import Change
from tests.cast import PASSWORD

TAP, UNLOCK, MENU = reverse("members:tap"), reverse("members:unlock"), reverse("members:menu")
SETTINGS = reverse("members:settings")


@pytest.fixture
def counter(as_owner):
    as_owner.post(reverse("members:share"))
    return as_owner


def on_duty(client):
    return client.get(reverse("league:standings")).wsgi_request.account


def is_owners(client):
    return client.get(SETTINGS).status_code == 200


def test_the_log_names_whoever_tapped_last(counter, staff, owner):
    assert counter.get(MENU).url == f"{TAP}?next={MENU}"
    for account in (staff, owner):
        assert counter.post(TAP, {"account": account.pk, "next": MENU}).url == MENU
        counter.post(reverse("members:add"), {"name": f"added by {account}"})
        assert Change.objects.latest("pk").by == account
        assert f"<b>{account}</b>" in counter.get(reverse("ledger:enter")).text


def test_a_device_that_is_not_shared_takes_no_tap(as_staff, as_viewer, staff, owner):
    for client, stays in ((as_staff, staff), (as_viewer, None)):
        client.post(TAP, {"account": owner.pk})
        client.post(UNLOCK, {"owner": owner.pk, "password": PASSWORD})
        assert on_duty(client) == stays


def test_the_owners_powers_take_the_owners_password_and_end_at_a_tap(counter, owner, staff):
    counter.post(TAP, {"account": owner.pk})
    assert counter.get(SETTINGS).url == f"{UNLOCK}?next={SETTINGS}"
    assert "is wrong" in counter.post(UNLOCK, {"owner": owner.pk, "password": "guess"}).text
    counter.post(UNLOCK, {"owner": staff.pk, "password": PASSWORD})
    assert not is_owners(counter)
    counter.post(UNLOCK, {"owner": owner.pk, "password": PASSWORD})
    assert is_owners(counter)
    counter.post(TAP, {"account": owner.pk})
    assert not is_owners(counter)


def test_the_owners_powers_lapse(counter, owner, monkeypatch):
    counter.post(UNLOCK, {"owner": owner.pk, "password": PASSWORD})
    start = timezone.now()
    for minutes, is_open in ((14, True), (16, False), (-60, False)):
        monkeypatch.setattr(timezone, "now", lambda m=minutes: start + timedelta(minutes=m))
        assert (is_owners(counter), on_duty(counter)) == (is_open, owner)


def test_a_form_sent_too_late_leads_back_to_its_page(counter):
    page = reverse("members:viewing")
    late = counter.post(reverse("members:replace_link"), HTTP_REFERER=f"http://testserver{page}")
    assert late.url == f"{UNLOCK}?next={page}"


def test_viewers_and_switched_off_accounts_are_not_on_offer(counter, staff, owner):
    viewer = add_account("members", PASSWORD, "viewer", owner)
    change_access(staff, owner, role="staff", is_active=False)
    assert counter.get(TAP).text.count('name="account"') == 1
    for pk in (viewer.pk, staff.pk, "x", "9" * 30, "\0"):
        assert 'class="notice error" role="alert">' in counter.post(TAP, {"account": pk}).text
    assert on_duty(counter) is None


def test_switching_off_and_on_revives_no_session_and_no_turn(counter, as_staff, staff, owner):
    counter.post(TAP, {"account": staff.pk})
    for is_active in (False, True):
        change_access(staff, owner, role="staff", is_active=is_active)
    assert (on_duty(as_staff), on_duty(counter)) == (None, None)
    counter.post(TAP, {"account": staff.pk})
    assert on_duty(counter) == staff


@pytest.mark.parametrize("how", ["password", "demotion"])
def test_sharing_ends_with_the_standing_of_the_owner_who_began_it(counter, owner, staff, how):
    heir = add_account("heir", PASSWORD, "owner", owner)
    if how == "password":
        set_password(owner, "nine gates open", heir)
    else:
        change_access(owner, heir, role="staff", is_active=True)
    counter.post(TAP, {"account": staff.pk})
    assert on_duty(counter) is None


def test_signing_in_makes_the_device_personal_again(counter):
    counter.post(reverse("members:sign_in"), {"username": "owner", "password": PASSWORD})
    assert is_owners(counter)


@pytest.mark.parametrize("who", ["staff", "owner"])
def test_changing_ones_password_keeps_the_device_shared(counter, request, who):
    account = request.getfixturevalue(who)
    counter.post(TAP, {"account": account.pk})
    counter.post(reverse("members:password"), {"current": PASSWORD, "password": "nine gates open"})
    account.refresh_from_db()
    assert account.check_password("nine gates open")
    assert (on_duty(counter), is_owners(counter)) == (account, False)
