"""Saves go first. Python runs one thread at a time, so whoever computes beside one slows it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

_SECONDS_FOR_A_SAVE = 0.5  # Nobody waits for one that takes longer, such as an import.
_MOST_SECONDS_WAITING = 1.0  # so that a stream of saves can't stop a page
_SECONDS_OF_A_POLL = 0.01  # of processor time. Waiting, polls would take up the server's threads.
_saves: dict[Event, float] = {}  # each one's end, and until when others wait for it
_wait: ContextVar[Callable[[], None] | None] = ContextVar("wait", default=None)


def saves_go_first(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with giving_way() if request.method in ("GET", "HEAD") else _saving():
            return get_response(request)

    return middleware


def wait_for_saves() -> None:
    """Waits for those that are in hand now, and for no later one."""
    for ended, until in _saves.copy().items():
        ended.wait(until - time.monotonic())


@contextmanager
def giving_way() -> Iterator[None]:
    """For making one page. Before each of its queries and templates, it waits for the saves."""
    began, waited = time.thread_time(), 0.0

    def wait() -> None:
        nonlocal waited
        is_costly = _saves and time.thread_time() - began >= _SECONDS_OF_A_POLL
        if is_costly and waited < _MOST_SECONDS_WAITING:
            since = time.monotonic()
            wait_for_saves()
            waited += time.monotonic() - since

    def query(execute: Callable[..., Any], *arguments: Any) -> Any:
        wait()
        return execute(*arguments)

    token = _wait.set(wait)
    try:
        with connection.execute_wrapper(query):
            yield
    finally:
        _wait.reset(token)


def let_saves_pass() -> None:
    """For work that makes no query for a long time. Outside `giving_way` it does nothing."""
    if _saves and (wait := _wait.get()):
        wait()


@contextmanager
def _saving() -> Iterator[None]:
    _saves[ended := Event()] = time.monotonic() + _SECONDS_FOR_A_SAVE
    try:
        yield
    finally:
        del _saves[ended]
        ended.set()
