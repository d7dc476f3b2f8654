"""A season's standings, as pure functions of `SeasonData`: its terms and its results.

>>> from datetime import date
>>> from scoring.standings.tally import Tally
>>> now = tabulate(SeasonData(Terms(), carried={1: TotalAndMarks(50_000)}))
>>> game = {1: Tally(games=1, total=-30_000), 2: Tally(games=1, total=30_000)}
>>> [(row.rank, row.who, row.score.total) for row in now.after(date(2026, 4, 1), game).rows]
[(1, 2, 30000), (2, 1, 20000)]
"""

from scoring.standings.match_days import MatchDaySpan
from scoring.standings.rows import StandingsRow
from scoring.standings.season_data import (
    CountedResult,
    SeasonData,
    TeamMembershipSpan,
    Terms,
    TotalAndMarks,
)
from scoring.standings.tables import SeasonStandings, Tabulation, tabulate

__all__ = [
    "CountedResult",
    "MatchDaySpan",
    "SeasonData",
    "SeasonStandings",
    "StandingsRow",
    "Tabulation",
    "TeamMembershipSpan",
    "Terms",
    "TotalAndMarks",
    "tabulate",
]
