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

MOST_SHOWN = 50  # One correction can move thousands by a rank.


class Difference(NamedTuple):
    name: str
    shift: Shift
    before: str
    after: str
    gain: str


def since_finishing(named: SeasonTable, now: Tabulation, shown: Shown) -> dict[str, Any]:
    """The context of `seasons/later.html`."""
    season, found, more = named.season, [], 0
    if season.is_finished:
        final = table_of(season)
        teams, players = (
            [each for each in shifts(*pair) if each.is_change]
            for pair in ((final.teams, now.teams), (final.rows, now.rows))
        )
        of_teams, of_players = _named(teams, players[:MOST_SHOWN], named.columns, shown)
        found, more = of_teams + of_players, len(players) - len(of_players)
    late = changes_since_finishing(season, now.data.terms)
    return {"late_changes": late, "differences": found, "more_differences": more}


def differences(
    before: SeasonStandings,
    after: SeasonStandings,
    columns: SeasonColumns,
    shown: Shown = lambda member: member,
) -> tuple[list[Difference], list[Difference]]:
    """Returns the teams' differences and the players' differences."""
    of_teams, of_players = shifts(before.teams, after.teams), shifts(before.rows, after.rows)
    return _named(of_teams, of_players, columns, shown)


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
