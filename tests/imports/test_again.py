"""Importing a sheet again after people have worked on it, or on the ledger."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from club.base.dates import Month
from club.imports.choices import Choices
from club.imports.files import Upload
from club.imports.history import standing_imports, undo_import
from club.imports.plan import plan_import
from club.imports.reading import read_for_club
from club.imports.services import run_import
from club.ledger import services, verify
from club.ledger.adjustments import void_adjustment
from club.ledger.history import history
from club.ledger.models import Adjustment, Revision
from club.ledger.month_close import close_month
from club.ledger.rule_sets import default_rule_set
from club.members.models import Member
from club.members.roster import add_member, find_member, labels_of, search_members
from tests.cast import NAMES
from tests.imports.made_up import JAPANESE, as_csv, games, pairs
from tests.own_rules import BY_PLACES, house_rule

pytestmark = pytest.mark.django_db
ASKS = "(--changed replace|add|keep)"
HEADER = ["日付", *NAMES]
ROWS = [
    ["2026/4/9", 52.1, 7.9, -18.3, -41.7],
    ["2026/4/9", -22.4, 61.0, 4.4, -43.0],
    ["2026/4/16", 3.5, -15.5, -38.2, 50.2],
]
MENDED = ["2026/4/9", 53.1, 6.9, -18.3, -41.7]


def ledger():
    def scores(game):
        figures = game.played.points or map(float, game.played.stated_results)
        return frozenset(zip(labels_of(game.players), figures, strict=True))

    return Counter((game.day, scores(game)) for game in Revision.objects.counted())


def results(name):
    return [each.total / 1000 for each in find_member(name).results.order_by("game")]


def undo_last():
    undo_import(standing_imports().latest("pk"), None)


def correct(game, **keys):
    played = game.played.model_copy(update=keys)
    entry = services.GameEntry(
        players=game.players, game=played, rules=game.rule_version, day=game.day, note="kept"
    )
    services.correct(game.game_id, entry, game.number, None)


def edited(game, chance, people):
    names, points = list(game.names), list(game.points)
    one, other = chance.sample(range(4), 2)
    kind = chance.choice(["score", "swap", "name", "day", "scores", "day and score"])
    if "score" in kind:
        for giver in {0, 1, 2, 3} - {one} if kind == "scores" else [other]:
            amount = 100 * chance.randint(1, 30)
            points[one], points[giver] = points[one] + amount, points[giver] - amount
    if kind == "swap":
        names[one], names[other] = names[other], names[one]
    if kind == "name":
        names[one] = chance.choice([each for each in (*people, "新人") if each not in names])
    day = game.day - timedelta(days=chance.choice([1, 3, 365]) * ("day" in kind))
    return game._replace(names=names, points=points, day=day)


@pytest.mark.parametrize("seed", range(16, 20))
def test_after_any_edits_and_truthful_answers_the_ledger_is_the_sheet(seed):
    chance, people = random.Random(seed), JAPANESE[: 4 + seed % 4]
    to_come = list(enumerate(games(30, people, seed=seed)))
    sheet, numbers = {}, {}  # by the row's own identity: its game, and its number here

    def plan_of(choices):
        uploads = [Upload("a.csv", as_csv(pairs(sheet.values())))]
        source = read_for_club(uploads, choices, default_rule_set(), recall=False).source
        if said := [each.answers[0] for each in source.questions]:  # A row is a year off.
            assert not choices.corrections
            return plan_of(replace(choices, corrections=said))
        return plan_import(source, choices, default_rule_set())

    for _round in range(4):
        touched = chance.sample(sorted(sheet), min(len(sheet), chance.randint(0, 3)))
        sheet |= {row: edited(sheet[row], chance, people) for row in touched}
        deleted = [numbers[row] for row in sheet if row not in touched and chance.random() < 0.05]
        rows = [each for each in sheet.items() if numbers[each[0]] not in deleted]
        rows += [to_come.pop(chance.choice([0, 0, 0, 3])) for _new in range(6)]
        sheet = dict(chance.sample(rows, len(rows)) if chance.random() < 0.3 else rows)
        ids, plan = list(sheet), plan_of(Choices())
        asked = {ids[each.where.line - 1]: each for each in plan.changed}
        # Every edited row is asked about, and no new one unless a row was deleted for it.
        assert {row for row, each in asked.items() if each.game not in deleted} == set(touched)
        answers = {x.key: "replace" if row in touched else "add" for row, x in asked.items()}
        plan = plan_of(Choices(changed_rows=answers))
        assert (plan.is_ready, set(plan.gone) <= set(deleted)) == (True, True)
        before, change = ledger(), run_import(plan, None, lambda _count: None)
        if chance.random() < 0.5:
            undo_last()
            assert ledger() == before
            change = run_import(plan_of(Choices(changed_rows=answers)), None, lambda _count: None)
        added = change.revisions.filter(number=1).order_by("pk").values_list("game", flat=True)
        numbers |= {ids[x.found.where.line - 1]: pk for x, pk in zip(plan.new, added, strict=True)}
        numbers |= {row: asked[row].game for row in touched}
        for game in Revision.objects.current().filter(game__in=deleted):
            services.set_void(game.game_id, True, game.number, None)
        scores = ((x.day, frozenset(zip(x.names, x.points, strict=True))) for x in sheet.values())
        assert ledger() == Counter(scores)
        again = plan_of(Choices())
        assert (again.has_work, again.changed) == (False, [])
    assert list(verify.faults()) == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("replace", [53.1, -22.4, 3.5]),
        ("add", [52.1, -22.4, 3.5, 53.1]),
        ("keep", [52.1, -22.4, 3.5]),
    ],
)
def test_an_edited_row_stops_the_import_until_it_is_answered(run, answer, expected):
    run([HEADER, *ROWS])
    said = run([HEADER, MENDED, *ROWS[1:]], "--skip-bad-rows")
    assert "2026-04-09 佐藤 +52.1, 鈴木 +7.9 → 2026-04-09 佐藤 +53.1, 鈴木 +6.9" in said
    assert (ASKS in said, Revision.objects.count()) == (True, 3)
    run([HEADER, MENDED, *ROWS[1:]], "--changed", answer)
    assert results("佐藤") == expected


def test_a_replaced_game_keeps_its_history_and_what_was_added_here(run):
    run([HEADER, *ROWS])
    game = Revision.objects.earliest("pk")
    correct(game, yakitori=("N",))
    assert "Replaced: 1." in run([HEADER, MENDED, *ROWS[1:]], "--changed", "replace")
    now = Revision.objects.current().get(game=game.game_id)
    assert (now.note, now.played.yakitori, results("佐藤")[0]) == ("kept", ("N",), 53.1)
    assert ASKS in run([HEADER, *ROWS])  # The older file, or an edit that was taken back.
    undo_last()
    actions = [step.action for step in history(game.game_id)]
    assert actions == ["Correction undone", "Corrected by an import", "Corrected", "Imported"]
    assert "Games imported: 0. Already in the ledger: 3." in run([HEADER, *ROWS])


@pytest.mark.parametrize("figures", [[row[1:] for row in ROWS], [[1, 2, 3, 4], [2, 1, 4, 3]]])
def test_undated_rows_pasted_under_a_new_date_are_asked_about(run, figures):
    house_rule(BY_PLACES)
    run([NAMES, *figures], "--date", "2026-04-09")
    assert ASKS in run([NAMES, *figures], "--date", "2026-05-20")
    run([NAMES, *figures], "--date", "2026-05-20", "--changed", "replace")
    assert [game.day for game in Revision.objects.counted()] == [date(2026, 5, 20)] * len(figures)


def test_the_same_four_people_are_not_questioned_on_later_evenings_or_later_that_evening(run):
    house_rule(BY_PLACES)
    chance = random.Random(1)
    for day in range(1, 13):
        orders = [[f"2026/3/{day}", *chance.sample(range(1, 5), 4)] for _game in range(4)]
        assert "Games imported: 4." in run([HEADER, *orders])
    for row in ROWS:
        assert "Games imported: 1." in run([HEADER, row])


def test_results_that_were_all_worked_out_anew_are_asked_about(run):
    run([HEADER, *ROWS])
    doubled = [[day, *(2 * figure for figure in figures)] for day, *figures in ROWS]
    assert "earlier ones: 3." in run([HEADER, *doubled])


def test_a_mended_name_is_asked_about_and_can_be_remembered(run):
    run([HEADER, *ROWS])
    sheet = [["日付", "サトウ", *NAMES[1:]], *ROWS]
    said = run(sheet)
    assert (ASKS in said, "“サトウ” stands where “佐藤” did." in said) == (True, True)
    run(sheet, "--same", "サトウ", "佐藤")
    assert ("Games imported: 0." in run(sheet), Member.objects.count()) == (True, 4)


def test_a_misspelt_member_goes_with_their_last_game_and_an_undo_brings_them_back(run):
    run([["日付", "佐籐", *NAMES[1:]], *ROWS])
    run([HEADER, *ROWS], "--changed", "replace")
    assert {each.name for each in search_members()} == set(NAMES)
    undo_last()
    assert {each.name for each in search_members()} == {"佐籐", *NAMES[1:]}


def test_a_deleted_row_is_pointed_out_and_a_voided_game_is_not_doubled(run):
    run([HEADER, *ROWS])
    game = Revision.objects.earliest("pk").game_id
    assert f"on purpose, void them. (#{game})" in run([HEADER, *ROWS[1:]])
    services.set_void(game, True, 1, None)
    assert "and stay void: 1." in run([HEADER, *ROWS])
    assert ASKS in run([HEADER, ["2026/4/8", *ROWS[0][1:]], *ROWS[1:]])
    assert "Games imported: 1." in run([HEADER, MENDED, *ROWS[1:]])


def test_a_game_in_a_closed_month_is_not_replaced(run):
    run([HEADER, *ROWS])
    close_month(Month(2026, 4), None)
    moved = [HEADER, *ROWS[:2], ["2026/5/1", *ROWS[2][1:]]]
    assert "row 4: April 2026 is closed" in run(moved, "--changed", "replace")
    run(moved, "--changed", "replace", "--skip-bad-rows")
    assert Revision.objects.count() == 3


def test_a_game_edited_after_an_undo_comes_in_again(run):
    run([HEADER, *ROWS])
    undo_last()
    correct(Revision.objects.current().earliest("pk"))
    assert "Games imported: 3." in run([HEADER, *ROWS])
    assert (results("佐藤"), Member.objects.count()) == ([52.1, -22.4, 3.5], 4)


def test_an_undo_takes_back_spellings_and_the_members_that_nothing_else_needs(run, play):
    add_member("高橋", None)
    run([HEADER, *ROWS], "--same", "髙橋", "高橋")
    play(names=("佐藤", "高橋", "林", "森"))
    undo_last()
    assert {each.name for each in search_members()} == {"佐藤", "高橋", "林", "森"}
    assert (find_member("髙橋"), find_member("鈴木")) == (None, None)
    game = Revision.objects.current().filter(void=True).earliest("pk")
    services.set_void(game.game_id, False, game.number, None)
    assert (results("鈴木"), find_member("鈴木").is_retired) == ([7.9], False)


def test_chips_taken_later_replace_the_game_and_an_undo_takes_them_back(run):
    sheet, chips = [HEADER, *ROWS[:2], ["チップ", 2, -2, 1, -1]], ("--cells", "4:4", "chips")
    run(sheet)
    assert ASKS in run(sheet, *chips)
    run(sheet, *chips, "--changed", "replace")
    assert [x.played.chips for x in Revision.objects.counted() if x.played.chips] == [
        (2, -2, 1, -1)
    ]
    assert "Games imported: 0. Already in the ledger: 2." in run(sheet)
    undo_last()
    assert [game.played.chips for game in Revision.objects.counted()] == [None, None]


def test_an_edited_adjustment_is_asked_about_and_undone_step_by_step(run):
    def run_with(amount, *options):
        rows = [HEADER, *ROWS[:2], ["ハンデ", amount, 0, 0, -amount]]
        return run(rows, "--cells", "4:4", "adjustment", *options)

    def standing():
        return sorted(Adjustment.objects.filter(voided=None).values_list("total", flat=True))

    run_with(10)
    assert ASKS in run_with(15)
    run_with(15, "--changed", "replace")
    assert standing() == [-15000, 15000]
    undo_last()
    assert standing() == [-10000, 10000]
    void_adjustment(Adjustment.objects.get(voided=None, total=10000).pk, None)
    run_with(10)
    assert standing() == [-10000]
    undo_last()
    assert (standing(), list(verify.faults()), search_members().count()) == ([], [], 0)
