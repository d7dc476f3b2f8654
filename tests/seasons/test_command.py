import csv
import io
from datetime import date

import pytest
from django.core.management import CommandError

from club.ledger.adjustments import adjust
from club.ledger.models import Adjustment
from club.ledger.rule_sets import default_rule_set
from club.members.roster import change_member
from club.seasons.models import Membership, Team
from club.seasons.teams import save_team
from tests.cast import POINTS
from tests.seasons.using import entries, standings


@pytest.fixture
def games(play):
    """佐藤 has +62.3, −49.0 and −49.0, and 鈴木 +8.1, −21.4 and −21.4. The last is in May."""
    play()
    play(POINTS[::-1], day=date(2026, 4, 11))
    play(POINTS[::-1], day=date(2026, 5, 1))


def column(key, *flags):
    return {entry["name"]: entry[key] for entry in entries(*flags)}


def test_best_changes_the_total_and_the_rank_and_nothing_else(games):
    assert column("total", "--best", "2") == {
        "田中": 124.6,
        "髙橋": 16.2,
        "佐藤": 13.3,
        "鈴木": -13.3,
    }
    assert list(column("rank", "--best", "1").values()) == [1, 1, 3, 3]
    plain, best = ({e["name"]: e for e in entries(*flags)} for flags in ((), ("--best", "2")))
    for name, entry in best.items():
        assert list(entry) == list(plain[name])
        assert entry | {"total": 0, "rank": 0} == plain[name] | {"total": 0, "rank": 0}


@pytest.mark.parametrize("kind", ["table", "csv", "json"])
def test_with_fewer_games_than_the_best_every_format_is_the_usual_one(games, players, kind):
    change_member(players[1], None, name="=鈴木", is_guest=True)
    flags = ("--format", kind, "--by", "rating")
    assert standings("--best", "3", *flags) == standings(*flags)


def test_best_goes_with_the_other_flags_and_keeps_adjustments(games, players):
    day = date(2026, 4, 12)
    adjust(
        Adjustment(member=players[0], rule_set=default_rule_set(), day=day, total=-300), None, "x"
    )
    assert column("total", "--best", "1", "--month", "2026-04")["佐藤"] == 62.0
    assert (
        column("total", "--best", "1", "--from", "2026-04-11", "--to", "2026-05-01")["佐藤"]
        == -49.3
    )
    assert set(column("rank", "--best", "1", "--min-games", "4").values()) == {None}
    assert column("rank", "--best", "1", "--by", "average") == column("rank", "--by", "average")
    assert entries("--best", "1", "--players", "3") == []
    first = next(csv.DictReader(io.StringIO(standings("--best", "2", "--format", "csv"))))
    assert (first["name"], first["total"], first["average"]) == ("田中", "124.6", "25.20")
    assert "+124.6" in standings("--best", "2").splitlines()[1]


def test_a_season_brings_its_dates_and_settings_and_flags_replace_them(games, spring):
    spring("春", last=date(2026, 4, 30), counting="best", best=1, min_games=3, cut=1)
    assert column("total", "--season", "春")["佐藤"] == 62.3
    assert set(column("rank", "--season", "春").values()) == {None}
    [top, *_] = entries(
        "--season", "春", "--min-games", "0", "--best", "2", "--by", "average_place"
    )
    keys = ("rank", "name", "total", "match_day_1", "match_day_2", "zone")
    assert [top[key] for key in keys] == [1, "佐藤", 13.3, 62.3, -49.0, "through"]


def test_a_seasons_players_can_be_ranked_by_their_ratings_at_its_end(games, spring):
    spring(last=date(2026, 4, 30), counting="best", best=1, cut=1)
    flags = ("--season", "spring", "--players", "4", "--by", "rating")
    for key in ("rank", "rating"):
        april = column(key, "--month", "2026-04", "--by", "rating")
        assert list(column(key, *flags).items()) == list(april.items())
    assert column("total", *flags)["佐藤"] == 62.3
    assert set(column("zone", *flags).values()) == {None}
    assert set(column("rank", *flags, "--min-games", "3").values()) == {None}


def test_teams_are_listed_in_every_format(games, spring, players):
    team = Team(season=spring(columns="none"), name="=A")
    save_team(team, [Membership(member=member) for member in players[:2]], None)
    flags = ("--season", "spring", "--teams")
    [entry] = entries(*flags)
    assert (entry["name"], entry["games"], entry["total"], entry["places"]) == (
        "=A",
        6,
        -70.4,
        [1, 1, 2, 2],
    )
    assert standings(*flags, "--format", "csv").splitlines()[1].startswith("1,'=A,6,-70.4,")
    assert standings(*flags).splitlines()[1].split()[:4] == ["1", "=A", "6", "−70.4"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--best 0", "--best must be 1 or more"),
        ("--teams", "--teams needs --season"),
        ("--season Autumn", "There is no season “Autumn”. The latest are: Spring."),
        ("--season Spring --month 2026-04", "has its own days"),
        ("--season Spring --teams", "has no teams"),
        ("--season Spring --teams --by rating", "“rating” can't rank"),
        ("--season Spring --players 3", "has its own days"),
        ("--season Spring --by luck", "can't rank"),
        ("--season Spring --min-games -1", "0 or more"),
    ],
)
def test_bad_flags_get_a_sentence(spring, flags, message):
    spring()
    with pytest.raises(CommandError, match=message):
        standings(*flags.split())
