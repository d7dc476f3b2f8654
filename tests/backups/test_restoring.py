import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import count

import pytest
from django.contrib.auth import authenticate
from django.db import connection

from club.backups import file_format, storage
from club.backups import verify as server_verify
from club.backups.errors import BackupError
from club.backups.restoring import restore
from club.backups.snapshot import write_backup
from club.base.dates import Month
from club.league.grades.ladders import save_ladder, usual_ladder
from club.ledger import month_close, verify
from club.ledger.fees.payments import receive
from club.ledger.fees.rates import set_rates
from club.ledger.models import ALL_TIME, Adjustment, Game, Revision, RuleVersion, Total
from club.members.changes import change_settings
from club.members.models import Change, Club, Member
from club.members.roster import find_member
from club.seasons.models import Competition
from club.seasons.tables import season_table
from scoring import Refusal
from tests.backups.contents import (
    FIRST_VERSION,
    WITH_EXTRAS,
    as_if_backed_up_after,
    everything,
    query,
)
from tests.cast import PASSWORD


def test_the_first_versions_backup_opens_whole(db, settings):
    assert not restore(FIRST_VERSION).was_rebuilt
    totals = Total.objects.filter(month=ALL_TIME).exclude(games=0)
    assert set(totals.values_list("rule_set__name", "member__name", "games", "total")) == {
        ("四麻", "佐藤", 4, 72300 + 4000 - 25000 - 34000),
        ("四麻", "鈴木", 4, 18100 + 60000 + 2000 - 16400 - 5000),
        ("四麻", "髙橋", 4, -11400 - 20000 + 70000 + 3100),
        ("四麻", "田中", 4, -79000 - 44000 - 47000 + 47300),
        ("三麻", "佐藤", 1, 45000),
        ("三麻", "鈴木", 1, -5000),
        ("三麻", "田中", 1, -40000),
    }
    later = Revision.objects.filter(number=2).order_by("game")
    assert list(later.values_list("game", "void", "note", "change__reason")) == [
        (2, False, "雨の日", "席の取り違え"),
        (3, True, "", "二重入力"),
    ]
    assert Adjustment.objects.values_list("total", "change__reason").get() == (-5000, "遅刻")
    assert RuleVersion.objects.get(number=2).applies_from == date(2026, 4, 1)
    assert Member.objects.get(name="サトウ").merged_into.name == "佐藤"
    assert (Club.load().name, Game.objects.get(key="first").pk) == ("かもめ麻雀会（架空）", 1)
    assert month_close.closed(Month(2026, 3))
    assert list(verify.faults()) == []
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert authenticate(username="受付", password=PASSWORD).role == "staff"


def test_a_backup_with_every_extra_opens_whole(db, tmp_path):
    file = shutil.copyfile(WITH_EXTRAS, tmp_path / "copy")
    assert not restore(file).was_rebuilt
    assert list(server_verify.faults()) == []
    teams = season_table(Competition.objects.get(name="チーム戦 レギュラー")).teams
    assert [(team.rank, team.name) for team in teams[:2]] == [
        (1, "東風クラブ"),
        (2, "リーチ同好会"),
    ]
    kept = {name for (name,) in query(file, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    apps = ("ledger_", "seasons_", "seating_", "table_", "api_")
    now_in = {
        "seasons_season": "seasons_competition",
        "seating_drawnround": "seasons_round",
        "seating_evening": "(SELECT DISTINCT day FROM seasons_round) AS days",
    }
    with connection.cursor() as cursor:
        # The bookmark only said how far the derived sums had got.
        for table in (name for name in kept - {"table_bookmark"} if name.startswith(apps)):
            cursor.execute(f"SELECT count(*) FROM {now_in.get(table, table)}")
            assert cursor.fetchall() == query(file, f"SELECT count(*) FROM {table}"), table


def test_every_row_comes_back_and_so_can_what_was_replaced(play, tmp_path):
    restore(FIRST_VERSION)
    set_rates(date(2026, 4, 1), {(None, None): 1500}, None)
    save_ladder(4, usual_ladder(4), None)
    play()
    receive(find_member("佐藤"), date(2026, 4, 10), 1500, 0, None)
    play(note='tab\\t, "quotes" and \\N')
    first, epoch = everything(), Club.load().epoch
    write_backup(file := tmp_path / "backup")
    play(names=("新人", "鈴木", "髙橋", "田中"))
    second = everything()

    kept = restore(file).kept
    assert everything() == first
    assert Club.load().epoch != epoch
    assert Change.objects.latest("pk").code == "backup.restored"
    restore(kept.file)
    assert everything() == second
    assert play().game_id == 10


def cut(file):
    file.write_bytes(file.read_bytes()[:-1])


def foreign(file):
    file.unlink()
    query(file, "CREATE TABLE recipes (name)")


def after(sql):
    return lambda file: as_if_backed_up_after(file, sql)


SPOILED = [
    ("absent", lambda file: file.unlink()),
    ("empty", lambda file: file.write_bytes(b"")),
    ("foreign", lambda file: file.write_text("name,points\n")),
    ("foreign", foreign),
    ("cut", cut),
    ("cut", lambda file: file.write_bytes(file.read_bytes()[:40])),
    ("corrupt", lambda file: query(file, "UPDATE members_club SET name = 'edited'")),
    ("newer", after("INSERT INTO django_migrations VALUES (999, 'ledger', '9999_later', '2099')")),
    ("damaged", after("UPDATE ledger_revision SET day = '2026-04-11'")),
    ("damaged", after("DELETE FROM members_member WHERE name = '佐藤'")),
]


def test_a_bad_file_is_refused_by_name_and_nothing_changes(backup, play, tmp_path):
    play()
    before = everything(), Club.load().epoch
    for code, spoil in SPOILED:
        spoil(file := shutil.copyfile(backup, tmp_path / "spoiled.bak"))
        with pytest.raises(Refusal) as refused:
            restore(file)
        assert (refused.value.code, "“spoiled.bak”" in str(refused.value)) == (code, True)
    assert (everything(), Club.load().epoch) == before
    assert storage.listed(storage.folder()) == []


def test_wrong_totals_are_rebuilt(backup):
    as_if_backed_up_after(backup, "UPDATE ledger_total SET total = 1")
    assert restore(backup).was_rebuilt
    assert Total.objects.get(month=ALL_TIME, member__name="佐藤").total == 62300


def test_nothing_is_replaced_unless_it_could_be_backed_up(backup, play):
    play()
    storage.folder().write_text("a file in the folder's place")
    with pytest.raises(BackupError):
        restore(backup)
    assert Game.objects.count() == 2


def test_a_failure_at_the_last_step_leaves_rows_and_sequences(backup, play):
    if connection.vendor == "sqlite":
        pytest.skip("needs PostgreSQL: set TEST_DATABASE_URL")
    newest = play().game_id
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_sequences WHERE sequencename !~ 'migrations'")
        [sequences], restarted = cursor.fetchone(), count(1)

    def fail_after_the_last_restart(execute, sql, *more):
        execute(sql, *more)
        if sql.startswith("ALTER SEQUENCE") and next(restarted) == sequences:
            raise OSError

    with connection.execute_wrapper(fail_after_the_last_restart), pytest.raises(BackupError):
        restore(backup)
    assert (play().game_id, Game.objects.count()) == (newest + 1, 3)


def test_no_write_falls_between_the_safety_copy_and_the_replacement(backup, monkeypatch):
    def write():
        try:
            change_settings(None, name="written meanwhile")
        finally:
            connection.close()

    def add_then_write(kind, add=storage.add):
        file = add(kind)
        with pytest.raises(TimeoutError):
            pool.submit(write).result(timeout=0.3)
        return file

    monkeypatch.setattr(storage, "add", add_then_write)
    with ThreadPoolExecutor() as pool:
        kept = restore(backup).kept
    assert file_format.check(kept.file).club == "つばめ麻雀クラブ"
    assert Club.load().name == "written meanwhile"
