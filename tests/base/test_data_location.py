"""Windows' folders are stood in for by ordinary ones, so its redirection itself is not tested."""

import os
import shutil

import pytest

from club.base.data_location import folder_on_windows

PACKAGE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local"
FILES = ("jancho.sqlite3", "jancho.sqlite3-wal", "backups/one.sqlite3")


@pytest.fixture
def usual(tmp_path):
    return tmp_path / "AppData/Local/jancho"


def fill(folder, text="games"):
    (folder / "backups").mkdir(parents=True)
    for name in FILES:
        (folder / name).write_text(text)
    return folder


def held(folder):
    return {(folder / name).read_text() for name in FILES}


def test_a_new_club_stays_out_of_the_store_pythons_package(usual, tmp_path):
    assert folder_on_windows(usual, tmp_path, is_store_python=True) == tmp_path / "jancho-data"
    assert folder_on_windows(usual, tmp_path, is_store_python=False) == usual
    assert list(tmp_path.iterdir()) == []


def test_the_store_python_moves_its_club_to_where_any_python_finds_it(usual, tmp_path):
    fill(usual)
    assert folder_on_windows(usual, tmp_path, is_store_python=False) == usual
    for is_store in (True, True, False):
        found = folder_on_windows(usual, tmp_path, is_store_python=is_store)
        assert (found, held(found), usual.exists()) == (tmp_path / "jancho-data", {"games"}, False)


@pytest.mark.parametrize("is_store", [True, False])
def test_the_latest_club_in_another_pythons_package_is_moved(usual, tmp_path, is_store):
    older = fill(tmp_path / PACKAGE.format("3.11") / "jancho", "older")
    for file in older.iterdir():
        os.utime(file, (0, 0))
    fill(tmp_path / PACKAGE.format("3.12") / "jancho")
    found = folder_on_windows(usual, tmp_path, is_store_python=is_store)
    assert (found, held(found), held(older)) == (tmp_path / "jancho-data", {"games"}, {"older"})


def test_a_club_that_cant_be_moved_is_used_where_it_is(usual, tmp_path, monkeypatch):
    def fail(_old, new):
        fill(new, "half")
        raise OSError

    packaged = fill(tmp_path / PACKAGE.format("3.12") / "jancho")
    monkeypatch.setattr(shutil, "copytree", fail)
    found = folder_on_windows(usual, tmp_path, is_store_python=False)
    assert (found, held(found), list(tmp_path.glob("jancho-data*"))) == (packaged, {"games"}, [])
