"""What the house's rules and data never use is left out of the menu and the forms."""

import re

from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from club.members.models import Club
from club.members.roster import add_member
from scoring import preset
from tests.pages import OpenForm


def menu(client):
    """The links above “More”, and those under it."""
    parts = client.get("/menu/").text.partition("<main")[2].split("<details")
    return [re.findall(r'<a href="([^"]+)"', part) for part in parts]


def test_importing_is_offered_first_only_until_there_are_games(as_owner, play):
    assert "/import/" in menu(as_owner)[0]
    play()
    assert ["/import/" in part for part in menu(as_owner)] == [False, True]


def test_a_circle_has_ten_lines_and_among_them_what_it_needs_with_the_pc_at_home(as_owner, play):
    play()
    change_settings(None, has_seating=True)
    lines = menu(as_owner)[0]
    assert len(lines) == 10
    assert {"/pocket-evening/", "/publishing/"} <= set(lines)


def test_settling_again_is_offered_once_there_is_another_rule(as_owner, play):
    play()
    assert "Settle games again" not in as_owner.get("/menu/").text
    add_rule_set(preset("wrc"), None, name="Ours")
    assert "Settle games again" in as_owner.get("/menu/").text


def test_settings_offer_no_measure_that_the_rules_lack_unless_it_is_chosen(as_owner):
    def offered():
        return dict(as_owner.get("/settings/").context["form"].fields["rank_by"].choices).keys()

    add_rule_set(preset("competition"), None, name="Ours")
    assert offered() & {"total", "marks", "chips", "yakitori", "busts"} == {"total"}
    change_settings(None, rank_by="marks")
    assert "marks" in offered()


def test_a_member_is_asked_about_fees_only_where_they_matter(as_staff):
    exempt = add_member("店員", None, pays_no_fee=True)
    assert "pays_no_fee" not in as_staff.get("/members/add/").text
    assert "Pays no table fee" in as_staff.get(f"/members/{exempt.pk}/edit/").text
    add_rule_set(preset("wrc").changed(fee=500), None, name="Ours")
    assert "pays_no_fee" in as_staff.get("/members/add/").text


def test_every_feature_can_be_switched_on_in_the_settings(as_owner):
    switches = [field.name for field in Club._meta.fields if field.name.startswith("has_")]
    OpenForm(as_owner.get("/settings/"), "Save the changes").send(**dict.fromkeys(switches, "on"))
    assert "has_grades" in switches
    assert [name for name in switches if not getattr(Club.load(), name)] == []
    page = as_owner.get("/settings/").text
    assert [name for name in switches if f'name="{name}"' not in page] == []
