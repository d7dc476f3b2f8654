"""Random rule sets, and games that they accept. Ties, busts and odd steps come up often."""

from decimal import Decimal
from functools import cache, lru_cache

from hypothesis import strategies as st

from scoring import Game, MarkedEvent, OwnEvent, Rules, When, Yakuman
from scoring.game import SEATS
from scoring.rules import PRICED_IN_UNIT


# Strategies are cached, as making and checking one takes longer than drawing from it.
@cache
def zero_sum(size, limit):
    free = st.lists(st.integers(-limit, limit), min_size=size - 1, max_size=size - 1)
    return free.map(lambda values: (*values, -sum(values)))


@lru_cache(maxsize=None, typed=True)
def one_of(*values):
    return st.sampled_from(values)


@cache
def uma_rows(players, step):
    return zero_sum(players, 99).map(lambda row: [amount * step for amount in row])


@cache
def yakuman_among(seats):
    return st.builds(
        lambda order, ron, multiple: Yakuman(
            winner=order[0], discarder=order[1] if ron else None, multiple=multiple
        ),
        st.permutations(seats),
        st.booleans(),
        st.integers(1, 3),
    )


@cache
def some_of(seats):
    return st.lists(st.sampled_from(seats), unique=True)


@st.composite
def rule_sets(draw):
    players = draw(one_of(4, 3))
    start = draw(one_of(25000, 30000, 35000))
    unit = draw(one_of("pt", "marks"))
    step = Decimal("0.1") if unit == "pt" else 1
    rows = uma_rows(players, step)
    return Rules(
        name="Random",
        players=players,
        start=start,
        return_points=start + draw(one_of(5000, 0, 1000, -2000)),
        floor=draw(one_of(None, 0, -4500, -10000)),
        rounding=draw(one_of("none", "half-up", "half-down", "down", "toward-return")),
        ties=draw(one_of("split", "split-top", "seat")),
        deposits=draw(one_of("top", "lost")),
        bust=draw(one_of("below-zero", "at-zero", "never")),
        unit=unit,
        mark_value=draw(one_of(10, 0, 3)),
        uma=draw(rows),
        uma_by_floaters=draw(st.dictionaries(st.integers(0, players), rows, max_size=2)),
        float_line=draw(one_of(None, start, start + 500)),
        chip_value=draw(one_of(Decimal("0.5"), 0, 2)),
        chombo=draw(one_of(20, 0, Decimal("7.5"))),
        fee=draw(one_of(500, 0)),
        top_fee=draw(one_of(101, 0, 200)),
        **{key: draw(one_of(1, 0, 2, 25)) * step for key in PRICED_IN_UNIT},
    )


@st.composite
def table_points(draw, rules, total):
    """`tied` players hold the same points, usually the most."""
    tied = draw(st.integers(1, rules.players))
    if tied == rules.players and total % (100 * tied) == 0:
        return [total // tied] * tied
    tied = min(tied, rules.players - 1)
    lead = 100 * draw(st.integers(0, 400))
    points = [total // (100 * rules.players) * 100 + lead] * tied
    while len(points) < rules.players - 1:
        points.append(draw(one_of(0, points[-1]) | st.integers(-300, 300).map(lambda n: 100 * n)))
    return draw(st.permutations([*points, total - sum(points)]))


@st.composite
def games(draw, rules):
    seats = SEATS[: rules.players]
    deposits = draw(one_of(0, 1000, 2000, 5000))
    gap = draw(one_of(0, 0, 0, 100, -700, 1000))
    points = draw(table_points(rules, rules.players * rules.start - deposits - gap))
    held = dict(zip(seats, points, strict=True))
    leaders = [seat for seat in seats if held[seat] == max(points)]
    share_first = len(leaders) > 1 and rules.ties != "seat"
    return Game(
        points=points,
        deposits=deposits,
        unbalanced=bool(gap),
        yakitori=sorted(draw(some_of(seats)), key=SEATS.index),
        busted_by={
            seat: draw(one_of(*(other for other in seats if other != seat)))
            for seat in seats
            if rules.is_bust(held[seat]) and draw(st.booleans())
        },
        yakuman=draw(st.lists(yakuman_among(seats), max_size=2)),
        chips=draw(st.none() | zero_sum(rules.players, 9)),
        chombo=draw(st.none() | st.tuples(*[st.integers(0, 2)] * rules.players)),
        dice=draw(one_of(None, *leaders)) if share_first else None,
    )


@st.composite
def tables(draw):
    rules = draw(rule_sets())
    return draw(games(rules)), rules


@st.composite
def own_rule_sets(draw):
    """A rule with a house's own keys as well."""
    rules = draw(rule_sets())
    step = 1 if rules.counts_marks else Decimal("0.1")
    amounts = st.integers(-101, 101).map(lambda steps: steps * step)
    oka, count_points = draw(one_of((True, True), (False, True), (True, False)))
    any_row = st.lists(amounts, min_size=rules.players, max_size=rules.players)
    conditions = st.builds(
        When,
        place=one_of(None, (1,), (2, 3)),
        min_points=one_of(None, None, 0),
        max_points=one_of(None, None, 29900),
    )
    events = [
        OwnEvent(
            key=f"e{number}",
            name=f'一発 "[events]" {number}',
            amount=draw(amounts),
            payer=draw(one_of("split", "top", "each", "nobody")),
            when=draw(st.none() | conditions),
        )
        for number in range(draw(one_of(3, 1, 2)))
    ]
    return rules.changed(
        oka=oka,
        count_points=count_points,
        uma=rules.uma if oka and count_points else draw(any_row),
        rounding=draw(one_of("up", "toward-lower", "half-from-return", rules.rounding)),
        events=events,
    )


@st.composite
def own_tables(draw):
    rules = draw(own_rule_sets())
    marked = []
    for event in rules.marked_events * 2:
        holder, other, *_rest = draw(st.permutations(SEATS[: rules.players]))
        paid_by = draw(one_of(None, other)) if event.payer != "nobody" else None
        count = draw(one_of(1, 2, 99))
        marked.append(MarkedEvent(key=event.key, seat=holder, count=count, paid_by=paid_by))
    return draw(games(rules)).model_copy(update={"events": tuple(marked)}), rules
