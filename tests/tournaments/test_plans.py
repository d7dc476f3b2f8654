import pytest

from club.tournaments.pasting.plan import read_plan
from club.tournaments.progress import Progress
from club.tournaments.services.attendance import withdraw
from scoring import Refusal
from tests.tournaments.making import make_tournament
from tests.tournaments.organising import at, member, numbers, send

PLAN = [{1: [1, 2, 3, 4], 2: [5, 6, 7, None]}, {1: [5, 2, 7, 4], 2: [1, 6, 3, None]}]
BY_TABLE = [
    "1 2 3 4\n5 6 7 8\n5 2 7 4\n1 6 3 8",
    "Round 1\nTable 1 1 2 3 4\nTable 2 5 6 7 filler\n\nRound 2\nA 5 2 7 4\nB 1 6 3 8",
    "回戦\t卓\t東\t南\t西\t北\n1\t1\t1\t2\t3\t4\n\t2\t5\t6\t7\t8\n2\t1\t5\t2\t7\t4\n\t2\t1\t6\t3\t8",
    "1回戦,A卓,P01,P02,P03,P04\n,B卓,P05,P06,P07,黒子\n2回戦,A卓,５,２,７,４\n,B卓,1,6,3,黒子1",
    "卓\t1回戦\t\t\t\t2回戦\n1\t1\t2\t3\t4\t5\t2\t7\t4\n2\t5\t6\t7\t8\t1\t6\t3\t8",
    "Note,S,E,W,N,Table\nby the door,2,1,3,4,1\n,6,5,7,8,2\n,2,5,7,4,1.0\n,6,1,3,8,2",
    "\tA卓\tB卓\n第1回戦\t1-2-3-4\t5-6-7-8\n第2回戦\t5-2-7-4\t1-6-3-8",
]
SEATS = ["1東 2東", "1南 1南", "1西 2西", "1北 1北", "2東 1東", "2南 2南", "2西 1西"]
BY_PLAYER = [
    "No 2回戦 1回戦\n" + "\n".join(f"{n} {s[3:]} {s[:2]}" for n, s in enumerate(SEATS, 1)),
    "\n".join(f"{seats} {n}" for n, seats in enumerate(SEATS, 1)),
    "R1 Name R2 No\n"
    + "\n".join(s.replace(" ", f" P0{n} ") + f" {n}" for n, s in enumerate(SEATS, 1)),
    "\n".join(f"{n} {seats}" for n, seats in enumerate(SEATS, 1)),
    "No,Name,Team,R1,R2\n"
    + "\n".join(f"{n},P0{n},A,{s.replace(' ', ',')}" for n, s in enumerate(SEATS, 1)),
    "\t1\t2\nP01\tA-E\tB-E\nP02\tA-S\tA-S\nP03\tA-W\tB-W\nP04\tA-N\tA-N\n"
    "P05\tB-E\tA-E\nP06\tB-S\tB-S\nP07\tB-W\tA-W\n黒子\tB-N\tB-N",
]


@pytest.fixture
def seven(club):
    return Progress(make_tournament(7))


def read(now, text, by_player=False):
    number = {pk: each.number for pk, each in now.entrants.items()}
    drafts = read_plan(now, text, by_player=by_player)
    return [{n: list(map(number.get, t)) for n, t in each.seating.items()} for each in drafts]


def test_every_layout_gives_the_same_plan(seven):
    for text in BY_TABLE + BY_PLAYER:
        assert read(seven, text, text in BY_PLAYER) == PLAN, text


def test_seats_are_shared_out_where_the_plan_gives_none(seven):
    rounds = read(seven, "\n".join(f"{n}" + f" {'AB'[n > 4]}" * 4 for n in range(1, 8)), True)
    assert sorted(each[1].index(1) for each in rounds) == [0, 1, 2, 3]


def test_a_faulty_plan_is_refused_with_its_cause(seven):
    for text, by_player, words in [
        ("1 2 3 4\n5 6 7 91", False, "Line 2: no entrant has the name or number “91”"),
        ("1 2 3 4\n5 6 7", False, "Line 2 doesn’t have 4 players"),
        ("A 1 2 3 4\nB 5 6 6 8", False, "In round 1, P06 would have two seats"),
        ("A 1 2 3 8", False, "In round 1, P04 / P05 / P06 / P07 would have no table"),
        ("100 1 2 3 4", False, "numbered from 1 to 99"),
        ("hello", False, "No tables were found"),
        ("1 A\n2 A\n3 A\n4 A\n5 A\n6 B\n7 B", True, "table 1 would have 5 players"),
        ("1 A\n2 A\n3 A\n4 what\n5 B\n6 B\n7 B", True, "Line 4: “what” is not a table"),
        ("No R1 R2\n1 A ??\n2 A ??", True, "Line 2: “\\?\\?” is not a table"),
        ("P01 A\nP02 A\nPo3 A\nP04 A", True, "Line 3: no entrant"),
    ]:
        with pytest.raises(Refusal, match=words):
            read(seven, text, by_player)


def test_a_plan_is_stored_with_a_filler_for_whoever_has_withdrawn(as_staff):
    cup = make_tournament(8)
    withdraw(cup, member(cup, 8), None)
    send(as_staff, at(cup, "plan"), "Use this plan", text=BY_TABLE[0])
    assert numbers(cup) == PLAN
