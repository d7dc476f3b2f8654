"""How a finished season's tables and awards are stored: as JSON, with every figure under its name.

A new field with a default reads from what is stored already. Renaming or removing a field of
`SeasonStandings`, `StandingsRow`, `Tally`, `TotalAndMarks`, `MatchDaySpan` or `Award` needs the
next `FORMAT` and a migration.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from pydantic import TypeAdapter

from club.members.models import Change
from club.members.roster import members_by_id
from club.seasons.models import Competition, FinalTable
from scoring.standings import SeasonStandings, StandingsRow
from scoring.standings.awards import Award, awards

FORMAT = 3
_TABLE = TypeAdapter(SeasonStandings)


def store_final_table(season: Competition, table: SeasonStandings, change: Change) -> None:
    figures = {"table": _by_name(table), "awards": _by_name(awards(table))}
    FinalTable.objects.create(season=season, change=change, format=FORMAT, **figures)


def final_table(season: Competition) -> SeasonStandings:
    """Returns the stored table, with one row for members who have been merged since.

    The row kept is the champion's, or else the one with most games. Reopening and finishing the
    season again combines the rows.
    """
    table = stored_table(season)
    members = members_by_id(row.who for row in table.rows)
    main_last = sorted(table.rows, key=lambda row: (row.rank == 1, row.tally.games))
    kept = {members[row.who]: row.who for row in main_last}
    rows = [row for row in table.rows if kept[members[row.who]] == row.who]
    return table._replace(rows=[row._replace(who=members[row.who].pk) for row in rows])


def stored_table(season: Competition) -> SeasonStandings:
    """Returns a finished season's table exactly as stored, ignoring later merges."""
    stored = _stored(season, "table")
    for row in stored["rows"] + stored["teams"]:
        ordered = {key: row.pop(key) for key in row.keys() - StandingsRow._fields}
        row["from_games"] = {key: value for key, value in ordered.items() if value is not None}
    return _TABLE.validate_python(stored)


def awards_of(season: Competition) -> list[Award]:
    return [Award(**each) for each in _stored(season, "awards")]


def _stored(season: Competition, field: str) -> Any:
    finals = FinalTable.objects.values_list(field, flat=True)
    return finals.get(change=season.finished_id, format=FORMAT)


def _by_name(value: Any) -> Any:
    """Converts to JSON data with named tuples as objects, which pydantic would write as lists."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
        value |= value.pop("from_games", {})  # These stand beside a row's other figures.
    if isinstance(value, Mapping):
        return {str(key): _by_name(each) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_by_name(each) for each in value]
    return value.isoformat() if isinstance(value, date) else value
