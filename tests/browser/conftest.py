"""Chromium at a phone's size. Every page that a test opens must leave the console clean."""

import os
import shutil
from importlib.util import find_spec

import pytest

from club.ledger.models import Revision

# The headless shell is the same engine without the windows, and takes half the time.
CHROMIUM = (
    os.environ.get("CHROMIUM")
    or shutil.which("chromium-headless-shell")
    or shutil.which("chromium")
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def what_is_missing():
    if not (find_spec("playwright") and find_spec("axe_playwright_python")):
        return "browser tests need: pip install -r requirements-dev.txt"
    return "" if CHROMIUM else "browser tests need chromium on PATH, or its path in CHROMIUM"


class Unrunnable(pytest.Item):
    def runtest(self):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop(what_is_missing())


class UnimportedFile(pytest.File):
    def collect(self):
        yield Unrunnable.from_parent(self, name="all")


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    """The files here import Playwright, so without it they are skipped unread."""
    collectors = yield
    if not (collectors and what_is_missing()):
        return collectors
    is_test = file_path.name.startswith("test_")
    return [UnimportedFile.from_parent(parent, path=file_path)] if is_test else []


@pytest.fixture(scope="package")
def chromium():
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_phone(chromium, live_server, transactional_db, console_errors, settings, client, tmp_path):
    """Opens a new phone, signed in if an account is given. Keywords go to Playwright."""
    contexts = []
    # Backups left by one test would be offered to the next.
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()

    def open_phone(account=None, language="en", **options):
        context = chromium.new_context(base_url=live_server.url, locale=language, **PHONE | options)
        context.set_default_timeout(10_000)
        contexts.append(context)
        if account:
            client.cookies.clear()
            client.force_login(account)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            context.add_cookies([cookie])
        page = context.new_page()
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
        return page

    yield open_phone
    for context in contexts:
        context.close()


@pytest.fixture
def seated(open_phone, staff, play):
    """Opens a page for a table that has played one game, with a network that a test can spoil."""
    from tests.browser.slip import with_network

    play((26000, 25500, 24500, 24000), table=1, key="first")

    def seated(path="/enter/", account=staff, **options):
        page = with_network(open_phone(account, **options))
        page.goto(path)
        return page

    return seated


@pytest.fixture
def new_games(seated):
    """The points of the games that count, but for that first one."""
    counted = Revision.objects.counted().exclude(game__key="first").order_by("pk")
    return lambda: [game.played.points for game in counted.all()]
