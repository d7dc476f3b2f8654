"""These tests use the database that the whole run uses: SQLite, or TEST_DATABASE_URL's server."""

import os
import uuid
from urllib.parse import urlsplit

import pytest

from tests.durability.installation import Installation, postgres


def _address_of(name):
    return urlsplit(os.environ["TEST_DATABASE_URL"])._replace(path=f"/{name}").geturl()


@pytest.fixture
def postgres_admin():
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("needs PostgreSQL: set TEST_DATABASE_URL")
    with postgres(_address_of("postgres")) as connection:
        yield connection


@pytest.fixture
def on_postgres(postgres_admin, tmp_path):
    name = f"test_jancho_{uuid.uuid4().hex}"
    postgres_admin.execute(f"CREATE DATABASE {name}")
    yield Installation(tmp_path / "data", _address_of(name))
    postgres_admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def on_sqlite(tmp_path):
    if os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("needs SQLite, whose file is in the data folder")
    return Installation(tmp_path / "data")


@pytest.fixture
def jancho(request):
    """An installation with nothing in it yet."""
    is_postgres = os.environ.get("TEST_DATABASE_URL")
    return request.getfixturevalue("on_postgres" if is_postgres else "on_sqlite")
