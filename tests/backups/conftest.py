import pytest

from club.backups.snapshot import write_backup
from tests.durability.conftest import (  # noqa: F401
    jancho,
    migrated_postgres,
    on_postgres,
    on_sqlite,
    postgres_admin,
)


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "here"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture
def db(transactional_db):
    """A backup holds only what has been committed."""


@pytest.fixture
def backup(owner, play, tmp_path):
    """Of a club with an owner and one game."""
    play()
    write_backup(file := tmp_path / "雀帳 #1?.sqlite3")
    return file


@pytest.fixture
def stick(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    return folder
