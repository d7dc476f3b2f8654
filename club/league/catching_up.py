"""Long replays run in a thread, while pages show the figures that there are and say so."""

import logging
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from threading import Lock, Thread
from typing import Any, cast

from django.db import connection
from django.http.response import HttpResponseBase

from club.members.form_guards import View


@dataclass
class Lag:
    is_behind: bool = False  # whether any figures that the page has read lack games


page_lag: ContextVar[Lag | None] = ContextVar("page_lag", default=None)


def never_waits_for_replay(view: View) -> View:
    """Sets `request.lag`, for `league/behind.html`. A page that is being published does wait."""

    @wraps(view)
    def impatient(request: Any, **arguments: Any) -> HttpResponseBase:
        request.lag = Lag()
        token = page_lag.set(None if getattr(request, "is_published", False) else request.lag)
        try:
            return view(request, **arguments)
        finally:
            page_lag.reset(token)

    return cast(View, impatient)


class BackgroundReplays:
    def __init__(self) -> None:
        self.ended = 0  # how many have, so that a page that was behind is not served from a cache
        self.threads: dict[Hashable, Thread] = {}
        self._failed: set[Hashable] = set()
        self._lock = Lock()

    def hand_over(self, key: Hashable, replay: Callable[[], object]) -> bool:
        """False after a failure, as on a full disk: the next reader then does it themselves."""
        with self._lock:
            if key in self._failed:
                self._failed.remove(key)
                return False
            if key not in self.threads:
                self.threads[key] = Thread(target=self._run, args=(key, replay), daemon=True)
                self.threads[key].start()
            return True

    def _run(self, key: Hashable, replay: Callable[[], object]) -> None:
        try:
            replay()
        except Exception:
            logging.exception("Catching up with %s failed", key)
            self._failed.add(key)
        finally:
            connection.close()
            with self._lock:
                del self.threads[key]
                self.ended += 1


background = BackgroundReplays()
