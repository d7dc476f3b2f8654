import pytest
from django.utils.html import strip_tags

from club.ledger import submissions
from club.ledger.models import EntryLink, Revision, Submission
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from club.members.journal import change_settings
from club.members.models import Member
from club.members.roster import change_member
from scoring import preset
from tests.cast import NAMES, POINTS
from tests.ledger.pages import SlipPage

TYPED = ("423", "281", "186", "110")


@pytest.fixture
def page(as_owner, as_viewer, players):
    as_owner.post("/entry-link/", {"link": "on"})
    page = SlipPage(as_viewer, f"/submit/{EntryLink.objects.get().token}/")
    return page.press("redraw", player=[member.pk for member in players])


def decide(client, verb):
    sent = {"submission": Submission.objects.latest("pk").pk, verb: ""}
    return client.post("/approve/", sent, follow=True)


def test_a_game_counts_only_once_staff_approve_it(page, as_staff, staff):
    assert "once the staff approve" in page.press("save", TYPED).text
    assert not Revision.objects.exists()
    assert "1 game that players sent in" in as_staff.get("/enter/").text
    assert "+62.3" in as_staff.get("/approve/").text
    decide(as_staff, "approve")
    assert "The game was approved." in decide(as_staff, "approve").text
    assert "had already been approved" in decide(as_staff, "decline").text
    game = Revision.objects.get()
    assert (game.played.points, game.change.by) == (POINTS, staff)


def test_the_sender_sees_what_was_sent(page):
    after = strip_tags(page.press("save", TYPED).text).partition(
        "Sent. It counts once the staff approve it."
    )[2]
    assert " ".join(after.split()).startswith(f"{NAMES[0]} 42,300+62.3{NAMES[1]} 28,100")
    assert "Sent. It counts once the staff approve it." not in page.press("redraw").text


def test_a_declined_game_stays_declined_when_the_phone_sends_it_again(page, as_staff):
    page.post("save", TYPED)
    decide(as_staff, "decline")
    page.post("save", TYPED)
    assert "had already been declined" in decide(as_staff, "approve").text
    assert (Revision.objects.count(), submissions.waiting()) == (0, [])


def test_two_players_who_send_the_same_game_make_one_and_other_figures_make_another(page):
    page.post("save", TYPED)
    page.post("save", TYPED, key="another phone")
    assert Submission.objects.count() == 1
    page.post("save", TYPED[::-1], key="the next game")
    assert Submission.objects.count() == 2


def test_staff_are_warned_of_a_game_that_they_already_entered(page, as_staff, play, club):
    page.post("save", TYPED)
    play(POINTS[::-1], names=NAMES[::-1], day=club.today())
    assert "already recorded" in as_staff.get("/approve/").text


def test_a_game_that_a_rule_edit_made_impossible_can_only_be_declined(page, as_staff, club):
    page.post("save", TYPED)
    house = default_rule_set()
    add_version(house, preset("club").changed(name=house.name, start=30000), club.today(), None)
    assert "20,000 points short" in decide(as_staff, "approve").text
    assert (Revision.objects.count(), len(submissions.waiting())) == (0, 1)


@pytest.mark.parametrize("switch", ["on", "off"])
def test_a_replaced_or_removed_link_is_dead(page, as_owner, switch):
    as_owner.post("/entry-link/", {"link": switch})
    assert page.post("save", TYPED).status_code == 404
    assert page.client.get(f"{page.path}players/").status_code == 404


def test_players_add_no_member_undo_no_game_and_choose_no_day_note_or_fee(
    page, play, players, club
):
    game = play()
    page.post("guest", picking="0")
    page.post("member", picking="0", new_name="new")
    assert "+62.3" not in page.post("undo:1", last_saved=game.game_id).text
    assert (Member.objects.count(), Revision.objects.count()) == (4, 1)

    fees = add_rule_set(preset("club").changed(name="fees", fee=400), None)
    change_member(players[1], None, pays_no_fee=True)
    assert "no_fee" not in page.press("redraw", rules=fees.pk).text
    page.post("save", TYPED, day="2026-04-10", note="hello", no_fee="0")
    sent = Submission.objects.get()
    assert (sent.day, sent.entered["fee_waived"]) == (club.today(), ["S"])


def test_with_nicknames_only_no_real_name_is_shown_or_can_be_searched(page, players):
    change_member(players[0], None, nickname="Sugar", reading="さとう")
    change_settings(None, nicknames_only=True)

    def found(text):
        return page.client.get(f"{page.path}players/", {"new_name": text}).context["members"]

    shown = page.post("preview", ("x", *TYPED[1:])).text + page.press("save", ("x",)).text
    shown += page.post("save", TYPED, player=[players[0].pk] * 4).text
    shown += page.client.get(f"{page.path}players/").text
    assert [name for name in (*NAMES, "さとう") if name in shown] == []
    assert "Sugar: “x” is not a number" in page.text
    assert (found("佐藤"), found("さと"), found("sug")) == ([], [], [players[0]])


def test_the_poster_carries_the_link_at_an_address_that_phones_can_use(page, as_owner):
    poster = as_owner.get("/connect/entry-poster/", headers={"Host": "192.168.1.5:8000"})
    assert poster.context["link"] == f"http://192.168.1.5:8000{page.path}"


def test_the_queue_has_a_limit(page, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_WAITING", 1)
    page.press("save", TYPED)
    assert "Too many games are waiting" in page.press("save", TYPED[::-1]).text
    assert page["points0"] == "110"
