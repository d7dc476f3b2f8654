import pytest

from scoring import Game, preset, settle
from scoring.standings import StandingsRow, Terms
from scoring.standings.measures import MEASURES, RANKING_MEASURES, measures_for
from scoring.standings.ranking import ranked as rank_rows
from scoring.standings.tally import Tally, tallies

VETERAN = Tally(
    games=8,
    total=-21400,
    marks=-15,
    place_1=3,
    place_2=2,
    place_3=2,
    place_4=1,
    lasts=1,
    half_places=34,
    events={"busts": 1, "yakitori": 2, "yakuman": 4, "chips": -7},
)


def number(measure, tally):
    return measure.style.number(measure.formula(tally))


def text(measure, tally):
    return measure.style.text(measure.formula(tally))


def tallied(rules, points, **keys):
    game = Game.parse({"points": points, **keys})
    return tallies(game, settle(game, rules))


def ranked(found, *keys):
    rows = rank_rows([StandingsRow(*pair) for pair in enumerate(found)], Terms(order=keys))
    return [row.rank for row in sorted(rows, key=lambda row: row.who)]


def test_a_game_adds_its_results_and_events():
    east, _, _, north = tallied(
        preset("club").changed(fee=500, top_fee=100),
        [60000, 30000, 15000, -5000],
        yakitori=["N"],
        yakuman=[{"winner": "E", "from": "N", "multiple": 2}],
        chips=[3, 0, 0, -3],
        chombo=[0, 0, 0, 2],
    )
    assert east == Tally(
        1, 150000, 100, place_1=1, half_places=2, fees=600, events={"yakuman": 1, "chips": 3}
    )
    events = {"busts": 1, "yakitori": 1, "chips": -3, "chombo": 2}
    assert north == Tally(
        1, -155000, -120, place_4=1, lasts=1, half_places=8, fees=500, events=events
    )


@pytest.mark.parametrize(
    ("points", "counted", "averaged", "lasts"),
    [
        ([35000, 35000, 20000, 10000], [1, 1, 3, 4], [1.5, 1.5, 3, 4], [0, 0, 0, 1]),
        ([40000, 30000, 15000, 15000], [1, 2, 3, 3], [1, 2, 3.5, 3.5], [0, 0, 0, 0]),
        ([40000, 20000, 20000, 20000], [1, 2, 2, 2], [1, 3, 3, 3], [0, 0, 0, 0]),
        ([25000, 25000, 25000, 25000], [1, 1, 1, 1], [2.5, 2.5, 2.5, 2.5], [0, 0, 0, 0]),
    ],
)
def test_a_shared_place_counts_as_the_better_but_averages_as_the_mean(
    points, counted, averaged, lasts
):
    found = tallied(preset("m-league"), points)
    assert [tally.places.index(1) + 1 for tally in found] == counted
    assert [number(MEASURES["average_place"], tally) for tally in found] == averaged
    assert [tally.lasts for tally in found] == lasts


def test_third_is_last_among_three():
    found = tallied(preset("tenhou-3p"), [50000, 35000, 20000])
    assert [tally.lasts for tally in found] == [0, 0, 1]


def test_a_game_can_be_added_and_taken_out_again():
    game = Tally(games=1, total=62300, place_1=1)
    more = VETERAN.plus(game)
    assert more == VETERAN._replace(games=9, total=40900, place_1=4)
    assert more.plus(game, times=-1) == VETERAN


def test_measures_as_numbers_and_as_text():
    assert {key: (number(it, VETERAN), text(it, VETERAN)) for key, it in MEASURES.items()} == {
        "games": (8, "8"),
        "total": (-21.4, "−21.4"),
        "marks": (-1.5, "×1.5"),
        "average": (-2.68, "−2.68"),
        "place_1": (3, "3"),
        "place_2": (2, "2"),
        "place_3": (2, "2"),
        "place_4": (1, "1"),
        "average_place": (2.13, "2.13"),
        "top_rate": (0.375, "37.5%"),
        "top_two_rate": (0.625, "62.5%"),
        "last_avoided_rate": (0.875, "87.5%"),
        "busts": (1, "1"),
        "yakitori": (2, "2"),
        "yakuman": (4, "4"),
        "chips": (-7, "−7"),
    }


def test_no_games_measure_zero():
    assert {number(measure, Tally()) for measure in MEASURES.values()} == {0}


def test_a_tiny_loss_is_not_shown_as_minus_zero():
    assert text(MEASURES["average"], Tally(games=100, total=-100)) == "0.00"


@pytest.mark.parametrize(("players", "missing"), [(4, set()), (3, {"place_4"})])
def test_three_players_have_no_fourth_place(players, missing):
    assert set(MEASURES) - {measure.key for measure in measures_for(players)} == missing


def test_place_counts_do_not_rank():
    assert set(MEASURES) - set(RANKING_MEASURES) == {"place_1", "place_2", "place_3", "place_4"}


def test_equal_values_share_a_rank():
    assert ranked([Tally(total=total) for total in (500, -100, 900, 500)], "total") == [2, 4, 1, 2]


def test_ranking_uses_exact_values_and_not_the_printed_ones():
    found = [Tally(games=1000, half_places=4002), Tally(games=1000, half_places=4001)]
    assert [text(MEASURES["average_place"], tally) for tally in found] == ["2.00", "2.00"]
    assert ranked(found, "average_place") == [2, 1]


def test_equal_averages_over_different_numbers_of_games_share_a_rank():
    assert ranked([Tally(games=3, total=100), Tally(games=9, total=300)], "average") == [1, 1]


@pytest.mark.parametrize(
    ("key", "order"), [("busts", [2, 1]), ("yakitori", [2, 1]), ("yakuman", [1, 2])]
)
def test_fewer_mishaps_and_more_yakuman_rank_higher(key, order):
    assert ranked([VETERAN, Tally(games=8)], key) == order


def test_later_measures_only_break_ties():
    found = [Tally(total=100, games=1), Tally(total=100, games=2), Tally(total=0, games=9)]
    assert ranked(found, "total", "games") == [2, 1, 3]


@pytest.mark.parametrize("tie_break", [key for key in RANKING_MEASURES if key != "marks"])
def test_someone_with_no_games_is_last_on_every_tie_break(tie_break):
    events = {"busts": 1, "yakitori": 1, "chips": -5}
    worst = Tally(1, -50_000, 10, place_4=1, lasts=1, half_places=8, events=events)
    assert ranked([Tally(marks=10), worst], "marks", tie_break) == [2, 1]
