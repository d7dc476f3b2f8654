"""Which games a tournament owns, and what the ledger refuses for its tables."""

import pytest

from club.backups.verify import faults
from club.league.ratings import ratings_at_end
from club.ledger import services, submissions
from club.ledger.merging import merge
from club.ledger.models import Revision
from club.ledger.selectors import Scope, tallies_by_member
from club.seasons.models import TableAssignment
from club.tournaments.services.counting import apply_counting
from club.tournaments.services.settings import save_tournament
from club.tournaments.standings import standings_of
from scoring import Game, Refusal
from tests.cast import POINTS
from tests.tournaments.making import make_tournament, record_table, seat_round, table_entry

GAME = Game(points=POINTS)
FIRST, SECOND = (1, 2, 3, 4), (5, 6, 7, 8)


def played(tournament):
    return {line.name: line.tally.games for line in standings_of(tournament).rows if line.rank}


def refused(code, write, *args, **more):
    with pytest.raises(Refusal) as refusal:
        write(*args, **more)
    assert refusal.value.code == code


def test_a_friendly_game_among_the_same_four_takes_no_table(club, play):
    cup = make_tournament()
    seat_round(cup, FIRST, SECOND)
    play(names=["P01", "P02", "P03", "P04"], day=cup.first)
    assert played(cup) == {}
    assert TableAssignment.objects.open().count() == 2


def test_two_tournaments_share_a_day_and_their_players(club):
    one, other = make_tournament(4), make_tournament(4, name="Plate")
    seat_round(one, FIRST)
    record_table(*seat_round(other, FIRST), GAME, None)
    assert (len(played(one)), len(played(other))) == (0, 4)


def test_a_table_takes_one_game_of_its_own_players(club):
    first, second = seat_round(make_tournament(), FIRST, SECOND)
    refused("bad_input", record_table, first, GAME, None, [*first.players[:3], second.players[0]])
    refused("round_conflict", services.record, [table_entry(first, GAME)] * 2, None)
    record_table(first, GAME, None, first.players[::-1])
    refused("round_conflict", record_table, first, GAME, None)
    refused("round_conflict", submissions.submit, table_entry(first, GAME))


def test_a_void_reopens_the_table_and_the_game_can_only_return_to_an_open_one(club):
    cup = make_tournament(4)
    [table] = seat_round(cup, FIRST)
    game = record_table(table, GAME, None).revision.game_id
    services.set_void(game, True, 1, None)
    services.set_void(game, False, 2, None)
    assert set(played(cup).values()) == {1}
    services.set_void(game, True, 3, None)
    record_table(table, GAME, None)
    refused("round_conflict", services.set_void, game, False, 4, None)
    assert set(played(cup).values()) == {1}


def test_a_correction_can_seat_only_an_entrant_who_is_free_in_that_round(club, players):
    cup = make_tournament(9)
    first, second = seat_round(cup, FIRST, SECOND)
    game = record_table(first, GAME, None).revision.game_id

    def seat(member):
        services.correct(game, table_entry(first, GAME, [*first.players[:3], member]), 1, None)

    refused("round_conflict", seat, second.players[0])
    refused("bad_input", seat, players[0].pk)
    seat(cup.entrants.get(number=9).member_id)
    assert set(played(cup)) == {"P01", "P02", "P03", "P09"}


def test_a_rematch_with_the_same_points_is_no_twin_but_a_game_entered_apart_is(club, play):
    cup = make_tournament(4)
    record_table(*seat_round(cup, FIRST), GAME, None)
    assert record_table(*seat_round(cup, FIRST), GAME, None, refuse_twin=True).twin is None
    play(names=["P01", "P02", "P03", "P04"], day=cup.first)
    refused("twin", record_table, *seat_round(cup, FIRST), GAME, None, refuse_twin=True)


def test_a_game_sent_for_a_table_that_is_drawn_again_is_not_approved_as_a_friendly(club):
    [table] = seat_round(make_tournament(4), FIRST)
    sent = submissions.submit(table_entry(table, GAME))
    table.delete()
    refused("stale", submissions.decide, sent.pk, True, None)


def test_the_choice_to_count_in_the_club_can_change_later(club, as_staff):
    cup = make_tournament(4, counts_in_club=False)
    record_table(*seat_round(cup, FIRST), GAME, None)
    for counts in (False, True, False):
        cup.counts_in_club = counts
        save_tournament(cup, None)
        for scope in (Scope(), Scope(4, cup.first, cup.first)):
            assert len(tallies_by_member(scope)) == len(ratings_at_end(scope)) == 4 * counts
        sheet = as_staff.get(f"/day/{cup.first}/people/").context
        assert (len(sheet["sheets"]), len(sheet["kept_out"])) == (counts, not counts)
        assert len(played(cup)) == 4
        assert not list(faults())


def test_hidden_rounds_stay_out_until_they_are_shown(club):
    cup = make_tournament(4, hidden_from=2)
    for _round in range(2):
        record_table(*seat_round(cup, FIRST), GAME, None)
    assert Revision.objects.in_club().count() == 1
    cup.hidden_from = None
    apply_counting(cup, None)
    assert {tally.games for tally in tallies_by_member(Scope()).values()} == {2}


def test_the_sheet_by_table_keeps_its_games_apart_from_the_clubs_table_1(club, as_staff, play):
    for table in seat_round(make_tournament(), FIRST, SECOND):
        record_table(table, GAME, None)
    play(table=1, day=club.today())
    sheet = as_staff.get(f"/day/{club.today()}/").context
    assert [(grid.table, len(grid.games)) for grid in sheet["grids"]] == [(1, 1)]
    assert len(sheet["kept_out"]) == 2


def test_two_who_have_seats_in_one_round_are_not_merged(club):
    cup = make_tournament(9)
    record_table(seat_round(cup, FIRST, SECOND)[0], GAME, None)
    seat_round(cup, (9, 2, 3, 4))
    member = {each.number: each.member for each in cup.entrants.all()}
    refused("round_conflict", merge, member[1], member[5], None)
    merge(member[9], member[1], None)
    assert len(standings_of(cup).rows) == 8
