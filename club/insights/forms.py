"""The query form of “What do I need?”: the players, the rule set and the standings."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from club.base.dates import Month
from club.base.forms import Form
from club.insights.stakes import Stakes, StandingsChoice
from club.league.periods import Period
from club.league.selection import Link
from club.ledger.models import Revision, RuleSet
from club.ledger.totals import players_of
from club.members.access import ClubRequest
from club.members.forms.picker import MemberField
from club.members.models import Member
from club.members.names import as_seen
from club.seasons.models import Competition, Team

SEAT_KEYS = ("e", "s", "w", "n")
SEAT_LABELS = (
    pgettext_lazy("who sits there", "East"),
    pgettext_lazy("who sits there", "South"),
    pgettext_lazy("who sits there", "West"),
    pgettext_lazy("who sits there", "North"),
)
OFFERED_TABLES = 6
_SEARCHED_GAMES = 60


class NeedsForm(Form):
    def __init__(self, request: ClubRequest, *, is_bound: bool) -> None:
        super().__init__(request.GET if is_bound else None, initial=request.GET.dict())
        self.club, self.shown = request.club, partial(as_seen, request)
        unknown = {"unknown": _("One of the players is unknown.")}
        for key, label in zip(SEAT_KEYS, SEAT_LABELS, strict=True):
            self.fields[key] = MemberField(
                label=label, required=False, shown=self.shown, error_messages=unknown
            )
        rule_sets = {each.pk: each for each in RuleSet.objects.all()}
        self.fields["rules"] = _choice(_("Rule"), rule_sets, _("There is no such rule set."))
        self.fields["rules"].required = True
        month = Period.of_month(Month.of(self.club.today()))
        seasons = _season_choices() if self.club.has_league else ()
        periods = (StandingsChoice(each.kind, each.label, each) for each in (month, Period()))
        self.offered = {each.key: each for each in (*seasons, *periods)}
        no_such = _("There is no such period.")
        self.fields["standings"] = _choice(_("Standings"), self.offered, no_such)

    def clean(self) -> None:
        if self.errors:
            return
        rules, chosen = self.cleaned_data["rules"], self.cleaned_data["standings"]
        if len(set(self.table)) != len(self.table) or len(self.table) != rules.players:
            sentence = _("“%(name)s” needs %(players)s different players.")
            self.add_error(None, sentence % {"name": rules.name, "players": rules.players})
        elif obstacle := (chosen and self._why_uncounted(chosen)) or self.stakes.obstacle():
            self.add_error("standings", obstacle)

    @property
    def table(self) -> list[Member]:
        return [member for key in SEAT_KEYS if (member := self.cleaned_data[key])]

    def query(self, **more: object) -> QueryDict:
        """Returns the query string for this page, with `more` added."""
        asked = {key: self.data[key] for key in self.fields if self.data.get(key)}
        return QueryDict(urlencode(asked | {"standings": self.stakes.choice.key} | more))

    @cached_property
    def stakes(self) -> Stakes:
        """The chosen standings, or else the first with games where someone here gets a rank."""
        if chosen := self.cleaned_data["standings"]:
            return Stakes(chosen, self.table, self.club, self.shown)
        for choice in self.offered.values():
            if not self._why_uncounted(choice):
                stakes = Stakes(choice, self.table, self.club, self.shown)
                if stakes.rows and not stakes.obstacle():
                    break
        return stakes

    def switch(self, me: Member) -> list[Link]:
        """Returns links between a season's team and player standings, if it has both."""
        chosen = self.stakes.choice
        links = [
            Link(
                _("Team standings") if each.by_team else _("Individual standings"),
                f"?{self.query(standings=each.key, member=me.pk).urlencode()}",
                each == chosen,
            )
            for each in self.offered.values()
            if each.of == chosen.of
        ]
        return links if len(links) > 1 else []

    def _why_uncounted(self, choice: StandingsChoice) -> str:
        """Returns why a game today under the chosen rule wouldn't count there, or ""."""
        season, today, rules = choice.of, self.club.today(), self.cleaned_data["rules"]
        if isinstance(season, Period) or season.takes(today, rules):
            return ""
        if rules not in season.counted_rule_sets():
            return _("Games under this rule don’t count in this season.")
        if today > season.last:
            return _("This season has ended, so a game today doesn’t count in it.")
        return _("Today is not one of this season’s days, so a game today doesn’t count in it.")


def _season_choices() -> Iterator[StandingsChoice]:
    """Yields the standings of unfinished seasons, teams before players."""
    seasons = Competition.objects.listed().filter(finished=None)
    teams = Team.objects.filter(season__in=seasons.order_by(), is_removed=False)
    with_teams = set(teams.values_list("season", flat=True))
    for season in seasons:
        if season.pk in with_teams:
            label = _("%(season)s: teams") % {"season": season.name}
            yield StandingsChoice(f"teams{season.pk}", label, season, by_team=True)
        yield StandingsChoice(str(season.pk), season.name, season)


def _choice(label: Any, things: dict[Any, Any], unknown: Any) -> forms.Field:
    by_key = {str(key): thing for key, thing in things.items()}
    choices = [(key, getattr(thing, "label", thing)) for key, thing in by_key.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=by_key.__getitem__,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": unknown},
    )


class RecentTable(NamedTuple):
    revision: Revision
    members: list[Member]


def recent_tables(request: ClubRequest, first: Member | None) -> list[RecentTable]:
    """Returns the latest game of each recent group of players, groups with `first` first."""
    games = Revision.objects.in_club().in_play_order().reverse()
    latest = list(games[:_SEARCHED_GAMES])
    members = players_of(latest)
    tables: dict[frozenset[Member], RecentTable] = {}
    for revision in latest:
        seated = [as_seen(request, members[pk]) for pk in revision.players]
        tables.setdefault(frozenset(seated), RecentTable(revision, seated))
    return sorted(tables.values(), key=lambda table: first not in table.members)[:OFFERED_TABLES]
