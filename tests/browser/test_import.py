import os

from playwright.sync_api import expect

from club.ledger.models import Revision
from club.ledger.rule_sets import default_rule_set
from club.members.roster import add_member, find_member
from tests.browser.checks import assert_sound
from tests.imports.made_up import as_csv, as_xlsx, games, pairs
from tests.imports.test_layouts import LAYOUTS


def upload(page, data):
    page.goto("/import/")
    page.locator("#file").set_input_files(
        {"name": "old.xlsx", "mimeType": "text/plain", "buffer": data}
    )


def test_an_old_workbook_is_checked_its_rule_found_imported_and_undone(open_phone, owner):
    member = add_member("高橋", None)
    rows = LAYOUTS["grouped_with_working_columns"][0](games(24, rules="m-league"))
    rows[1:] = [["03/04/2026", *row[1:]] for row in rows[1:]]
    rows[3][5] = "?"
    page = open_phone(owner)
    upload(page, as_xlsx(四月=rows))
    page.get_by_label("Order of dates").select_option("dmy")
    page.get_by_role("button", name="Work out the rule").click()
    expect(page.get_by_text("explains 23 of 23 games")).to_be_visible()
    assert_sound(page)
    page.get_by_role("button", name="Make this the club’s rule").click()
    expect(page.get_by_text("is ready to use")).to_be_focused()
    page.get_by_label("髙橋").select_option("高橋")
    expect(page.locator("tbody th").get_by_text("高橋")).to_be_visible()
    expect(page.get_by_text("Sheet “四月”, row 4")).to_be_visible()
    page.get_by_label("Skip these rows").check()
    page.get_by_role("button", name="Import 23 games").click()
    expect(page.get_by_text("Games imported: 23.")).to_be_visible()
    assert {(str(game.day), game.rule_version.rule_set) for game in Revision.objects.all()} == {
        ("2026-04-03", default_rule_set())
    }
    assert (find_member("髙橋"), default_rule_set().newest_first[0].rules.unit) == (member, "pt")

    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Go back").click()
    assert Revision.objects.counted().exists()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Undo").click()
    expect(page.get_by_text("The import was undone.")).to_be_visible()
    assert not Revision.objects.counted().exists()


def test_pasted_cells_are_corrected_by_pointing(open_phone, owner):
    rows = [[*row, "memo" if at == 0 else "kept"] for at, row in enumerate(pairs(games(3)))]
    rows[0][-1] = "?"
    page = open_phone(owner, "ja")
    page.goto("/import/")
    page.get_by_text("セルを貼り付ける").click()
    page.locator("#pasted").fill(as_csv(rows, delimiter="\t").decode())
    page.locator("#pasted").blur()
    page.locator(".grid td", has_text="kept").first.click()
    assert_sound(page)
    page.locator("#pointed-role").select_option("note")
    page.locator("[value='role column']").click()
    expect(page.locator(".sheet > p")).to_contain_text("メモ")
    assert_sound(page)
    page.locator("[value=import]").click()
    expect(page.locator(".steps")).to_be_visible()
    assert [game.note for game in Revision.objects.all()] == ["kept"] * 3


def test_a_sheet_is_mended_on_disk_and_its_edited_rows_are_answered(
    open_phone, owner, tmp_path, console_errors
):
    rows, file = pairs(games(4)), tmp_path / "十月の成績.csv"
    file.write_bytes(as_csv(rows))
    page = open_phone(owner)
    page.goto("/import/")
    page.locator("#file").set_input_files(file)
    page.locator("[value=import]").click()
    expect(page.locator(".steps")).to_contain_text(file.name)

    page.locator("#file").set_input_files(file)
    expect(page.locator("#preview .grid")).to_be_visible()
    rows[1][2], rows[1][4] = rows[1][2] + 1000, rows[1][4] - 1000
    rows[2][0], rows[3][1] = "2026-10-28", "サトウ"
    file.write_bytes(as_csv(rows))
    os.utime(file, (0, file.stat().st_mtime + 5))  # Chromium compares whole seconds.
    page.locator("#look").click()
    expect(page.locator("#file-changed")).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()
    assert any("ERR_UPLOAD_FILE_CHANGED" in line for line in console_errors)
    console_errors.clear()

    page.locator("#file").set_input_files(file)
    expect(page.locator(".changed fieldset")).to_have_count(3)
    assert_sound(page)

    page.locator("[name=one_person]").click()
    expect(page.locator(".changed fieldset")).to_have_count(2)
    page.locator("[name=all_changed][value=replace]").click()
    expect(page.locator(".changed :checked")).to_have_count(2)
    page.locator(".changed input[value=add]").last.check()
    expect(page.locator("[value=import]")).to_contain_text("1")

    page.locator("[value=import]").click()
    expect(page.locator(".steps li")).to_have_count(2)

    assert [game.number for game in Revision.objects.counted().order_by("game")] == [2, 1, 1, 1, 1]
    assert find_member("サトウ").name == games(4)[2].names[0]
