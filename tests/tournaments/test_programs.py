"""Recording and reading a tournament with the commands and the API."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from club.ledger.services import set_void
from club.members.models import Club, Member
from club.seasons.models import Competition
from tests.api.conftest import reader, writer  # noqa: F401
from tests.api.programs import GAME, refusal
from tests.cast import NAMES
from tests.ledger.commands import run_lines
from tests.tournaments.making import make_tournament, seat_round

OTHERS = ["A", "B", "C", "D"]


def line(number=1, **more):
    return GAME | {"tournament": "Cup", "round": number} | more


def record(*lines):
    return run_lines("record", *lines)[0]


def codes(*lines):
    return [answer.get("error", {}).get("code") for answer in record(*lines)]


def standings(*args):
    out = StringIO()
    call_command("standings", *args, format="json", stdout=out)
    return {row["name"]: row for row in json.loads(out.getvalue())}


def test_a_new_name_makes_a_tournament_of_whoever_plays_in_it(club):
    later = line(3, tournament=" cup", played_at="2026-04-11T10:00")
    first, second, third, friendly = record(line(), line(players=OTHERS), later, GAME)
    assert [each["new_tournament"] for each in (first, second, third)] == ["Cup", None, None]
    assert (third["twin"], "new_tournament" in friendly) == (None, False)
    top, table = first["results"][0], standings("--tournament", "Cup")
    rounds = [[table[name][f"round_{n}"] for n in (1, 2, 3)] for name in (NAMES[0], "A")]
    assert rounds == [[top, None, top], [top, None, None]]
    assert (len(table), table[NAMES[0]]["games"], standings()[NAMES[0]]["games"]) == (8, 2, 3)
    assert Club.load().has_tournaments
    assert str(Competition.objects.get().last) == "2026-04-11"
    assert not Competition.objects.listed()


def test_a_second_game_in_a_round_is_a_conflict_that_leaves_nothing_behind(club):
    assert codes(line(), line(), line(players=[NAMES[0], *OTHERS[1:]])) == [
        None,
        *["round_conflict"] * 2,
    ]
    assert Member.objects.count() == 4


def test_a_voided_game_makes_room_for_other_players(club):
    [wrong] = record(line(key="k"))
    set_void(wrong["game"], True, 1, None)
    assert codes(line(players=[NAMES[0], *OTHERS[1:]])) == [None]
    assert set(standings("--tournament", "Cup")) == {NAMES[0], *OTHERS[1:]}
    assert record(line(key="k"))[0]["game"] == wrong["game"]


def test_its_pages_open_although_a_round_has_no_table(as_staff):
    record(line(2))
    cup = Competition.objects.get().pk
    for name in ("table", "home", "entrants", "draw", "seating", "screen", "cards", "finish"):
        assert (
            as_staff.get(reverse(f"tournaments:{name}", args=[cup]), follow=True).status_code == 200
        )


def test_a_resend_gets_the_same_answer_and_its_key_fits_no_other_round(club):
    first, again = record(line(key="k"), line(key="k"))
    assert first == again
    assert codes(line(2, key="k"), GAME | {"key": "k"}) == ["key_conflict"] * 2


def test_bad_lines_make_no_tournament(club):
    lines = [line(0), line(51), line("1"), line(None), line(tournament=None), line(tournament=" ")]
    lines += [line(tournament="x" * 61), line(played_at="2999-01-01")]
    assert codes(*lines) == ["bad_input"] * len(lines)
    assert not Competition.objects.exists()
    assert not Club.load().has_tournaments


def test_an_organisers_tournament_takes_only_its_entrants_as_they_are_drawn(club):
    cup = make_tournament([*NAMES, *OTHERS])
    table, _other = seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8))
    lines = [line(players=[*NAMES[:3], name]) for name in ("Stranger", "A", NAMES[3])]
    assert codes(*lines) == ["bad_input", "round_conflict", None]
    table.refresh_from_db()
    assert table.game_id


@pytest.mark.parametrize(
    "args", [["Plate"], ["Cup", "--month", "2026-04"], ["Cup", "--season", "Cup"]]
)
def test_standings_refuses_an_unknown_tournament_and_other_periods(club, args):
    record(line())
    with pytest.raises(CommandError, match="tournament"):
        standings("--tournament", *args)


@pytest.mark.parametrize("counts", [True, False])
def test_the_api_writes_only_to_a_known_one_and_a_reader_gets_no_hidden_round(
    reader,  # noqa: F811
    writer,  # noqa: F811
    counts,
):
    assert refusal(writer.send("games", line())) == (422, "bad_input")
    cup = make_tournament(NAMES, hidden_from=2, counts_in_club=counts)
    first, second = (writer.send("games", line(number)).json() for number in (1, 2))
    assert (second["tournament"], second["round"], second["stays_out"]) == (cup.pk, 2, True)
    assert refusal(writer.send("games", line())) == (409, "round_conflict")
    assert [each["name"] for each in reader.all("tournaments")] == ["Cup"]
    seen, whole = (each.all(f"tournaments/{cup.pk}/standings")[0] for each in (reader, writer))
    assert (seen["games"], "round_2" in seen, whole["round_2"]) == (1, False, second["results"][0])
    assert [game["game"] for game in reader.all("games", include_void=True)] == [first["game"]]
    assert [
        each["game"] for each in reader.all("games", member=cup.entrants.first().member_id)
    ] == [first["game"]]
    assert reader.ask(f"games/{second['game']}").status_code == 404
