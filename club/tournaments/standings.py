"""A tournament's table with names, and how much of it a viewer may see."""

from dataclasses import replace
from functools import partial

from club.league.standings import Shown
from club.members.access import ClubRequest
from club.members.names import as_seen
from club.seasons.models import Competition
from club.seasons.selectors import table_of, tabulation
from club.seasons.tables import SeasonTable, latest_table, with_names


def standings_of(
    tournament: Competition, after: int | None = None, shown: Shown = lambda member: member
) -> SeasonTable:
    """The table now, or as it was after that round. It is not cached, and hides nothing."""
    table = table_of(tournament) if after is None else tabulation(tournament, after).table
    return replace(with_names(tournament, table, shown), after=after)


def seen_by(request: ClubRequest, tournament: Competition) -> SeasonTable:
    """The table for whoever asks, cached. Viewers get it as it was before the hidden rounds."""
    after = tournament.last_shown_round(request.is_staff)
    return latest_table(tournament, request.club, partial(as_seen, request), after)
