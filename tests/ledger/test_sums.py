import random
from datetime import date, timedelta

from club.ledger.selectors import Scope, tallies_by_member
from scoring.standings.tally import Tally, tallies
from tests.cast import NAMES, POINTS


def test_any_range_of_days_agrees_with_adding_up_its_games(play):
    chance = random.Random(1)
    days = [date(2025, 11, 25) + timedelta(days=n) for n in range(110)]
    edges = [day for day in days if day.day in (1, 2, 28, 30, 31)]
    games = [play(chance.sample(POINTS, 4), day=day) for day in edges + chance.sample(days, 20)]
    for _ in range(80):
        first, last = sorted(chance.choices(edges + days[::9], k=2))
        expected = {}
        for game in games:
            if first <= game.day <= last:
                for who, tally in zip(
                    game.players, tallies(game.played, game.settlement), strict=True
                ):
                    expected[who] = expected.get(who, Tally()).plus(tally)
        assert tallies_by_member(Scope(first=first, last=last)) == expected


def test_one_members_tally_leaves_out_the_others(play):
    who = play(names=NAMES).players[1]
    assert {pk: t.total for pk, t in tallies_by_member(Scope(), [who]).items()} == {who: 8100}
