"""Named differences between two standings: stored and current, or real and under a tried rule."""

from typing import Any, NamedTuple

from club.base.figures import show_pt
from club.league.standings import Shown
from club.seasons.columns import SeasonColumns
from club.seasons.late_changes import changes_since_finishing
from club.seasons.selectors import table_of
from club.seasons.tables import SeasonTable, with_names
from scoring.figures import show_marks
from scoring.standings import SeasonStandings, Tabulation
from scoring.standings.comparing import Shift, shifts


class Difference(NamedTuple):
    name: str
    shift: Shift
    before: str
    after: str
    gain: str


def since_finishing(named: SeasonTable, now: Tabulation, shown: Shown) -> dict[str, Any]:
    """The context of `seasons/later.html`."""
    season, found = named.season, []
    if season.is_finished:
        for rows in differences(table_of(season), now.table, named.columns, shown):
            found += [each for each in rows if each.shift.is_change]
    return {"late_changes": changes_since_finishing(season, now.data.terms), "differences": found}


def differences(
    before: SeasonStandings,
    after: SeasonStandings,
    columns: SeasonColumns,
    shown: Shown = lambda member: member,
) -> tuple[list[Difference], list[Difference]]:
    """Returns the teams' differences and the players' differences."""
    of_teams, of_players = shifts(before.teams, after.teams), shifts(before.rows, after.rows)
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
