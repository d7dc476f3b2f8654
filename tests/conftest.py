"""The standing cast: an owner, a member of staff, a viewer, and four made-up players."""

import gc
import shutil
import time
from datetime import UTC, date, datetime, timedelta

import ifaddr
import pytest
from django.core.signals import request_started
from django.test import Client
from django.utils import translation

from club.api.v1 import throttle
from club.ledger import services
from club.ledger.rule_sets import default_rule_set
from club.members.accounts import add_account
from club.members.changes import change_settings
from scoring import Game
from tests.cast import NAMES, PASSWORD, POINTS
from tests.roster import members_named
from tests.server.running import migrate
from tests.settings import DATA_DIR

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "jancho", "postgres_admin"}


def pytest_cmdline_main(config):
    """Runs everything below one large frame, which saves a twentieth of the time.

    CPython keeps frames in blocks of 16 kB, and asks the system for a new one whenever a call
    crosses the end of the last. This frame's block has a megabyte to spare.
    """
    plugins = config.pluginmanager
    without_this = plugins.subset_hook_caller("pytest_cmdline_main", [plugins.get_plugin(__file__)])
    return without_this(config=config)


pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=2**17)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if "chromium" in fixtures or item.get_closest_marker("webkit"):
            item.add_marker("browser")
    # They take a minute each, so the other workers would wait for one that began late.
    items.sort(key=lambda item: not item.get_closest_marker("installs"))


def pytest_runtest_setup():
    """Many tests ask for today once, so none begins in the last minute of the business day."""
    now = datetime.now(UTC)
    left = now.replace(hour=21, minute=0, second=0) - now  # 06:00 in Tokyo
    if timedelta() < left <= timedelta(minutes=1):
        time.sleep(left.total_seconds())


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so no collection needs to go through it.


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """A data folder to copy, with tables and no club. Migrating takes longer than most tests."""
    folder = tmp_path_factory.mktemp("migrated")
    migrate(folder)
    return folder


@pytest.fixture(autouse=True, scope="session")
def _english_pc():
    """Commands speak the PC's language. Processes that tests start get theirs from LC_ALL."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("locale.getlocale", lambda *_category: ("en_US", "UTF-8"))
        patch.setenv("LC_ALL", "C.UTF-8")
        yield


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture
def on_a_network(monkeypatch):
    """The PC has the address 192.168.1.20 in the room."""
    adapter = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.20", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])


@pytest.fixture
def no_rate_limit():
    """Each request to the API finds none counted before it."""

    def forget(**_signal):
        throttle.counts.clear()

    request_started.connect(forget)
    yield
    request_started.disconnect(forget)


@pytest.fixture(autouse=True)
def _no_backups_left_behind():
    """In the shared data folder they would make a later test's empty database look lost."""
    yield
    shutil.rmtree(DATA_DIR / "backups", ignore_errors=True)


@pytest.fixture
def club(db):
    return change_settings(None, name="つばめ麻雀クラブ", viewing="room")


@pytest.fixture
def owner(club):
    return add_account("owner", PASSWORD, "owner", None)


@pytest.fixture
def staff(owner):
    return add_account("staff", PASSWORD, "staff", owner)


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


@pytest.fixture
def as_owner(owner):
    return signed_in(owner)


@pytest.fixture
def as_staff(staff):
    return signed_in(staff)


@pytest.fixture
def as_viewer(owner):
    return Client()


@pytest.fixture
def players(club):
    return members_named(NAMES, None)


@pytest.fixture
def play(club):
    """Records a game and returns its revision. Further keywords are keys of the game."""

    def play(points=POINTS, *, names=NAMES, day=date(2026, 4, 10), rules=None, **more):
        extra = {key: more.pop(key) for key in ("time", "table", "note", "key") if key in more}
        entry = services.GameEntry(
            players=[member.pk for member in members_named(names, None)],
            game=Game.parse({"points": points, **more}),
            rules=rules or default_rule_set(),
            day=day,
            **extra,
        )
        return services.record([entry], None)[0].revision

    return play
