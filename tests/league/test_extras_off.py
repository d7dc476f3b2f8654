"""A club that has switched nothing on sees nothing of the league or of hands."""

import re
from datetime import date

import pytest
from django.urls import resolve

from club.members.changes import change_settings

EXTRAS = {"seasons", "seating", "tournaments", "board", "insights", "table"}


def apps_in(page):
    addresses = set(re.findall(r'(?:href|src)="(/[^"?#]*)', page.text))
    files = {each for each in addresses if each.startswith("/static/")}
    linked = {resolve(each).app_name for each in addresses - files}
    return linked | {each.split("/")[2] for each in files}


@pytest.mark.parametrize(
    "address", ["/menu/", "/enter/", "/day/2026-04-10/", "/standings/", "/standings/members/{}/"]
)
def test_a_page_leads_to_extras_only_once_they_are_on(as_owner, club, play, address):
    address = address.format(play(day=club.today()).players[0])
    assert apps_in(as_owner.get(address)) & EXTRAS == set()
    change_settings(None, has_league=True, has_seating=True, has_board=True, keeps_hands=True)
    assert apps_in(as_owner.get(address)) & EXTRAS


def test_past_champions_and_yakuman_are_reached_with_nothing_switched_on(as_viewer, play):
    play(day=date(2020, 2, 1))
    page = as_viewer.get("/standings/").text
    assert ("/standings/records/" in page, "/standings/yakuman/" in page) == (True, False)
    play(day=date(2020, 2, 2), yakuman=[{"winner": "E"}])
    assert "/standings/yakuman/" in as_viewer.get("/standings/").text
