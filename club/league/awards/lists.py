"""Which awards a month or a year has.

A list holds from its period until the next list's, so changing this year's leaves last year's.
"""

from collections.abc import Sequence
from functools import cached_property

from club.base.dates import Month
from club.base.text import check_line
from club.league.models import MAX_AWARD_NAME, Award, AwardList
from club.league.periods import Period
from club.ledger.models import MonthClose
from club.ledger.month_close import check_open
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Change, Club


class AwardLists:
    """Every list of months and years, read once for any number of periods."""

    def __init__(self) -> None:
        lists = AwardList.objects.exclude(since=None).order_by("-since", "-pk")
        self.latest_first = list(lists.prefetch_related("awards"))

    def of(self, period: Period) -> list[Award]:
        """A month that has been closed takes no later list, except one set for it on reopening."""
        code, kind = code_of(period), period.kind
        lists = [x for x in self.latest_first if x.kind == kind and (x.since or 0) <= code]
        if lists and kind == "month" and (close := self._closes.get(code)):
            lists = [x for x in lists if x.change_id < close.first_change_id or x.since == code]
        return list(lists[0].awards.all()) if lists else []

    def next_after(self, period: Period, club: Club) -> Period | None:
        """The next period of its kind that has a list of its own."""
        codes = (x.since or 0 for x in self.latest_first if x.kind == period.kind)
        code = min((code for code in codes if code > code_of(period)), default=None)
        if code and period.kind == "month":
            return Period.of_month(Month.from_code(code))
        return Period.of_year(code, club) if code else None

    def has_ended(self, period: Period, club: Club) -> bool:
        """As `PeriodStandings.has_ended`, with no query for each period."""
        close = self._closes.get(code_of(period)) if period.kind == "month" else None
        return period.last < club.today() or bool(close and close.is_closed)

    @cached_property
    def _closes(self) -> dict[int, MonthClose]:
        return MonthClose.objects.only("is_closed", "first_change").in_bulk()


def code_of(period: Period) -> int:
    """A year goes by its number, which outlasts a change of the month that it starts in."""
    return period.month.code if period.kind == "month" else period.first.year


def set_awards(period: Period, awards: Sequence[Award], by: Account | None) -> None:
    """Sets the awards of this month or year, and of later ones that have no list of their own."""
    with write_transaction():
        if period.kind == "month":
            check_open([period.first])
            change = log_change("club.month_awards", by, month=code_of(period))
        else:
            change = log_change("club.year_awards", by, year=code_of(period))
        add_list(awards, change, period.kind, code_of(period))


def add_list(
    awards: Sequence[Award], change: Change, kind: str = "season", since: int | None = None
) -> AwardList:
    """Saves copies of these awards. Call it under the write lock."""
    listed = AwardList.objects.create(kind=kind, since=since, change=change)
    for award in awards:
        check_line(award.name, "name", MAX_AWARD_NAME)
        terms = award.terms._asdict() | {"group": award.group}
        listed.awards.create(name=award.name, **terms)
    return listed
