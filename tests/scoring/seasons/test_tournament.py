from datetime import date

import pytest

from scoring.standings import CountedResult, MatchDaySpan, SeasonData, TeamMembershipSpan, Terms
from scoring.standings import TotalAndMarks as Score
from scoring.standings.awards import AwardTerms, Contest
from scoring.standings.tally import Tally
from scoring.standings.tournament import Stage, tabulate_tournament

DAY = date(2026, 4, 1)


def data_of(*rounds, **more):
    """Each round gives pt by player."""
    played = [
        CountedResult(DAY, who, Tally(1, pt * 1000), game=number, round=number)
        for number, results in enumerate(rounds, start=1)
        for who, pt in results.items()
    ]
    spans = [MatchDaySpan(number + 1, DAY, DAY) for number in range(len(rounds))]
    return SeasonData(Terms(entrants=frozenset(rounds[0])), played, spans, **more)


def lines(rows):
    return [(row.rank, row.who, row.score.total / 1000) for row in rows]


@pytest.mark.parametrize(
    ("carry", "first", "second"),
    [
        ("all", (1, 1, 11), (2, 2, -30)),
        ("half", (1, 1, -19.5), (2, 2, -40)),
        ("none", (1, 1, -50), (2, 2, -50)),
    ],
)
def test_finalists_stay_above_the_rest_whatever_is_carried(carry, first, second):
    data = data_of({1: 51, 2: 20, 3: 10}, {1: -50, 2: -50}, carried={1: Score(10_000)})
    final = tabulate_tournament(data, [Stage(1, carry, frozenset({1, 2}))])
    assert lines(final.rows) == [first, second, (3, 3, 10)]
    assert [row.zone for row in final.rows] == ["final", "final", ""]


def test_a_second_cut_halves_what_the_first_left_and_earlier_tables_know_neither():
    data = data_of({1: 40, 2: 80, 3: 90}, {1: 10, 2: 0}, {1: 1})
    stages = [Stage(1, "half", frozenset({1, 2})), Stage(2, "half", frozenset({1}))]
    assert lines(tabulate_tournament(data, stages).rows) == [(1, 1, 16), (2, 2, 40), (3, 3, 90)]
    assert lines(tabulate_tournament(data, stages, after=1).rows)[0] == (1, 3, 90)
    assert lines(tabulate_tournament(data, stages, after=2).rows)[0] == (1, 2, 40)


def test_withdrawing_costs_a_rank_only_once_their_stage_plays_without_them():
    data = data_of({1: 90, 2: 20, 3: 10, 4: 0}, {2: 1, 3: 1, 4: 1}, {2: 1})
    stages, gone = [Stage(2, "all", frozenset({2}))], frozenset({1, 4})
    now = tabulate_tournament(data, stages, gone)
    assert lines(now.rows) == [(1, 2, 22), (2, 3, 11), (3, 4, 1), (None, 1, 90)]
    assert Contest.of_season(now).placings(AwardTerms("total"))[0].winners == [2]
    assert lines(tabulate_tournament(data, stages, gone, after=1).rows)[0] == (1, 1, 90)


@pytest.mark.parametrize(("others_play_on", "total"), [(False, 15), (True, 65)])
def test_a_team_has_its_handicaps_and_the_rounds_that_everyone_played(others_play_on, total):
    team = {"teams": {7: Score()}, "memberships": [TeamMembershipSpan(7, who) for who in (1, 2)]}
    data = data_of({1: 20, 2: -10}, {1: 50}, carried={2: Score(5_000)}, **team)
    stages = [Stage(1, "none", frozenset({1}), others_play_on)]
    assert lines(tabulate_tournament(data, stages).teams) == [(1, 7, total)]


@pytest.mark.parametrize(
    ("totals", "winners"),
    [
        ([9, 8, 7, 6, 5, 4, 3], [([3], 3), ([6], 6)]),
        ([9, 8, 8, 6, 5], [([2, 3], 3)]),
        ([9, 8, 7, 7, 7, 7, 3], [([3, 4, 5, 6], 3)]),
        ([9, 8], []),
    ],
)
def test_every_third_place_goes_to_all_who_share_it(totals, winners):
    contest = Contest.of_season(tabulate_tournament(data_of(dict(enumerate(totals, start=1)))))
    placings = contest.placings(AwardTerms("every_nth", run=3))
    assert [(each.winners, each.value) for each in placings] == winners
