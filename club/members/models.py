import secrets
import uuid
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Any, ClassVar, Self
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import connection, models
from django.db.models import Q
from django.db.models.base import ModelState
from django.db.models.functions import Coalesce, Length
from django.db.models.lookups import Range
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.base.dates import FIRST_DAY, HOUR
from club.base.text import match_key

MAX_CLUB_NAME = 60
MAX_DETAILS = 60
MAX_NAME = 40
MAX_TAG = 20
MAX_NUMBER = 20
MAX_GROUP_NAME = 20
MAX_MEMBER_NOTE = 1000
MAX_MEASURE_KEY = 30
MAX_REASON = 200
LATEST_DAY_END = 12
YEAR_KEYS = ("rank_by", "then_by", "and_then_by", "year_min_games", "year_starts_in")


def new_card_mark() -> str:
    return secrets.token_hex(3)


def new_viewer_link() -> str:
    return secrets.token_hex(10)


class Club(models.Model):
    """The one row of settings. Every write locks it first: see `changes.write_transaction`."""

    class Viewing(models.TextChoices):
        LINK = "link", _("Those who have the link")
        SIGN_IN = "sign_in", _("Only those who sign in")
        ROOM = "room", _("Anyone in the room")  # see `network.is_in_room`
        PUBLIC = "public", _("Anyone, even on the internet")

    class Colour(models.TextChoices):  # Each is a class in theme.css.
        GREEN = "green", _("Green")
        TEAL = "teal", _("Teal")
        BLUE = "blue", _("Blue")
        INDIGO = "indigo", _("Indigo")
        PURPLE = "purple", _("Purple")
        ROSE = "rose", _("Rose")
        WINE = "wine", _("Wine red")
        ORANGE = "orange", _("Orange")
        CHARCOAL = "charcoal", _("Charcoal")

    name = models.CharField(max_length=MAX_CLUB_NAME, blank=True)
    colour = models.CharField(max_length=10, choices=Colour.choices, default=Colour.GREEN)
    logo = models.CharField(max_length=16, blank=True)  # a digest of the `Logo`, if there is one
    large_print = models.BooleanField(default=False)  # on a device that has not chosen
    time_zone = models.CharField(max_length=64, default="Asia/Tokyo")
    day_ends_at = models.PositiveSmallIntegerField(default=6)
    four_player = models.BooleanField(default=True)
    three_player = models.BooleanField(default=False)
    language = models.CharField(max_length=2, default="ja")  # of names that Jancho makes up
    rank_by = models.CharField(max_length=MAX_MEASURE_KEY, default="total")
    then_by = models.CharField(max_length=MAX_MEASURE_KEY, blank=True, default="")  # the tie-breaks
    and_then_by = models.CharField(max_length=MAX_MEASURE_KEY, blank=True, default="")
    min_games = models.PositiveSmallIntegerField(default=0)  # to be ranked in a month
    year_min_games = models.PositiveSmallIntegerField(default=0)
    year_starts_in = models.PositiveSmallIntegerField(default=1)  # a month, from 1 to 12
    # Oldest first: the `YEAR_KEYS` that held "until" a year, and have been changed since.
    ended_years = models.JSONField(default=list)
    open_to_room = models.BooleanField(default=False)  # whether phones can reach the site
    viewing = models.CharField(max_length=10, choices=Viewing.choices, default=Viewing.LINK)
    # A secret: keep it out of the log. An older club has none until it chooses LINK.
    viewer_link = models.CharField(max_length=32, blank=True, default=new_viewer_link)
    card_mark = models.CharField(max_length=6, default=new_card_mark)  # see `roster.card_query`
    nicknames_only = models.BooleanField(default=False)  # for viewers: see `names.as_seen`
    has_league = models.BooleanField(default=False)  # seasons and statistics
    has_seating = models.BooleanField(default=False)
    has_board = models.BooleanField(default=False)
    has_tournaments = models.BooleanField(default=False)
    has_rating = models.BooleanField(default=False)
    has_floor = models.BooleanField(default=False)
    has_grades = models.BooleanField(default=False)
    keeps_hands = models.BooleanField(default=False)
    counts_yakitori = models.BooleanField(default=False)  # even under a rule that pays nothing
    counts_chips = models.BooleanField(default=False)
    counts_chombo = models.BooleanField(default=False)
    next_date = models.DateField(null=True)  # of the next evening: read it as `upcoming`
    next_details = models.CharField(max_length=MAX_DETAILS, blank=True)  # its time and place
    notice = models.TextField(blank=True)
    handover_notes = models.TextField(blank=True)  # for owners only
    epoch = models.UUIDField(default=uuid.uuid4)  # renewed whenever ids may be used again

    free_text = ("next_details", "notice", "handover_notes")

    class Meta:
        constraints = [
            models.CheckConstraint(name="one_club", condition=Q(id=1)),
            models.CheckConstraint(name="day_end", condition=Q(day_ends_at__lte=LATEST_DAY_END)),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def load(cls, *, lock: bool = False) -> "Club":
        """In SQL, as every request and write asks, and building the query is half of its cost."""
        ending = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
        for club in cls.objects.raw(f'SELECT * FROM "members_club" WHERE id = 1{ending}'):
            return club
        cls.objects.get_or_create(pk=1)
        return cls.load(lock=lock)

    @property
    def counted_events(self) -> list[str]:
        return [key for key in ("yakitori", "chips", "chombo") if getattr(self, f"counts_{key}")]

    @property
    def counter_route(self) -> str:
        """Where staff begin, and enter games."""
        return "floor:floor" if self.has_floor else "ledger:enter"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def logo_url(self) -> str:
        """Empty without a logo. Each logo has its own address, so browsers can keep it."""
        return reverse("members:logo", query={"v": self.logo}) if self.logo else ""

    def day_and_time(self, moment: datetime) -> tuple[date, int]:
        """The business day, and seconds from its midnight. A naive moment is the club's own."""
        local = moment.astimezone(self.zone).replace(tzinfo=None) if moment.tzinfo else moment
        shifted = local - timedelta(hours=self.day_ends_at)
        seconds = (shifted.hour + self.day_ends_at) * HOUR + shifted.minute * 60 + shifted.second
        return shifted.date(), seconds

    def year_of(self, day: date) -> int:
        """The club's year that holds this day, by the calendar year in which it begins."""
        return max(day.year - (day.month < self.first_month_of(day.year)), FIRST_DAY.year)

    def settings_of_year(self, year: int) -> dict[str, Any]:
        """The `YEAR_KEYS` with which this year ended, or today's."""
        kept = (each for each in self.ended_years if year <= each["until"])
        return next(kept, {key: getattr(self, key) for key in YEAR_KEYS})

    def first_month_of(self, year: int) -> int:
        """A year begins where the last one ended, so a new first month moves only its end."""
        return int(self.settings_of_year(year - 1)["year_starts_in"])

    def first_day_of_this_year(self) -> date:
        year = self.year_of(self.today())
        return date(year, self.first_month_of(year), 1)

    @property
    def upcoming(self) -> date | None:
        """The date of the next evening, until it has passed."""
        return self.next_date if self.next_date and self.next_date >= self.today() else None

    def today(self) -> date:
        return self.day_and_time(timezone.now())[0]


class Logo(models.Model):
    """The house's logo, apart from `Club`, which every request reads. There is one row at most."""

    png = models.BinaryField()

    def __str__(self) -> str:
        return f"{len(self.png)} bytes"


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(key=match_key(username or ""))


class Account(AbstractBaseUser):
    """Someone who signs in. Accounts are switched off, never deleted: the log points to them."""

    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        STAFF = "staff", _("Staff")
        VIEWER = "viewer", _("Viewer")

    username = models.CharField(_("Name"), max_length=MAX_NAME, unique=True)
    key = models.TextField(unique=True)
    role = models.CharField(max_length=10, choices=Role.choices, default=Role.STAFF)
    is_active = models.BooleanField(default=True)
    times_switched_off = models.PositiveIntegerField(default=0)

    USERNAME_FIELD = "username"
    objects: ClassVar[AccountManager] = AccountManager()

    def get_session_auth_hash(self) -> str:
        """A session ends when this changes, so switching an account back on revives none."""
        return f"{super().get_session_auth_hash()}:{self.times_switched_off}"


class WrongPasswords(models.Model):
    """The count of wrong passwords for one name, device or address: see `login_throttle`."""

    key = models.CharField(max_length=65, unique=True)
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """The response to a form that succeeded, for when it is sent again: see `receipts`."""

    key = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    status = models.PositiveSmallIntegerField()
    headers = models.JSONField()
    body = models.TextField(blank=True)
    messages = models.JSONField()  # pairs of a level and a text

    def __str__(self) -> str:
        return self.key


class Group(models.Model):
    """One of the house's own kinds of member, such as women, seniors or students."""

    name = models.CharField(max_length=MAX_GROUP_NAME)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    tag = models.CharField(max_length=MAX_TAG, blank=True)  # tells two of one name apart
    reading = models.CharField(max_length=MAX_NAME, blank=True)
    nickname = models.CharField(max_length=MAX_NAME, blank=True)
    number = models.CharField(max_length=MAX_NUMBER, blank=True)  # on the roster: text, as "007"
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="members")
    country = models.CharField(max_length=MAX_NAME, blank=True)
    note = models.TextField(blank=True)  # for staff only
    starting_grade = models.PositiveSmallIntegerField(default=0)  # see `league.grades.starting`
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)  # fills seats, and is not ranked
    # Oldest first: what they were until each change of group, guest or staff. See `status`.
    former_statuses = models.JSONField(default=list)
    is_retired = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)  # the import that added them was undone
    pays_no_fee = models.BooleanField(default=False)
    walked_in_on = models.DateField(null=True)  # the day of a walk-in, until they are given a name
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")
    # Derived from the fields above by `roster`.
    key = models.TextField(unique=True)
    name_key = models.TextField(db_index=True)
    number_key = models.TextField(unique=True, null=True)  # noqa: DJ001
    nickname_key = models.TextField(db_index=True, default="")
    sort_key = models.TextField(db_index=True)
    search = models.TextField()

    free_text = ("note",)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="name_length", condition=Range(Length("name"), (1, MAX_NAME))
            )
        ]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def from_db(  # type: ignore[override]  # The stubs are of a later Django.
        cls, db: str | None, field_names: Collection[str], values: Collection[Any]
    ) -> Self:
        """Skips `__init__`, which is a third of the cost of loading thousands for a ranking."""
        member = cls.__new__(cls)
        vars(member).update(zip(field_names, values, strict=True), _state=ModelState())
        member._state.adding, member._state.db = False, db
        return member

    @property
    def current(self) -> "Member":
        """The member that this one was merged into, or else this one."""
        return (self.merged_into_id and self.merged_into) or self

    @property
    def can_be_ranked(self) -> bool:
        return not (self.is_guest or self.is_staff)

    @property
    def current_id(self) -> int:
        return self.merged_into_id or self.pk

    @property
    def label(self) -> str:
        if not self.tag:
            return self.name
        return f"{self.name} ({self.tag})" if self.name.isascii() else f"{self.name}（{self.tag}）"


def current_member(field: str = "member") -> Coalesce:
    """`Member.current_id` in a query, for the member that this field points to."""
    return Coalesce(f"{field}__merged_into", field)


def entries_of(*people: int) -> models.QuerySet[Member]:
    """These members, and everyone who was merged into them."""
    return Member.objects.filter(Q(pk__in=people) | Q(merged_into__in=people))


class Alias(models.Model):
    """Another spelling that means this member, such as a former name or an online handle.

    A handle's key is the service, a space and the account. No name's key holds a space.
    """

    SERVICES = {"tenhou": _("Tenhou"), "soul": _("Mahjong Soul")}

    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")
    spelling = models.TextField()
    key = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.spelling

    @property
    def service(self) -> str:
        """The name of the online service, or "" for a mere spelling."""
        service, space, _account = self.key.partition(" ")
        return str(self.SERVICES[service]) if space else ""

    @property
    def account(self) -> str:
        return self.key.partition(" ")[2]


class Change(models.Model):
    """The log. `data` holds ids and never names, so that erasing a person leaves it whole."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    by = models.ForeignKey(Account, models.PROTECT, null=True)  # null for a command, or for players
    code = models.CharField(max_length=40, db_index=True)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    data = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.code
