"""Deciding awards among the few who may win them, and not among thousands at each save."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from heapq import nlargest
from itertools import compress
from typing import NamedTuple

from club.base.bulk import BATCH
from club.league.awards.prizes import Prize, prizes_of_award
from club.league.kept_lines import KeptLines, differing
from club.league.models import Award
from club.league.tallied import Entry
from club.members.memory import renewed
from scoring.standings import CountedResult
from scoring.standings.award_kinds import ATTENDANCE
from scoring.standings.awards import AwardTerms, Contest, Placing, days_in, placings_by_rank

ResultsOf = Callable[[Collection[int] | None], Mapping[int, Sequence[CountedResult]]]
_READ_AT_ONCE = 100  # members. A year of everyone's games would take tens of megabytes.


class _Claim(NamedTuple):
    games: int  # that the award counts
    group: int | None
    merit: float | None  # more is better. It is inexact, so it only rules people out
    days: tuple[date, ...]  # of play, for perfect attendance


class _Claims(NamedTuple):
    entries: Mapping[int, Entry]
    result_stamps: Mapping[int, object]
    by_member: dict[int, _Claim]


def prizes_among(
    lines: KeptLines,
    awards: Iterable[Award],
    min_games: int,
    results_of: ResultsOf,
    most: int | None = None,
) -> list[Prize]:
    """What `prizes_in` gives for everyone's contest, with at `most` so many of one award.

    The last of those counts the holders of the rest.
    """
    prizes = []
    # Past totals may have no counts at all, and then no minimum holds.
    has_games = any(x.tally.games for _who, x in lines.entries() if x.can_be_ranked)
    for award in awards:
        terms = award.terms
        claims = {} if terms.of_kind.is_by_rank else _claims(terms, lines, results_of)
        least = terms.minimum(min_games, (claim.games for claim in claims.values()))
        terms = terms._replace(min_games=least * has_games)
        if terms.of_kind.is_by_rank:
            placings = list(_by_rank(terms, lines))
        else:
            placings = _by_figure(terms, lines, claims, results_of)
        prizes += prizes_of_award(award, placings[:most], least, lines)
        if most and (more := sum(len(each.winners) for each in placings[most:])):
            prizes[-1] = replace(prizes[-1], later_holders=more)
    return prizes


def _by_rank(terms: AwardTerms, lines: KeptLines) -> Iterable[Placing]:
    least, group = terms.min_games or 0, terms.group
    ranked = lines.ids()[: lines.ranked]
    if group:
        theirs = {who for who, entry in lines.entries() if entry.group == group}
        ranked = [who for who in ranked if who in theirs]
    if least or not all(tally.has_played for tally in lines.samples):
        tallies = (lines.everyone[who].tally for who in ranked)
        ranked = list(compress(ranked, (x.has_played and x.games >= least for x in tallies)))
    return placings_by_rank(terms, ranked, lines.rank_of)


def _by_figure(
    terms: AwardTerms, lines: KeptLines, claims: Mapping[int, _Claim], results_of: ResultsOf
) -> list[Placing]:
    least, group, days = terms.min_games or 0, terms.group, None
    merits = {
        who: x.merit
        for who, x in claims.items()
        if x.merit is not None and x.games >= least and (not group or x.group == group)
    }
    if terms.kind == ATTENDANCE:
        days = len({day for claim in claims.values() for day in claim.days})
        merits = {who: merit for who, merit in merits.items() if merit >= days}
    if not merits:
        return []
    last = nlargest(terms.places or len(merits), merits.values())[-1]
    ids = [who for who, merit in merits.items() if merit >= last]
    if not last:  # Nobody wins where every figure is 0, so the worst stays in.
        ids = [*{*ids, min(merits, key=merits.__getitem__)}]
    results = results_of(ids if len(ids) < BATCH else None) if terms.of_kind.needs_results else {}
    contest = Contest(list(map(lines.figures_of, ids)), results=results, days=days)
    return contest.placings(terms._replace(group=None))


def _claims(terms: AwardTerms, lines: KeptLines, results_of: ResultsOf) -> dict[int, _Claim]:
    entries, kind = lines.everyone, terms.of_kind
    stamps = lines.result_stamps if kind.needs_results else {}

    def claim(who: int, entry: Entry, own: Sequence[CountedResult]) -> _Claim:
        value, merit = kind.value(lines.figures_of(who), own, terms.run), None
        if entry.tally.has_played and value is not None and kind.can_win_with(value):
            merit = float(kind.direction * value)
        days = tuple(days_in(own)) if kind.key == ATTENDANCE else ()
        return _Claim(kind.games(entry.tally), entry.group, merit, days)

    def renew(old: _Claims | None) -> _Claims:
        old = old or _Claims({}, {}, {})
        moved = sorted(differing(old.entries, entries) | differing(old.result_stamps, stamps))
        claims = dict(old.by_member)
        results: Mapping[int, Sequence[CountedResult]] = {}
        for position, who in enumerate(moved):
            if kind.needs_results and position % _READ_AT_ONCE == 0:
                results = results_of(moved[position : position + _READ_AT_ONCE])
            claims.pop(who, None)
            if (entry := entries.get(who)) and entry.can_be_ranked:
                claims[who] = claim(who, entry, results.get(who, ()))
        return _Claims(entries, stamps, claims)

    key = (lines.key, "award", terms.kind, terms.run)
    return renewed(key, renew, lambda kept: 200 * len(kept.by_member)).by_member
