"""Nothing that was tapped or typed is lost by mending something else."""

import pytest

from club.ledger import submissions
from club.ledger.models import Submission
from tests.table.phone import NOTEN, SHORT_GAME, house, limit, ron, words
from tests.table.test_recording import FINAL, correct

IN_PLAY = {"riichi": ["W"], "wareme": "N", "dice": [1, 6]}


@pytest.fixture
def undone(counter):
    counter.start(house("m-tomo"), [NOTEN, NOTEN | {"riichi": ["E"], "tenpai": ["E"]}])
    for action in ("riichi:W", "wareme:N", "dice", "undo"):
        screen = counter.press(action, die1=1, die2=6)
    assert "back there: Riichi: 髙橋 / Wareme: 田中 / Dice: 1-6" in words(screen)
    assert counter.card.so_far == {"riichi": ["E"]}
    return counter


def test_undo_keeps_the_hand_in_play_until_the_game_is_back_there(undone):
    undone.press("undo")
    undone.enter(ron("S", "E", wareme="S"))
    undone.enter({"fined": ["N"]})
    assert undone.card.so_far == {}
    undone.enter(NOTEN)
    assert (undone.card.so_far, undone.card.set_aside) == (IN_PLAY, {})


@pytest.mark.parametrize(("action", "left"), [("take", IN_PLAY), ("drop", {"riichi": ["E"]})])
def test_what_undo_set_aside_can_be_for_this_hand_or_for_none(undone, action, left):
    undone.press(f"{action}_set_aside")
    assert (undone.card.so_far, undone.card.set_aside) == (left, {})


def test_undoing_a_fine_leaves_the_same_hand_in_play(counter):
    counter.start(house("m-tomo"), [{"fined": ["S"], "riichi": ["E"], "wareme": "E"}])
    for action in ("riichi:W", "wareme:N", "dice", "undo"):
        counter.press(action, die1=1, die2=6)
    assert counter.card.so_far == IN_PLAY | {"riichi": ["E", "W"]}


def test_one_die_of_two_is_asked_about(counter):
    counter.start(house("m-tomo"))
    ticks = counter.get("hand/", winner="S", die1=6).context["form"].ticks.dict()
    half = counter.enter(ticks | {"kind": "win", "from": "E", "han": 5, "wareme": "S"})
    assert ("Choose the other die." in words(half), counter.card.hands) == (True, [])


@pytest.mark.parametrize("before_a_fine", [False, True])
@pytest.mark.parametrize(("dead", "tenpai"), [([], ("S",)), (["S"], ())])
def test_a_riichi_is_tenpai_in_a_draw_unless_its_hand_is_dead(counter, before_a_fine, dead, tenpai):
    counter.start(hands=[{"fined": ["N"], "riichi": ["S"]}] * before_a_fine)
    ticks = dict(counter.get("hand/", kind="exhaustive").context["form"].ticks.lists())
    counter.enter(ticks | {"riichi": ["S"] * (not before_a_fine), "dead": dead})
    assert counter.card.replayed().steps[-1].hand.tenpai == tenpai


def test_chips_stay_through_a_correction_a_change_of_seats_and_a_decline(linked, staff):
    linked.start(house("club", chip_value=2), SHORT_GAME)
    linked.press("preview", chipsE="▲3")
    linked.press("preview", chipsS="3")
    assert 'name="chipsE" value="▲3"' in linked.enter(limit("S", "E", han=11), "hand/2/").text
    east, south, west, north = (member.pk for member in linked.players)
    seats = {"player": [east, west, south, north], "rules": linked.card.rule_version.rule_set_id}
    seats |= {"table": 1, "seen": linked.seats_seen(), "do": "save"}
    linked.send_seats(seats | {"agreed": linked.effect_of(seats)})
    linked.press("confirm", chipsE="", chipsW="")  # From a phone that has not heard of them yet.
    sent = Submission.objects.get()
    assert sent.entered["chips"] == [-3, 0, 3, 0]
    submissions.decide(sent.pk, False, staff)
    assert 'name="chipsW" value="3"' in linked.press("resume").text


@pytest.mark.parametrize(
    ("answer", "points"),
    [("keep", (-19000, 69000, 26000, 24000)), ("drop", (-19000, 69000, 25000, 25000))],
)
def test_correcting_the_hands_asks_about_a_correction_of_the_points(counter, answer, points):
    counter.record()
    correct(counter.card, points=[-7000, 57000, 26000, 24000])
    counter.press("reopen")
    screen = words(counter.enter(limit("S", "E", han=11), "hand/2/"))
    assert "without its hands. 佐藤 0 鈴木 0 髙橋 +1,000 田中 −1,000" in screen
    for unanswered in ("", f"{answer}:1"):
        assert "Choose whether" in words(counter.press("correct", earlier=unanswered))
    counter.press("correct", earlier=f"{answer}:2")
    assert counter.card.revision.played.points == points


def test_hands_that_catch_up_with_a_correction_do_not_count_it_twice(counter):
    counter.record()
    correct(counter.card, points=[-19000, 69000, 25000, 25000])
    counter.press("reopen")
    assert "already corrected" not in words(counter.enter(limit("S", "E", han=11), "hand/2/"))
    counter.press("correct")
    assert counter.card.revision.played.points == (-19000, 69000, 25000, 25000)


def test_corrected_events_and_seats_outlast_a_correction_of_the_hands(counter):
    counter.record()
    east, south, west, north = counter.players
    events = {"yakitori": ["W", "N"], "busted_by": {"N": "S"}, "chombo": [0, 1, 0, 0]}
    events["yakuman"] = [{"winner": "E", "name": "四暗刻"}]
    correct(counter.card, [south, west, north, east], points=FINAL[1:] + FINAL[:1], **events)
    counter.press("reopen")
    counter.enter(limit("S", "E", han=11), "hand/2/")
    counter.press("correct")
    revision = counter.card.revision
    assert revision.players == [member.pk for member in (south, west, north, east)]
    assert revision.entered == {"points": [69000, 25000, 25000, -19000]} | events
