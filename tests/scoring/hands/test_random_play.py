"""Seeded random games under random rules."""

from contextlib import suppress
from itertools import product
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from scoring import Play, Refusal, preset, read_rules, settle, write_rules
from scoring.game import SEATS
from scoring.hands import Hand, fu_choices, needs, replay, start, step, yakuman_choices
from scoring.presets import PRESETS
from tests.scoring.hands.tabletop import draw, ron, table, win, yakuman

FREE_KEYS = {
    key: (False, True) if field.annotation is bool else get_args(field.annotation)
    for key, field in Play.model_fields.items()
    if field.annotation is bool or get_origin(field.annotation) is Literal
}


def random_rules(dice):
    rules = preset(dice.choice(list(PRESETS))).changed(
        bust=dice.choice(["below-zero", "at-zero", "never"]),
        ties=dice.choice(["seat", "split", "split-top"]),
        start=dice.choice([8000, 25000]),
    )
    return rules.with_play(**{key: dice.choice(values) for key, values in FREE_KEYS.items()})


def random_hand(dice, players):
    seats = dice.sample(SEATS[:players], players)

    def some(chance):
        return [seat for seat in seats if dice.random() < chance]

    def won(winner, discarder):
        if dice.random() < 0.04:
            return win(winner, discarder, None, yakuman=2, liable=dice.choice([None, *seats]))
        return win(winner, discarder, dice.choice([1, 1, 2, 3, 4, 6]), dice.choice([25, 30, 70]))

    outcomes = [
        {"wins": [won(seats[0], None)]},
        {"wins": [won(seats[0], seats[1])]},
        {"wins": [won(seat, seats[0]) for seat in seats[1 : dice.randint(3, 4)]]},
        draw(some(0.5), some(0.08)),
        {"draw": "abortive"},
        {"chombo": seats[0]},
        {},
    ]
    return dice.choices(outcomes, [5, 6, 1, 4, 1, 1, 1])[0] | {
        "riichi": some(0.25),
        "fined": some(0.05),
        "wareme": dice.choice(seats),
        "dice": [dice.randint(1, 6), dice.randint(1, 6)],
        "time_up": dice.random() < 0.02,
    }


def random_steps(dice, rules):
    state = start(rules)
    while not state.finished:
        with suppress(Refusal):
            played = step(state, Hand.parse(random_hand(dice, rules.players)), rules)
            state = played.after
            yield played


@pytest.mark.parametrize("seed", range(6))
def test_points_and_sticks_are_conserved_and_every_state_settles(seed):
    dice = Random(seed)
    for _game in range(40):
        rules = random_rules(dice)
        steps = list(random_steps(dice, rules))
        for played in steps:
            after = played.after
            assert sum(after.points) + after.deposits == rules.table_total
            assert all(due.points > 0 and due.points % 100 == 0 for due in played.payments)
            assert played.changes == tuple(
                sum(due.points * ((due.payee == p) - (due.payer == p)) for due in played.payments)
                for p in range(rules.players)
            )
            assert not (played.wins and after.deposits)
            assert len(settle(after.game(), rules).results) == rules.players
        stored = [played.hand.as_json() for played in steps]
        assert replay(stored, read_rules(write_rules(rules))).steps == tuple(steps)


def every_win(rules, winner, discarder):
    for han in range(1, 16):
        for fu in fu_choices(han, rules, tsumo=discarder is None) or [None]:
            yield ron(winner, discarder, han, fu)
    for multiple in yakuman_choices(rules):
        yield yakuman(winner, discarder, multiple)


def by_brute_force(state, rules, so_far):
    """Plays and settles every possible win, and keeps each that does better than all cheaper."""

    def standing(hand, player):
        played = step(state, Hand.parse(hand | so_far), rules)
        placed = settle(played.after.game(), rules).places
        return played, (placed[player], placed.count(placed[player]) > 1)

    for player, payer in product(range(rules.players), [None, *range(rules.players)]):
        if player == payer:
            continue
        best = standing({"stop": True}, player)[1]
        wins = every_win(rules, SEATS[player], None if payer is None else SEATS[payer])
        outcomes = (standing(hand, player) for hand in wins)
        for base, reached in sorted((played.wins[0].call.base, at) for played, at in outcomes):
            if reached < best:
                yield player, payer, *reached, base
                best = reached


@pytest.mark.parametrize("seed", range(30))
def test_the_smallest_wins_agree_with_brute_force(seed):
    dice = Random(seed)
    rules = random_rules(dice).changed(start=25000)
    behind = [0, 0, 1000, 1000, 2000, 6000, 15000]  # Round, so that sticks and wins make ties.
    points = [25000 - dice.choice(behind) for _ in range(rules.players - 1)]
    left = rules.table_total - sum(points) - dice.choice([0, 1000])
    points.insert(dice.randrange(rules.players), left)
    state = table(rules, f"E{rules.players}-{dice.randrange(2)}", points)
    seats = SEATS[: rules.players]
    so_far = {"riichi": dice.sample(seats, dice.randrange(3)), "wareme": dice.choice(seats)}
    so_far["dice"] = [2, dice.randint(1, 2)]
    found = needs(state, rules, Hand.parse(so_far))
    assert found
    assert {(*need[:3], need.is_tied, need.call.base) for need in found} == {
        *by_brute_force(state, rules, so_far)
    }


def test_a_leader_whose_riichi_costs_the_lead_is_told_how_to_regain_it():
    rules = preset("club")
    state = table(rules, "S4-0", [31700, 15900, 31500, 20900])
    own = [need for need in needs(state, rules, Hand(riichi=("E",))) if need.player == 0]
    assert [(need.place, need.call.worded()) for need in own] == [(1, "300・500")] + [
        (1, "1,000")
    ] * 3


def test_a_tie_is_enough_only_where_the_rule_lets_it_be():
    def smallest(rules):
        state = table(rules, "S4-0", [33900, 30000, 20000, 16100])
        found = next(need for need in needs(state, rules) if need[:2] == (1, 2))
        return found.place, found.call.worded(), found.win.han, found.win.fu, found.ends_game

    assert smallest(preset("club")) == (1, "3,900", 3, 30, True)
    assert smallest(preset("tenhou")) == (1, "4,500", 2, 70, True)
