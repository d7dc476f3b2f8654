import pytest

from club.api.tokens import make_token
from club.api.v1 import throttle
from tests.api.programs import Program


@pytest.fixture(autouse=True)
def _fresh_counts():
    throttle.counts.clear()


@pytest.fixture
def writer(owner):
    return Program(make_token("Chat bot", "write", owner)[1])


@pytest.fixture
def reader(owner):
    return Program(make_token("Wall display", "read", owner)[1])
