"""How many connections the server holds, and what the next one is told."""

import socket
import sys
import time
from contextlib import suppress
from typing import Any

from waitress import wasyncore

from club.base.middleware import NO_ROBOTS

# Every phone holds several idle connections, and on Windows select() takes 512 at most.
MOST_CONNECTIONS = 480
MOST_TURNED_AWAY = 16  # at one time
_OTHER_FILES = 64  # the database's, templates, and the sockets being turned away
_FILES_PER_CONNECTION = 2  # its socket, and a file that it sends or receives
_SECONDS_TO_ASK = 2


def connection_limit() -> int:
    """Raises this process's limit on open files as far as needed, or makes do with fewer."""
    files = _OTHER_FILES + _FILES_PER_CONNECTION * MOST_CONNECTIONS
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft != resource.RLIM_INFINITY and soft < files:
            files = files if hard == resource.RLIM_INFINITY else min(files, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(4, (files - _OTHER_FILES) // _FILES_PER_CONNECTION)


def is_idle(channel: Any) -> bool:
    """True if a waitress channel is neither receiving, working on nor answering a request."""
    return not (channel.request or channel.requests or channel.total_outbufs_len)


def is_spare(channel: Any) -> bool:
    """True if it is idle, and not so new that its first request may be on the way."""
    was_used = channel.last_activity > channel.creation_time
    return is_idle(channel) and (was_used or time.time() > channel.creation_time + _SECONDS_TO_ASK)


def busy_answer(message: str) -> bytes:
    body = message.encode()
    head = (
        "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\n"
        f"Content-Length: {len(body)}\r\nRetry-After: 5\r\nX-Robots-Tag: {NO_ROBOTS}\r\n"
        "Connection: close\r\n\r\n"
    )
    return head.encode() + body


class TurnedAway(wasyncore.dispatcher):
    """Answers at once, then drops what arrives: closing with a request unread loses the answer."""

    def __init__(self, connection: socket.socket, channels: dict[int, Any], answer: bytes) -> None:
        super().__init__(connection, channels)
        with suppress(OSError):
            connection.send(answer)
            connection.shutdown(socket.SHUT_WR)

    def writable(self) -> bool:
        return False

    def handle_read(self) -> None:
        self.recv(65536)

    def handle_close(self) -> None:
        self.close()
