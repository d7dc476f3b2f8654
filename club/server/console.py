"""What `serve` prints, in both languages, since the console's reader has chosen neither."""

import errno
import http.client
import socket
import webbrowser
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from club.backups import startup_checks
from club.members.accounts import has_owner
from club.members.console_links import secret_path
from club.server.addresses import own_host, room_urls, site_url
from club.server.demo import demo_accounts
from club.server.listener import LOOPBACK, SERVER_NAME, Listener

# They would take over the terminal that the server is writing to.
_TEXT_BROWSERS = ("www-browser", "links", "links2", "elinks", "lynx", "w3m")
_FIRST_STEPS = {
    "": gettext_noop("To set up your club, open this link. It works only once:"),
    "missing": gettext_noop("Your club’s data is missing. Open this link to restore a backup:"),
    "damaged": gettext_noop("Your club’s data is damaged. Open this link to restore a backup:"),
}


def in_both_languages(sentence: str, **values: object) -> str:
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(gettext(sentence) % values)
    return "\n".join(lines)


def first_url(listener: Listener) -> str:
    """The page to open now."""
    home = site_url(own_host(listener.host), listener.port)
    if settings.DEMO:
        return home.rstrip("/") + secret_path("server:demo")
    return home if has_owner() else home.rstrip("/") + secret_path("server:setup")


def greeting(listener: Listener) -> str:
    home = site_url(own_host(listener.host), listener.port)
    parts = [_with_detail(gettext_noop("Jancho is running at this address:"), home)]
    if room := [url for url in room_urls(listener.host, listener.port) if url != home]:
        parts.append(_with_detail(gettext_noop("From phones:"), room[0]))
    if settings.DEMO:
        names, password = demo_accounts()
        sign_in = gettext_noop("Accounts: %(names)s. Password: %(password)s")
        parts.append(in_both_languages(sign_in, names=", ".join(names), password=password))
        sentence = gettext_noop("This link opens the made-up sample club, signed in as its owner:")
        parts.append(_with_detail(sentence, first_url(listener)))
    else:
        parts.append(_with_detail(gettext_noop("The data folder:"), str(settings.DATA_DIR)))
        if not has_owner():
            parts.append(_with_detail(_FIRST_STEPS[startup_checks.loss()], first_url(listener)))
    parts.append(in_both_languages(gettext_noop("Keep this window open. To stop, press Ctrl-C.")))
    return "\n\n".join(parts)


def why_not_listening(error: OSError, host: str | None, port: int) -> str:
    near = own_host(host or LOOPBACK)
    if error.errno == errno.EADDRINUSE and _is_jancho(near, port):
        sentence = gettext_noop("Jancho seems to be running already. Open %(url)s")
    elif error.errno == errno.EADDRINUSE:
        sentence = gettext_noop("Another program uses port %(port)s. Choose another with --port.")
    elif error.errno == errno.EACCES:
        sentence = gettext_noop("This PC doesn't allow port %(port)s. Choose another with --port.")
    elif error.errno in (errno.EADDRNOTAVAIL, socket.EAI_NONAME, socket.EAI_AGAIN):
        sentence = gettext_noop("“%(host)s” is not an address of this PC. Check --host.")
    else:
        sentence = gettext_noop("Jancho can't listen on port %(port)s: %(detail)s")
    url = site_url(near, port)
    return in_both_languages(sentence, url=url, host=host, port=port, detail=error.strerror)


def open_browser(url: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if Path(browser.name).name not in _TEXT_BROWSERS:
        # Opening may wait for the browser, which in turn waits for the server.
        Thread(target=browser.open, args=[url], daemon=True).start()


def _with_detail(sentence: str, detail: str) -> str:
    return f"{in_both_languages(sentence)}\n    {detail}"


def _is_jancho(host: str, port: int) -> bool:
    connection = http.client.HTTPConnection(host, port, timeout=2)
    try:
        connection.request("HEAD", "/")
        return connection.getresponse().getheader("Server") == SERVER_NAME
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
