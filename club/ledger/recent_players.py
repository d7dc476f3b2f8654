"""Who played last, for the picker to offer first."""

from collections.abc import Iterable

from club.ledger.models import Result

_RECENT_SEATS = 800


def recent_players() -> Iterable[int]:
    return Result.everything.order_by("-pk").values_list("member", flat=True)[:_RECENT_SEATS]
