"""Publishing shares its process with the saves, and gives way to them."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from club.base.pacing import wait_for_saves

_stop_at = math.inf


class OutOfTime(Exception):
    """Jancho is stopping. The rest is sent after the next start."""


def give_way() -> None:
    """Called between two pages or files. It waits only once, so a stream of saves can't stop it."""
    if time.monotonic() > _stop_at:
        raise OutOfTime
    wait_for_saves()


@contextmanager
def stopping_within(seconds: float) -> Iterator[None]:
    global _stop_at
    _stop_at = time.monotonic() + seconds
    try:
        yield
    finally:
        _stop_at = math.inf
