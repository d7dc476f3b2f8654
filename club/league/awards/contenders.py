"""The few who may win an award, so that a page need not decide it among thousands at each save."""

from collections.abc import Callable, Collection, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from club.base.bulk import BATCH
from club.league.ranked_lines import RankedLines, differing
from club.league.tallied import Entry
from club.members.memory import renewed
from scoring.standings import CountedResult, StandingsRow
from scoring.standings.award_kinds import ATTENDANCE, BOOBY, EVERY_NTH, RANK
from scoring.standings.awards import EVERYONE, AwardTerms, Contest

ResultsOf = Callable[[Collection[int] | None], Mapping[int, Sequence[CountedResult]]]
_READ_AT_ONCE = 100  # members. A year of everyone's games would take tens of megabytes.


class _Claim(NamedTuple):
    games: int  # that the award counts
    group: int | None
    merit: float | None  # more is better. It is inexact, so it only rules people out


class _Claims(NamedTuple):
    entries: Mapping[int, Entry]
    by_member: dict[int, _Claim]


def has_few_contenders(terms: AwardTerms, lines: RankedLines) -> bool:
    """Whether it goes to the best few, by a figure that depends on their own games alone."""
    has_games = any(x.tally.games for _who, x in lines.entries() if x.can_be_ranked)
    is_own = terms.kind not in (ATTENDANCE, BOOBY, EVERY_NTH, RANK)
    return has_games and is_own and terms.places != EVERYONE


def contenders(
    terms: AwardTerms, lines: RankedLines, min_games: int, results_of: ResultsOf
) -> tuple[Contest, AwardTerms]:
    """Returns a small contest, and terms that give it the placings that everyone's would have."""
    claims = _claims(terms, lines, results_of)
    least = terms.minimum(min_games, (claim.games for claim in claims.values()))
    merits = {
        who: merit
        for who, (games, group, merit) in claims.items()
        if merit is not None and games >= least and terms.group in (None, group)
    }
    ids = []
    if merits:
        # The worst stays in, because nobody wins where every figure is 0.
        last, worst = (
            nlargest(terms.places, merits.values())[-1],
            min(merits, key=merits.__getitem__),
        )
        ids = [who for who, merit in merits.items() if merit >= last or who == worst]
    rows = [StandingsRow(who, lines.tallied.entries[who].tally) for who in ids]
    results = results_of(ids if len(ids) < BATCH else None) if terms.of_kind.needs_results else {}
    return Contest(rows, results=results), terms._replace(min_games=least, group=None)


def _claims(terms: AwardTerms, lines: RankedLines, results_of: ResultsOf) -> dict[int, _Claim]:
    entries, kind = lines.tallied.entries, terms.of_kind

    def renew(old: _Claims | None) -> _Claims:
        moved = sorted(differing(old.entries if old else {}, entries))
        claims = dict(old.by_member if old else {})
        results: Mapping[int, Sequence[CountedResult]] = {}
        for position, who in enumerate(moved):
            if kind.needs_results and position % _READ_AT_ONCE == 0:
                results = results_of(moved[position : position + _READ_AT_ONCE])
            claims.pop(who, None)
            if (entry := entries.get(who)) and entry.can_be_ranked:
                row = StandingsRow(who, entry.tally)
                value = kind.value(row, results.get(who, ()), terms.run)
                merit = None
                if entry.tally.has_played and value is not None and kind.can_win_with(value):
                    merit = float(kind.direction * value)
                claims[who] = _Claim(kind.games(entry.tally), entry.group, merit)
        return _Claims(entries, claims)

    key = (lines.tallied.key, "award", terms.kind, terms.run)
    return renewed(key, renew, lambda kept: 200 * len(kept.by_member)).by_member
