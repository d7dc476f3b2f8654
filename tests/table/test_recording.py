from datetime import date, datetime
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.auditlog.wording import log_lines
from club.backups import verify
from club.base.dates import FIRST_DAY, HOUR, Month
from club.ledger import services, submissions
from club.ledger.merging import merge, unmerge
from club.ledger.models import Game, Revision, Submission
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_version, default_rule_set
from club.members.models import Change
from club.members.roster import add_member, change_member
from club.server.demo.table import furnish
from club.table import totals
from club.table.log_wording import SENTENCES
from club.table.models import HandTotal, Scorecard
from scoring.hands import HandCounts
from tests.clock import run_on
from tests.table.phone import ENGLISH, NOTEN, SHORT_GAME, house, limit, ron, words

FINAL = [-7000, 57000, 25000, 25000]
WINNER, LOSER = (1, HandCounts(2, 2, 0, 1, 32000)), (1, HandCounts(2, 0, 2, 0, 0))
NOTHING = (0, HandCounts(0, 0, 0, 0, 0))


def game_page(phone):
    return words(phone.client.get(f"/games/{phone.card.revision.game_id}/", headers=ENGLISH))


def correct(card, players=None, note="", **changes):
    old = card.revision
    entry = services.GameEntry(
        players=[member.pk for member in players] if players else old.players,
        game=old.played.parse(old.entered | changes),
        rules=old.rule_version,
        time=old.time,
        note=note,
    )
    return services.correct(old.game_id, entry, old.number, None)


def sums(member):
    return totals.of_member(member.pk, 4)


def test_one_confirmation_records_the_game_once_with_its_events(counter):
    counter.start(hands=SHORT_GAME[:1])
    assert "not over yet" in words(counter.press("confirm"))
    counter.enter(SHORT_GAME[1])
    turn = counter.card.turn
    for _tap in range(2):
        screen = words(counter.press("confirm", turn=turn))
        assert "The game is in the ledger." in screen
        assert "another phone" not in screen
    revision = Revision.objects.get()
    events = {"yakitori": ["E", "W", "N"], "busted_by": {"E": "S"}}
    assert (revision.entered, revision.table) == ({"points": FINAL} | events, 1)
    assert "East 2 鈴木, ron from 佐藤 Baiman 24,000" in game_page(counter)
    assert "no longer agrees" not in game_page(counter)
    counter.press("undo")
    assert counter.card.hands == SHORT_GAME


def test_chips_the_dice_and_a_waived_fee_go_in_with_the_game(counter):
    change_member(counter.players[3], None, pays_no_fee=True)
    counter.start(house("club", chip_value=2, fee=300), [NOTEN])
    counter.press("stop")
    assert "“x” is not a number." in words(counter.press("confirm", chipsE="x"))
    refused = counter.press("confirm", chipsE="３", chipsS="-2")
    assert ('value="-2"' in refused.text, Game.objects.count()) == (True, 0)
    counter.press("confirm", chipsE="３", chipsS="▲3", dice="W")
    game = Revision.objects.get().played
    assert (game.chips, game.dice, game.fee_waived) == ((3, -3, 0, 0), "W", ("N",))


@pytest.mark.parametrize(("tops", "is_asked"), [(["E", "S"], False), (["E", "S", "W"], True)])
def test_tied_tops_throw_the_dice_only_for_an_odd_unit(counter, tops, is_asked):
    counter.start(hands=[NOTEN | {"tenpai": tops}])
    assert ("Won the dice" in words(counter.press("stop"))) == is_asked


@pytest.mark.parametrize("way", ["counter", "linked"])
def test_a_game_keeps_the_rule_and_the_day_that_it_was_played_under(request, way, club):
    phone = request.getfixturevalue(way)
    phone.start(hands=SHORT_GAME)
    Scorecard.objects.update(played_at=datetime(2026, 4, 11, 1, 30, tzinfo=club.zone))
    rule_set = default_rule_set()
    add_version(rule_set, phone.card.rules.changed(start=30000), FIRST_DAY, None)
    phone.press("confirm")
    for waiting in submissions.waiting():
        submissions.decide(waiting.pk, True, None)
    revision = phone.card.revision
    assert revision.rule_version.number == 1
    assert (revision.day, revision.time) == (date(2026, 4, 10), 25.5 * HOUR)


def test_players_games_wait_for_approval_and_can_be_sent_again(counter, linked, staff):
    assert "once the staff approve it" in words(linked.record())
    assert (Game.objects.count(), sums(linked.players[1])) == (0, NOTHING)
    assert "another phone" in words(linked.press("undo"))
    submissions.decide(Submission.objects.get().pk, False, staff)
    assert "declined this game" in words(linked.get())
    linked.press("resume")
    linked.press("confirm")
    [again] = submissions.waiting()
    counter.client.post("/approve/", {"submission": again.pk, "approve": ""})
    assert "in the ledger" in words(linked.get())
    assert "Baiman" in game_page(counter)
    assert sums(linked.players[1]) == WINNER
    linked.press("reopen")
    assert linked.card.stage == "recorded"


def test_a_closed_month_or_a_merge_refuses_the_game_and_keeps_its_hands(counter, club):
    counter.start(hands=SHORT_GAME)
    Scorecard.objects.update(played_at=datetime(2026, 4, 11, tzinfo=club.zone))
    close_month(Month(2026, 4), None)
    assert "is closed" in words(counter.press("confirm"))
    merge(counter.players[0], counter.players[1], None)
    assert "merged into one" in words(counter.press("confirm"))
    assert (counter.card.status, counter.card.hands) == ("playing", SHORT_GAME)


def test_corrected_hands_make_a_revision_and_the_earlier_ones_are_kept(counter, linked):
    yakuman = {"wins": [{"winner": "S", "from": "E", "yakuman": 1}]}
    counter.record([NOTEN, yakuman])
    linked.scan(counter)
    named = [{"winner": "S", "from": "E", "name": "大三元"}]
    correct(counter.card, note="kept", chips=[1, -1, 0, 0], yakuman=named)
    assert "no longer agrees" not in game_page(counter)
    counter.press("reopen")
    counter.enter(ron("N", "W"), "hand/1/")
    assert "another phone" in words(linked.enter(NOTEN, "hand/1/"))
    assert "Nobody is tenpai" in words(linked.get())  # Players see the hands that stand.
    assert (counter.card.revision.number, sums(counter.players[3])[1].wins) == (2, 0)
    page = words(counter.press("correct", reason="A hand was wrong"))
    revision = counter.card.revision
    assert (revision.number, revision.played.points) == (3, (-23000, 73000, 21100, 28900))
    assert (revision.note, revision.played.chips) == ("kept", (1, -1, 0, 0))
    assert revision.played.yakuman[0].name == "大三元"
    assert "Nobody is tenpai" in page.partition("Before the correction")[2]
    assert sums(counter.players[3])[1].wins == 1
    assert list(verify.faults()) == []


def test_a_correction_that_moves_no_point_still_counts_and_one_can_be_discarded(counter):
    counter.record()
    counter.press("reopen")
    counter.press("undo")
    assert "not over yet" in words(counter.press("correct"))
    counter.press("discard")
    assert (counter.card.hands, sums(counter.players[1])) == (SHORT_GAME, WINNER)
    counter.press("reopen")
    counter.enter(limit("S", "E"), "hand/1/")  # The winner's own riichi was a mistake.
    counter.press("correct")
    assert (Revision.objects.count(), sums(counter.players[1])[1].riichi) == (1, 0)
    services.set_void(counter.card.revision.game_id, True, 1, None)
    assert "was voided" in words(counter.press("reopen"))


def test_the_games_page_says_when_it_no_longer_agrees_with_its_hands(counter):
    counter.record()
    correct(counter.card, points=[-7000, 57000, 26000, 24000])
    assert "no longer agrees" in game_page(counter)


def test_rates_follow_voids_corrections_of_players_and_merges(counter):
    counter.record()
    east, south, west, north = counter.players
    page = words(counter.client.get(f"/standings/members/{south.pk}/", headers=ENGLISH))
    assert "Win rate 100.0% Deal-in rate 0.0% Riichi rate 50.0% Average win 16,000" in page
    assert totals.of_member(south.pk, 3) == NOTHING
    game = counter.card.revision.game_id
    services.set_void(game, True, 1, None)
    assert sums(south) == NOTHING
    services.set_void(game, False, 2, None)
    correct(counter.card, [south, east, west, north])  # The two names were the wrong way round.
    assert (sums(east), sums(south)) == (WINNER, LOSER)
    moved = {"points": FINAL[1:] + FINAL[:1], "busted_by": {}}
    correct(counter.card, [east, west, north, south], **moved)  # Only the first dealer moves.
    assert (sums(east), sums(south)) == (WINNER, LOSER)
    other = add_member("伊藤", None)
    merge(east, other, None)
    assert sums(other) == WINNER
    unmerge(east, None)
    assert (sums(east), sums(other)) == (WINNER, NOTHING)


def test_verify_finds_wrong_sums_and_damaged_hands(counter):
    counter.record()
    assert list(verify.faults()) == []  # Not having caught up is no fault.
    totals.catch_up()
    HandTotal.objects.filter(member=counter.players[1]).update(wins=9)
    [fault] = verify.faults()
    assert fault == ("The rates of 鈴木 don't follow from the hands.", True)
    verify.rebuild(None)
    assert (list(verify.faults()), sums(counter.players[1])) == ([], WINNER)
    Scorecard.objects.update(confirmed_hands=[{"chombo": "X"}])
    assert [fault.is_derived for fault in verify.faults()] == [False]


def test_the_sample_club_verifies_and_no_page_asks_more_for_it(counter, owner, club, monkeypatch):
    run_on(monkeypatch, 2026, 6, 15)  # Its games of yesterday must not add an ended year.
    counter.record()
    counter.start(hands=[NOTEN], table=9)
    pages = [
        "/table/",
        f"/table/{counter.card.key}/",
        f"/standings/members/{counter.players[0].pk}/",
    ]

    def queries():
        totals.catch_up()
        with CaptureQueriesContext(connection) as asked:
            assert {counter.client.get(page).status_code for page in pages} == {200}
        return len(asked)

    before = queries()
    furnish(owner, club.today(), Random(1))
    assert queries() <= before  # Once a total has a decimal, no rule is asked about rounding.
    assert sums(counter.players[0])[0] == 9
    assert not counter.card.replayed().state.finished
    assert list(verify.faults()) == []
    services.set_void(Game.objects.earliest("pk").pk, True, 1, None)
    assert sums(counter.players[0])[0] == 8


def test_the_log_words_every_code(counter):
    counter.start(hands=[NOTEN, NOTEN])
    counter.enter(ron("S", "E"), "hand/1/")
    seated = [member.pk for member in counter.players]
    counter.send_seats({"do": "save", "table": 2, "player": seated, "seen": counter.seats_seen()})
    for action in ("undo", "abandon", "resume", "stop", "confirm", "reopen"):
        counter.press(action)
    counter.enter(NOTEN, "hand/1/")
    counter.press("correct")
    lines = log_lines(list(Change.objects.filter(code__startswith="hands.").order_by("pk")))
    assert {line.change.code for line in lines} == set(SENTENCES)
    assert lines[1].sentence == "Changed hand 1 at table 1."
