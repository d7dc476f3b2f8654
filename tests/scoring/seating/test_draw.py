from collections import Counter
from math import ceil
from random import Random

import pytest

from scoring import Refusal
from scoring.seating import Method, RoundPlan, draw, meetings
from scoring.seating.designs import design
from scoring.seating.rounds import resting_by_round
from scoring.seating.seats import balance_seats
from scoring.seating.transversal import transversal_rounds

PROMISED = [(16, 5), (20, 5), (24, 5), (28, 6), (32, 7), (40, 8), (100, 12)]


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


def seats_taken(rounds):
    return Counter(seat for each in rounds for table in each.tables for seat in enumerate(table))


def mates_together(rounds, teams):
    return sum(n for (a, b), n in meetings(rounds).items() for t in teams if a in t and b in t)


def assert_fair(rounds, players, seats=4):
    for each in rounds:
        assert sorted([*each.playing, *each.resting]) == sorted(players)
        assert {len(table) for table in each.tables} == {seats}
        assert len(each.resting) == len(players) % seats
    rests, taken = Counter(p for each in rounds for p in each.resting), seats_taken(rounds)
    assert max(rests[p] for p in players) - min(rests[p] for p in players) <= 1
    for player in players:
        counts = [taken[seat, player] for seat in range(seats)]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize(("players", "rounds"), PROMISED)
def test_the_promised_sizes_repeat_no_pair_whatever_the_seed(players, rounds):
    # The seed only deals out the parts of this design.
    assert len(design(players, 4, rounds)) >= rounds
    assert repeats(design(players, 4, rounds)) == 0
    for seed in (0, 1, -7, 10**30):
        drawn = draw(range(players), rounds, seed=seed)
        assert_fair(drawn, range(players))
        assert (len(drawn), repeats(drawn)) == (rounds, 0)
        assert max(seats_taken(drawn).values()) == ceil(rounds / 4)


@pytest.mark.parametrize(
    ("players", "rounds", "seats"),
    [(24, 7, 4), (40, 11, 4), (19, 4, 4), (26, 6, 4), (33, 8, 4), (104, 8, 4), (15, 7, 3)],
)
def test_other_sizes_repeat_no_pair(players, rounds, seats):
    drawn = draw(range(players), rounds, seats=seats)
    assert_fair(drawn, range(players), seats)
    assert repeats(drawn) == 0


@pytest.mark.parametrize(
    ("tables", "seats", "rounds"),
    [(4, 4, 5), (8, 4, 9), (9, 4, 9), (16, 4, 21), (20, 4, 25), (3, 3, 4), (12, 3, 16), (6, 4, 0)],
)
def test_transversal_designs(tables, seats, rounds):
    found = [RoundPlan(each) for each in transversal_rounds(tables, seats)]
    assert (len(found), repeats(found)) == (rounds, 0)
    assert all(sorted(each.playing) == list(range(tables * seats)) for each in found)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(("players", "rounds", "seats"), [(4, 3, 4), (7, 9, 4), (8, 2, 3)])
def test_crowded_draws_are_still_fair(players, rounds, seats, method):
    ids = [10 * n + 3 for n in range(players)]
    assert_fair(draw(ids, rounds, seats=seats, method=method), ids, seats)


def test_repeats_that_cant_be_avoided_are_spread_evenly():
    assert set(meetings(draw(range(8), 7)).values()) == {3}


def test_the_seed_decides_the_draw():
    assert draw(range(21), 2, seed=4) == draw(range(21), 2, seed=4) != draw(range(21), 2, seed=5)


@pytest.mark.parametrize(("players", "rounds"), [(16, 5), (24, 5), (40, 8)])
def test_drawing_a_round_at_a_time_is_as_good(players, rounds):
    drawn = []
    for _ in range(rounds):
        drawn += draw(range(players), 1, seed=9, earlier=drawn)
    assert_fair(drawn, range(players))
    assert repeats(drawn) == 0


def test_a_late_arrival_and_an_early_leaver_are_fitted_in():
    earlier = draw(range(24), 2)
    later = draw([*range(1, 24), 50, 51], 2, earlier=earlier)
    assert repeats(earlier + later) == 0
    assert all({50, 51} <= set(each.playing) and 0 not in each.playing for each in later)


def test_a_late_arrival_joins_the_back_of_the_queue_for_sitting_out():
    earlier = [RoundPlan(((1, 2, 3, 4),), (0,)), RoundPlan(((0, 2, 3, 4),), (1,))]
    turns = resting_by_round([9, 0, 1, 2, 3, 4], 4, 3, earlier)
    assert turns[0] == [2, 3]
    assert 4 in turns[1]
    assert 9 not in turns[0] + turns[1]


def test_meetings_on_other_days_are_avoided():
    last_week = draw(range(28), 2, seed=1)
    assert repeats(last_week + draw(range(28), 2, seed=1, met_before=meetings(last_week))) == 0


@pytest.mark.parametrize("method", [Method.RARELY, Method.RANDOM])
@pytest.mark.parametrize(("players", "rounds", "size"), [(16, 4, 4), (24, 4, 3), (32, 7, 4)])
def test_team_mates_sit_apart(players, rounds, size, method):
    teams = [range(start, start + size) for start in range(0, players, size)]
    drawn = draw(range(players), rounds, method=method, teams=teams)
    assert mates_together(drawn, teams) == 0
    assert method == Method.RANDOM or repeats(drawn) == 0


def test_a_team_too_large_to_keep_apart_is_spread_out():
    teams = [{0, 1, 2, 3, 99}]
    assert mates_together(draw(range(8), 1, teams=teams), teams) == 2


def test_by_standings_neighbours_share_a_table_unless_they_are_team_mates():
    def tables(**more):
        [drawn] = draw(range(12, 0, -1), 1, method=Method.STANDINGS, **more)
        return [set(table) for table in drawn.tables]

    assert tables() == [{12, 11, 10, 9}, {8, 7, 6, 5}, {4, 3, 2, 1}]
    assert tables(teams=[{12, 9}]) == [{12, 11, 10, 8}, {9, 7, 6, 5}, {4, 3, 2, 1}]


@pytest.mark.parametrize("seed", range(20))
def test_seats_are_shared_exactly_for_any_tables(seed):
    dice = Random(seed)
    seats, players = dice.choice((3, 4)), range(dice.randint(4, 14))
    rounds = [[sorted(dice.sample(players, seats))] for _ in range(dice.randint(1, 40))]
    before = [set(table) for [table] in rounds]
    balance_seats(rounds)
    assert [set(table) for [table] in rounds] == before
    taken = seats_taken(map(RoundPlan, rounds))
    for player in players:
        counts = [taken[seat, player] for seat in range(seats)]
        assert max(counts) - min(counts) <= 1


def test_seats_of_earlier_rounds_count():
    earlier = [RoundPlan(((0, 1, 2, 3),)), RoundPlan(((1, 2, 3, 0),))]
    assert set(seats_taken(earlier + draw(range(4), 2, earlier=earlier)).values()) == {1}


@pytest.mark.parametrize(
    ("players", "rounds", "seats", "words"),
    [
        (range(3), 1, 4, "needs 4 players, and there are 3"),
        (range(401), 1, 4, "at most 400"),
        (range(8), 0, 4, "from 1 to 50"),
        (range(8), 51, 4, "from 1 to 50"),
        (range(10), 1, 5, "3 or 4 seats"),
        ([1, 2, 3, 3], 1, 4, "twice"),
    ],
)
def test_impossible_draws_are_refused(players, rounds, seats, words):
    with pytest.raises(Refusal) as refused:
        draw(players, rounds, seats=seats)
    assert words in str(refused.value)
