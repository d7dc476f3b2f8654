"""Double taps, lost answers, and forms that were opened before something else happened."""

from datetime import timedelta

import pytest
from django.utils import timezone

from club.ledger.models import Game, Submission
from club.members.models import Change
from club.table.models import Scorecard
from tests.table.phone import NOTEN, SHORT_GAME, field, house, limit, ron, words


def opened(phone, **ticks):
    """A form for South's mangan from West, as it is sent when Confirm is tapped."""
    page = phone.get("hand/", winner="S")
    form = dict(page.context["form"].ticks.lists()) | {"turn": phone.card.turn}
    return form | {"kind": "win", "from": "W", "han": 5, "confirm": "as-ticked"} | ticks


@pytest.mark.parametrize(
    ("hands", "earlier", "action"),
    [
        ([NOTEN, NOTEN], [], "undo"),
        ([NOTEN], [], "stop"),
        ([NOTEN], ["stop"], "undo"),
        ([NOTEN], [], "abandon"),
        ([NOTEN], ["abandon"], "resume"),
        ([], [], "clock"),
        ([], [], "riichi:S"),
        (SHORT_GAME, [], "confirm"),
        (SHORT_GAME, ["confirm"], "reopen"),
        (SHORT_GAME, ["confirm", "reopen"], "discard"),
        (SHORT_GAME, ["confirm", "reopen"], "correct"),
    ],
)
def test_a_button_that_is_tapped_twice_acts_once_and_shows_no_error(
    counter, hands, earlier, action
):
    counter.start(hands=hands)
    for each in earlier:
        counter.press(each)
    turn, outcomes = counter.card.turn, []
    for _tap in range(2):
        page, card = counter.press(action, turn=turn), counter.card
        assert 'id="problem"' not in page.text
        outcomes.append((page.redirect_chain, card.hands, card.turn, Change.objects.count()))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("page", ["hand/", "hand/1/", "hand/1/?insert"])
def test_a_saved_hand_is_never_called_not_saved_whatever_followed(counter, page):
    counter.start(hands=[NOTEN])
    counter.press("riichi:N")
    turn = counter.card.turn
    form = counter.fill(ron("S", "E", riichi=["N"]), page)[1]
    counter.post(page, form)
    counter.enter(limit("W", riichi=["N"]))
    counter.press("riichi:E")
    hands = counter.card.hands
    assert ron("S", "E", riichi=["N"]) in hands
    for again in (counter.post(page, form), counter.get(page.partition("?")[0], turn=turn)):
        assert "not saved." not in words(again)
    assert "was not saved." in words(counter.post(page, form | {"han": 4}))
    assert counter.card.hands == hands


def test_a_hand_that_was_undone_does_not_return_with_a_resend(counter):
    counter.start()
    counter.post("hand/", form := opened(counter))
    assert counter.card.hands == [limit("S", "W")]
    counter.press("undo")
    counter.post("hand/", form)
    assert counter.card.hands == []


@pytest.mark.parametrize(
    ("action", "data", "changed"),
    [
        ("riichi:N", {}, {"riichi": ["E", "N"]}),
        ("no_riichi:E", {}, {"riichi": None}),
        ("wareme:N", {}, {"wareme": "N"}),
        ("dice", {"die1": 2, "die2": 2}, {"dice": [2, 2]}),
    ],
)
def test_an_open_form_undoes_no_later_change_to_the_hand(counter, action, data, changed):
    counter.start(house("m-tomo"))
    for earlier in ("riichi:E", "wareme:S", "dice"):
        counter.press(earlier, die1=2, die2=5)
    form = opened(counter)
    counter.press(action, **data)
    asked = counter.post("hand/", form)
    assert ("Check them, and confirm again." in words(asked), counter.card.hands) == (True, [])
    counter.post("hand/", form | {"confirm": field(asked, "confirm")})
    hand = limit("S", "W", riichi=["E"], wareme="S", dice=[2, 5]) | changed
    assert counter.card.hands == [{key: value for key, value in hand.items() if value}]


def test_a_later_throw_is_never_mixed_with_the_forms_own(counter):
    counter.start(house("m-tomo"))
    counter.press("dice", die1=2, die2=5)
    form = opened(counter, wareme="S", die1=3, die2=3)
    counter.press("dice", die1=2, die2=2)
    assert "Dice: 2-2" in words(counter.post("hand/", form))


def test_a_riichi_that_was_ronned_can_still_be_unticked(counter):
    counter.start()
    counter.press("riichi:W")
    counter.post("hand/", opened(counter, riichi=[]))
    assert counter.card.hands == [limit("S", "W")]


def test_confirming_ahead_of_the_preview_drops_no_hand_and_repeats_none(counter):
    counter.start(hands=[NOTEN, limit("S", "W")])
    assert "a moment ago" in words(counter.post("hand/", opened(counter)))
    assert "would become impossible" in words(counter.post("hand/1/", opened(counter, han=13)))
    assert len(counter.card.hands) == 2


def days_ago(days):
    Scorecard.objects.update(played_at=(then := timezone.now() - timedelta(days=days)))
    return then


@pytest.mark.parametrize("again", [SHORT_GAME[1:], [NOTEN, NOTEN, limit("S", "E", han=11)]])
def test_entering_the_end_again_on_a_later_day_does_not_move_the_game(counter, club, again):
    counter.start(hands=SHORT_GAME)
    then = days_ago(1)
    counter.press("undo")
    for hand in again:
        counter.enter(hand)
    assert "This is a game of" in words(counter.press("confirm"))
    revision = counter.card.revision
    assert (revision.day, revision.at) == (club.day_and_time(then)[0], then)


def test_only_a_hand_that_is_played_on_dates_the_game(counter):
    counter.start(hands=SHORT_GAME[:1])
    then = days_ago(1)
    counter.press("undo")
    counter.enter(SHORT_GAME[0])
    assert counter.card.played_at == then
    counter.enter(NOTEN)
    assert counter.card.played_at > then
    then = days_ago(1)
    counter.enter(limit("S", "E", han=11))  # The last hand, which nobody entered that evening.
    assert counter.card.played_at == then


@pytest.mark.parametrize("way", ["counter", "linked"])
def test_a_game_that_was_already_typed_is_saved_only_after_a_question(request, way, play, club):
    phone = request.getfixturevalue(way)
    play((-7000, 57000, 25000, 25000), day=club.today())
    asked = words(phone.record())
    assert "is already recorded" in asked
    assert "Another game: save it too" in asked
    assert Game.objects.count() + Submission.objects.count() == 1
    phone.press("confirm:anyway")
    assert Game.objects.count() + Submission.objects.count() == 2
