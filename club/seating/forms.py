"""Who is here, and how their tables are to be drawn."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.base.edit_form import EditForm
from club.base.forms import WholeField
from club.ledger.entry.slip import whole
from club.ledger.models import RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.models import Account, Member
from club.members.roster import members_by_id
from club.seasons.models import Competition
from club.seasons.tables import team_mates
from club.seating import drawing
from club.seating.models import METHODS
from club.seating.schedule import Schedule
from scoring.seating import MAX_ROUNDS, Method

_DAY, _MONTH = "day", "month"


class PlayersField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Member]:
        found = members_by_id(pk for text in value or () if (pk := whole(str(text))))
        return list(set(found.values()))


class PresenceForm(EditForm):
    players = PlayersField(label=gettext_lazy("Who is here"), required=False)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, schedule: Schedule, data: QueryDict | None) -> None:
        present = [member.pk for member in schedule.present]
        super().__init__(data, initial={"players": present, "version": schedule.version})
        self.schedule = schedule

    @property
    def choices(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in PresenceForm.base_fields]

    def watched(self) -> Iterator[forms.BoundField]:
        """The rounds are watched through `version`."""
        yield self["players"]

    def stored_labels(self, field: forms.BoundField) -> list[str]:
        return [member.label for member in self.schedule.present]

    def save(self, by: Account | None) -> int:
        """Returns the number of the first round that is new."""
        raise NotImplementedError


class DrawForm(PresenceForm):
    method = forms.ChoiceField(
        label=gettext_lazy("How to draw"), choices=METHODS, widget=forms.RadioSelect
    )
    rounds = WholeField(
        label=gettext_lazy("Number of rounds"), min_value=1, max_value=MAX_ROUNDS, initial=1
    )
    rule_set = forms.ModelChoiceField(
        RuleSet.objects.none(), label=gettext_lazy("Rule"), empty_label=None
    )
    basis = forms.ChoiceField(label=gettext_lazy("Standings and past meetings to go by"))
    teams_apart = forms.BooleanField(label=gettext_lazy("Keep team-mates apart"), required=False)

    def __init__(self, schedule: Schedule, data: QueryDict | None) -> None:
        super().__init__(schedule, data)
        evening = schedule.evening
        self.seasons = {str(each.pk): each for each in Competition.objects.running_on(evening.day)}
        self.initial.update(self._as_last_time())
        fields: dict[str, Any] = self.fields
        fields["basis"].choices = [
            (_DAY, _("This day’s games")),
            (_MONTH, _("This month’s games")),
            *self.seasons.items(),
        ]
        offered = Q(is_retired=False) | Q(pk=self.initial["rule_set"].pk)
        fields["rule_set"].queryset = RuleSet.objects.filter(offered)
        if not team_mates(evening.day):
            del fields["teams_apart"]

    def _as_last_time(self) -> dict[str, Any]:
        evening, default = self.schedule.evening, default_rule_set()
        if self.schedule.rounds:
            last = self.schedule.rounds[-1].drawn
            return {
                "method": last.method,
                "rule_set": last.rule_set,
                "basis": evening.season_id or (_MONTH if evening.by_month else _DAY),
                "teams_apart": evening.teams_apart,
            }
        rule_sets = [default, *RuleSet.objects.filter(is_retired=False)]
        fitting = (
            (season.pk, rule_set)
            for rule_set in rule_sets
            for season in self.seasons.values()
            if season.takes(evening.day, rule_set)
        )
        basis, rule_set = next(fitting, (_DAY, default))
        return {"method": Method.RARELY, "rule_set": rule_set, "basis": basis, "teams_apart": True}

    def save(self, by: Account | None) -> int:
        asked, evening = self.cleaned_data, self.schedule.evening
        evening.season = self.seasons.get(asked["basis"])
        evening.by_month = asked["basis"] == _MONTH
        evening.teams_apart = asked.get("teams_apart", True)
        plan = drawing.Plan(asked["rule_set"], Method(asked["method"]))
        drawing.draw_more(self.schedule, asked["players"], plan, asked["rounds"], by)
        return len(self.schedule.rounds) + 1


class ChangeForm(PresenceForm):
    first = forms.TypedChoiceField(
        coerce=int,
        label=gettext_lazy("Rounds to draw again"),
        help_text=gettext_lazy(
            "Rounds with a result always stay. Keep one that people have sat down to, too."
        ),
        widget=forms.RadioSelect,
        error_messages={
            "invalid_choice": gettext_lazy("That round has a result by now. Choose a later one.")
        },
    )

    def __init__(self, schedule: Schedule, data: QueryDict | None) -> None:
        super().__init__(schedule, data)
        beyond = len(schedule.rounds) + 1
        starts = [each.number for each in schedule.unplayed[:2]]
        field: Any = self.fields["first"]
        field.choices = [
            *(
                (n, _("From round %(number)s, if it has not started") % {"number": n})
                for n in starts
            ),
            (beyond, _("None: only note who is here")),
        ]
        # The round in hand is probably being played, even if it has no result yet.
        self.initial["first"] = schedule.ahead[0].number + 1 if schedule.ahead else beyond

    def save(self, by: Account | None) -> int:
        first: int = self.cleaned_data["first"]
        drawing.redraw(self.schedule, self.cleaned_data["players"], first, by)
        return first
