"""Waitress, on a socket that opens to the room or closes again without a restart."""

import socket
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest
from waitress import wasyncore
from waitress.server import create_server

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
SERVER_NAME = "Jancho"
MAX_BODY = 32 * 1024 * 1024
_ENVIRON_KEY = "jancho.listener"
_OPTIONS: dict[str, Any] = {
    "ident": SERVER_NAME,
    "threads": 8,
    # Every phone holds several idle connections, and on Windows select() takes 512 at most.
    "connection_limit": 480,
    "channel_timeout": 30,
    "cleanup_interval": 10,
    "max_request_body_size": MAX_BODY,
    # From a proxy on this machine only. Of X-Forwarded-For, the last address is the client's.
    "trusted_proxy": LOOPBACK,
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    # Those of any other proxy are not believed, but show that a request is not from the room.
    "clear_untrusted_proxy_headers": False,
}


class Listener:
    """With a `host` it stays there. Without one it follows `open_to_room`."""

    def __init__(
        self, site: WSGIApplication, host: str | None, port: int, *, open_to_room: bool
    ) -> None:
        self.is_fixed = host is not None
        self._site = site
        self._channels: dict[int, Any] = {}
        self._leaving: list[Any] = []
        bound = _bind(host or (EVERYWHERE if open_to_room else LOOPBACK), port)
        self.host: str = bound.getsockname()[0]
        self.port: int = bound.getsockname()[1]
        self._server: Any = create_server(self._answer, self._channels, sockets=[bound], **_OPTIONS)

    def run(self) -> None:
        """Until interrupted. Requests that have begun are finished first."""
        try:
            while True:
                wasyncore.loop(timeout=1, map=self._channels, count=1)
                self._hang_up_on_leavers()
        finally:
            self._server.task_dispatcher.shutdown()
            wasyncore.close_all(self._channels)

    def set_open_to_room(self, is_open: bool) -> None:
        """Called by a request's thread, which waits so that its next page finds the new socket."""
        if self.is_fixed:
            return
        moved: Future[None] = Future()

        def move() -> None:
            try:
                self._move_to(EVERYWHERE if is_open else LOOPBACK)
            except OSError as error:
                moved.set_exception(error)
            else:
                moved.set_result(None)

        self._server.trigger.pull_trigger(move)
        moved.result()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_ENVIRON_KEY] = self
        if environ["wsgi.url_scheme"] == "https":
            start_response = _with_secure_cookies(start_response)
        return self._site(environ, start_response)

    def _move_to(self, host: str) -> None:
        if host == self.host:
            return
        self._server.del_channel()
        self._server.socket.close()
        try:
            self._listen_on(host)
        except OSError:
            self._listen_on(self.host)
            raise
        self._leaving = [
            channel
            for channel in self._server.active_channels.values()
            if host == LOOPBACK and channel.socket.getsockname()[0] != LOOPBACK
        ]

    def _listen_on(self, host: str) -> None:
        bound = _bind(host, self.port)
        bound.setblocking(False)
        self._server.set_socket(bound)
        self._server.accept_connections()
        self.host = host

    def _hang_up_on_leavers(self) -> None:
        """A phone's open connection would outlive the switch. Each gets its last answer."""
        busy = []
        for channel in self._leaving:
            if channel.requests:
                busy.append(channel)
            else:
                channel.close_when_flushed = True
        self._leaving = busy


def listener_of(request: HttpRequest) -> Listener | None:
    """None where another WSGI server runs the site."""
    listener: Listener | None = request.META.get(_ENVIRON_KEY)
    return listener


def _with_secure_cookies(start_response: StartResponse) -> StartResponse:
    """Django's settings would mark every cookie, and phones on plain HTTP could not sign in."""

    def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        marked = [
            (name, f"{value}; Secure" if name.lower() == "set-cookie" else value)
            for name, value in headers
        ]
        return start_response(status, marked, exc_info)

    return start


def _bind(host: str, port: int) -> socket.socket:
    # Waitress would bind with SO_REUSEADDR, which on Windows lets two servers share a port.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)
