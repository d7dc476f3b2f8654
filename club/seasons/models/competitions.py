"""Seasons and tournaments, and who takes part in them."""

from datetime import date
from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from club.league.models import Award, AwardList
from club.ledger.models import Game, RuleSet
from club.members.models import Change, Member

MAX_SEASON_NAME = 60
MAX_TEAM_NAME = 40
MAX_COUNTRY = 40
USUAL_AWARDS = ("average_place", "highest", "last_avoided_rate")
TOURNAMENT_AWARDS = ("highest",)


def by_total() -> list[str]:
    return ["total"]


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def kept(self) -> Self:
        """Newest first, without removed ones, which stay only for the log."""
        return self.filter(is_removed=False).order_by("-last", "-first", "pk")

    def listed(self) -> Self:
        """The seasons."""
        return self.kept().filter(is_tournament=False)

    def tournaments(self) -> Self:
        return self.kept().filter(is_tournament=True)

    def running_on(self, day: date) -> Self:
        return self.listed().filter(first__lte=day, last__gte=day, finished=None)


class Competition(models.Model):
    """A season, one stage or division of one, or a tournament.

    A season counts the games of its dates. With no entrants, and no qualifiers to take, it is open
    to all but guests and staff. A tournament counts only the games of its own rounds.
    """

    class Counting(models.TextChoices):
        ALL = "all", _("All games")
        BEST = "best", _("Each player’s best games")
        RUN = "run", _("Each player’s best games in a row")

    class Columns(models.TextChoices):
        DAY = "day", _("Each day with games")
        WEEK = "week", _("Each week with games")
        MONTH = "month", _("Each month with games")
        ONLY = "only", _("Listed days; games on other days don’t count")
        FROM = "from", _("Listed days, each running until the next")
        NONE = "none", _("No match days")

    class Carry(models.TextChoices):
        NONE = "none", pgettext_lazy("carried over", "Nothing")
        HALF = "half", pgettext_lazy("carried over", "Half")
        ALL = "all", pgettext_lazy("carried over", "All")

    class Substitutes(models.TextChoices):
        ABSENT = "absent", _("Counts for the absent player")
        SUBSTITUTE = "substitute", _("Counts for the substitute")
        NOBODY = "nobody", _("Counts for nobody")
        FIXED = "fixed", _("The absent player gets a fixed result, and last place")

    name = models.CharField(max_length=MAX_SEASON_NAME)
    first = models.DateField()
    last = models.DateField()
    players = models.PositiveSmallIntegerField(default=4)
    rule_sets = models.JSONField(default=list)  # ids; none means all for that many players
    whole_tables = models.BooleanField(default=False)
    order = models.JSONField(default=by_total)  # keys of measures: later ones break ties
    min_games = models.PositiveSmallIntegerField(default=0)
    counting = models.CharField(max_length=10, choices=Counting.choices, default=Counting.ALL)
    best = models.PositiveSmallIntegerField(default=0)
    columns = models.CharField(max_length=10, choices=Columns.choices, default=Columns.DAY)
    match_days = models.JSONField(default=list)  # the listed days, in order, as text
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="next_stages")
    # Whether those who qualify in the stage before, as its table now stands, are entrants.
    takes_qualifiers = models.BooleanField(default=False)
    carry = models.CharField(max_length=10, choices=Carry.choices, default=Carry.NONE)
    promoted = models.PositiveSmallIntegerField(default=0)
    division_above = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    cut = models.PositiveSmallIntegerField(default=0)
    relegated = models.PositiveSmallIntegerField(default=0)
    substitutes = models.CharField(
        max_length=10, choices=Substitutes.choices, default=Substitutes.ABSENT
    )
    fixed_total = models.BigIntegerField(default=0)  # points
    fixed_marks = models.BigIntegerField(default=0)  # tenths
    award_list = models.ForeignKey(AwardList, models.PROTECT, null=True, related_name="+")
    finished = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+")
    is_removed = models.BooleanField(default=False)

    is_tournament = models.BooleanField(default=False)  # only a tournament uses the fields below
    counts_in_club = models.BooleanField(default=True)  # in the club's own standings and rating
    planned_rounds = models.PositiveSmallIntegerField(default=0)  # 0 if not decided
    round_minutes = models.PositiveSmallIntegerField(default=0)  # 0 for no clock
    first_table = models.PositiveSmallIntegerField(default=1)  # the lowest number that it draws
    uses_check_in = models.BooleanField(default=False)
    teams_apart = models.BooleanField(default=True)
    countries_apart = models.BooleanField(default=False)
    hidden_from = models.PositiveSmallIntegerField(null=True)  # the first round hidden from viewers
    revealed = models.PositiveSmallIntegerField(default=0)  # how many, from the bottom
    takes_anyone = models.BooleanField(default=False)  # whoever plays in it becomes an entrant

    free_text = ("name",)
    objects: ClassVar[CompetitionQuerySet] = CompetitionQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.CheckConstraint(name="season_days", condition=Q(first__lte=F("last"))),
            models.CheckConstraint(name="season_players", condition=Q(players__in=(3, 4))),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}s:table", args=[self.pk])

    @property
    def kind(self) -> str:
        """The word that its routes and its codes in the log begin with."""
        return "tournament" if self.is_tournament else "season"

    @property
    def rule_set(self) -> RuleSet:
        """The one rule that a tournament is played under."""
        return RuleSet.objects.get(pk=self.rule_sets[0])

    def last_shown_round(self, to_staff: bool = False) -> int | None:
        """The round that the table ends with while later ones are hidden. None if none is."""
        return None if to_staff or self.hidden_from is None else self.hidden_from - 1

    @property
    def is_finished(self) -> bool:
        return self.finished_id is not None

    @property
    def awards(self) -> list[Award]:
        """Besides the champions'. Until the owner chooses, they are the usual ones."""
        if self.award_list:
            return list(self.award_list.awards.all())
        usual = TOURNAMENT_AWARDS if self.is_tournament else USUAL_AWARDS
        return [Award(kind=kind) for kind in usual]

    @property
    def is_closed(self) -> bool:
        """Whether only its entrants take part."""
        return self.takes_qualifiers or self.entrants.exists()

    @property
    def listed_days(self) -> list[date]:
        is_listed = self.columns in (self.Columns.ONLY, self.Columns.FROM)
        return list(map(date.fromisoformat, self.match_days)) if is_listed else []

    @property
    def days(self) -> Q:
        """A filter on a `day` field for the days that count in this season."""
        if self.columns == self.Columns.ONLY:
            return Q(day__in=self.listed_days)
        return Q(day__range=(self.first, self.last))

    def counted_rule_sets(self) -> models.QuerySet[RuleSet]:
        chosen = Q(pk__in=self.rule_sets) if self.rule_sets else Q()
        return RuleSet.objects.filter(chosen, players=self.players)

    def takes(self, day: date, rule_set: RuleSet) -> bool:
        """Whether a game on that day and under that rule set counts in this season."""
        is_on = day in self.listed_days or self.columns != self.Columns.ONLY
        has_rule = rule_set.pk in self.rule_sets or not self.rule_sets
        in_time = self.first <= day <= self.last
        return in_time and is_on and has_rule and rule_set.players == self.players


class Entrant(models.Model):
    """A member who is entered by name, or a qualifier who does not take their place."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="entrants")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    is_withdrawn = models.BooleanField(default=False)

    # Only a tournament uses these.
    number = models.PositiveSmallIntegerField(null=True)
    country = models.CharField(max_length=MAX_COUNTRY, blank=True, default="")  # or club
    handicap = models.BigIntegerField(default=0)  # points
    is_checked_in = models.BooleanField(default=False)
    is_filler = models.BooleanField(default=False)  # completes a table, and takes no rank
    fixed_table = models.PositiveSmallIntegerField(null=True)
    cuts_passed = models.PositiveSmallIntegerField(default=0)

    free_text = ("country",)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="entered_once", fields=["competition", "member"])
        ]

    def __str__(self) -> str:
        return f"member {self.member_id} in competition {self.competition_id}"


class Cut(models.Model):
    """The start of a tournament's next stage. `Entrant.cuts_passed` says who is in it."""

    tournament = models.ForeignKey(Competition, models.PROTECT, related_name="cuts")
    after = models.PositiveSmallIntegerField()  # the number of the last round before it
    carry = models.CharField(max_length=10, choices=Competition.Carry.choices)
    others_play_on = models.BooleanField(default=False)  # for the places below

    class Meta:
        ordering = ["after"]
        constraints = [models.UniqueConstraint(name="cut_once", fields=["tournament", "after"])]

    def __str__(self) -> str:
        return f"cut after round {self.after}"


class FinalTable(models.Model):
    """The tables and awards as they stood when a season was finished. Never changed."""

    season = models.ForeignKey(Competition, models.PROTECT, related_name="finals")
    change = models.OneToOneField(Change, models.PROTECT, related_name="+")
    format = models.PositiveSmallIntegerField()  # of the next two: see `final_tables`
    table = models.JSONField()
    awards = models.JSONField()

    def __str__(self) -> str:
        return f"final table {self.pk}"


class Team(models.Model):
    """A team in one season. In a later stage it is another row, which follows this one."""

    season = models.ForeignKey(Competition, models.PROTECT, related_name="teams")
    name = models.CharField(max_length=MAX_TEAM_NAME)
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    must_qualify = models.BooleanField(default=False)  # it plays only if the one it follows does
    is_removed = models.BooleanField(default=False)

    free_text = ("name",)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """Matches `Member.label`, so that a table can show either."""
        return self.name


class Membership(models.Model):
    """A player's time in a team. Null dates mean the start and the end of the season."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="roster")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    first = models.DateField(null=True)
    last = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(name="membership_days", condition=Q(first__lte=F("last")))
        ]

    def __str__(self) -> str:
        return f"member {self.member_id} in team {self.team_id}"


class Substitution(models.Model):
    """One player sat in for another. It names no seat, since a correction may move them."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    substitute = models.ForeignKey(Member, models.PROTECT, related_name="+")
    absent = models.ForeignKey(Member, models.PROTECT, related_name="+")
    change = models.ForeignKey(Change, models.PROTECT, related_name="+")
    withdrawn = models.ForeignKey(Change, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"substitute in game {self.game_id}"
