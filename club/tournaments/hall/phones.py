"""The seating page of a player's phone. A whole hall shares one reading of it."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language

from club.base.text import fingerprint
from club.ledger.submissions import APPROVED, DECLINED
from club.members.cache import cache_version, cached, settings_version
from club.members.models import Change, Club
from club.members.names import viewers_names
from club.seasons.models import Competition, Round, TableAssignment
from club.tournaments.hall.clock import Countdown
from club.tournaments.hall.seating import Seat, round_in_hall, seated_rounds, seats_in


@dataclass(frozen=True)
class SharedSeating:
    """It holds no result, so its stamp outlasts the entry of a round's games."""

    tournament: Competition
    ahead: list[tuple[Round, dict[int, Seat]]]  # the round in the hall, and those after it
    countdown: Countdown | None
    html: str  # everyone's seat
    stamp: str

    def seats_of(self, member: int | None) -> list[tuple[Round, Seat]]:
        return [(drawn, seats[member]) for drawn, seats in self.ahead if member in seats]


def shared_seating(club: Club, pk: int) -> SharedSeating | None:
    """None if there is no such tournament. Until the next write, it costs one query."""
    return cached(
        cache_version(club), ("hall seating", pk), lambda: _read(club, pk, _state(club, pk))
    )


def _state(club: Club, pk: int) -> Hashable:
    """All that the page depends on. A new game matters only as a round's first or last."""
    others = Change.objects.exclude(code__in=("game.recorded", APPROVED, DECLINED))
    tables = TableAssignment.objects.with_state().filter(round__tournament=pk)
    progress = frozenset(tables.values_list("round", "is_played", "is_dropped"))  # type: ignore[misc]
    return settings_version(club), get_language(), others.values_list("pk", "at").last(), progress


@lru_cache(maxsize=8)
def _read(club: Club, pk: int, _version: Hashable) -> SharedSeating | None:
    tournament = Competition.objects.tournaments().filter(pk=pk).first()
    if tournament is None:
        return None
    rounds = seated_rounds(tournament, viewers_names(club))
    current = round_in_hall(rounds)
    later = rounds[rounds.index(current) :] if current and current.open_tables else []
    ahead = [(each, seats_in(each)) for each in later]
    countdown = Countdown.of(tournament, later[0]) if later else None
    context = {"round": later and later[0], "seats": ahead and ahead[0][1].values()}
    html = render_to_string("tournaments/hall/all_seats.html", context | {"last": current})
    tables = [
        (each.number, table.number, table.extra_minutes, table.is_dropped, *map(str, table.members))
        for each in later
        for table in each.tables.all()
    ]
    stamp = fingerprint((html, countdown, tables))
    return SharedSeating(tournament, ahead, countdown, html, stamp)
