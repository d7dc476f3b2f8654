from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from scoring import Game, preset, settle
from scoring.outlook.finishes import is_foreseeable, lowest_points, ties_move_others
from scoring.outlook.needs import (
    CERTAIN,
    IMPOSSIBLE,
    Case,
    LastGame,
    LastGameNeed,
    Seated,
    TableRivalry,
    Way,
    contest,
    to_pass_absent,
    to_pass_seated,
    ways_to_rank,
)
from scoring.standings import StandingsRow, Terms
from scoring.standings.ranking import merit
from scoring.standings.tally import Tally, tallies


def seated(*keys, **sums):
    terms = Terms(order=keys or ("total",))
    return Seated(lambda game: merit(StandingsRow(0, Tally(**sums).plus(game)), terms))


def need(rules, behind, mine, theirs, *, is_deep=False, or_level=False):
    found = LastGame(rules, is_deep).finishes(mine, theirs)
    return to_pass_seated(found, seated(), mine, seated(total=behind), theirs, or_level=or_level)


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (0, 1, LastGameNeed(True, 12400, 12400)),  # The places are worth 40 pt of the 52.3.
        (0, 2, CERTAIN),
        (1, 2, LastGameNeed(True, 32400, 32400)),
        (1, 3, LastGameNeed(True, 12400, 12400)),
        (1, 0, IMPOSSIBLE),
    ],
)
def test_a_plain_rule_gives_a_plain_gap(mine, theirs, expected):
    assert need(preset("m-league"), 52300, mine, theirs) == expected


def test_a_leader_may_finish_behind_and_being_level_is_not_being_ahead():
    assert need(preset("m-league"), -50000, 1, 0).sure == -9900
    assert need(preset("m-league"), -50000, 1, 0, or_level=True).sure == -10000


def test_rounding_leaves_a_band_in_which_it_depends():
    assert need(preset("tenhou-rounded"), 25000, 1, 2) == LastGameNeed(True, 5100, 6000)


def test_a_bust_is_a_case_of_its_own():
    assert need(preset("club"), 170000, 0, 3) == LastGameNeed(True, 90100, 90100)
    assert need(preset("club"), 170000, 0, 3, is_deep=True) == LastGameNeed(True, 50100, 50100)


def test_floating_uma_is_told_by_the_number_who_float():
    game = LastGame(preset("jpml"))
    me, rival = seated(), seated(total=20000)
    cases = game.cases(
        game.finishes(0, 1), lambda found: to_pass_seated(found, me, 0, rival, 1, or_level=False)
    )
    gaps = {(1,): 7100, (2,): 16100, (3,): 15100}
    assert cases == [Case(count, LastGameNeed(True, gap, gap)) for count, gap in gaps.items()]


def test_a_rank_takes_points_against_the_absent_and_a_number_of_those_at_the_table():
    game, me = LastGame(preset("tenhou")), seated()
    table = contest(game, me, 0, {7: seated(total=900000), 8: seated(total=70000), 9: seated()})
    assert table == TableRivalry(lost=1, open=[8])
    absent = [merit(StandingsRow(0, Tally(total=total)), Terms()) for total in (60000, 10000)]
    assert ways_to_rank(game, me, 0, 1, table, absent) == []
    assert ways_to_rank(game, me, 0, 3, table, absent) == [
        Way(CERTAIN, rivals=1),
        Way(LastGameNeed(False, 50000, 50000), rivals=0),
    ]


# Small enough to settle every table there is.
SMALL = {"start": 1000, "return_points": 2000}
FLOATING = {"float_line": 1000, "uma_by_floaters": {1: (6, -1, -2, -3), 3: (3, 2, 1, -6)}}
EVENTS = [
    {"key": "big", "name": "b", "amount": 1, "payer": "each", "when": {"min_points": 2050}},
    {
        "key": "kubi",
        "name": "k",
        "amount": -1,
        "payer": "top",
        "when": {"place": [2], "max_points": 900},
    },
]
RULES = {
    "capped": preset("club").changed(**SMALL, floor=-300),
    "floating": preset("jpml").changed(**SMALL, bust="at-zero", **FLOATING),
    "marks apart": preset("m-tomo").changed(**SMALL, **FLOATING),
    "three": preset("parlor-3p").changed(**SMALL, floor=-500, rounding="toward-return", tobi=1),
    "no bust": preset("tenhou-3p").changed(**SMALL, bust="never", rounding="half-up", ties="split"),
    "own events": preset("club").changed(**SMALL, floor=-300, rounding="up", events=EVENTS),
    "from the return": preset("tenhou-3p").changed(**SMALL, rounding="half-from-return"),
    "no oka": preset("parlor-3p").changed(
        **SMALL, floor=None, oka=False, rounding="toward-lower", ties="split", events=EVENTS
    ),
}
BY_PLACE = preset("tenhou").changed(count_points=False, uma=(4, 2, 1, 0), rounding="up")


@pytest.fixture
def _shallow(monkeypatch):
    monkeypatch.setattr("scoring.outlook.finishes.DEPTH", 600)


@cache
def every_finish(name):
    """Best first, as (points as capped, places, tallies, whether deep, floaters)."""
    rules, found = RULES[name], []
    lowest = lowest_points(rules)
    for rest in product(range(lowest, 2600, 100), repeat=rules.players - 1):
        points = (rules.table_total - sum(rest), *rest)
        deep = [rules.is_bust(held) or held < (rules.floor or lowest) for held in points]
        if list(points) == sorted(points, reverse=True) and not deep[-2]:
            settlement = settle(game := Game(points=points), rules)
            caps = [sum(x.points for x in lines if x.kind == "cap") for lines in settlement.lines]
            counted = [held + cap for held, cap in zip(points, caps, strict=True)]
            floaters = sum(held >= rules.floats_from for held in points)
            found.append(
                (counted, settlement.places, tallies(game, settlement), deep[-1], floaters)
            )
    return found


def with_places_alone(name, places, is_deep):
    if ties_move_others(RULES[name]):
        places = range(RULES[name].players)
    return [
        (points, games, floaters)
        for points, held, games, deep, floaters in every_finish(name)
        if deep == is_deep and all(held.count(place + 1) == 1 for place in places)
    ]


def assert_true_of(need, outcomes, is_exact):
    """`outcomes` are (the figure, whether it was enough)."""
    wins, losses = ([figure for figure, won in outcomes if won is way] for way in (True, False))
    if need.is_certain or need.is_impossible:
        assert not (losses if need.is_certain else wins)
        return
    assert all(figure >= need.may for figure in wins)
    assert need.sure is None or all(figure < need.sure for figure in losses)
    if is_exact and wins and losses:
        assert need.may == need.sure
        assert max(losses) < need.sure <= min(wins)


def test_where_points_do_not_count_the_places_decide():
    assert need(BY_PLACE, 1900, 0, 1) == CERTAIN
    assert need(BY_PLACE, 2000, 0, 1) == IMPOSSIBLE
    assert need(BY_PLACE, 2000, 0, 2) == CERTAIN


def test_an_event_on_points_is_the_one_way_where_points_do_not_count():
    rules = BY_PLACE.changed(events=[EVENTS[0] | {"when": {"place": [1], "min_points": 60000}}])
    target = seated().after(Tally(total=5000))
    found = to_pass_absent(LastGame(rules).finishes(0), seated(), 0, target, or_level=False)
    assert found == LastGameNeed(False, 60000, 60000)


def test_too_many_lines_are_not_gone_through():
    events = [EVENTS[0] | {"key": f"e{n}", "when": {"min_points": 10000 * n}} for n in range(4)]
    assert is_foreseeable(BY_PLACE.changed(events=events[:3]))
    assert not is_foreseeable(BY_PLACE.changed(events=events))


def best_only(total, worst):
    return Seated(lambda game: (-total - max(0, game.total - worst),), adds_up=False)


def pair_near(dice, own, other):
    """Two players for whom a finish like this one is a close thing."""
    behind = own.total - other.total + 100 * dice.randint(-8, 8)
    marks = own.marks - other.marks
    return dice.choice(
        [
            (seated(), seated(total=behind)),
            (seated("total", "top_rate"), seated("total", "top_rate", total=behind)),
            (seated("marks", "total"), seated("marks", "total", total=behind, marks=marks)),
            (seated("average", games=1, total=2 * other.total - own.total), seated("average")),
            (best_only(0, own.total), best_only(200, other.total)),
        ]
    )


@pytest.mark.usefixtures("_shallow")
@pytest.mark.parametrize("name", RULES)
def test_what_is_needed_against_a_seated_rival_holds_for_every_table(name):
    rules, dice, bounded = RULES[name], Random(name), 0
    for (mine, theirs), is_deep in product(permutations(range(rules.players), 2), (False, True)):
        game = LastGame(RULES[name], is_deep)
        tables = with_places_alone(name, (mine, theirs), is_deep)
        for _points, games, _floaters in dice.sample(tables, min(2, len(tables))):
            me, rival = pair_near(dice, games[mine], games[theirs])
            cases = game.cases(
                game.finishes(mine, theirs),
                lambda found: to_pass_seated(found, me, mine, rival, theirs, or_level=False),  # noqa: B023
            )
            for points, games, floaters in tables:
                (need,) = [need for counts, need in cases if floaters in counts or not counts]
                figure = points[mine] - points[theirs] * need.is_lead
                is_ahead = me.after(games[mine]) < rival.after(games[theirs])
                assert_true_of(need, [(figure, is_ahead)], is_exact=False)
            bounded += any(need.sure is not None for _counts, need in cases)
    assert bounded >= 8


@pytest.mark.usefixtures("_shallow")
@pytest.mark.parametrize("name", ["capped", "floating"])
def test_with_no_rounding_a_gap_is_exact(name):
    dice = Random(name)
    for (mine, theirs), is_deep in product(permutations(range(4), 2), (False, True)):
        game = LastGame(RULES[name], is_deep)
        tables = with_places_alone(name, (mine, theirs), is_deep)
        _points, games, count = dice.choice(tables)
        behind = games[mine].total - games[theirs].total
        found = [f for f in game.finishes(mine, theirs) if f.floaters == count]
        found = found if name == "floating" else game.finishes(mine, theirs)
        need = to_pass_seated(found, seated(), mine, seated(total=behind), theirs, or_level=False)
        outcomes = [
            (points[mine] - points[theirs], games[mine].total - games[theirs].total > behind)
            for points, games, floaters in tables
            if floaters == count or name == "capped"
        ]
        assert_true_of(need, outcomes, is_exact=True)


@pytest.mark.usefixtures("_shallow")
@pytest.mark.parametrize("name", RULES)
def test_what_is_needed_against_an_absent_rival_holds_for_every_table(name):
    dice, me = Random(name), seated()
    for mine, is_deep in product(range(RULES[name].players), (False, True)):
        game = LastGame(RULES[name], is_deep)
        tables = with_places_alone(name, [mine], is_deep)
        for _points, games, _floaters in dice.sample(tables, min(3, len(tables))):
            target, found = me.after(games[mine]), game.finishes(mine)
            outcomes = [
                (points[mine], me.after(each[mine]) <= target) for points, each, _ in tables
            ]
            need = to_pass_absent(found, me, mine, target, or_level=True)
            assert_true_of(need, outcomes, is_exact=name == "capped")


@pytest.mark.usefixtures("_shallow")
@pytest.mark.parametrize(("name", "is_deep"), [("capped", True), *product(RULES, [False])])
def test_the_ways_to_a_rank_hold_for_every_table(name, is_deep):
    game, dice, me = LastGame(RULES[name], is_deep), Random(name), seated()
    seats = range(game.rules.players)
    tables = with_places_alone(name, seats, is_deep)
    for mine, rank in product(seats, (1, 2, 4)):
        near, others = dice.choice(tables)[1], [place for place in seats if place != mine]
        rivals = {p: seated(total=near[mine].total - near[p].total + 100) for p in others}
        absent = sorted((-near[mine].total + 100 * dice.randint(-9, 9),) for _ in range(3))
        table = contest(game, me, mine, rivals)
        ways = ways_to_rank(game, me, mine, rank, table, absent)
        for (points, games, _floaters), order in product(tables[::7], permutations(others)):
            own = me.after(games[mine])
            theirs = {
                key: rivals[key].after(games[p]) for key, p in zip(others, order, strict=True)
            }
            is_reached = sum(each < own for each in (*theirs.values(), *absent)) < rank
            held_off = sum(own <= theirs[key] for key in table.open)
            needs = [way.points for way in ways if way.rivals <= held_off]
            for need in needs:
                if not is_reached:
                    assert_true_of(need, [(points[mine], False)], is_exact=False)
            assert not is_reached or any(n.is_certain or points[mine] >= n.may for n in needs)
