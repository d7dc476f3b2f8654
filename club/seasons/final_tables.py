"""How a finished season's tables and awards are stored: as JSON, with every figure under its name.

A new field with a default reads from what is stored already. Renaming or removing a field of
`SeasonStandings`, `StandingsRow`, `Tally`, `TotalAndMarks` or `MatchDaySpan`, or a key of an award,
needs the next `FORMAT` and a migration.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter

from club.league.models import Award
from club.members.log_marks import epoch
from club.members.memory import renewed
from club.members.models import Change, Member
from club.members.roster import current_ids
from club.members.status import groups_of
from club.seasons.models import Competition, FinalTable
from scoring.standings import SeasonStandings, Tabulation
from scoring.standings.awards import Contest, Placing, champions
from scoring.standings.measures import MEASURES, Exact

FORMAT = 3
TEAM_CHAMPION, CHAMPION = "team_champion", "champion"
_BYTES_FOR_A_ROW = 1200
_TABLE = TypeAdapter(SeasonStandings)


def store_final_table(season: Competition, final: Tabulation, change: Change) -> None:
    figures = {"table": _by_name(final.table), "awards": list(_awards(season, final))}
    FinalTable.objects.create(season=season, change=change, format=FORMAT, **figures)


def contest_in(season: Competition, now: Tabulation) -> Contest:
    is_asked = any(award.group_id for award in season.awards)
    return Contest.of_season(now, groups_of(now.unranked, season.finished_id) if is_asked else {})


def _awards(season: Competition, final: Tabulation) -> Iterator[dict[str, Any]]:
    """`position` is in the season's list, which can't change while the season is finished."""
    for kind, rows in ((TEAM_CHAMPION, final.teams), (CHAMPION, final.rows)):
        if winners := champions(rows):
            yield {"kind": kind, "winners": winners}
    contest = contest_in(season, final)
    for position, award in enumerate(season.awards):
        for each in contest.placings(award.terms):
            placing = each._asdict() | {"value": str(each.value)}
            yield {"kind": award.kind, "position": position, **placing}


def final_table(season: Competition) -> SeasonStandings:
    """Returns the stored table, with one row for members who have been merged since.

    The row kept is the champion's, or else the one with most games. Reopening and finishing the
    season again combines the rows. Don't modify it.
    """
    merges = set(Member.objects.filter(merged_into__gt=0).values_list("pk", "merged_into"))

    def renew(old: tuple[object, SeasonStandings] | None) -> tuple[object, SeasonStandings]:
        return old if old and old[0] == merges else (merges, _merged(stored_table(season)))

    key = (epoch(), "final", season.finished_id, season.finished and season.finished.at)
    return renewed(key, renew, lambda kept: _BYTES_FOR_A_ROW * len(kept[1].rows))[1]


def _merged(table: SeasonStandings) -> SeasonStandings:
    current = current_ids(row.who for row in table.rows)
    main_last = sorted(table.rows, key=lambda row: (row.rank == 1, row.tally.games))
    kept = {current[row.who]: row.who for row in main_last}
    rows = [row for row in table.rows if kept[current[row.who]] == row.who]
    return table._replace(rows=[row._replace(who=current[row.who]) for row in rows])


def stored_table(season: Competition) -> SeasonStandings:
    """A finished season's table exactly as stored, ignoring later merges."""
    stored = _stored(season, "table")
    for row in stored["rows"] + stored["teams"]:
        row.pop("highest", None)  # see `_value_in_row`
    return _TABLE.validate_python(stored)


def award_in(stored: Mapping[str, Any], listed: Sequence[Award]) -> Award | None:
    """The award that a stored entry is a place of, given the season's list. None for champions."""
    if stored["kind"] in (TEAM_CHAMPION, CHAMPION):
        return None
    return listed[stored["position"]] if "position" in stored else Award(kind=stored["kind"])


def stored_awards(season: Competition) -> list[dict[str, Any]]:
    """Entries with a `kind` and `winners`, whose ids ignore later merges."""
    return list(_stored(season, "awards"))


def placing_in(stored: Mapping[str, Any], season: Competition) -> Placing:
    winners = stored["winners"]
    if "value" in stored:
        return Placing(stored["place"], winners, Fraction(stored["value"]))
    return Placing(1, winners, _value_in_row(season, stored["kind"], winners[0]))


def _value_in_row(season: Competition, kind: str, who: int) -> Exact:
    """The first release stored no figure with an award, and a highest score in each row."""
    if kind in MEASURES:
        return next(x for x in stored_table(season).rows if x.who == who).value(MEASURES[kind])
    return int(next(x for x in _stored(season, "table")["rows"] if x["who"] == who)[kind])


def _stored(season: Competition, field: str) -> Any:
    finals = FinalTable.objects.values_list(field, flat=True)
    return finals.get(change=season.finished_id, format=FORMAT)


def _by_name(value: Any) -> Any:
    """Converts to JSON data with named tuples as objects, which pydantic would write as lists."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): _by_name(each) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_by_name(each) for each in value]
    return value.isoformat() if isinstance(value, date) else value
