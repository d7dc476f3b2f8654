import pytest

from club.seasons.models import round_names
from tests.tournaments.making import make_tournament, seat_round
from tests.tournaments.organising import at, play_round, send

FINAL, SEMI = "Final", "Semi-final"


@pytest.mark.parametrize(
    ("tables", "cuts", "planned", "expected"),
    [
        ([1, 1], [], 2, {}),
        ([3], [1], 2, {}),
        ([3, 1], [1], 4, {2: FINAL}),
        ([3, 1, 1], [1], 3, {2: "Final, round 1", 3: "Final, round 2"}),
        ([3, 2, 1], [1, 2], 0, {2: SEMI, 3: FINAL}),
        ([3, 1, 1], [1, 2], 0, {2: SEMI, 3: FINAL}),  # Withdrawals left one table, and a bye.
        ([4, 2, 1, 1], [1, 2, 3], 0, {3: SEMI, 4: FINAL}),
        ([3, 2], [1], 3, {2: SEMI}),
        ([3, 2], [1], 2, {}),
        ([3, 2, 2], [1], 4, {}),
        ([5, 4, 2, 1], [1, 2, 3], 4, {3: SEMI, 4: FINAL}),
    ],
)
def test_which_rounds_have_a_name(club, tables, cuts, planned, expected):
    cup = make_tournament(4, planned_rounds=planned)
    for count in tables:
        seat_round(cup, *[(1, 2, 3, 4)] * count)
    for after in cuts:
        cup.cuts.create(after=after, carry="all")
    assert round_names(cup) == expected
    cup.cuts.update(others_play_on=True)
    assert round_names(cup)[2] == "Round 2"


@pytest.mark.parametrize(("finalists", "name"), [(4, SEMI), (8, "Round 2")])
def test_a_semi_final_keeps_its_name_when_the_others_play_beside_the_final(club, finalists, name):
    cup = make_tournament(12)
    for count in (3, 2, 2):
        seat_round(cup, *[(1, 2, 3, 4)] * count)
    cup.cuts.create(after=1, carry="all")
    cup.cuts.create(after=2, carry="all", others_play_on=True)
    cup.entrants.filter(number__lte=finalists).update(cuts_passed=2)
    assert [round_names(cup)[number] for number in (2, 3)] == [name, "Round 3"]


def test_no_page_or_print_calls_the_final_by_its_number(as_staff):
    cup = make_tournament(8, round_minutes=50)
    seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8))
    play_round(cup, 1)
    send(as_staff, at(cup, "cut"), "Make the cut")

    def check(*addresses):
        for address in addresses:
            page = as_staff.get(address).text
            assert (FINAL in page, "ound 2" in page) == (True, False), address

    check(*(at(cup, each) for each in ("home", "screen", "seating", "clock", "cards", "reveal")))
    check(*(at(cup, each, 2) for each in ("round", "enter", "slips", "wall")))
    play_round(cup, 2)
    check(*(at(cup, each) for each in ("home", "table", "screen", "penalties")))
    check(at(cup, "standings_sheet", 2), at(cup, "player", cup.entrants.get(number=1).member_id))


def test_the_next_step_leads_through_a_semi_final_to_the_final(as_staff):
    cup = make_tournament(12, planned_rounds=3)
    seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))
    play_round(cup, 1)
    send(as_staff, at(cup, "cut"), "Make the cut", size=8)
    send(as_staff, at(cup, "draw"), "Draw tables")
    play_round(cup, 2)
    step = as_staff.get(at(cup, "home")).context["step"]
    assert (step.state, step.action) == ("Semi-final is over.", "Cut to a final")
