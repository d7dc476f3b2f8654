"""These have no database, which the command must not need."""

import io
import json

import pytest
from django.core.management import CommandError, call_command


def seating(arguments):
    out = io.StringIO()
    call_command("seating", *arguments.split(), stdout=out)
    return json.loads(out.getvalue())


def test_it_prints_rounds_of_tables_of_players_numbered_from_one():
    rounds = seating("--players 16 --rounds 5 --seed 3")
    assert [[len(table) for table in tables] for tables in rounds] == [[4] * 4] * 5
    assert sorted(player for table in rounds[0] for player in table) == list(range(1, 17))
    assert rounds == seating("--players 16 --rounds 5 --seed 3")
    assert rounds != seating("--players 16 --rounds 5")


def test_whoever_sits_out_is_at_no_table():
    rounds = seating("--players 4 --rounds 4 --seats 3")
    assert sorted(10 - sum(table) for [table] in rounds) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--players 3 --rounds 1", "needs 4 players"),
        ("--players -4 --rounds 1", "needs 4 players"),
        (f"--players {10**30} --rounds 1", "at most 400"),
        ("--players 8 --rounds 0", "from 1 to 50"),
        ("--players 8 --rounds 1 --seats 0", "3 or 4 seats"),
        ("--players many --rounds 1", "--players"),
    ],
)
def test_bad_input_gets_a_sentence(arguments, words):
    with pytest.raises(CommandError, match=words):
        seating(arguments)
