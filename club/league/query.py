"""Forms that validate the query string of the standings and members' pages."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from club.base.dates import Month, parse_year
from club.base.forms import DayField, Form, ParsedField
from club.league.periods import Period
from club.league.ratings import RATING
from club.ledger.house_events import house_events
from club.ledger.models import RuleSet
from club.ledger.selectors import Scope
from club.members.models import Club, Group
from scoring import Refusal
from scoring.standings.measures import MEASURES, own_measures

KINDS = {4: gettext_lazy("Four-player"), 3: gettext_lazy("Three-player")}


def scope_of(
    period: Period, rule_set: RuleSet | None, players: int | None, group: Group | None = None
) -> Scope:
    """Refuses a rule set that is for another number of players."""
    if rule_set and players not in (None, rule_set.players):
        sentence = gettext_noop("“%(name)s” is a rule for %(players)s players.")
        name, seats = rule_set.name, rule_set.players
        raise Refusal("bad_input", sentence, field="rules", name=name, players=seats)
    return Scope(
        rule_set.players if rule_set else players or 4, period.first, period.last, rule_set, group
    )


def _one_of(
    values: list[Any], message: Any, coerce: Callable[[Any], Any] = str
) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=[(value, value) for value in values],
        coerce=coerce,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": message},
    )


class KindQuery(Form):
    players = _one_of([*KINDS], gettext_lazy("The number of players must be 3 or 4."), int)

    def asked(self, name: str) -> Any:
        """Returns a cleaned parameter, or None if it is missing or invalid."""
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def problems(self) -> list[str]:
        return [str(error) for errors in self.errors.values() for error in errors]


class StandingsQuery(KindQuery):
    period = _one_of(["all"], gettext_lazy("There is no such period."))
    day = DayField(required=False)
    month = ParsedField(Month.parse, required=False)
    year = ParsedField(parse_year, required=False)
    to = DayField(required=False, label=pgettext_lazy("of a range", "Last day"))

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.rule_sets = RuleSet.objects.in_bulk() if data.get("rules") else {}
        self.fields["rules"] = _one_of([*self.rule_sets], _("There is no such rule set."), int)
        self.groups = Group.objects.in_bulk() if data.get("group") else {}
        self.fields["group"] = _one_of([*self.groups], _("There is no such group."), int)
        events = house_events(Q()) if data.get("sort") else ()
        keys = ("rank", "name", *MEASURES, RATING, *own_measures(events))
        sorts = [sign + key for key in keys for sign in ("", "-")]
        self.fields["sort"] = _one_of(sorts, _("There is no such column to sort by."))
        first_day = pgettext_lazy("of a range", "First day")
        self.fields["from"] = DayField(required=False, label=first_day)

    def clean(self) -> None:
        asked = self.cleaned_data
        asked["rules"] = self.rule_sets.get(asked.get("rules", 0))
        asked["group"] = self.groups.get(asked.get("group", 0))
        try:
            scope_of(Period(), asked["rules"], asked.get("players"))
        except Refusal as refusal:
            self.refuse(refusal)
        try:
            asked["period"] = self._period(asked)
        except Refusal as refusal:
            asked["period"] = None
            self.refuse(refusal)

    @property
    def is_range(self) -> bool:
        return "from" in self.data or "to" in self.data

    @property
    def problems(self) -> list[str]:
        """Error messages, except the date range's, which are shown beside its fields."""
        elsewhere = (errors for name, errors in self.errors.items() if name not in ("from", "to"))
        return [str(error) for errors in elsewhere for error in errors]

    @property
    def range_problems(self) -> list[str]:
        return [str(error) for name in ("from", "to") for error in self.errors.get(name, ())]

    def _period(self, asked: dict[str, Any]) -> Period | None:
        periods = [Period()] if asked.get("period") else []
        if day := asked.get("day"):
            periods.append(Period.of_day(day))
        if month := asked.get("month"):
            periods.append(Period.of_month(month))
        if year := asked.get("year"):
            periods.append(Period.of_year(year, Club.load()))
        if self.is_range and "from" in asked and "to" in asked:
            periods.append(Period.between(asked["from"], asked["to"]))
        if len(periods) > 1:
            sentence = gettext_noop(
                "Choose just one of a day, a month, a year, a range and all time."
            )
            raise Refusal("bad_input", sentence)
        return periods[0] if periods else None
