"""A restore brings back the games, and undoes no decision about access."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.db import connection
from django.db.models.signals import post_save
from django.test import Client

from club.api.models import Token
from club.api.tokens import find_token, make_token, revoke
from club.backups import automatic, report, second_folder, storage
from club.backups.privacy import keeping
from club.backups.restoring import restore
from club.backups.snapshot import write_backup
from club.ledger.models import EntryLink, Game
from club.ledger.submissions import set_entry_link
from club.members.accounts import add_account, change_access, set_password
from club.members.changes import change_settings
from club.members.decisions import Decision, merged
from club.members.models import Account, Change, Club
from club.members.viewers import change_viewing, replace_link
from tests.backups.contents import FIRST_RELEASE, FIRST_VERSION, query
from tests.cast import PASSWORD
from tests.conftest import signed_in

NEW = "a-newer-password"


def lose_the_database():
    call_command("flush", interactive=False, verbosity=0)


def access():
    return (
        Club.objects.values("viewing", "nicknames_only", "viewer_link", "open_to_room").get(),
        list(EntryLink.objects.values_list("token")),
        sorted(Account.objects.values_list("username", "password", "role", "is_active")),
        list(Token.objects.working().values_list("name", flat=True)),
    )


def said(restored):
    return " ".join(report.sentences(restored, with_paths=True))


def back_up(file):
    write_backup(file)
    return file


@pytest.mark.parametrize("mishap", [lambda: None, lose_the_database], ids=["whole", "lost"])
def test_todays_access_stays(owner, staff, play, tmp_path, data, mishap):
    deputy = add_account("副会長", PASSWORD, "owner", owner)
    change_viewing(owner, viewing="link", nicknames_only=False)
    change_settings(owner, open_to_room=True)
    set_entry_link(True, owner)
    leaked, secret = make_token("leaked", "read", owner)
    make_token("in use", "read", owner)
    make_token("the deputy's", "read", deputy)
    play()
    device, file = signed_in(staff), back_up(tmp_path / "backup")

    play()
    replace_link(owner)
    change_viewing(owner, viewing="sign_in", nicknames_only=True)
    change_settings(owner, open_to_room=False, min_games=5)
    set_entry_link(True, owner)
    set_password(owner, NEW, owner, keep_tokens=True)
    change_access(staff, owner, role="viewer", is_active=False)
    for is_active in (False, True):
        change_access(deputy, owner, role="owner", is_active=is_active)
    revoke(leaked, owner)
    today = access()
    mishap()

    restored = restore(file)
    assert access() == today
    assert (today[-1], find_token(secret)) == (["in use"], None)
    assert (Game.objects.count(), Club.load().min_games) == (1, 0)
    assert authenticate(username="owner", password=PASSWORD) is None
    assert device.get("/", follow=True).wsgi_request.account is None
    assert len(restored.access.kept) == 8
    assert "who can see the standings, whether only nicknames" in said(restored)
    assert "present password. Owner: owner, 副会長." in said(restored)
    noted = (data / "privacy.json").read_text(encoding="utf-8")
    assert not any(name in noted for name in ("副会長", "つばめ", "leaked", "佐藤"))
    (as_owner := Client()).login(username="owner", password=NEW)
    assert "Kept the decisions about privacy" in as_owner.get("/log/").text


def test_a_new_pc_takes_the_decisions_from_the_stick(owner, backup, tmp_path, data, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (synced := tmp_path / "Dropbox").mkdir()
    second_folder.choose(synced)
    change_viewing(owner, viewing="sign_in", nicknames_only=True)
    set_password(owner, NEW, owner)
    automatic.catch_up()
    today = access()
    lose_the_database()
    shutil.rmtree(data)
    data.mkdir()

    assert [keeping.overrides_backup(file) for file in (backup, *synced.glob("*/*"))] == [
        True,
        False,
    ]
    restore(backup)
    assert access() == today


def test_a_link_that_was_removed_stays_removed(owner, tmp_path):
    set_entry_link(True, owner)
    file = back_up(tmp_path / "backup")
    set_entry_link(False, owner)
    restore(file)
    assert not EntryLink.objects.exists()


def test_nothing_is_said_or_logged_when_nothing_differs(backup):
    assert "Kept as" not in said(restore(backup))
    assert Change.objects.latest("pk").code == "backup.restored"


def test_another_club_gets_none_of_it_and_ours_is_as_we_left_it(backup, owner):
    change_viewing(owner, viewing="sign_in", nicknames_only=True)
    today = access()
    assert not restore(FIRST_VERSION).access.is_todays
    assert (Club.load().nicknames_only, Account.objects.filter(key="owner").count()) == (False, 0)
    restore(backup)
    assert access() == today


@pytest.fixture
def handed_over(backup, owner):
    successor = add_account("新会長", NEW, "owner", owner)
    add_account("新人", NEW, "staff", successor)
    change_access(owner, successor, role="owner", is_active=False)
    return successor


def test_an_owner_who_is_newer_than_the_backup_can_still_sign_in(backup, handed_over):
    today = access()
    assert restore(backup, handed_over).access.owners == ["新会長"]
    assert access() == today
    assert Change.objects.get(code="backup.restored").by.username == "新会長"


def test_a_lost_owner_gets_a_made_up_name_and_keeps_the_password(backup, handed_over):
    lose_the_database()
    for _twice in range(2):
        words = said(restore(backup))
        assert ("Owner: owner2." in words, "names were lost: 1." in words) == (True, True)
    assert authenticate(username="owner2", password=NEW).role == "owner"
    assert authenticate(username="owner", password=PASSWORD) is None


def test_newer_backups_stand_in_for_a_lost_database_and_note(backup, handed_over, data):
    today = access()
    storage.add(storage.Kind.ROUTINE)
    lose_the_database()
    (data / "privacy.json").write_text("{spoiled")
    restore(backup)
    assert access() == today


def test_an_account_that_was_made_again_replaces_its_namesake(backup, owner, tmp_path):
    add_account("受付", PASSWORD, "staff", owner)
    with_the_first = back_up(tmp_path / "later")
    lose_the_database()
    restore(backup)
    add_account("受付", NEW, "viewer", None)
    for _twice in range(2):
        assert restore(with_the_first).access.lost_accounts == 0
        assert authenticate(username="受付", password=NEW).role == "viewer"


def on_another_pc(settings, tmp_path, file, decide):
    """Returns its backup. This PC is left with only its note."""
    here, settings.DATA_DIR = settings.DATA_DIR, tmp_path / "there"
    settings.DATA_DIR.mkdir()
    lose_the_database()
    assert not restore(file).access.is_todays
    decide()
    back_up(theirs := tmp_path / "theirs")
    settings.DATA_DIR = here
    lose_the_database()
    return theirs


def test_a_club_that_comes_back_keeps_what_it_decided_elsewhere(backup, owner, settings, tmp_path):
    theirs = on_another_pc(settings, tmp_path, backup, lambda: set_password(owner, NEW, None))
    for file in (theirs, backup):
        restore(file)
        assert authenticate(username="owner", password=NEW)


def test_two_pcs_cannot_leave_the_club_with_no_owner(owner, settings, tmp_path):
    deputy = add_account("deputy", PASSWORD, "owner", owner)
    file = back_up(tmp_path / "backup")
    change_access(deputy, owner, role="staff", is_active=True)
    theirs = on_another_pc(
        settings, tmp_path, file, lambda: change_access(owner, None, role="staff", is_active=True)
    )
    assert restore(theirs).access.owners == ["deputy"]
    assert Account.objects.get(role="owner", is_active=True) == deputy


def test_a_decision_made_under_a_clock_that_was_ahead_is_not_the_latest(owner, tmp_path):
    set_password(owner, "under-a-wrong-clock", owner)
    line = Change.objects.latest("pk")
    Change.objects.filter(pk=line.pk).update(at=line.at + timedelta(days=365))
    file = back_up(tmp_path / "backup")
    keeping.reconcile()
    set_password(owner, NEW, owner)
    restore(file)
    assert authenticate(username="owner", password=NEW)


def test_between_two_that_never_met_the_clock_decides_for_good():
    early, late = (
        {"key": Decision(value=at, history=["2026-01", at])} for at in ("2026-02", "2026-03")
    )
    standing = {"key": Decision(value="2026-03", history=["2026-02", "2026-01", "2026-03"])}
    assert merged(early, late) == merged(late, early) == merged(early, standing) == standing


def test_what_is_decided_during_a_restore_stays_too(backup, owner):
    def decide():
        # Without the note that follows a commit, only the safety copy has the decision.
        with closing(connection), mock.patch("django.db.transaction.on_commit"):
            set_password(owner, NEW, owner)

    def while_the_copy_is_made_ready(instance, created, **_signal):
        if created and instance.code == "backup.restored":
            with ThreadPoolExecutor() as pool:
                pool.submit(decide).result()

    post_save.connect(while_the_copy_is_made_ready, Change)
    try:
        restore(backup)
    finally:
        post_save.disconnect(while_the_copy_is_made_ready, Change)
    assert authenticate(username="owner", password=NEW)


def test_the_first_releases_list_of_revoked_tokens_is_taken_over(owner, data, tmp_path):
    token, secret = make_token("leaked", "read", owner)
    file = back_up(tmp_path / "backup")
    (old := data / "revoked-tokens.txt").write_text(f"\ncut-sho\n{token.digest}")
    keeping.reconcile()
    assert (find_token(secret), old.exists()) == (None, False)
    lose_the_database()
    restore(file)
    assert find_token(secret) is None


def test_a_token_is_revoked_even_if_the_note_cant_be_written(owner, data, caplog):
    token, secret = make_token("leaked", "read", owner)
    (note := data / "privacy.json").unlink()
    note.mkdir()
    revoke(token, owner)
    assert (find_token(secret), "could not be written" in caplog.text) == (None, True)
    note.rmdir()
    keeping.reconcile()
    assert token.digest in note.read_text()


def test_the_command_reads_a_database_that_was_never_upgraded(on_sqlite):
    on_sqlite.data.mkdir()
    live = shutil.copyfile(FIRST_RELEASE / "jancho.sqlite3", on_sqlite.data / "jancho.sqlite3")
    query(live, "UPDATE members_club SET viewing = 'sign_in'")
    done = on_sqlite.run("restore", FIRST_RELEASE / "backup.sqlite3")
    assert "not as in the backup: who can see the standings." in done.stdout, done.stderr
    assert query(live, "SELECT viewing FROM members_club") == [("sign_in",)]


def test_a_database_that_is_put_back_by_hand_gets_todays_access(on_sqlite):
    on_sqlite.data.mkdir()
    live = shutil.copyfile(FIRST_RELEASE / "jancho.sqlite3", on_sqlite.data / "jancho.sqlite3")
    assert on_sqlite.run("reset_password").returncode == 0
    today = query(live, passwords := "SELECT password FROM members_account")
    shutil.copyfile(FIRST_RELEASE / "jancho.sqlite3", live)
    assert query(live, passwords) != today
    assert on_sqlite.run("verify").returncode == 0
    assert query(live, passwords) == today
