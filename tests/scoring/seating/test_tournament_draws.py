from random import Random

import pytest

from scoring.seating import Method, RoundPlan, draw, meetings, seated_together, table_numbers
from tests.scoring.seating.test_draw import repeats, seats_taken


def test_swiss_gives_up_as_few_ranks_as_it_must():
    earlier = [RoundPlan(((1, 4, 20, 21),))]
    [drawn] = draw(range(1, 13), 1, method=Method.SWISS, earlier=earlier)
    assert list(map(set, drawn.tables)) == [{1, 2, 3, 5}, {4, 6, 7, 8}, {9, 10, 11, 12}]
    [plain] = draw(range(1, 13), 1, method=Method.STANDINGS, earlier=earlier)
    assert set(plain.tables[0]) == {1, 2, 3, 4}


def test_compatriots_are_parted_but_never_at_the_price_of_a_repeat():
    countries = [range(start, 32, 8) for start in range(8)]
    assert seated_together(draw(range(32), 4, countries=countries), countries) == []
    hosts = [range(8)]
    drawn = draw(range(16), 5, countries=hosts)
    assert (repeats(drawn), len(seated_together(drawn, hosts))) == (0, 28)


@pytest.mark.parametrize("seed", range(8))
def test_any_tournament_keeps_its_promises(seed):
    dice = Random(seed)
    seats, method = 3 + seed % 2, list(Method)[seed // 2]
    players = dice.sample(range(1000), seats * dice.randint(8, 11))
    teams = [players[start : start + 3] for start in range(0, 15, 3)]
    kept = {players[-1]: 1, players[-2]: 40}
    drawn = []
    for _ in range(3):
        ranked = dice.sample(players, len(players)) if method.needs_standings else players
        asked = {"seats": seats, "seed": seed, "method": method, "teams": teams, "staying": kept}
        [plan] = draw(ranked, 1, earlier=drawn, **asked)
        assert drawn or [plan] == draw(ranked, 1, **asked)
        drawn.append(plan)
        assert sorted(plan.playing) == sorted(players)
        numbers = table_numbers(plan, range(1, 100), kept)
        at = {p: number for number, table in zip(numbers, plan.tables, strict=True) for p in table}
        assert kept.items() <= at.items()
        assert sorted(numbers) == [*range(1, len(plan.tables)), 40]
    assert seated_together(drawn, teams) == []
    assert method in (Method.RANDOM, Method.STANDINGS) or max(meetings(drawn).values()) == 1
    assert max(seats_taken(drawn).values()) <= 2


def test_a_table_has_one_number_though_two_there_keep_theirs():
    plan = RoundPlan(((1, 2, 3), (4, 5, 6), (7, 8, 9)))
    assert table_numbers(plan, [1, 2, 3], {5: 1, 6: 2, 9: 1}) == [2, 1, 3]
    assert table_numbers(plan, [1, 2], {}) == [1, 2]
