"""A slip is the entry form exactly as it was typed, so that nothing is lost when it is refused."""

import re
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from django.http import QueryDict

from club.ledger.models import MAX_TABLE, RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.models import Member
from club.members.roster import members_by_id
from scoring.game import MAX_COUNT

MAX_COLUMNS = 60
POINTS, STATED, BOTH = MODES = ("points", "stated", "both")
_CELLS = ("points", "result", "marks", "chips", "chombo")
_TEXTS = ("day", "time", "note", "sticks", "accepted", "reason")


def whole(text: str | None, below: int = 10**9) -> int | None:
    """An id or a position that the page itself sent. None for anything else."""
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) and int(text) < below else None


def new_key() -> str:
    return uuid.uuid4().hex


@dataclass
class Column:
    """One player's cells. Other players are referred to by their column's position."""

    member: Member | None = None
    points: str = ""
    result: str = ""
    marks: str = ""
    chips: str = ""
    chombo: str = ""
    yakitori: bool = False
    no_fee: bool = False
    busted_by: int | None = None

    @classmethod
    def of(cls, member: Member | None) -> Self:
        return cls(member, no_fee=bool(member and member.pays_no_fee))


@dataclass
class YakumanRow:
    winner: int
    discarder: int | None = None
    multiple: str = ""
    name: str = ""


@dataclass(kw_only=True)
class Slip:
    rule_set: RuleSet
    columns: list[Column]  # in the order of sitting; on the day sheet, with those who sat out
    day: str
    table: int | None
    key: str = field(default_factory=new_key)
    mode: str = POINTS
    dealer: int | None = None  # None where seats are unknown
    last_dealer: int | None = None
    sticks: str = ""
    accepted: str = ""  # the wrong total that staff accepted, so that another one is asked again
    dice: int | None = None
    tie_answers: list[str] = field(default_factory=list)
    yakuman: list[YakumanRow] = field(default_factory=list)
    time: str = ""
    note: str = ""
    reason: str = ""

    @classmethod
    def posted(cls, data: QueryDict) -> Self:
        ids = [whole(text) for text in data.getlist("player")[:MAX_COLUMNS]]
        members = members_by_id(pk for pk in ids if pk)
        size = len(ids)
        seated = [members.get(pk or 0) for pk in ids]
        # Two columns can have become one person by a merge, since the form was drawn.
        once = [None if member in seated[:i] else member for i, member in enumerate(seated)]
        columns = [_column(data, i, member, size) for i, member in enumerate(once)]
        rule_set = RuleSet.objects.filter(pk=whole(data.get("rules")) or 0).first()
        slip = cls(
            rule_set=rule_set or default_rule_set(),
            columns=columns,
            table=whole(data.get("table"), MAX_TABLE + 1) or None,
            key=data.get("key") or new_key(),
            mode=data.get("mode", "") if data.get("mode") in MODES else POINTS,
            dealer=whole(data.get("dealer"), size),
            last_dealer=whole(data.get("last_dealer"), size),
            dice=whole(data.get("dice"), size),
            tie_answers=[data.get(f"tie{number}", "") for number in range(2)],
            yakuman=_yakuman_rows(data, size),
            day="",
        )
        for name in _TEXTS:
            setattr(slip, name, data.get(name, "").strip())
        slip.fill_seats()
        return slip

    @property
    def has_points(self) -> bool:
        return self.mode != STATED

    @property
    def has_results(self) -> bool:
        return self.mode != POINTS

    @property
    def is_begun(self) -> bool:
        return any(column.points or column.result for column in self.columns)

    @property
    def members(self) -> list[Member | None]:
        return [column.member for column in self.columns]

    def fill_seats(self) -> None:
        self.columns += [Column() for _ in range(self.rule_set.players - len(self.columns))]

    def fit_table(self) -> None:
        """As many columns as seats, with nothing that refers to a seat that is gone."""
        size = self.rule_set.players
        self.fill_seats()
        if len(self.columns) > size:
            self.columns = self.columns[:size]
            self.dealer = self.last_dealer = None

    def include(self, members: Iterable[Member]) -> None:
        for member in members:
            if member not in self.members:
                if None not in self.members:
                    self.columns.append(Column())
                self.seat(self.members.index(None), member)

    def seat(self, position: int, member: Member) -> None:
        """Choosing someone who already has a seat swaps the two. Typed numbers stay in place."""
        column = self.columns[position]
        if member in self.members:
            other = self.columns[self.members.index(member)]
            other.member, column.member = column.member, member
            other.no_fee, column.no_fee = column.no_fee, other.no_fee
        else:
            column.member, column.no_fee = member, member.pays_no_fee

    def next_game(self) -> "Slip":
        """The same people at the same table. Seats may have changed, so they start unknown."""
        return Slip(
            rule_set=self.rule_set,
            columns=[Column.of(member) for member in self.members],
            day=self.day,
            table=self.table,
            mode=self.mode,
            last_dealer=self.dealer,
        )


def _column(data: QueryDict, index: int, member: Member | None, size: int) -> Column:
    column = Column(
        member,
        yakitori=str(index) in data.getlist("yakitori"),
        no_fee=str(index) in data.getlist("no_fee"),
        busted_by=whole(data.get(f"busted_by{index}"), size),
    )
    for name in _CELLS:
        setattr(column, name, data.get(f"{name}{index}", "").strip())
    return column


def _yakuman_rows(data: QueryDict, size: int) -> list[YakumanRow]:
    return [
        YakumanRow(
            winner,
            whole(data.get(f"yakuman{number}_from"), size),
            data.get(f"yakuman{number}_multiple", "").strip(),
            data.get(f"yakuman{number}_name", "").strip(),
        )
        for number in range(MAX_COUNT)
        if (winner := whole(data.get(f"yakuman{number}"), size)) is not None
    ]
