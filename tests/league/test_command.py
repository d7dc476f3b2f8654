import csv
import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from wcwidth import wcswidth

from club.ledger.rule_sets import adopt
from club.members.changes import change_settings
from club.members.roster import add_member, change_member
from scoring import preset
from tests.cast import NAMES

pytestmark = pytest.mark.usefixtures("club")


def printed(*flags):
    out = io.StringIO()
    call_command("standings", *flags, stdout=out)
    return out.getvalue()


def listed(key, *flags):
    return [row[key] for row in json.loads(printed("--format", "json", *flags))]


def test_json_has_every_measure(play):
    play()
    assert json.loads(printed("--format", "json"))[0] == {
        "rank": 1,
        "name": "佐藤",
        "games": 1,
        "total": 62.3,
        "marks": 3,
        "average": 62.3,
        "places": [1, 0, 0, 0],
        "average_place": 1,
        "top_rate": 1,
        "top_two_rate": 1,
        "last_avoided_rate": 1,
        "busts": 0,
        "yakitori": 0,
        "yakuman": 0,
        "chips": 0,
        "guest": False,
        "staff": False,
    }


def test_an_empty_ledger_gives_an_empty_list_or_a_header():
    assert printed("--format", "json") == "[]\n"
    assert printed("--format", "csv").startswith("rank,name,games,total,marks,")
    assert printed("--format", "csv").count("\n") == printed().count("\n") == 1


@pytest.mark.parametrize(
    ("flags", "games"),
    [
        ("", 3),
        ("--month 2026-04", 2),
        ("--from 2026-04-11", 2),
        ("--to 2026-04-10", 1),
        ("--from 2026-04-11 --to 2026-04-11", 1),
    ],
)
def test_both_ends_of_a_period_count(play, flags, games):
    for day in (date(2026, 4, 10), date(2026, 4, 11), date(2026, 5, 1)):
        play(day=day)
    assert listed("games", *flags.split()) == [games] * 4


def test_total_ranks_unless_told_and_equals_share_a_rank(play):
    change_settings(None, rank_by="games")
    play()
    assert listed("rank") == [1, 2, 3, 4]
    assert listed("rank", "--by", "top_two_rate") == [1, 1, 3, 3]


def test_the_clubs_minimum_is_for_months_and_guests_never_rank(play, players):
    change_settings(None, min_games=2)
    change_member(players[0], None, is_guest=True)
    play()
    assert listed("rank") == [1, 2, 3, None]
    assert listed("guest") == [False, False, False, True]
    assert listed("rank", "--month", "2026-04") == listed("rank", "--min-games", "2") == [None] * 4
    assert listed("rank", "--month", "2026-04", "--min-games", "0") == [1, 2, 3, None]


def test_three_players_have_three_places(play, three_player):
    play((50000, 35000, 20000), names=NAMES[:3], rules=three_player)
    assert listed("places") == []
    assert listed("places", "--players", "3")[0] == [1, 0, 0]
    assert listed("name", "--rules", "sanma") == list(NAMES[:3])


def test_a_preset_means_the_games_recorded_under_it(play):
    play()
    play(rules=adopt(preset("m-league"), None))
    assert listed("games", "--rules", "m-league") == [1] * 4


def test_someone_with_no_games_has_no_averages_and_follows_those_who_do(play, adjust):
    play()
    adjust(add_member("Ann", None), date(2026, 4, 1), 1000)
    flags = ("--by", "average_place", "--min-games", "2")
    assert listed("average_place", *flags) == [1, 2, 3, 4, None]


def test_csv_keeps_names_as_text_and_numbers_as_numbers(play):
    play(names=("=1+1", "＠all", 'a,"b"', "-x"))
    rows = list(csv.DictReader(io.StringIO(printed("--format", "csv"))))
    assert [row["name"] for row in rows] == ["'=1+1", "'＠all", 'a,"b"', "'-x"]
    last = [rows[3][key] for key in ("total", "marks", "place_4", "average_place", "guest")]
    assert last == ["-49.0", "-3", "1", "4.00", "false"]


def test_the_table_lines_up_with_double_width_names(play):
    play(names=("佐藤", "Ann", "ｻﾝﾏ", "Rene\u0301e"))
    lines = printed().splitlines()
    assert [line[6:].partition("  1  ")[0].rstrip() for line in lines[1:3]] == ["佐藤", "Ann"]
    assert [len(lines[0]) - len(line) for line in lines[1:]] == [2, 0, 0, -1]
    assert len({wcswidth(line) for line in lines}) == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--month 2026-04 --to 2026-04-10", "can't be used with"),
        ("--month=", "is not a month"),
        ("--from 2026-02-30", "is not a date"),
        ("--from 2026-05-01 --to 2026-04-01", "is before the first"),
        ("--players 5", "invalid choice"),
        ("--by place_1", "can't rank"),
        ("--min-games -1", "0 or more"),
        ("--rules nothing", "No rule is named"),
        ("--rules wrc", "None of the club's rule sets"),
        ("--rules Sanma --players 4", "is a rule for 3 players"),
    ],
)
def test_bad_flags_get_a_sentence(three_player, flags, message):
    with pytest.raises(CommandError, match=message):
        printed(*flags.split())
