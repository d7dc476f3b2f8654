"""Reading the handout of a period or a season."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from django.db.models import Q
from django.utils.translation import gettext as _

from club.base.database import read_snapshot
from club.exports.handout.facts import Handout, Ranking
from club.exports.handout.yakuman import yakuman_in
from club.exports.handout.year_so_far import year_so_far
from club.league.awards.prizes import Prize
from club.league.awards.selectors import period_prizes
from club.league.columns import games_in_all, keeps_marks_apart, ranking_notes
from club.league.past import past_notes
from club.league.period_standings import yakuman_among
from club.league.periods import Period
from club.league.query import KINDS
from club.league.ranked_lines import RankedLines
from club.league.standings import Shown, period_table, terms_for
from club.ledger.models import Adjustment, RuleSet
from club.ledger.month_close import closed
from club.ledger.selectors import Scope
from club.members.models import Club, Group
from club.seasons import awards, wording
from club.seasons.tables import SeasonTable
from scoring.standings import Tabulation


def period_handout(
    club: Club,
    period: Period,
    shown: Shown,
    kinds: Iterable[int] = (4, 3),
    rule_set: RuleSet | None = None,
    group: Group | None = None,
    most: int | None = None,
) -> Handout:
    """Has a ranking for each of these kinds of game that was played.

    `most` is of one award's prizes.
    """
    scopes = [Scope(players, period.first, period.last, rule_set, group) for players in kinds]
    with read_snapshot():
        played = [(x, found) for x in scopes if (found := _ranking(club, period, x, shown))]
        rankings = [ranking for _scope, ranking in played]
        yakuman = [won for scope, each in played for won in yakuman_in(scope, each.table.lines)]
        prizes = [] if rule_set else list(_prizes(club, period, rankings, shown, group, most))
        is_closed = period.kind == "month" and bool(closed(period.month))
    is_contest = period.kind in ("month", "year")
    is_running = is_contest and period.last >= club.today() and not is_closed
    if len(rankings) == 1 and not (club.four_player and club.three_player):
        rankings = [replace(rankings[0], caption=_("Standings"))]
    return Handout(
        club.name or _("Jancho"),
        " ".join([period.label, *(each.name for each in (rule_set, group) if each)]),
        rankings,
        prizes,
        sorted(yakuman, key=lambda won: won.day or date.min),
        is_running,
        _("Champion") if is_contest and not (is_running or rule_set) else "",
    )


def season_handout(
    club: Club, named: SeasonTable, now: Tabulation, most: int | None = None
) -> Handout:
    season, columns = named.season, named.columns
    players = _("Individual standings") if named.teams else _("Standings")
    tables = {
        _("Team standings"): columns.shown(named.teams, None),
        players: columns.shown(named.rows, None),
    }
    rankings = [
        Ranking(caption, season.players, table, columns.marks_apart)
        for caption, table in tables.items()
        if table.lines
    ]
    rankings[:1] = [replace(first, notes=wording.notes_of(named)) for first in rankings[:1]]
    games = {seat.game for seat in now.data.played if seat.tally.events.get("yakuman")}
    return Handout(
        club.name or _("Jancho"),
        season.name,
        rankings,
        list(awards.prizes(named)) if season.is_finished else awards.leaders(named, now, most),
        yakuman_among(Q(game__in=games), named.rows)[::-1],
        is_running=not season.is_finished,
        champion=_("Champion") if season.is_finished else "",
    )


def _ranking(club: Club, period: Period, scope: Scope, shown: Shown) -> Ranking | None:
    order, minimum = terms_for(period, club)
    if not (lines := RankedLines.of(scope, order, minimum, shown)):
        return None
    apart, tallies = keeps_marks_apart(scope), lines.samples
    table = period_table(lines, scope, order[0], apart)
    days = (scope.first, scope.last)
    is_adjusted = Adjustment.objects.filter(scope.rule_sets, day__range=days, voided=None).exists()
    games = games_in_all(lines.games)
    notes = [
        *[games] * (all(tally.has_all_games for tally in tallies) and not scope.group),
        *ranking_notes(table.ranking, minimum),
        *[_("Includes adjustments")] * is_adjusted,
        *past_notes(tallies),
    ]
    year = year_so_far(scope, club, shown) if period.kind in ("day", "month") else None
    return Ranking(str(KINDS[scope.players]), scope.players, table, apart, notes, year)


def _prizes(
    club: Club,
    period: Period,
    rankings: list[Ranking],
    shown: Shown,
    group: Group | None,
    most: int | None,
) -> Iterator[Prize]:
    """Where both kinds of game were played, each award says which it is for."""
    for ranking in rankings:
        for prize in period_prizes(period, ranking.players, club, shown, group, most):
            named = _("%(sheet)s (%(kind)s)") % {"sheet": prize.award, "kind": ranking.caption}
            yield replace(prize, award=named) if rankings[1:] else prize
