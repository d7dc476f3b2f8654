import re
import shutil
from html import unescape
from unittest import mock

from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse

from club.backups import file_format, second_folder, storage
from club.backups.automatic import catch_up
from club.backups.files import scratch
from club.backups.snapshot import write_backup
from club.ledger.models import Game, Result, Revision
from club.members.changes import change_settings
from club.members.console_links import secret_path
from club.members.models import Change, Club
from club.server.listener import ENVIRON_KEY, Listener
from tests.backups.contents import FIRST_VERSION, as_if_backed_up_after
from tests.cast import PASSWORD

PAGE = "/backups/"


def upload(client, content, to=PAGE):
    return client.post(to, {"file": SimpleUploadedFile("<b>.sqlite3", content)}, follow=True)


def confirm(client, look, listener=None):
    return client.post(look.wsgi_request.get_full_path(), follow=True, **{ENVIRON_KEY: listener})


def link(page, start):
    return unescape(re.search(rf'href="({start}[^"]*)"', page.text)[1])


def test_only_the_owner_gets_in(as_staff, as_viewer):
    for name in ("backups", "back_up_now", "download_backup", "second_folder", "restore", "check"):
        assert as_staff.post(reverse(f"backups:{name}")).status_code == 403
        assert as_viewer.get(reverse(f"backups:{name}")).status_code == 302


def test_a_download_is_a_backup_named_for_the_club(as_owner, play, tmp_path):
    play()
    change_settings(None, name='a/b "c"')
    response = as_owner.get("/backups/download/")
    assert 'attachment; filename="jancho-a-b-c-20' in response["Content-Disposition"]
    (file := tmp_path / "download").write_bytes(response.getvalue())
    assert file_format.check(file).games == 1
    assert list(scratch().iterdir()) == []


def test_a_listed_backup_is_shown_before_it_is_restored(as_owner, as_staff, owner, play):
    play()
    page = as_owner.post("/backups/now/", follow=True)
    play()
    change_settings(None, open_to_room=True)
    look = as_owner.get(link(page, "/backups/restore/"))
    assert "at least 1." in look.text
    assert "These stay as they are today" in look.text
    assert Game.objects.count() == 2

    done = confirm(as_owner, look, listener := mock.Mock(Listener))
    listener.set_open_to_room.assert_called_once_with(True)
    assert (done.resolver_match.view_name, Game.objects.count()) == ("members:sign_in", 1)
    assert "Everyone has to sign in again" in done.text
    assert "not as in the backup: whether phones can connect." in done.text
    assert ("as “Before a restore”" in done.text, ".sqlite3" in done.text) == (True, False)
    assert Change.objects.get(code="backup.restored").by == owner
    assert as_staff.get("/", follow=True).wsgi_request.account is None
    assert as_staff.login(username="staff", password=PASSWORD)


def test_another_clubs_backup_brings_its_own_access(as_owner):
    change_settings(None, open_to_room=True)
    look = upload(as_owner, FIRST_VERSION.read_bytes())
    assert "a backup of another club" in look.text
    done = confirm(as_owner, look, listener := mock.Mock(Listener))
    listener.set_open_to_room.assert_called_once_with(False)
    assert "Phones were switched off" in done.text
    assert "had when the backup was made. Owner: 店長." in done.text


def test_an_upload_is_checked_and_shown_first(as_owner):
    content = FIRST_VERSION.read_bytes()
    assert "“&lt;b&gt;.sqlite3” is cut short" in upload(as_owner, content[:5000]).text
    assert "is empty" in upload(as_owner, b"").text
    assert list(scratch().iterdir()) == []
    look = upload(as_owner, content)
    assert all(text in look.text for text in ("かもめ麻雀会", "3 Apr 2026", "店長", "another name"))


def test_an_upload_in_parts_is_put_together_unless_one_is_lost(as_owner):
    def send(start, end=None, key="a" * 32):
        file = SimpleUploadedFile("a.sqlite3", FIRST_VERSION.read_bytes()[start:end])
        fields = {"file": file, "key": key, "offset": start, "more": "yes" if end else ""}
        return as_owner.post(PAGE, fields, follow=True).text

    assert "errorlist" not in send(0, 5000)
    assert "was interrupted" in send(9000)
    assert "valid value" in send(0, 5000, key="../x")
    assert list(scratch().iterdir()) == []
    for start, end in ((0, 5000), (5000, 9000), (5000, 9000)):
        send(start, end)
    assert "かもめ麻雀会" in send(9000)


def test_a_backup_with_damaged_entries_is_refused_on_the_page(as_owner, backup):
    as_if_backed_up_after(backup, "UPDATE ledger_revision SET day = '2026-04-11'")
    page = confirm(as_owner, upload(as_owner, backup.read_bytes()))
    assert "Nothing was restored" in page.text
    assert page.wsgi_request.is_owner


def test_only_files_in_the_backups_folder_can_be_named(as_owner, backup):
    storage.folder().mkdir()
    for name in (backup, f"../../{backup.name}", "", "\0", "x" * 999, "upload-" + "0" * 32):
        assert as_owner.get("/backups/restore/", {"file": name}).status_code == 404
    shutil.copy(backup, storage.folder())
    assert "1 game" in (page := as_owner.get(PAGE)).text
    assert "Restore this backup?" in as_owner.get(link(page, "/backups/restore/")).text


def test_a_new_pc_restores_with_the_first_run_link(db, client):
    address = link(client.get(secret_path("server:setup")), "/setup/restore/")
    content = FIRST_VERSION.read_bytes()
    assert "Not set up yet" in upload(client, content, "/setup/restore/?token=guess").text
    done = confirm(client, upload(client, content, address))
    assert (done.resolver_match.view_name, "Owner: 店長" in done.text) == ("members:sign_in", True)
    assert Club.load().name == "かもめ麻雀会（架空）"
    assert list(scratch().iterdir()) == []
    fresh = secret_path("server:setup").replace("/setup/", "/setup/restore/")
    assert client.get(fresh).url == "/setup/"


def test_a_backup_with_no_owner_leads_on_to_setting_up(play, client, tmp_path):
    play()
    write_backup(file := tmp_path / "backup")
    address = link(client.get(secret_path("server:setup")), "/setup/restore/")
    assert "Start the club" in confirm(client, upload(client, file.read_bytes(), address)).text


def test_a_second_folder_is_checked_when_chosen(as_owner, data, stick):
    causes = {
        "stick": "whole path",
        stick / "absent": "be found",
        data: "inside Jancho",
        "/a\0b": "Null characters",
        "/" + "x" * 200: "at most 200",
        "/" + "雀" * 150: "too long",
        "": "required",
    }
    for typed, cause in causes.items():
        assert cause in as_owner.post("/backups/second-folder/", {"folder": typed}).text
    assert (second_folder.chosen(), list(stick.iterdir())) == (None, [])
    as_owner.post("/backups/second-folder/", {"folder": f'"{stick}"'})
    as_owner.post("/backups/second-folder/", {"stop": "yes"})
    assert (second_folder.chosen(), len(list(stick.glob("*/*.sqlite3")))) == (None, 1)


def test_only_the_owner_is_warned_and_only_while_it_fails(as_owner, as_staff, stick):
    def warning(client):
        request = client.get("/", follow=True).wsgi_request
        return render_to_string("backups/warning.html", request=request).strip()

    second_folder.choose(stick)
    catch_up()
    assert warning(as_owner) == ""
    shutil.rmtree(stick)
    catch_up()
    assert "not reaching the second folder" in warning(as_owner)
    assert warning(as_staff) == ""
    assert "plug that in" in as_owner.get(PAGE).text


def test_the_check_names_faults_and_rebuilds_only_what_is_derived(as_owner, play):
    play()
    Result.objects.filter(seat=0).update(total=0)
    assert "total is 0 but should be 62300" in as_owner.get("/backups/check/").text
    assert "Games checked: 1." in as_owner.post("/backups/check/", follow=True).text
    Revision.objects.update(table=9)
    assert "Rebuild results" not in as_owner.get("/backups/check/").text
    assert "Nothing was rebuilt" in as_owner.post("/backups/check/", follow=True).text
