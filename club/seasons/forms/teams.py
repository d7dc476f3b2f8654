"""The forms for a team, reopening a season, a substitute and a rule trial."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from club.base.edit_form import EditForm
from club.base.forms import DayField, Form
from club.base.text import error_message
from club.league.query import KINDS
from club.members.forms.picker import MemberField, MembersField
from club.members.models import MAX_REASON, Club, Member
from club.members.roster import members_by_id
from club.seasons.models import MAX_TEAM_NAME, Competition, Membership, Team
from club.seasons.selectors import teams_in
from club.seasons.trial import range_as_season
from scoring import Refusal


class RosterLine(NamedTuple):
    membership: Membership
    member: Member
    first: forms.BoundField
    last: forms.BoundField
    remove: forms.BoundField


class TeamForm(EditForm):
    name = forms.CharField(label=_("Name of the team"), max_length=MAX_TEAM_NAME)
    follows = forms.TypedChoiceField(
        label=_("In the stage before, it was"),
        help_text=_("It carries that team’s total."),
        coerce=int,
    )
    players = forms.CharField(
        label=pgettext_lazy("of a team", "Players"), disabled=True, required=False
    )
    joining = MembersField(label=_("Add players"), required=False)
    joins_on = DayField(
        label=_("They join on"), help_text=_("Blank means from the start."), required=False
    )

    def __init__(self, data: Mapping[str, Any] | None, team: Team) -> None:
        super().__init__(data, initial={"name": team.name})
        self.team = team
        self._offer_predecessors()
        self.present = list(team.roster.all()) if team.pk else []
        self.members = members_by_id(each.member_id for each in self.present)
        self.initial["players"] = ", ".join(
            self.members[each.member_id].label for each in self.present
        )
        staying = {self.members[each.member_id].pk for each in self.present if not each.last}
        self.fields["joining"].exclude = staying  # type: ignore[attr-defined]
        for each in self.present:
            self.fields |= {
                f"first_{each.pk}": DayField(
                    label=_("First day"), initial=each.first, required=False
                ),
                f"last_{each.pk}": DayField(label=_("Last day"), initial=each.last, required=False),
                f"remove_{each.pk}": forms.BooleanField(
                    label=_("Take off the roster, as if they had never been on it"), required=False
                ),
            }

    def _offer_predecessors(self) -> None:
        team, before = self.team, self.team.season.follows
        earlier = {each.pk: each.name for each in (teams_in(before) if before else ())}
        if not earlier:
            del self.fields["follows"]
            return
        own = {team.follows.pk: team.follows.name} if team.follows else {}
        teams = [*(earlier | own).items(), (0, gettext("None: it is a new team"))]
        choices = [("", gettext("Choose")), *teams]
        self.fields["follows"].choices = choices  # type: ignore[attr-defined]
        self.initial["follows"] = (team.follows_id or 0) if team.pk else None

    def filled(self) -> Team:
        """The team with what was typed, not yet saved."""
        team = self.team
        team.name = self.cleaned_data["name"]
        if "follows" in self.changed_data:
            team.follows_id, team.must_qualify = self.cleaned_data["follows"] or None, False
        return team

    def lines(self) -> Iterator[RosterLine]:
        for each in self.present:
            fields = (self[f"{part}_{each.pk}"] for part in RosterLine._fields[2:])
            yield RosterLine(each, self.members[each.member_id], *fields)

    def describe(self, field: forms.BoundField) -> str:
        whose = (line.member.label for line in self.lines() if field in (line.first, line.last))
        return ": ".join([*whose, super().describe(field)])

    def roster(self) -> list[Membership]:
        typed = self.cleaned_data
        kept = [each for each in self.present if not typed[f"remove_{each.pk}"]]
        for each in kept:
            each.first, each.last = typed[f"first_{each.pk}"], typed[f"last_{each.pk}"]
        return kept + [Membership(member=who, first=typed["joins_on"]) for who in typed["joining"]]

    def refuse(self, refusal: Refusal) -> None:
        if not refusal.field.isdecimal():
            return super().refuse(refusal)
        line = self.roster()[int(refusal.field)]
        return self.add_error(f"last_{line.pk}" if line.pk else "joining", error_message(refusal))


class ReopeningForm(Form):
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON)


class SubstituteForm(Form):
    substitute = forms.TypedChoiceField(label=_("Who sat in"), coerce=int)
    absent = MemberField(label=_("For whom"))

    def __init__(self, data: Mapping[str, Any] | None, seated: list[Member]) -> None:
        super().__init__(data)
        self.seated = {member.pk: member for member in seated}
        fields: dict[str, Any] = self.fields
        choices = {pk: member.label for pk, member in self.seated.items()}
        fields["substitute"].choices = {"": gettext("Choose")} | choices
        fields["absent"].exclude = self.seated


class TrialGamesForm(Form):
    """Which games a rule is tried on."""

    use_required_attribute = False

    season = forms.ModelChoiceField(
        Competition.objects.listed(),
        label=_("Season"),
        empty_label=_("Any run of days"),
        required=False,
    )
    first = DayField(label=_("First day"), required=False)
    last = DayField(label=_("Last day"), required=False)
    players = forms.TypedChoiceField(
        label=_("Kind of game"), choices=list(KINDS.items()), coerce=int, required=False
    )

    def clean(self) -> None:
        asked = self.cleaned_data
        if self.errors or asked["season"]:
            return
        for end in ("first", "last"):
            if not asked[end]:
                self.add_error(end, self.fields[end].error_messages["required"])
        if not self.errors and asked["last"] < asked["first"]:
            self.add_error("last", gettext("The last day is before the first."))

    def chosen(self, club: Club) -> Competition:
        asked = self.cleaned_data
        days = (asked["first"], asked["last"], asked["players"] or 4, club)
        return asked["season"] or range_as_season(*days)
