import hashlib
import json
from datetime import UTC, date
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce

import scoring
from club.base.dates import DAY, FIRST_DAY, LAST_DAY
from club.base.text import match_key
from club.members.models import Change, Club, Member, entries_of
from scoring.fees import Charges
from scoring.rules import MAX_NAME
from scoring.standings.past import past_tally
from scoring.standings.tally import Tally

MAX_BILL = 10_000_000
MAX_KEY = 200
MAX_NOTE = 200
MAX_TABLE = 99
MAX_HONOUR_NAME = 40
ALL_TIME = 0
NO_TIME = 10 * DAY  # A game typed up with no time follows those of its day that have one.
# The order of play, for revisions and results alike, is by day, then this, then the game's number.
MOMENT = Coalesce(F("time") + F("clocks_back"), NO_TIME)
PLAY_ORDER = ("day", MOMENT, "game_id")

Row = TypeVar("Row", bound=models.Model)
_read_rules = lru_cache(maxsize=256)(scoring.read_rules)


class RuleSet(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    key = models.TextField(unique=True)
    players = models.PositiveSmallIntegerField()
    is_default = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    planned_names = models.JSONField(default=dict)  # by the ISO day on which each takes over

    class Meta:
        ordering = ["-is_default", "-players", "id"]
        constraints = [
            models.CheckConstraint(name="three_or_four", condition=Q(players__in=(3, 4))),
            models.UniqueConstraint(
                name="one_default", fields=["is_default"], condition=Q(is_default=True)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def from_db(cls, *args: Any, **options: Any) -> Self:
        """A planned name takes over when its day has come, without anything being written."""
        rule_set = super().from_db(*args, **options)
        if vars(rule_set).get("planned_names"):
            rule_set.take_due_name(Club.load().today())
        return rule_set

    def take_due_name(self, today: date) -> None:
        self.name = self.name_on(today)
        self.key = match_key(self.name)
        planned = self.planned_names.items()
        self.planned_names = {first: name for first, name in planned if first > str(today)}

    def name_on(self, day: date) -> str:
        """The name that is planned for that day, or else the present one."""
        due = [first for first in self.planned_names if first <= str(day)]
        return str(self.planned_names[max(due)]) if due else self.name

    @cached_property
    def newest_first(self) -> list["RuleVersion"]:
        return sorted(self.versions.all(), key=attrgetter("number"), reverse=True)

    def version_on(self, day: date) -> "RuleVersion":
        """Returns the newest version in force on that day. The first has no start."""
        return next(version for version in self.newest_first if version.applies_from <= day)


class RuleVersion(models.Model):
    """Never changed once written."""

    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    toml = models.TextField()
    applies_from = models.DateField(default=FIRST_DAY)
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="version_once", fields=["rule_set", "number"])]

    def __str__(self) -> str:
        return f"{self.rule_set} v{self.number}"

    @property
    def rules(self) -> scoring.Rules:
        return _read_rules(self.toml)


class Game(models.Model):
    key = models.CharField(max_length=MAX_KEY, unique=True, null=True)  # noqa: DJ001
    current = models.PositiveIntegerField(default=1)  # the number of the revision that stands

    def __str__(self) -> str:
        return f"#{self.pk}"


class RevisionQuerySet(models.QuerySet["Revision"]):
    def current(self) -> Self:
        return self.filter(number=F("game__current")).select_related("rule_version__rule_set")

    def counted(self) -> Self:
        return self.current().filter(void=False)

    def in_club(self) -> Self:
        """The games of the club's own standings and rating."""
        return self.counted().filter(stays_out=False)

    def in_play_order(self) -> Self:
        return self.order_by(*PLAY_ORDER)


class Revision(models.Model):
    """What was entered. A correction or a void is a further revision."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    change = models.ForeignKey(Change, models.PROTECT, related_name="revisions")
    rule_version = models.ForeignKey(RuleVersion, models.PROTECT, related_name="revisions")
    day = models.DateField(db_index=True)
    time = models.PositiveIntegerField(null=True)  # seconds from the business day's midnight
    at = models.DateTimeField(null=True)  # the instant, unless only a clock time was written down
    # Seconds by which the clocks had gone back that day, which keep the repeated hour in order.
    clocks_back = models.PositiveIntegerField(default=0)
    table = models.PositiveSmallIntegerField(null=True)
    players = models.JSONField()  # member ids in seat order
    entered = models.JSONField()  # a scoring.Game
    filled = models.PositiveSmallIntegerField(null=True)  # whose points were worked out, not typed
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    void = models.BooleanField(default=False)
    assignment = models.PositiveIntegerField(null=True)  # the tournament's table that it is for
    # Out of the club's own standings and rating, because its tournament says so.
    stays_out = models.BooleanField(default=False)
    own_charges = models.JSONField(null=True)  # `Charges`, where they are not the rule version's
    seal = models.CharField(max_length=16)  # see `expected_checksum`

    objects: ClassVar[RevisionQuerySet] = RevisionQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.UniqueConstraint(name="revision_once", fields=["game", "number"]),
            models.CheckConstraint(name="day_range", condition=Q(day__range=(FIRST_DAY, LAST_DAY))),
        ]

    def __str__(self) -> str:
        return f"#{self.game_id}.{self.number}"

    @cached_property
    def played(self) -> scoring.Game:
        return scoring.Game.parse(self.entered)

    @cached_property
    def settlement(self) -> scoring.Settlement:
        by_rule = scoring.settle(self.played, self.rule_version.rules)
        return self.charges.applied_to(by_rule, self.played) if self.own_charges else by_rule

    @property
    def charges(self) -> Charges:
        own = self.own_charges
        return Charges.from_json(own) if own else Charges.of_rule(self.rule_version.rules)

    @property
    def has_fees(self) -> bool:
        """Whether anyone pays, or would but for a waiver."""
        return bool(self.own_charges or self.rule_version.rules.charges_fees)

    def charge(self, charges: Charges) -> None:
        """Sets what the seats of an unsaved revision are charged."""
        is_by_rule = charges == Charges.of_rule(self.rule_version.rules)
        if self.own_charges or not is_by_rule:
            self.own_charges = None if is_by_rule else charges.as_json()
            self.settlement = charges.applied_to(self.settlement, self.played)

    def expected_checksum(self) -> str:
        """A checksum that shows damage or a stray edit. Erasing a person may rewrite the note."""
        version = self.rule_version
        content = [self.game_id, self.number, str(self.day), self.time, self.table, self.void]
        content += [self.players, self.entered, version.rule_set_id]
        if self.at or self.clocks_back:
            content += [self.at and self.at.astimezone(UTC).isoformat(), self.clocks_back]
        if self.assignment:
            content += [self.assignment, self.stays_out]
        if self.own_charges:
            content.append(self.own_charges)
        text = json.dumps([*content, version.toml], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]


class Table(models.Model):
    """A numbered table. Its last game says who sits there, and under which rule."""

    number = models.PositiveSmallIntegerField(primary_key=True)
    last_game = models.ForeignKey(Game, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.number)


class InClubManager(models.Manager[Row]):
    """Leaves out the rows that stay out of the club's own standings."""

    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(stays_out=False)


class Adjustment(models.Model):
    """A penalty, a bonus or an opening balance. Its reason is its change's."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="adjustments")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    day = models.DateField(db_index=True)
    total = models.BigIntegerField()  # points
    marks = models.BigIntegerField(default=0)  # tenths
    # The only competition that counts it. With none, each does that has its day and rule.
    competition = models.ForeignKey(
        "seasons.Competition", models.PROTECT, null=True, related_name="+"
    )
    round = models.PositiveSmallIntegerField(null=True)  # its number, in a tournament
    stays_out = models.BooleanField(default=False)  # as a game does
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")
    voided = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+")

    everything: ClassVar[models.Manager["Adjustment"]] = models.Manager()  # relations use this
    objects: ClassVar[InClubManager[Self]] = InClubManager()

    def __str__(self) -> str:
        return f"adjustment {self.pk}"

    @property
    def as_logged(self) -> dict[str, object]:
        """The log repeats the figures, so that an edit to either shows."""
        figures = {"day": str(self.day), "total": self.total, "marks": self.marks}
        season = {"season": self.competition_id} if self.competition_id else {}
        return {"member": self.member_id, "rule_set": self.rule_set_id, **figures, **season}


class Evening(models.Model):
    """A day's note and room bill. The games of a day need no such row."""

    day = models.DateField(primary_key=True)
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    bill = models.PositiveIntegerField(null=True)
    is_by_games = models.BooleanField(default=False)  # if not, the bill is divided evenly
    round_up_to = models.PositiveSmallIntegerField(default=1)
    exempt = models.JSONField(default=list)  # the ids of the members who pay no share

    free_text = ("note",)

    def __str__(self) -> str:
        return str(self.day)


class RateList(models.Model):
    """The groups' rates and the day rates, from one day until the next list's."""

    since = models.DateField(primary_key=True)
    rates = models.JSONField(default=list)  # see `fees.rates.Rates`

    def __str__(self) -> str:
        return f"rates from {self.since}"


class PaymentQuerySet(models.QuerySet["Payment"]):
    def standing(self) -> Self:
        """Oldest first."""
        return self.filter(voided=None).select_related("member__merged_into").order_by("pk")


class Payment(models.Model):
    """A tick: what was received towards a person's fees of one day, or given back if negative."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="payments")
    day = models.DateField(db_index=True)  # of the games
    amount = models.IntegerField()
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")
    voided = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+", db_index=False)

    objects: ClassVar[PaymentQuerySet] = PaymentQuerySet.as_manager()  # type: ignore[assignment]

    def __str__(self) -> str:
        return f"payment {self.pk}"


class PastTotalQuerySet(models.QuerySet["PastTotal"]):
    def standing(self) -> Self:
        return self.filter(voided=None).select_related("member__merged_into", "rule_set")

    def within(self, first: date, last: date) -> Self:
        """A total counts in a period that holds all of its days."""
        return self.standing().filter(first__range=(first, last), last__lte=last)


class PastTotal(models.Model):
    """A member's figures for a year, a month or an evening. One change added each table."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="past_totals")
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+", db_index=False)
    first = models.DateField(db_index=True)
    last = models.DateField()
    until = models.DateField()  # the last day whose games it can include, given when it was added
    month = models.PositiveIntegerField()  # of the `Total` that has it; ALL_TIME if it spans more
    figures = models.JSONField()  # `scoring.standings.past.PastFigures`
    # A table of evenings may give some counts only for all of them together. That is one more
    # total, which lists here the evenings' figures, and adds only what they lack.
    parts = models.JSONField(default=list)
    change = models.ForeignKey(Change, models.PROTECT, related_name="past_totals")
    voided = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+", db_index=False)

    objects: ClassVar[PastTotalQuerySet] = PastTotalQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        indexes = [models.Index(name="past_total_by_month", fields=["month", "first"])]

    def __str__(self) -> str:
        return f"past total {self.pk}"

    @property
    def days(self) -> tuple[date, date]:
        return self.first, self.last

    @cached_property
    def tally(self) -> Tally:
        return past_tally(self.figures, self.rule_set.players, self.parts)


class PastHonourQuerySet(models.QuerySet["PastHonour"]):
    def standing(self, member: int | None = None) -> Self:
        """Newest first. `member` includes whoever was merged into them."""
        found = self.filter(member__in=entries_of(member)) if member else self
        return found.filter(voided=None).select_related("member__merged_into")


class PastHonour(models.Model):
    """A year's title, or a yakuman of a day or a year, from before the games were entered."""

    class Kind(models.TextChoices):
        TITLE = "title"
        YAKUMAN = "yakuman"

    kind = models.CharField(max_length=10, choices=Kind.choices)
    member = models.ForeignKey(Member, models.PROTECT, related_name="past_honours")
    players = models.PositiveSmallIntegerField()
    first = models.DateField()
    last = models.DateField()
    # The hand, or the title. A title with no name is the champion's.
    name = models.CharField(max_length=MAX_HONOUR_NAME, blank=True)
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")
    voided = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+")

    objects: ClassVar[PastHonourQuerySet] = PastHonourQuerySet.as_manager()  # type: ignore[assignment]
    free_text = ("name",)

    class Meta:
        ordering = ["-last", "name", "pk"]

    def __str__(self) -> str:
        return f"past {self.kind} {self.pk}"


class MonthClose(models.Model):
    """A month that has been closed at least once, and how it is ranked: see `month_terms`."""

    month = models.PositiveIntegerField(primary_key=True)  # such as 202604
    is_closed = models.BooleanField()
    first_change = models.ForeignKey(Change, models.PROTECT, related_name="+")
    rank_by = models.CharField(max_length=30)
    then_by = models.CharField(max_length=30, blank=True, default="")
    and_then_by = models.CharField(max_length=30, blank=True, default="")
    min_games = models.PositiveSmallIntegerField()
    guests = models.JSONField()  # member ids
    ranked = models.JSONField(default=list)  # the ids of the others who played in it

    def __str__(self) -> str:
        return str(self.month)


class Submission(models.Model):
    """A game that players sent in. It counts for nothing until staff record it."""

    key = models.CharField(max_length=MAX_KEY, unique=True)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+")
    day = models.DateField()
    time = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(null=True)
    table = models.PositiveSmallIntegerField(null=True)
    players = models.JSONField()
    entered = models.JSONField()
    filled = models.PositiveSmallIntegerField(null=True)
    assignment = models.PositiveIntegerField(null=True)  # as a revision has
    decision = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"submission {self.pk}"


class RepeatSending(models.Model):
    """The key under which a second player sent a game that was already waiting."""

    key = models.CharField(max_length=MAX_KEY, unique=True)
    submission = models.ForeignKey(Submission, models.PROTECT, related_name="repeats")

    def __str__(self) -> str:
        return f"repeat of submission {self.submission_id}"


class Tallied(models.Model):
    """The columns of a `scoring.standings.tally.Tally`, for one member under one rule set."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="%(class)ss", db_index=False)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+", db_index=False)
    games = models.PositiveIntegerField()
    total = models.BigIntegerField()
    marks = models.BigIntegerField()
    place_1 = models.PositiveIntegerField()
    place_2 = models.PositiveIntegerField()
    place_3 = models.PositiveIntegerField()
    place_4 = models.PositiveIntegerField()
    lasts = models.PositiveIntegerField()
    half_places = models.PositiveIntegerField()
    fees = models.PositiveBigIntegerField()
    events = models.JSONField(default=dict)  # counts by key, with no zeros

    class Meta:
        abstract = True


class Result(Tallied):
    """Derived: one seat of a game that counts."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    day = models.DateField(db_index=True)
    time = models.PositiveIntegerField(null=True)
    clocks_back = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField()
    points = models.IntegerField(null=True)  # with the sticks taken: see `final_points`
    stays_out = models.BooleanField(default=False)  # its revision's

    everything: ClassVar[models.Manager["Result"]] = models.Manager()  # relations use this
    objects: ClassVar[InClubManager[Self]] = InClubManager()

    class Meta:
        indexes = [models.Index(name="result_by_member", fields=["member", "day"])]
        constraints = [
            models.UniqueConstraint(name="seat_once", fields=["game", "seat"]),
            models.UniqueConstraint(name="member_once", fields=["game", "member"]),
            models.CheckConstraint(name="place_range", condition=Q(place__range=(1, 4))),
        ]

    def __str__(self) -> str:
        return f"#{self.game_id} seat {self.seat}"


class Total(Tallied):
    """Derived: the sum of results, adjustments and past totals."""

    month = models.PositiveIntegerField()  # such as 202604, or ALL_TIME
    past = models.JSONField(default=dict)  # `Tally.past`

    class Meta:
        indexes = [models.Index(name="total_by_member", fields=["member", "month"])]
        constraints = [
            models.UniqueConstraint(name="total_once", fields=["month", "rule_set", "member"])
        ]

    def __str__(self) -> str:
        return f"{self.month}, member {self.member_id}"


class EntryLink(models.Model):
    """The secret in the link through which players send in games. No row means no link."""

    token = models.CharField(max_length=40, primary_key=True)

    def __str__(self) -> str:
        return "entry link"
