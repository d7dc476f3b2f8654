import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scoring import Game, read_rules, settle, write_rules
from scoring.imbalance import imbalance_causes
from scoring.pots import split
from scoring.settlement import final_points
from scoring.standings.tally import tallies
from tests.scoring.strategies import rule_sets, tables

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.too_slow],
)
KINDS = [
    *("points", "cap", "rounding", "deposits", "oka", "uma"),
    *("yakitori", "tobi", "yakuman", "chips", "chombo"),
]


def but(game, **keys):
    return Game.parse(game.as_json() | keys)


def paid_to_nobody(game, rules):
    gap = rules.players * rules.start - sum(game.points) - game.deposits
    lost = game.deposits if rules.deposits == "lost" else 0
    return gap + lost + sum(game.chombo or ()) * rules.chombo * 1000


@seeded
@given(tables())
def test_only_lost_deposits_a_gap_and_chombo_leave_the_table(table):
    game, rules = table
    settlement = settle(game, rules)
    assert sum(settlement.results) == -paid_to_nobody(game, rules)
    assert sum(settlement.marks) == 0
    causes = imbalance_causes(game, rules, settlement)
    assert sum(cause.points for cause in causes) == sum(settlement.results)
    assert {cause.kind for cause in causes} <= {"sticks", "chombo", "unbalanced"}
    assert sum(tally.events.get("chips", 0) for tally in tallies(game, settlement)) == 0


@seeded
@given(tables())
def test_each_bonus_sums_to_zero_by_itself(table):
    every_line = [line for own in settle(*table).lines for line in own]
    for kind in ("uma", "yakitori", "tobi", "yakuman", "chips"):
        assert sum(line.points for line in every_line if line.kind == kind) == 0
        assert sum(line.marks for line in every_line if line.kind == kind) == 0


@seeded
@given(tables())
def test_printed_lines_are_in_order_never_empty_and_sum_to_the_result(table):
    answer = settle(*table).as_json()
    for own, result, marks in zip(answer["lines"], answer["results"], answer["marks"], strict=True):
        kinds = [line["kind"] for line in own]
        assert kinds == [kind for kind in KINDS if kind in kinds]
        assert all(line["pt"] or line.get("marks") for line in own)
        assert round(sum(line["pt"] for line in own), 6) == result
        assert round(sum(line.get("marks", 0) for line in own), 6) == marks


@seeded
@given(tables())
def test_a_lone_top_may_enter_the_deposits_inside_their_points(table):
    game, rules = table
    rules, game = rules.changed(deposits="top", ties="seat"), but(game, dice=None)
    points = list(game.points)
    points[points.index(max(points))] += game.deposits
    typed_in = but(game, points=points, deposits=0)
    apart, inside = settle(game, rules), settle(typed_in, rules)
    assert final_points(game, apart) == final_points(typed_in, inside) == tuple(points)
    assert (inside.results, inside.marks) == (apart.results, apart.marks)


@seeded
@given(tables())
def test_more_points_always_place_better(table):
    game, rules = table
    places = settle(game, rules).places
    for held, place in zip(game.points, places, strict=True):
        ahead = sum(other > held for other in game.points)
        assert ahead < place <= ahead + game.points.count(held)
        assert place == 1 + sum(other < place for other in places)


@seeded
@given(tables())
def test_fees_are_collected_in_full_and_stay_out_of_the_results(table):
    game, rules = table
    settlement = settle(game, rules)
    owed = list(zip(settlement.places, settlement.fees, strict=True))
    tops = [fee for place, fee in owed if place == 1]
    assert sum(settlement.fees) == rules.players * rules.fee + rules.top_fee
    assert all(fee == rules.fee for place, fee in owed if place > 1)
    assert tops == sorted(tops, reverse=True)
    assert tops[0] - tops[-1] <= 1
    assert settle(game, rules.changed(fee=0, top_fee=0)).lines == settlement.lines


@seeded
@given(tables())
def test_a_stored_game_settles_the_same(table):
    game, rules = table
    stored = json.loads(json.dumps(game.as_json()))
    assert settle(Game.parse(stored), rules) == settle(game, rules)


@seeded
@given(rule_sets())
def test_a_written_rule_file_reads_back(rules):
    assert read_rules(write_rules(rules)) == rules


@seeded
@given(st.integers(-999, 999), st.sets(st.integers(0, 3), min_size=1), st.integers(0, 3))
def test_a_split_loses_nothing_and_favours_the_dice_by_a_step_at_most(steps, receivers, dice):
    shares = split(steps * 100, list(receivers), step=100, first=dice)
    most = max(shares.values())
    assert sum(shares.values()) == steps * 100
    assert most - min(shares.values()) in (0, 100)
    assert shares[dice if dice in receivers else min(receivers)] == most
