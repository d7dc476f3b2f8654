from scoring import Game, preset
from scoring.standings.trial import replayed, with_same_changes

CLUB = preset("club")
POINTS = (42300, 28100, 18600, 11000)


def totals(game, **changes):
    return [tally.total for tally in replayed(game, CLUB, CLUB.changed(**changes))]


def test_a_written_result_keeps_its_difference_from_the_rule():
    game = Game.parse({"points": POINTS, "stated_results": [62, 8.1, -21.4, -48.7]})
    assert totals(game) == [62_000, 8_100, -21_400, -48_700]
    assert totals(game, uma=(4, 1, -1, -4)) == [72_000, 8_100, -21_400, -58_700]


def test_the_dice_lapse_where_the_tops_are_no_longer_tied():
    game = Game(points=(30000, 30000, 25000, 15000), dice="S")
    assert totals(game, ties="seat") == [50_000, 10_000, -15_000, -45_000]


def test_an_older_version_takes_only_what_was_changed():
    older, tried = CLUB.changed(tobi=1), CLUB.changed(floor=None)
    assert with_same_changes(older, CLUB, tried) == older.changed(floor=None)


def test_an_amount_in_marks_is_never_read_as_pt():
    in_pt = CLUB.changed(unit="pt", mark_value=0, uma=(20, 10, -10, -20))
    tried = CLUB.changed(uma=(4, 2, -2, -4))
    assert with_same_changes(in_pt, CLUB, tried) == tried
    assert with_same_changes(in_pt, CLUB, CLUB) == in_pt
