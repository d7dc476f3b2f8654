from scoring.standings.records import Career, holders


def career(*games):
    found = Career()
    for day, place, points, result in games:
        found.add(day, place, place == 4, points, result)
    return found


def test_runs_span_days_and_a_day_counts_as_it_ended():
    games = [(1, 1, 40000, 60), (1, 4, 0, -70), (2, 1, 40000, 50), (3, 1, None, 20)]
    assert career(*games, (3, 2, 30000, 10), (4, 3, 20000, -5)).records() == {
        "points": (40000, 1, 1),
        "result": (60, 1, 1),
        "day": (50, 2, 2),
        "tops": (2, 2, 3),
        "twos": (3, 2, 3),
        "safe": (4, 2, 4),
    }


def test_a_game_with_no_table_points_sets_no_record_for_them():
    assert career((1, 1, None, 60)).records() == {"result": (60, 1, 1), "day": (60, 1, 1)}


def test_equal_holders_share_a_rank_and_the_earlier_leads():
    careers = {pk: career((9 - pk, 1, None, result)) for pk, result in enumerate((5, 5, 7, 1))}
    board = holders(careers, 3)["result"]
    assert [(holder.rank, holder.player) for holder in board] == [(1, 2), (2, 1), (2, 0)]
