"""A full server, and one that is told to stop. The site is a stand-in, in a process of its own."""

import http.client
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.server.running import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and file limits")
LARGE = 8_000_000  # more than a socket's buffers hold
SERVER = f"""
import resource, signal, sys
from club.server.listener import Listener

def site(environ, start_response):
    body = environ["wsgi.input"].read() or b"ok"
    if environ["PATH_INFO"] == "/slow":
        print("begun", flush=True)
        sys.stdin.readline()
        body = b"x" * {LARGE}
    with open(sys.executable, "rb"):  # As any page opens files.
        start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]

signal.signal(signal.SIGINT, signal.default_int_handler)
resource.setrlimit(resource.RLIMIT_NOFILE, (256, int(sys.argv[1])))
listener = Listener(site, "127.0.0.1", 0, open_to_room=False, when_full="満席")
print(listener.port, flush=True)
listener.run(lambda: print("waiting", flush=True))
"""


@contextmanager
def listening(hard_limit=256):
    command = [sys.executable, "-c", SERVER, str(hard_limit)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process, ExitStack() as stack:
        stack.callback(process.kill)
        port = int(process.stdout.readline())

        def connect():
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
            connection.connect()
            return stack.enter_context(closing(connection))

        yield process, connect


def answer(connection):
    response = connection.getresponse()
    return response.status, response.read().decode()


def ask(connection):
    connection.request("GET", "/")
    return answer(connection)


def begin_upload(connection):
    """Returns once the server has read the headers."""
    connection.request("POST", "/", headers={"Content-Length": "4", "Expect": "100-continue"})
    assert connection.sock.recv(100).startswith(b"HTTP/1.1 100")
    return connection


@pytest.mark.parametrize(("hard_limit", "held"), [(256, 96), (1024, 480)])
def test_a_full_server_says_so_and_recovers(hard_limit, held):
    with listening(hard_limit) as (_, connect):
        uploads = [begin_upload(connect()) for _ in range(held)]
        for _ in range(40):
            assert connect().sock.recv(12) == b"HTTP/1.1 503"
        assert ask(connect()) == (503, "満席")
        uploads[0].send(b"game")
        assert answer(uploads[0]) == (200, "game")
        uploads[0].close()
        assert (200, "ok") in (ask(connect()) for _ in range(50))


def test_idle_connections_make_room_for_new_ones():
    with listening() as (_, connect):
        upload = begin_upload(connect())
        assert {ask(connect()) for _ in range(300)} == {(200, "ok")}
        upload.send(b"game")
        assert answer(upload) == (200, "game")


def interrupt_a_slow_request(process, connection):
    connection.request("GET", "/slow")
    assert process.stdout.readline() == "begun\n"
    process.send_signal(signal.SIGINT)
    assert process.stdout.readline() == "waiting\n"


def test_stopping_answers_what_has_begun_and_takes_nothing_new():
    with listening() as (process, connect):
        _idle, upload, slow = connect(), begin_upload(connect()), connect()
        interrupt_a_slow_request(process, slow)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", slow.port))
        upload.send(b"game")
        assert answer(upload) == (200, "game")
        print(file=process.stdin, flush=True)
        status, body = answer(slow)
        assert (status, len(body)) == (200, LARGE)
        assert process.wait(20) == 0


def test_a_second_interrupt_stops_at_once():
    with listening() as (process, connect):
        interrupt_a_slow_request(process, connect())
        process.send_signal(signal.SIGINT)
        assert any("KeyboardInterrupt" in line for line in process.stderr)
