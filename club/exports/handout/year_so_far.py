"""The year's standings at the end of a day or a month, and how that moved each member."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.exports.handout.facts import Ranking
from club.league.columns import keeps_marks_apart, ranking_notes
from club.league.periods import Period
from club.league.standings import Shown, period_table, rank_members, terms_for
from club.ledger.models import PastTotal
from club.ledger.selectors import Scope, tallies_by_member
from club.members.models import Club
from scoring.standings import StandingsRow
from scoring.standings.tally import Tally


def year_so_far(scope: Scope, club: Club, shown: Shown) -> Ranking | None:
    """`scope` is the day or the month. Returns None if the year has nothing before it."""
    year = Period.year_holding(scope.first, club)
    whole, days = replace(scope, first=year.first, last=year.last), (scope.first, scope.last)
    # A club that came to Jancho during the year has one past total for the months before.
    around = PastTotal.objects.within(year.first, year.last).filter(
        scope.rule_sets, first__lte=scope.first, last__gte=scope.last, parts=[]
    )
    carried = [each for each in around if each.days != days]
    if not (before := _rows(whole, scope.first - timedelta(days=1), carried)):
        return None
    rows, (order, minimum) = _rows(whole, scope.last, carried), terms_for(year, club)
    so_far = replace(whole, last=scope.last)
    rank = partial(rank_members, shown=shown, as_in=whole)
    lines = rank(rows, so_far, order, minimum)
    notes = []
    if minimum and not any(line.rank for line in lines):
        minimum, lines = 0, rank(rows, so_far, order, 0)
        notes.append(_("Provisional: nobody has the year’s minimum of games yet"))
    earlier = replace(whole, last=max(scope.first - timedelta(days=1), year.first))
    were = {x.row.who: x.rank for x in rank(before, earlier, order, minimum)}
    if minimum and not any(were.values()):  # The last sheet had provisional ranks.
        were = {x.row.who: x.rank for x in rank(before, earlier, order, 0)}
    apart = keeps_marks_apart(whole)
    table = period_table(lines, so_far, order[0], apart)
    return Ranking(
        _("%(year)s so far") % {"year": year.label},
        scope.players,
        table,
        apart,
        notes + ranking_notes(table.ranking, minimum)[1:],
        moves={x.row.who: _move(were.get(x.row.who), x.rank) for x in lines if x.rank},
    )


def _rows(year: Scope, last: date, carried: list[PastTotal]) -> list[StandingsRow]:
    tallies = tallies_by_member(replace(year, last=last)) if last >= year.first else {}
    for total in (each for each in carried if each.last > last):
        who = total.member.current_id
        tallies[who] = tallies.get(who, Tally()).plus(total.tally)
    return [StandingsRow(*pair) for pair in tallies.items()]


def _move(before: int | None, now: int) -> str:
    """With arrows, because a Japanese reader takes ▲2 for minus two."""
    if before is None:
        return pgettext("newly ranked", "new")
    return f"↑{before - now}" if now < before else f"↓{now - before}" if now > before else "→"
