from datetime import date
from fractions import Fraction

import pytest

from scoring import preset
from scoring.standings import CountedResult, SeasonData, Terms, tabulate
from scoring.standings.award_kinds import KINDS, kinds_under
from scoring.standings.awards import EVERYONE, AwardTerms, Contest
from scoring.standings.past import past_tally
from scoring.standings.tally import Tally

RESULTS = {1: 50, 2: 10, 3: -20, 4: -40}


def games(who, places, day=1, **events):
    """One player's games, by the digits of their places. The first has the events."""
    for number, place in enumerate(map(int, places)):
        counts = {f"place_{place}": 1, "lasts": int(place == 4), "half_places": 2 * place}
        tally = Tally(1, RESULTS[place], 25 - 10 * place, events={} if number else events, **counts)
        yield CountedResult(date(2026, 4, day), who, tally, 50_000 - 10_000 * place, number)


def past(who, first, last, **figures):
    tally = past_tally(figures, 4)
    return [CountedResult(date(2026, 4, last), who, tally, since=date(2026, 4, first))]


def won(award, *results, **terms):
    played = [each for own in results for each in own]
    contest = Contest.of_season(tabulate(SeasonData(Terms(**terms), played)))
    award = AwardTerms(award) if isinstance(award, str) else award
    return [(each.place, sorted(each.winners), each.value) for each in contest.placings(award)]


def test_three_games_win_no_rate_against_seventy_unless_the_owner_says_so():
    def played():
        return games(1, "123"), games(2, "1234" * 18), games(3, "12344" * 14)

    assert won("last_avoided_rate", *played()) == [(1, [2], Fraction(3, 4))]
    assert won(AwardTerms("last_avoided_rate", min_games=0), *played()) == [(1, [1], 1)]
    assert won("last_avoided_rate", *played(), min_games=73) == []


def test_equals_share_a_place_and_use_up_the_next():
    played = games(1, "11"), games(2, "113"), games(3, "1"), games(4, "14"), games(5, "2")
    assert won(AwardTerms("place_1", places=3), *played) == [(1, [1, 2], 2), (3, [3, 4], 1)]
    assert won(AwardTerms("place_1", places=2), games(1, "1"), games(2, "1"), games(3, "2")) == [
        (1, [1, 2], 1)
    ]


@pytest.mark.parametrize(
    "kind", ["yakuman", "yakitori", "busts", "chips", "marks", "place_1", "top_rate", "event_x"]
)
def test_nobody_wins_with_none(kind):
    assert won(AwardTerms(kind, places=3), games(1, "34"), games(2, "33")) == []


def test_the_most_wins_even_of_something_bad_and_everyone_can_win():
    def played(event):
        return games(1, "1", **{event: 1}), games(2, "2", **{event: 3}), games(3, "3")

    assert won("yakitori", *played("yakitori")) == [(1, [2], 3)]
    assert won(AwardTerms("event_x", EVERYONE), *played("event_x")) == [(1, [2], 3), (2, [1], 1)]


def test_streaks_and_runs_go_across_days_and_need_their_length():
    def played():
        return games(1, "411"), games(1, "12", day=8), games(2, "11"), games(3, "1213")

    assert won(AwardTerms("tops_in_a_row", 3), *played()) == [(1, [1], 3), (2, [2], 2)]
    assert won(AwardTerms("run", 3, run=4), *played()) == [(1, [1], 160), (2, [3], 90)]
    assert won(AwardTerms("run_of_marks", run=3), *played()) == [(1, [1], 45)]


def test_attendance_is_of_every_day_with_the_evenings_of_past_totals():
    evening = past(1, 2, 2, total=5), past(2, 2, 2, total=-5)
    played = [games(who, "1", day) for who, day in ((1, 8), (2, 8), (3, 8), (1, 9), (3, 9))]
    assert won("attendance", *evening, *played) == [(1, [1], 3)]
    assert won("attendance", games(1, "1"), games(2, "1", day=2)) == []


@pytest.mark.parametrize(
    ("places", "winners"),
    [("1234", [3]), ("1244", [3, 4]), ("1224", [2, 3]), ("14", None), ("1114", None), ("1", None)],
)
def test_the_booby_is_second_to_last_among_the_ranked(places, winners):
    played = [games(who, place * 2) for who, place in enumerate(places, 1)]
    found = won("booby", *played, games(9, "4"), min_games=2)
    assert [each[1] for each in found] == ([winners] if winners else [])


def test_past_totals_count_in_sums_and_make_no_streak():
    def played():
        return past(1, 1, 30, total=900, games=9, place_1=9, yakuman=2), games(2, "11", yakuman=1)

    assert won("yakuman", *played()) == [(1, [1], 2)]
    for award in ("highest", "tops_in_a_row", AwardTerms("run", run=2)):
        assert won(award, *played())[0][1] == [2]


@pytest.mark.parametrize("kind", KINDS)
def test_a_guest_wins_nothing(kind):
    guest = games(9, "11111", yakuman=1, yakitori=1, busts=1, chips=1)
    found = won(AwardTerms(kind, 5, run=2), guest, games(1, "23"), guests=frozenset({9}))
    assert all(winners == [1] for _place, winners, _value in found)


def test_only_what_the_rules_can_give_is_offered():
    def offered(rules, *counted):
        return {kind.key for kind in kinds_under([rules], counted)}

    league = preset("m-league")
    missing = {"marks", "total", "run_of_marks", "yakitori", "chips", "busts"}
    assert KINDS.keys() - offered(league) == missing | {"rank"}  # which only a group can have
    assert "yakitori" in offered(league, "yakitori")
    assert offered(preset("m-tomo")) >= {"marks", "total", "run", "run_of_marks"}
