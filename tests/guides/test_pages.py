import re

import pytest
from django.urls import reverse

from club.guides.topics import GUIDES, SWITCHES
from club.members.changes import change_settings


def guide(name):
    return reverse("guides:guide", args=[name])


def guide_links(client, route):
    return re.findall(r'href="(/guides/[^"]*)"', client.get(reverse(route)).text)


def test_a_guide_is_in_the_readers_language_with_its_pictures_and_links(as_staff):
    page = as_staff.get(guide("owner"), headers={"accept-language": "ja"}).text
    assert '<a href="#month">月を締める</a>' in page
    assert f'href="{guide("staff")}#standings"' in page
    picture = re.search(r'<img src="([^"]+\.ja\.webp)"', page)[1]
    assert as_staff.get(picture)["Content-Type"] == "image/webp"


def test_what_is_switched_off_is_left_out(as_staff, owner):
    page = as_staff.get(guide("staff")).text
    assert 'id="enter"' in page
    assert 'id="floor"' not in page
    assert guide("organiser") not in page
    assert as_staff.get(guide("organiser")).status_code == 404
    assert as_staff.get(guide("unknown")).status_code == 404

    change_settings(owner, has_floor=True, has_tournaments=True)
    assert 'id="floor"' in as_staff.get(guide("staff")).text
    assert 'id="draw"' in as_staff.get(guide("organiser")).text


def test_a_page_links_staff_to_its_section_and_viewers_to_none(as_staff, as_viewer):
    assert guide_links(as_staff, "league:standings") == [guide("staff") + "#standings"]
    assert guide_links(as_viewer, "league:standings") == []


def test_no_page_links_to_a_section_that_is_left_out(as_owner, owner):
    assert guide_links(as_owner, "ledger:rates") == []
    change_settings(owner, has_floor=True)
    assert guide_links(as_owner, "ledger:rates") == [guide("owner") + "#floor"]


@pytest.mark.parametrize("name", GUIDES)
def test_each_way_through_the_menu_is_as_the_guide_says(as_owner, owner, name):
    change_settings(owner, **dict.fromkeys(SWITCHES.values(), True))
    menu, _, more = as_owner.get(reverse("members:menu")).text.partition("more-tools")
    text = " ".join(as_owner.get(guide(name)).text.split())
    ways = re.findall(r"<strong>Menu → (More → )?(.+?)</strong>", text)
    assert ways
    for is_under_more, label in ways:
        assert f"<b>{label}</b>" in (more if is_under_more else menu), label
