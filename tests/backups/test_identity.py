from club.backups.restoring import restore
from club.backups.snapshot import write_backup
from club.members.changes import change_settings
from club.members.identity import club_id, club_id_of
from tests.backups.contents import FIRST_RELEASE, FIRST_VERSION, WITH_EXTRAS


def test_a_club_stays_itself_through_a_rename_and_a_restore(backup, tmp_path):
    ours = club_id()
    change_settings(None, name="別の名前")
    write_backup(renamed := tmp_path / "renamed")
    restore(backup)
    assert ours
    assert club_id() == club_id_of(backup) == club_id_of(renamed) == ours


def test_the_first_releases_clubs_are_told_apart(db):
    released = club_id_of(FIRST_RELEASE / "backup.sqlite3")
    assert released == club_id_of(FIRST_RELEASE / "jancho.sqlite3") == "20260201-030000-010000"
    assert len({"", released, club_id_of(FIRST_VERSION), club_id_of(WITH_EXTRAS)}) == 4


def test_what_holds_no_club_has_no_id(db, tmp_path):
    (text := tmp_path / "text").write_text("name,points\n" * 20)
    assert club_id() == club_id_of(text) == club_id_of(tmp_path / "absent") == ""
    assert not (tmp_path / "absent").exists()
