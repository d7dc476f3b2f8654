"""The final ranks as plain rows, for a federation's report."""

from collections.abc import Iterator

from club.league.text_output import escape_formula
from club.seasons.models import Competition
from club.seasons.own_rounds import entrants_by_member
from club.tournaments.standings import standings_of

HEADINGS = ("rank", "name", "number", "country", "score", "member_number")


def report_rows(tournament: Competition) -> Iterator[tuple[object, ...]]:
    """The headings, then everyone who played. The score is the figure that ranks."""
    table, entrants = standings_of(tournament), entrants_by_member(tournament)
    yield HEADINGS
    for line in (each for each in table.rows if each.tally.games):
        entrant, member = entrants.get(line.member.pk), line.member
        yield (
            line.rank,
            escape_formula(member.name),
            entrant and entrant.number,
            escape_formula((entrant and entrant.country) or member.country),
            table.columns.ranking.number(line.row),
            escape_formula(member.number or ""),
        )
