import shutil

from playwright.sync_api import expect

from club.backups.automatic import catch_up
from club.members.console_links import secret_path
from tests.backups.contents import FIRST_VERSION
from tests.browser.checks import assert_sound


def test_the_owner_downloads_a_backup_and_restores_it(open_phone, owner, play, tmp_path):
    play()
    (stick := tmp_path / "stick").mkdir()
    page = open_phone(owner)
    page.goto("/backups/")
    page.get_by_label("Folder on the PC").fill(str(stick))
    page.get_by_role("button", name="Copy backups there").press("Enter")
    expect(page.get_by_text("Last copy")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    shutil.rmtree(stick)
    play()
    catch_up()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("plug that in")
    assert_sound(page)

    page.get_by_label("Backup file").set_input_files(download.value.path())
    page.get_by_role("button", name="See what it holds").click()
    expect(page.get_by_text("at least 1.")).to_be_visible()
    assert_sound(page)
    page.get_by_role("button", name="Restore this backup").click()
    expect(page.get_by_role("status")).to_contain_text("Games: 1.")


def test_a_new_pc_takes_a_backup_in_japanese(open_phone):
    page = open_phone(language="ja")
    page.goto(secret_path("server:setup"))
    page.get_by_role("link", name="バックアップから復元する").click()
    field = page.get_by_label("バックアップファイル")
    field.evaluate("field => field.dataset.partSize = 40000")  # So it goes in several parts.
    assert FIRST_VERSION.stat().st_size > 80_000
    field.set_input_files(FIRST_VERSION)
    page.get_by_role("button", name="内容を確認").click()
    page.get_by_role("button", name="このバックアップを復元").click(timeout=60_000)  # It migrates.
    expect(page.get_by_role("status")).to_contain_text("オーナー：店長")
