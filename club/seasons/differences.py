"""Named differences between two standings: stored and current, or real and under a tried rule."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from club.base.figures import show_pt
from club.league.standings import Shown
from club.members.log_marks import epoch
from club.members.memory import renewed
from club.seasons.columns import SeasonColumns
from club.seasons.final_tables import final_table
from club.seasons.late_changes import changes_since_finishing
from club.seasons.models import Competition
from club.seasons.tables import SeasonTable, with_names
from scoring.figures import show_marks
from scoring.standings import SeasonStandings, StandingsRow, Tabulation
from scoring.standings.comparing import Shift, shifts

MOST_SHOWN = 50  # One correction can move thousands by a rank.
MOST_TRIED = 200


class Difference(NamedTuple):
    name: str
    shift: Shift
    before: str
    after: str
    gain: str


class _Compared(NamedTuple):
    final: SeasonStandings
    now: Mapping[int, StandingsRow]
    changes: list[Shift]


def since_finishing(named: SeasonTable, now: Tabulation, shown: Shown) -> dict[str, Any]:
    """The context of `seasons/later.html`."""
    season, found, more = named.season, [], 0
    if season.is_finished:
        final = final_table(season)
        teams, players = _changes(final.teams, now.teams), _players_changes(season, final, now)
        of_teams, of_players = _named(teams, players[:MOST_SHOWN], named.columns, shown)
        found, more = of_teams + of_players, len(players) - len(of_players)
    late = changes_since_finishing(season, now.data.terms)
    return {"late_changes": late, "differences": found, "more_differences": more}


def _changes(before: list[StandingsRow], after: list[StandingsRow]) -> list[Shift]:
    return [each for each in shifts(before, after) if each.is_change]


def _players_changes(season: Competition, final: SeasonStandings, now: Tabulation) -> list[Shift]:
    """Kept, since later evenings' games change none of what may be thousands of rows."""

    def renew(old: _Compared | None) -> _Compared:
        if old and old.final is final and old.now is now.unranked:
            return old
        return _Compared(final, now.unranked, _changes(final.rows, now.rows))

    key = (epoch(), "changes", season.pk)
    return renewed(key, renew, lambda kept: 200 * len(kept.changes)).changes


def differences(
    before: SeasonStandings,
    after: SeasonStandings,
    columns: SeasonColumns,
    shown: Shown = lambda member: member,
) -> tuple[list[Difference], list[Difference]]:
    """Returns the teams' differences, and those of the first `MOST_TRIED` players."""
    of_teams, of_players = shifts(before.teams, after.teams), shifts(before.rows, after.rows)
    return _named(of_teams, of_players[:MOST_TRIED], columns, shown)


def _named(
    of_teams: list[Shift], of_players: list[Shift], columns: SeasonColumns, shown: Shown
) -> tuple[list[Difference], list[Difference]]:
    both = SeasonStandings(
        [each.after for each in of_players], [each.after for each in of_teams], ()
    )
    named = with_names(columns.season, both, shown)
    teams, players = ({each.after.who: each for each in found} for found in (of_teams, of_players))
    return (
        [_difference(each.name, teams[each.row.who], columns) for each in named.teams],
        [_difference(each.name, players[each.row.who], columns) for each in named.rows],
    )


def _difference(name: str, shift: Shift, columns: SeasonColumns) -> Difference:
    """Shows the gain in both pt and marks, since only the one that doesn't rank may have moved."""
    total, marks = shift.gain
    marks = marks if columns.has_marks else 0
    gains = [show_pt(total) if total else "", show_marks(marks) if marks else ""]
    before, after = map(columns.ranking.text, shift)
    return Difference(name, shift, before, after, " ".join(filter(None, gains)))
