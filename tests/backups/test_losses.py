"""A database that is missing, empty or damaged, at the start and while Jancho runs."""

import re
import shutil
import sys
from html import unescape
from urllib.error import HTTPError
from urllib.parse import urljoin

import pytest

from club.backups import automatic, damage, second_folder, status, storage
from club.backups.automatic import catch_up
from club.backups.snapshot import live_file
from club.members.console_links import secret_path
from club.members.models import Club
from tests.backups.contents import FIRST_VERSION, overwrite, query, spoil_table
from tests.durability.counter import seat_four, set_up, why_not_saved
from tests.durability.installation import ask, assert_sentence, game_line
from tests.server.running import ROOT, Visitor, run


@pytest.fixture
def installed(on_sqlite, backup):
    """With an owner, one game and a backup of it."""
    (on_sqlite.data / "backups").mkdir(parents=True)
    shutil.copyfile(backup, on_sqlite.data / "backups/jancho-2026-04-10-120000Z-auto.sqlite3")
    live = shutil.copyfile(backup, on_sqlite.data / "jancho.sqlite3")
    query(live, "PRAGMA journal_mode = WAL")
    return on_sqlite


def kill_with_games_in_the_wal(jancho):
    with jancho.recorders() as [recorder]:
        for key in "abc":
            ask(recorder, game_line(key))


def restore_the_first(visitor, server):
    address = unescape(re.search(r'href="(/setup/restore/[^"]*file=[^"]*)"', visitor.page)[1])
    visitor.get(urljoin(server.url, address))
    return visitor.post(urljoin(server.url, address))


@pytest.mark.parametrize("lose", [lambda file: file.unlink(), lambda file: file.write_bytes(b"")])
def test_a_lost_database_is_not_taken_for_a_new_club(installed, lose):
    lose(installed.data / "jancho.sqlite3")
    assert_sentence(installed.run("record", stdin=game_line("a")), "data is missing")
    with installed.serving() as server:
        assert "data is missing" in server.greeting
        assert "data is missing" in (page := Visitor().get(server.url))
        assert "1 game" not in page
        assert "Here are its backups" in (visitor := Visitor()).get(server.link)
        assert "Games: 1." in restore_the_first(visitor, server)


def test_a_new_club_can_be_set_up_all_the_same(db, client):
    storage.folder().mkdir()
    shutil.copy(FIRST_VERSION, storage.folder())
    page = client.get(secret_path("server:setup")).text
    address = unescape(re.search(r'href="([^"]*)">Set up a new club', page)[1])
    assert "Start the club" in client.get(address).text


def test_backups_on_a_stick_are_offered_only_before_set_up(db, client, stick, monkeypatch, request):
    monkeypatch.setattr("pathlib.Path.home", lambda: stick)
    (folder := stick / "Dropbox" / "Jancho-backups-abc123").mkdir(parents=True)
    name = "jancho-2026-04-10-120000Z-auto.sqlite3"
    shutil.copyfile(FIRST_VERSION, folder / name)
    page = client.get(secret_path("server:setup")).text
    assert "かもめ" in client.get(unescape(re.search(f'href="([^"]*{name})"', page)[1])).text
    as_owner = request.getfixturevalue("as_owner")
    assert as_owner.get("/backups/restore/", {"file": name}).status_code == 404


def test_the_second_folders_backups_are_offered_when_the_first_is_gone(as_owner, stick):
    second_folder.choose(stick)
    name = catch_up().newest
    shutil.rmtree(storage.folder())
    assert name in as_owner.get("/backups/").text
    assert "Restore this backup?" in as_owner.get("/backups/restore/", {"file": name}).text


def test_a_damaged_page_stops_games_and_those_in_the_wal_are_rescued(installed):
    live = installed.data / "jancho.sqlite3"
    [(page,)] = query(live, "SELECT rootpage FROM sqlite_master WHERE name = 'league_replay'")
    kill_with_games_in_the_wal(installed)
    overwrite(live, (page - 1) * 4096, b"\xff" * 4096)
    wal = live.with_name("jancho.sqlite3-wal").read_bytes()
    assert_sentence(installed.run("record", stdin=game_line("d")), "data is damaged")
    with installed.serving() as server:
        assert "data is damaged" in (visitor := Visitor()).get(server.link)
        assert "Games: 4." in restore_the_first(visitor, server)
    [aside] = installed.data.glob("damaged-*.sqlite3")
    assert aside.with_name(f"{aside.name}-wal").read_bytes() == wal
    assert {"a", "b", "c"} < set(installed.games())
    installed.assert_whole()


@pytest.mark.parametrize("command", ["serve", "restore"])
def test_a_wal_without_its_database_is_kept(installed, backup, command):
    kill_with_games_in_the_wal(installed)
    (installed.data / "jancho.sqlite3").unlink()
    wal = (installed.data / "jancho.sqlite3-wal").read_bytes()
    if command == "restore":
        assert installed.run("restore", backup).returncode == 0
    else:
        with installed.serving() as server:
            assert "1 game" in Visitor().get(server.link)
    assert [file.read_bytes() for file in installed.data.glob("damaged-*-wal")] == [wal]


@pytest.mark.parametrize(("table", "games"), [("ledger_result", [1]), ("ledger_revision", [])])
def test_only_a_database_with_all_its_entries_is_rescued(backup, table, games):
    query(backup, "DROP TABLE jancho_backup")
    spoil_table(backup, table)
    damage.rescue(backup)
    assert [each.contents.games for each in storage.listed(storage.folder())] == games


@pytest.mark.migrated
def test_damage_while_serving_is_said_and_nothing_more_is_saved(on_sqlite):
    live = on_sqlite.data / "jancho.sqlite3"
    with on_sqlite.serving() as server:
        slip = seat_four(owner := set_up(server), server)
        spoil_table(live, "seasons_team")
        assert "damaged" in owner.get(server.url + "backups/check/")
        assert "data is damaged or missing" in why_not_saved(slip, server, "a")
        second = on_sqlite.run("serve", "--port=0", "--no-browser")
        assert_sentence(second, "still running in another window")

        spoil_table(live, "members_change")
        query(live, "DELETE FROM members_receipt")  # Any write makes the server read afresh.
        assert "damaged" in owner.get(server.url + "backups/")

        spoil_table(live, "members_club")
        query(live, "DELETE FROM members_receipt")
        with pytest.raises(HTTPError) as failure:
            owner.get(server.url + "menu/")
        page = failure.value.read().decode()
        assert ("data is damaged" in page, "are safe" in page) == (True, False)
    assert on_sqlite.games() == {}


@pytest.mark.migrated
def test_nothing_is_saved_into_a_file_that_was_deleted_while_serving(on_sqlite, as_owner):
    as_owner.get("/menu/")
    moved = live_file().rename(live_file().with_name("elsewhere"))
    try:
        answer = as_owner.post("/connect/phones/", {"phones": "on"}, follow=True)
    finally:
        moved.replace(live_file())
    assert "damaged or missing" in answer.text
    assert not Club.load().open_to_room


def test_saving_goes_on_once_the_database_is_sound_again(as_owner):
    automatic.note_damage("a page")
    assert "nothing can be saved" in as_owner.get("/menu/").text
    as_owner.post("/connect/phones/", {"phones": "on"})
    assert Club.load().open_to_room
    assert not status.load().is_damaged


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_damaged_file_is_closed_before_it_is_renamed_as_windows_demands(installed, backup):
    overwrite(installed.data / "jancho.sqlite3", 0, b"\xff" * 8192)
    as_on_windows = """
import pathlib, sys
from club.cli import main
def refuse_if_open(event, paths):
    if event == "os.rename":
        held = [each.resolve() for each in pathlib.Path("/proc/self/fd").iterdir()]
        if pathlib.Path(paths[0]).resolve() in held:
            raise PermissionError(13, "The file is open")
sys.addaudithook(refuse_if_open)
main()
"""
    program = [sys.executable, "-c", as_on_windows]
    done = run(installed.data, "restore", backup, program=program, PYTHONPATH=str(ROOT))
    assert "damaged-" in done.stdout, done.stderr
