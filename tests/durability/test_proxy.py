"""The headers that a reverse proxy adds. 127.0.0.2 stands for a device that is not the proxy."""

import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest

from tests.server.answers import ANSWERS
from tests.server.running import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")
PROXY, PHONE = "127.0.0.1", "127.0.0.2"
FORWARDED = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
ECHO = """
from club.server.listener import Listener

def site(environ, start_response):
    start_response("200 OK", [])
    return [f"{environ['wsgi.url_scheme']} {environ['REMOTE_ADDR']}".encode()]

listener = Listener(site, "127.0.0.1", 0, open_to_room=False)
print(listener.port, flush=True)
listener.run()
"""


def fetch(port, path, headers, form=None, source=PROXY):
    with closing(HTTPConnection(PROXY, port, timeout=60, source_address=(source, 0))) as connection:
        if form:
            headers = headers | {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = connection.getresponse()
        response.text, response.cookies = response.read().decode(), SimpleCookie()
    for line in response.headers.get_all("Set-Cookie", []):
        response.cookies.load(line)
    return response


def cookies_of(response):
    return {"Cookie": "; ".join(f"{name}={c.value}" for name, c in response.cookies.items())}


def submit(port, path, headers, form):
    page = fetch(port, path, headers)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return fetch(port, path, headers | cookies_of(page), form | {"csrfmiddlewaretoken": token})


@pytest.fixture(scope="module")
def echo_port():
    with subprocess.Popen([sys.executable, "-c", ECHO], cwd=ROOT, stdout=subprocess.PIPE) as echo:
        yield int(echo.stdout.readline())
        echo.terminate()


@pytest.mark.parametrize(
    ("source", "headers", "seen"),
    [
        (PROXY, {}, "http 127.0.0.1"),
        (PROXY, FORWARDED, "https 192.0.2.7"),
        (PROXY, {"X-Forwarded-For": "192.0.2.99, 192.0.2.7"}, "http 192.0.2.7"),
        (PROXY, {"X-Forwarded-For": "2001:db8::7"}, "http 2001:db8::7"),
        (PHONE, FORWARDED, "http 127.0.0.2"),
    ],
)
def test_only_what_a_proxy_on_this_machine_adds_is_believed(echo_port, source, headers, seen):
    assert fetch(echo_port, "/", headers, source=source).text == seen


@pytest.mark.migrated
def test_no_proxy_passes_for_the_pcs_own_browser(on_sqlite):
    with on_sqlite.serving() as server:
        submit(server.port, "{0.path}?{0.query}".format(urlsplit(server.link)), {}, ANSWERS)
        for source in (PROXY, PHONE):
            for headers, status in (({}, 200), ({"X-Forwarded-For": PROXY}, 403)):
                assert fetch(server.port, "/standings/", headers, source=source).status == status


@pytest.mark.migrated
def test_over_https_forms_work_and_cookies_are_secure_while_plain_http_goes_on(on_sqlite):
    https = FORWARDED | {"Origin": "https://club.example"}
    with on_sqlite.serving(JANCHO_HOSTS="club.example") as server:
        port, link = server.port, "{0.path}?{0.query}".format(urlsplit(server.link))
        for origin in ("http://club.example", "https://elsewhere.example"):
            assert submit(port, link, https | {"Origin": origin}, ANSWERS).status == 403
        owner = submit(port, link, https, ANSWERS)
        assert {"jancho_session", "jancho_csrf"} <= owner.cookies.keys()
        assert all(cookie["secure"] for cookie in owner.cookies.values())
        page = fetch(port, "/connect/", https | cookies_of(owner))
        way_in = re.search(r'<p class="address">https://club\.example(/v/\w+/)</p>', page.text)[1]
        assert fetch(port, "/standings/", https).status == 403
        member = cookies_of(fetch(port, way_in, https))
        assert fetch(port, "/standings/", https | member).status == 200
        assert fetch(port, "/", https | {"Host": "elsewhere.example"}).status == 400

        in_the_room = submit(port, "/sign-in/", {}, ANSWERS)
        assert "jancho_session" in in_the_room.cookies
        assert not any(cookie["secure"] for cookie in in_the_room.cookies.values())
