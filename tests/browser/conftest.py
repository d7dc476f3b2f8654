"""Chromium at a phone's size. Every page that a test opens must leave the console clean."""

import os
import shutil

import pytest

sync_api = pytest.importorskip("playwright.sync_api", reason="see requirements-dev.txt")

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_api.sync_playwright() as playwright:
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
def open_phone(chromium, live_server, transactional_db, console_errors, settings, client):
    """Opens a new phone, signed in if an account is given. Keywords go to Playwright."""
    contexts = []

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
