"""The year's standings at the end of a day or a month, and how that moved each member."""

from dataclasses import replace
from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.exports.handout.facts import Ranking
from club.league.columns import keeps_marks_apart, ranking_notes
from club.league.periods import Period
from club.league.ranked_lines import RankedLines
from club.league.standings import Shown, period_table, terms_for
from club.ledger.models import PastTotal
from club.ledger.selectors import Scope
from club.members.models import Club


def year_so_far(scope: Scope, club: Club, shown: Shown) -> Ranking | None:
    """`scope` is the day or the month. Returns None if the year has nothing before it."""
    year = Period.year_holding(scope.first, club)
    whole, days = replace(scope, first=year.first, last=year.last), (scope.first, scope.last)
    # A club that came to Jancho during the year has one past total for the months before.
    around = PastTotal.objects.within(year.first, year.last).filter(
        scope.rule_sets, first__lte=scope.first, last__gte=scope.last, parts=[]
    )
    carried = [each for each in around if each.days != days]
    order, minimum = terms_for(year, club)

    def as_of(last: date, least: int) -> RankedLines:
        later = [each for each in carried if each.last > last]
        so_far = replace(whole, last=last)
        return RankedLines.of(so_far, order, least, shown, as_in=whole, carried=later)

    eve = scope.first - timedelta(days=1)
    if not (before := as_of(eve, minimum)).tallied.entries:
        return None
    lines, notes = as_of(scope.last, minimum), []
    if minimum and not lines.ranked:
        minimum, lines = 0, as_of(scope.last, 0)
        notes.append(_("Provisional: nobody has the year’s minimum of games yet"))
    if not (minimum and before.ranked):  # The last sheet had provisional ranks.
        before = as_of(eve, 0)
    apart = keeps_marks_apart(whole)
    table = period_table(lines, lines.scope, order[0], apart)
    return Ranking(
        _("%(year)s so far") % {"year": year.label},
        scope.players,
        table,
        apart,
        notes + ranking_notes(table.ranking, minimum)[1:],
        move_of=lambda line: _move(before.rank_of(line.row.who), line.rank) if line.rank else "",
    )


def _move(before: int | None, now: int) -> str:
    """With arrows, because a Japanese reader takes ▲2 for minus two."""
    if before is None:
        return pgettext("newly ranked", "new")
    return f"↑{before - now}" if now < before else f"↓{now - before}" if now > before else "→"
