"""These tests use the database that the whole run uses: SQLite, or TEST_DATABASE_URL's server."""

import os
import shutil
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.durability.installation import Installation, postgres
from tests.server.running import migrate


def _address_of(name):
    return urlsplit(os.environ["TEST_DATABASE_URL"])._replace(path=f"/{name}").geturl()


@contextmanager
def _new_database(template):
    name = f"test_jancho_{uuid.uuid4().hex}"
    with postgres(_address_of("postgres")) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield name
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def migrated_postgres(tmp_path_factory):
    with _new_database("template1") as name:
        migrate(tmp_path_factory.mktemp("migrated"), _address_of(name))
        yield name


@pytest.fixture
def postgres_admin():
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("needs PostgreSQL: set TEST_DATABASE_URL")
    with postgres(_address_of("postgres")) as connection:
        yield connection


@pytest.fixture
def on_postgres(postgres_admin, tmp_path, request):
    is_migrated = request.node.get_closest_marker("migrated")
    template = request.getfixturevalue("migrated_postgres") if is_migrated else "template1"
    with _new_database(template) as name:
        yield Installation(tmp_path / "data", _address_of(name))


@pytest.fixture
def on_sqlite(tmp_path, request):
    if os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("needs SQLite, whose file is in the data folder")
    if request.node.get_closest_marker("migrated"):
        shutil.copytree(request.getfixturevalue("migrated_folder"), tmp_path / "data")
    return Installation(tmp_path / "data")


@pytest.fixture
def jancho(request):
    """An installation with nothing in it yet: not even tables, unless the test is `migrated`."""
    is_postgres = os.environ.get("TEST_DATABASE_URL")
    return request.getfixturevalue("on_postgres" if is_postgres else "on_sqlite")
