import webbrowser
from unittest.mock import Mock

import pytest

from club.server import console


@pytest.mark.parametrize(("name", "opens"), [("/usr/bin/lynx", 0), ("w3m", 0), ("firefox", 1)])
def test_a_text_browser_is_never_opened(monkeypatch, name, opens):
    monkeypatch.setattr(webbrowser, "get", lambda: webbrowser.GenericBrowser(name))
    monkeypatch.setattr(console, "Thread", Mock())
    console.open_browser("http://127.0.0.1/")
    assert console.Thread.call_count == opens
