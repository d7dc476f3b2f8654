from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.league.front import KindSummary, summaries
from club.league.tables import MOST_LINES
from club.league.viewer_cookie import who_is_looking
from club.members import cache
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_seen


@allow(Role.VIEWER)
@require_safe
def front_page(request: ClubRequest) -> HttpResponse:
    stamp, me = cache.cache_version(request.club), who_is_looking(request)
    kinds = cache.cached(stamp, ("front", request.is_staff), partial(_summaries, request))
    context = {
        "me": me and as_seen(request, me),
        "kinds": [_for_member(kind, me.pk if me else None) for kind in kinds],
        "has_players": any(kind.year.lines for kind in kinds),
        "names": partial(_names, kinds),
    }
    return render(request, "league/front.html", context)


def _summaries(request: ClubRequest) -> list[KindSummary]:
    return list(summaries(request.club, partial(as_seen, request)))


def _names(kinds: list[KindSummary]) -> list[Any]:
    """For the published site, which has no server to search."""
    everyone = {line.member.pk: line for kind in kinds for line in kind.year.lines[:MOST_LINES]}
    return sorted(everyone.values(), key=lambda line: line.sort_name)


def _for_member(kind: KindSummary, me: int | None) -> dict[str, Any]:
    own, evening = kind.year.line_of(me), kind.evening
    evening_lines = evening.leaders(me) if evening else []
    if evening and (line := evening.line_of(me)) and line not in evening_lines:
        evening_lines.append(line)
    return kind._asdict() | {
        "own": own,
        "games_needed": max(kind.year.min_games - own.standing.tally.games, 0) if own else 0,
        "year_lines": kind.year.leaders(me),
        "evening_lines": evening_lines,
    }
