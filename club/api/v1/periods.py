"""The days that a list covers, in the words of the `standings` command."""

from django.utils.translation import gettext_noop
from pydantic import Field

from club.api.v1.paging import Paged
from club.base.dates import Month, parse_day
from club.league.periods import Period
from scoring import Refusal


class InPeriod(Paged):
    month: str | None = Field(None, description="YYYY-MM.")
    first: str | None = Field(None, alias="from", description="The first business day: YYYY-MM-DD.")
    last: str | None = Field(None, alias="to", description="The last business day: YYYY-MM-DD.")

    @property
    def period(self) -> Period:
        ends = (self.first, self.last)
        if self.month is None:
            return Period.between(*(None if day is None else parse_day(day) for day in ends))
        if ends != (None, None):
            raise not_together("month", "to" if self.first is None else "from")
        return Period.of_month(Month.parse(self.month))


def not_together(one: str, other: str) -> Refusal:
    sentence = gettext_noop("“%(field)s” can't be used with “%(other)s”.")
    return Refusal("bad_input", sentence, field=one, other=other)
