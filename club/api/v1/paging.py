"""Paging a list, and its period. A cursor holds the last row's key and the club's epoch."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_noop
from pydantic import BaseModel, Field

from club.api.v1.parsing import Params
from club.base.dates import Month, parse_day, parse_year
from club.league.periods import Period
from club.members.models import Club
from scoring import Refusal

DEFAULT_LIMIT, MAX_LIMIT = 100, 500
Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)


class Page(BaseModel, Generic[Row]):
    items: list[Row]
    next: str | None = Field(description="The `cursor` of the next page, or null on the last.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


class Limited(Params):
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=MAX_LIMIT)


class Paged(Limited):
    cursor: str | None = Field(None, description="`next` of the page before.")

    def place(self, club: Club, numbers: int = 1) -> list[int] | None:
        if self.cursor is None:
            return None
        if not re.fullmatch(r"[0-9a-f]{32}" + r"-[0-9]{1,15}" * numbers, self.cursor):
            raise bad_cursor()
        epoch, *place = self.cursor.split("-")
        check_epoch(UUID(epoch), club)
        return [int(number) for number in place]

    def cut(
        self, rows: Sequence[Row] | QuerySet[Any, Row], club: Club, place: Callable[[Row], Any]
    ) -> tuple[list[Row], str | None]:
        """The first of these rows, and a cursor if there are more."""
        found = list(rows[: self.limit + 1])
        if len(found) <= self.limit:
            return found, None
        return found[:-1], "-".join(map(str, [club.epoch.hex, *place(found[-2])]))

    def by_id(self, rows: QuerySet[Stored], club: Club) -> tuple[list[Stored], str | None]:
        [after] = self.place(club) or [0]
        return self.cut(rows.filter(pk__gt=after).order_by("pk"), club, lambda row: [row.pk])

    def newest_first(self, rows: QuerySet[Stored], club: Club) -> tuple[list[Stored], str | None]:
        if place := self.place(club):
            rows = rows.filter(pk__lt=place[0])
        return self.cut(rows.order_by("-pk"), club, lambda row: [row.pk])

    def by_position(self, rows: Sequence[Row], club: Club) -> tuple[list[Row], str | None]:
        """Pages by offset, for a list that is computed whole and has no key to continue from."""
        [start] = self.place(club) or [0]
        return self.cut(
            rows[start : start + self.limit + 1], club, lambda row: [start + self.limit]
        )


def bad_cursor() -> Refusal:
    sentence = gettext_noop("“cursor” must be the “next” of an earlier page of this list.")
    return Refusal("bad_input", sentence, field="cursor")


def check_epoch(seen: UUID | None, club: Club) -> None:
    if seen not in (None, club.epoch):
        raise restored()


def restored() -> Refusal:
    sentence = gettext_noop(
        "A backup has been restored, so numbers may now mean other things. "
        "Read everything again from the start."
    )
    return Refusal("restored", sentence)


class InPeriod(Paged):
    month: str | None = Field(None, description="YYYY-MM.")
    year: str | None = Field(None, description="YYYY: the club's year that begins in it.")
    first: str | None = Field(None, alias="from", description="The first business day: YYYY-MM-DD.")
    last: str | None = Field(None, alias="to", description="The last business day: YYYY-MM-DD.")

    @property
    def period(self) -> Period:
        ends = (self.first, self.last)
        if self.month is not None and self.year is not None:
            raise not_together("year", "month")
        if (self.month, self.year) != (None, None) and ends != (None, None):
            whole = "year" if self.month is None else "month"
            raise not_together(whole, "to" if self.first is None else "from")
        if self.month is not None:
            return Period.of_month(Month.parse(self.month))
        if self.year is not None:
            return Period.of_year(parse_year(self.year), Club.load())
        return Period.between(*(None if day is None else parse_day(day) for day in ends))


def not_together(one: str, other: str) -> Refusal:
    sentence = gettext_noop("“%(field)s” can't be used with “%(other)s”.")
    return Refusal("bad_input", sentence, field=one, other=other)
