"""Who stands where. The pages, the command and the workbook all read this."""

from typing import NamedTuple

from club.base.text import search_key
from club.ledger.sums import Scope, tallies_by_member
from club.members.models import Member
from club.members.roster import members_by_id
from scoring.measures import RANKING_MEASURES
from scoring.ranking import merit, ranks
from scoring.tally import Tally


class Standing(NamedTuple):
    rank: int | None  # none for guests, and for members under the minimum
    member: Member
    tally: Tally


def standings(scope: Scope, by: str = "total", min_games: int = 0) -> list[Standing]:
    """Everyone who played, best first, with the unranked after the ranked."""
    order = [RANKING_MEASURES[by]]
    tallies = tallies_by_member(scope)
    members = members_by_id(tallies)
    # Someone with only an adjustment has a total, but no average or rate to be ranked by.
    least = max(min_games, 0 if by in ("total", "marks") else 1)
    ranked = [pk for pk in tallies if not members[pk].is_guest and tallies[pk].games >= least]
    rank_of = dict(zip(ranked, ranks([tallies[pk] for pk in ranked], order), strict=True))
    rows = [Standing(rank_of.get(pk), members[pk], tally) for pk, tally in tallies.items()]
    return sorted(
        rows,
        key=lambda row: (
            row.rank is None,
            row.member.is_guest,
            row.rank is None and row.tally.games == 0,
            row.rank or merit(row.tally, order),
            -row.tally.total,
            search_key(row.member.reading or row.member.name),
            row.member.key,
        ),
    )
