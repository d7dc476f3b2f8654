import re

import pytest

from club.ledger import submissions
from club.ledger.models import EntryLink, Revision, Submission
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from club.members.changes import change_settings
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
    return page.seat(players)


def decide(client, verb):
    sent = {"submission": Submission.objects.latest("pk").pk, verb: ""}
    return client.post("/approve/", sent, follow=True)


def test_a_game_counts_only_once_staff_approve_it(page, as_staff, staff):
    assert "once the staff approve" in page.save(TYPED)["message"]
    assert not Revision.objects.exists()
    assert "1 game that players sent in" in as_staff.get("/enter/").text
    assert "+62.3" in as_staff.get("/approve/").text
    decide(as_staff, "approve")
    assert "The game was approved." in decide(as_staff, "approve").text
    assert "had already been approved" in decide(as_staff, "decline").text
    game = Revision.objects.get()
    assert (game.played.points, game.change.by) == (POINTS, staff)


def test_the_sender_sees_what_was_sent(page):
    assert page.save(TYPED)["results"][:2] == [[NAMES[0], "+62.3"], [NAMES[1], "+8.1"]]


def test_a_declined_game_stays_declined_when_the_phone_sends_it_again(page, as_staff):
    page.save(TYPED)
    decide(as_staff, "decline")
    assert page.resend()["state"] == "declined"
    assert "had already been declined" in decide(as_staff, "approve").text
    assert (Revision.objects.count(), submissions.waiting()) == (0, [])


def test_two_players_who_send_the_same_game_make_one_and_other_figures_make_another(page):
    page.save(TYPED)
    assert "is waiting for approval" in page.save(TYPED)["message"]
    assert page.save(TYPED, confirmed=page.confirming(TYPED))["state"] == "waiting"
    assert Submission.objects.count() == 1
    page.save(TYPED[::-1])
    assert Submission.objects.count() == 2


def test_staff_are_warned_of_a_game_that_they_already_entered(page, as_staff, play, club):
    page.save(TYPED)
    play(POINTS[::-1], names=NAMES[::-1], day=club.today())
    assert "already recorded" in as_staff.get("/approve/").text


def test_a_game_that_a_rule_edit_made_impossible_can_only_be_declined(page, as_staff, club):
    page.save(TYPED)
    house = default_rule_set()
    add_version(house, preset("club").changed(name=house.name, start=30000), club.today(), None)
    assert "20,000 points short" in decide(as_staff, "approve").text
    assert (Revision.objects.count(), len(submissions.waiting())) == (0, 1)


@pytest.mark.parametrize("switch", ["on", "off"])
def test_a_replaced_or_removed_link_is_dead(page, as_owner, switch):
    as_owner.post("/entry-link/", {"link": switch})
    assert page.post("save", page.typed(TYPED, key="k")).status_code == 404
    assert page.client.get(f"{page.path}players/").status_code == 404


def test_players_add_no_member_undo_no_game_and_choose_no_time_note_or_fee(
    page, play, players, club
):
    play(key="staffs")
    page.client.post(f"{page.path}players/", {"kind": "guest"})
    page.client.post(f"{page.path}players/", {"kind": "member", "name": "new"})
    assert "+62.3" not in page.post("undo", page.typed(key="staffs")).text
    assert (Member.objects.count(), Revision.objects.counted().count()) == (4, 1)

    fees = add_rule_set(preset("club").changed(name="fees", fee=400), None)
    change_member(players[1], None, pays_no_fee=True)
    play(rules=fees, table=1)
    shown = page.client.get(page.path).text + page.client.get(f"{page.path}players/").text
    assert not re.search(r'id="no_fee|fees?(&quot;|\\?"): ?true', shown)
    page.save(TYPED, rule_set=fees.pk, time="1:00", note="hello", no_fee0=True)
    sent = Submission.objects.get()
    assert (sent.at is None, sent.entered["fee_waived"]) == (False, ["S"])
    assert sent.day == club.today()


def test_with_nicknames_only_no_real_name_is_shown_or_can_be_searched(page, players):
    change_member(players[0], None, nickname="Sugar", reading="さとう")
    change_settings(None, nicknames_only=True)

    def found(text):
        answer = page.client.get(f"{page.path}players/", {"q": text}).json()
        return [person["member"] for person in answer["people"]]

    mistyped = page.save(("x", *TYPED[1:]))
    answers = [mistyped, page.preview(("x", *TYPED[1:])), page.save(TYPED), page.resend("status")]
    answers += [page.seat([players[0]] * 4).save(TYPED), page.preview(TYPED)]
    submissions.decide(Submission.objects.get().pk, True, None)
    answers += [
        page.client.get(f"{page.path}players/").json(),
        SlipPage(page.client, page.path).house,
    ]
    shown = str(answers)
    assert [name for name in (*NAMES, "さとう") if name in shown] == []
    assert "Sugar: “x” is not a number" in mistyped["message"]
    assert (found("佐藤"), found("さと"), found("sug")) == ([], [], [players[0].pk])


def test_a_member_with_no_nickname_is_found_by_number_and_never_by_name(page, players):
    member = change_member(players[0], None, name="佐藤 太郎", reading="さとう たろう", number="77")
    change_settings(None, nicknames_only=True)

    def search(text):
        return page.client.get(f"{page.path}players/", {"q": text}).json()

    for text in ("77", f"会員{member.pk}"):
        assert search(text)["exact"]["name"] == f"会員{member.pk}"
        assert "佐藤" not in str(search(text))
    for text in ("佐藤太郎", "サトウタロウ", "佐藤", "太郎", "佐藤 太", "さとう", "郎", "7"):
        assert search(text) == {"people": [], "has_more": False, "exact": None}
    assert "Type your roster number" in page.client.get(page.path).text


def test_the_poster_carries_the_link_at_an_address_that_phones_can_use(page, as_owner):
    poster = as_owner.get("/connect/entry-poster/", headers={"Host": "192.168.1.5:8000"})
    assert poster.context["link"] == f"http://192.168.1.5:8000{page.path}"


def test_the_queue_has_a_limit(page):
    page.save(TYPED)
    waiting = Submission.objects.get()
    for number in range(1, submissions.MAX_WAITING):
        waiting.pk, waiting.key = None, f"sent-{number}"
        waiting.save()
    assert "Too many games are waiting" in page.save(TYPED[::-1])["message"]
