import json
from collections import Counter
from datetime import date
from io import StringIO
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import translation

from club.base.dates import Month
from club.exports.workbook import workbook_of
from club.imports.history import undo_import
from club.league.standings import standings
from club.ledger import services, verify
from club.ledger.merging import merge
from club.ledger.models import Adjustment, Revision, Table
from club.ledger.month_close import close_month
from club.ledger.rule_sets import add_rule_set
from club.ledger.selectors import Scope
from club.members.models import Change, Member
from club.members.roster import add_member, change_member, find_member
from scoring import Game, preset, read_rules
from tests.cast import NAMES, POINTS
from tests.imports.made_up import across, as_csv, as_xlsx, games, pairs
from tests.imports.test_layouts import LAYOUTS
from tests.tournaments.making import make_tournament, record_table, seat_round

EXPECTED = {
    folder / name: expected
    for folder in (settings.ASSETS_DIR / "fixtures" / "sheets", Path(__file__).parent / "harder")
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items()
}
PLAYED = games()
pytestmark = pytest.mark.django_db


def counted():
    return Revision.objects.counted().count()


def tallies():
    return {(n, row.member.label): row.tally for n in (3, 4) for row in standings(Scope(n))}


@pytest.mark.parametrize("file", EXPECTED, ids=lambda file: file.name)
def test_the_sample_sheets_give_their_totals_once_or_are_refused(run, file, monkeypatch):
    expected = EXPECTED[file]
    monkeypatch.chdir(file.parent)
    said = run(file.read_bytes(), *expected["options"])
    if "refused" in expected:
        assert ("FAILED" in said, "row 3: It " in said, counted()) == (True, True, 0)
        return
    assert "Games imported: 0." in run(file.read_bytes(), *expected["options"])
    totals = Counter()
    for (_players, name), tally in tallies().items():
        totals[name] += tally.total
    assert {name: total / 1000 for name, total in totals.items()} == expected["totals"]
    assert (
        Counter(f"{game.day:%Y-%m}" for game in Revision.objects.all())
        == expected["games_by_month"]
    )
    assert (list(verify.faults()), Table.objects.count()) == ([], 0)


def test_a_dry_run_says_everything_and_saves_nothing(run):
    said = run(pairs(PLAYED), "--dry-run", "--rules", "tenhou")
    assert "12 games / a row for each game / points in full" in said
    assert "Games to import: 12." in said
    assert (counted(), Member.objects.count()) == (0, 0)


def test_a_question_names_the_flag_that_settles_it(run):
    rows = [row[1:] for row in pairs(PLAYED)]
    assert "FAILED: Some games have no date. (--date YYYY-MM-DD)" in run(rows)


def test_all_or_nothing_unless_told(run):
    rows = pairs(PLAYED)
    rows[3][2] += 100
    rows[5][2] = "?"
    said = run(as_xlsx(四月=rows))
    assert "Sheet “四月”, row 4: The total is 100 points over 100,000." in said
    assert "Bad rows: 2. Games that don't add up: 1. --accept-unbalanced" in said
    assert (counted(), Member.objects.count()) == (0, 0)
    assert "Games imported: 10." in run(rows, "--skip-bad-rows")
    assert "Games imported: 1. Already in the ledger: 10." in run(
        rows, "--skip-bad-rows", "--accept-unbalanced"
    )


def test_a_missing_player_is_never_taken_for_a_three_player_game(run):
    add_rule_set(preset("tenhou-3p").changed(name="three"), None)
    rows = across([*PLAYED, *games(1, rules="tenhou-3p")], "points")
    rows[1][1] = ""
    said = run(rows, "--accept-unbalanced", "--skip-bad-rows")
    assert "row 2: It has 3 players, but the rule is for 4." in said
    assert Counter(len(game.players) for game in Revision.objects.all()) == {4: 11, 3: 1}


def test_equal_rows_stay_two_and_a_longer_file_adds_only_what_is_new(run):
    run(pairs([PLAYED[0], PLAYED[0], PLAYED[1]]), "--cells", "2:2", "games")
    assert "Games imported: 2. Already in the ledger: 3." in run(
        pairs([*PLAYED[:3], PLAYED[0], PLAYED[0]]), "--cells", "5:5", "games"
    )


def test_a_game_mended_voided_renamed_or_merged_since_does_not_come_back(run):
    run(pairs(PLAYED))
    first, second = Revision.objects.all()[:2]
    entry = services.GameEntry(
        players=first.players, game=second.played, rules=first.rule_version, day=date(2020, 1, 1)
    )
    services.correct(first.game_id, entry, 1, None)
    services.set_void(second.game_id, True, 1, None)
    change_member(find_member("佐藤"), None, name="佐藤花子")
    merge(find_member("さんま"), add_member("明石", None), None)
    assert "Games imported: 0. Already in the ledger: 12." in run(pairs(PLAYED))


def test_an_import_is_undone_in_one_step_and_can_be_made_again(run, play):
    play()
    before, is_new = tallies(), ("--same", "鈴木 一郎", "鈴木 一郎")
    run(pairs(PLAYED), *is_new)
    undo_import(Change.objects.get(code="game.imported"), None)
    assert (tallies(), list(verify.faults())) == (before, [])
    assert "Games imported: 12." in run(pairs(PLAYED), *is_new)


def test_a_closed_month_takes_no_new_game_but_does_not_stop_the_rest(run):
    run(pairs(PLAYED[:5]))
    close_month(Month(2026, 10), None)
    assert "row 7: October 2026 is closed" in run(pairs(PLAYED))
    assert "Games imported: 6. Already in the ledger: 5. Rows skipped: 1." in run(
        pairs(PLAYED), "--skip-bad-rows"
    )


def test_the_sheets_results_stand_and_those_that_differ_are_listed(run):
    rows = LAYOUTS["players_with_a_game_number"][0](PLAYED[:2])
    rows[1][6] -= 20
    said = run(rows, "--rules", "tenhou")
    assert (said.count("stand, though the rule gives"), "row 2: the sheet's results" in said) == (
        1,
        True,
    )
    assert Revision.objects.first().settlement.results[0] == round(rows[1][6] * 1000)


def test_ties_with_unknown_seats_are_shared_and_listed(run):
    said = run([["日付", *NAMES], ["2026/4/9", 40000, 25000, 25000, 10000]], "--rules", "tenhou")
    assert "row 2: seats are unknown" in said
    assert Revision.objects.get().settlement.places == (1, 2, 2, 4)


def test_a_total_that_differs_stops_the_import_until_it_is_accepted(run):
    rows = [["日付", *NAMES], ["2026/4/9", 50, 10, -20, -40], ["合計", 50, 10, -20, -45]]
    said = run(rows, "--skip-bad-rows")
    assert "E3 田中: the file has −45.0, and the games give −40.0." in said
    assert ("differ from its games: 1. (--accept-totals)" in said, counted()) == (True, 0)
    said = run(rows, "--accept-totals")
    assert "田中\t1\t−40.0\tnew member\tthe sheet's total is −45.0" in said
    assert (said.count("the sheet's total"), counted()) == (1, 1)


def test_a_likely_duplicate_is_named_and_once_joined_stays_joined(run):
    member = add_member("高橋", None)
    assert "“髙橋” is new, but looks like: 高橋." in run(pairs(PLAYED), "--dry-run")
    run(pairs(PLAYED), "--same", "髙橋", "高橋")
    assert (find_member("髙橋"), "Games imported: 0." in run(pairs(PLAYED))) == (member, True)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_our_own_workbook_comes_back_whole(run, play, tmp_path, language):
    three = add_rule_set(preset("tenhou-3p").changed(name="three"), None)
    apart = add_rule_set(preset("m-tomo").changed(name="apart"), None)
    hand = [{"winner": "S", "from": "N", "multiple": 2, "name": "大四喜"}]
    play(
        (67100, 28100, 18600, -13800),
        yakitori=["W"],
        busted_by={"N": "S"},
        yakuman=hand,
        time=91800,
        table=2,
    )
    play(
        (40000, 25000, 24000, 10000),
        deposits=1000,
        chips=[1, 0, 0, -1],
        chombo=[0, 2, 0, 0],
        rules=apart,
        note="=1",
    )
    play((40000, 25000, 25000, 10000), seats_known=False, tie_order=["W", "S"])
    play((42000, *POINTS[1:]), unbalanced=True)
    play((62300, 28100, 10600, -1000))
    play((52000, 52000, -3000, -1000), busted_by={"W": "E"})
    play(None, stated_results=[32.3, -1.9, -11.4, -19], stated_marks=[3, 1, -1, -3])
    play((50000, 30000, 25000), names=NAMES[:3], rules=three)
    call_command(
        "export_month",
        "2026-04",
        "-o",
        tmp_path / "a.xlsx",
        "--language",
        language,
        stdout=StringIO(),
    )
    workbook = (tmp_path / "a.xlsx").read_bytes()
    assert "Games imported: 0. Already in the ledger: 8." in run(workbook)

    def ledger():
        games = Revision.objects.counted().in_play_order()
        return [(g.time, g.table, g.note, g.players, g.entered, g.rule_version_id) for g in games]

    before = ledger()
    Revision.objects.update(day=date(2020, 1, 1), void=True)
    run(workbook)
    assert ledger() == before


@pytest.mark.parametrize("counts_in_club", [True, False])
def test_a_tournaments_workbook_gives_its_games_once(club, run, counts_in_club):
    cup = make_tournament(4, counts_in_club=counts_in_club)
    for points in (POINTS, POINTS[::-1]):
        record_table(*seat_round(cup, (1, 2, 3, 4)), Game(points=points), None)
    with translation.override("ja"):
        workbook = workbook_of(club, cup)
    assert "Games imported: 0. Already in the ledger: 2." in run(workbook)
    Revision.objects.update(day=date(2020, 1, 1), void=True)
    assert "Games imported: 2." in run(workbook)


def test_infer_rules_prints_a_rule_file_that_settles_the_sheet(tmp_path):
    rows = LAYOUTS["grouped_with_working_columns"][0](games(40, rules="tenhou-rounded"))
    rows[7][17] -= 20
    (tmp_path / "sheet.csv").write_bytes(as_csv(rows))
    out, said = StringIO(), StringIO()
    call_command("infer_rules", tmp_path / "sheet.csv", stdout=out, stderr=said)
    assert read_rules(out.getvalue()) == preset("tenhou-rounded").changed(name="Inferred")
    assert (
        "explains 39 of 40 games" in said.getvalue(),
        "row 8 is not explained" in said.getvalue(),
    ) == (True, True)


def test_a_change_of_rule_is_reported_by_date_and_the_later_one_is_printed(tmp_path):
    played = games(30, rules="tenhou") + games(60, rules="m-league")[30:]
    (tmp_path / "sheet.csv").write_bytes(as_csv(LAYOUTS["players_with_a_game_number"][0](played)))
    out = StringIO()
    call_command("infer_rules", tmp_path / "sheet.csv", stdout=out, stderr=StringIO())
    assert read_rules(out.getvalue()).uma == (30, 10, -10, -30)
    assert f"# From {played[30].day} to {played[-1].day}" in out.getvalue()


@pytest.mark.parametrize(
    ("rows", "command", "cause"),
    [
        (b"", "import_games", "No games were found"),
        ([["名前", "電話"], ["佐藤", 1]], "import_games", "No games were found"),
        (pairs(PLAYED), "infer_rules", "both table points and results"),
    ],
)
def test_a_file_with_nothing_to_use_gets_a_sentence(run, rows, command, cause):
    assert cause in run(rows, command=command)


def test_a_future_day_or_a_hidden_name_is_a_bad_row_and_fees_are_waived(run, players):
    add_rule_set(preset("club").changed(name="fees", fee=400), None)
    change_member(players[0], None, pays_no_fee=True)
    rows = [["date", *(f"{word}{seat}" for seat in range(1, 5) for word in ("name", "points"))]]
    for day, last in (("2026-04-10", "田中"), ("2062-04-10", "田中"), ("2026-04-11", "田\u202e仲")):
        seats = zip((*NAMES[:3], last), POINTS, strict=True)
        rows.append([day, *(cell for seat in seats for cell in seat)])
    said = run(rows, "--rules", "fees", "--skip-bad-rows")
    assert "2062-04-10 is after today" in said
    assert "direction of text" in said
    assert Revision.objects.get().settlement.fees == (0, 400, 400, 400)


EVENING = [
    ["2026/4/9", *NAMES, "葛城"],
    [1, 50, 10, -20, -40, ""],
    [2, "", 40, -10, 5, -35],
    ["チップ", 3, -1, "", 2, -4],
    ["ハンデ", 5, "", "", "", -5],
]


def test_rows_that_are_no_games_are_left_out_or_taken_as_chips_or_adjustments(run):
    said = run(EVENING, "--dry-run")
    assert "“チップ” is no game, and is left out: row 4. (--cells 4:4 chips | " in said
    for _ in range(2):
        run(EVENING, "--cells", "4:4", "chips", "--cells", "5:5", "adjustment")
    chips = Counter()
    for game in Revision.objects.all():
        chips.update(dict(zip(game.players, game.played.chips, strict=True)))
    assert (list(chips.values()), counted()) == ([3, -1, 0, 2, -4], 2)
    assert sorted(Adjustment.objects.values_list("total", flat=True)) == [-5000, 5000]
    undo_import(Change.objects.get(code="game.imported"), None)
    assert not Adjustment.objects.filter(voided=None).exists()


def test_corrections_are_remembered_for_the_next_file_of_that_shape(run):
    def sheet(played):
        header, *rows = pairs(played)
        return [[*header, "謎"], *([*row, 7 * at % 5 + 0.5] for at, row in enumerate(rows))]

    assert "(--cells J:J ignore)" in run(sheet(PLAYED[:4]), "--skip-bad-rows")
    run(sheet(PLAYED[:4]), "--cells", "J:J", "ignore")
    assert "(--cells J:J ignore)" in run(sheet(PLAYED[4:]), "--forget")
    assert "Games imported: 8." in run([["", *row] for row in sheet(PLAYED[4:])])


def test_guests_are_not_ranked_and_two_can_share_a_table(run):
    run(pairs([PLAYED[0]._replace(names=["佐藤", "ゲスト", "林", "ゲスト"])]))
    guests = Member.objects.filter(is_guest=True).values_list("name", flat=True)
    assert (sorted(guests), counted()) == (["ゲスト", "ゲスト 2"], 1)


def test_a_long_note_is_refused_with_the_limit(run):
    header, row = pairs(PLAYED[:1])
    assert "the limit is 200 characters" in run([[*header, "備考"], [*row, "あ" * 201]])


def test_a_timestamp_that_the_first_release_left_on_its_own_day_is_not_added_again(run):
    header, row = pairs(PLAYED[:1])
    run([header, ["2026/11/1", *row[1:]]])
    assert "Games imported: 0." in run([header, ["2026/11/1 0:30", *row[1:]]])


def test_an_option_whose_result_would_be_nonsense_is_not_offered(run):
    said = run(pairs(PLAYED), "--rules", "ema")
    assert ("Most games don't add up" in said, "--accept" in said, "--skip" in said) == (
        True,
        False,
        False,
    )


def with_fourth(*names):
    """A game for each name, against the same three."""
    games = ((f"2026/4/9 1{at}:00", name, 40 + at) for at, name in enumerate(names))
    return [
        ["日付", *["名前", "pt"] * 4],
        *([day, name, pt, "青柳", 10, "鵜飼", -20, "江波戸", 10 - pt] for day, name, pt in games),
    ]


@pytest.mark.parametrize(
    ("known", "new"),
    [
        *(("林", f"林{each}") for each in ("さん", "君", "くん", "ちゃん", "氏", "様")),
        ("高橋さん", "髙橋君"),
        ("たけし", "タケシ"),
        ("中村 幸子", "中村"),
        ("渡辺", "ラス渡辺"),
    ],
)
def test_a_new_name_that_is_close_to_another_is_asked_about(run, known, new):
    asks = f"new members or other spellings: {new}."
    assert asks in run(with_fourth(known, known, new))
    member = add_member(known, None)
    assert asks in run(with_fourth(new))
    run(with_fourth(new), "--same", new, known)
    assert member.results.count() == 1


def test_close_names_are_two_people_if_they_met_or_are_said_to_be(run):
    assert "Games imported: 1." in run(with_fourth("青柳さん"))
    assert "Games imported: 1." in run(
        with_fourth("青柳さん", "青柳君"), "--same", "青柳君", "青柳君"
    )
    assert find_member("青柳君") != find_member("青柳さん") != find_member("青柳")


def test_a_rare_name_one_letter_from_a_regulars_is_asked_about(run):
    rows = with_fourth(*["渡辺"] * 4, "渡部")
    assert "other spellings: 渡部." in run(rows)
    run(rows, "--same", "渡部", "渡辺")
    assert find_member("渡辺").results.count() == 5


@pytest.mark.parametrize("names", [["山田"] * 4 + ["山本"] * 3, ["選手1"] * 4 + ["選手2"]])
def test_names_that_are_common_or_differ_by_a_number_are_two_people(run, names):
    assert f"Games imported: {len(names)}." in run(with_fourth(*names))
