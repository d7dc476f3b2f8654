"""The form for groups' rates and day rates, and the values that a tick sends."""

from collections.abc import Iterator
from datetime import date

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.edit_form import EditForm
from club.base.forms import DayField, WholeField
from club.ledger.fees.rates import Rates, rates_in
from club.ledger.models import RateList, RuleSet
from club.members.models import Group
from scoring.rules import MAX_FEE

_MOST_TICKED = 1_000_000_000


class TickForm(forms.Form):
    amount = forms.IntegerField(min_value=-_MOST_TICKED, max_value=_MOST_TICKED)
    before = forms.IntegerField(min_value=0, max_value=_MOST_TICKED)


class RatesForm(EditForm):
    since = DayField(
        label=_("For games from"),
        help_text=_("Games that are already recorded keep their fees."),
    )

    def __init__(self, data: QueryDict | None, today: date) -> None:
        latest = RateList.objects.order_by("since").last() or RateList(since=today)
        super().__init__(data, initial={"since": max(today, latest.since)})
        self.stored, self.day = rates_in(latest), self.initial["since"]
        self.keys: dict[str, tuple[int | None, int | None]] = {}
        self.rule_sets = list(RuleSet.objects.filter(is_retired=False).prefetch_related("versions"))
        self.everyone = self._add(None, None)
        self.groups = [
            (group, [self._add(group.pk, each) for each in (*self.rule_sets, None)])
            for group in Group.objects.all()
        ]

    def rule_fees(self) -> list[tuple[RuleSet, int]]:
        return [(each, each.version_on(self.day).rules.fee) for each in self.rule_sets]

    def rates(self) -> Rates:
        typed = {key: self.cleaned_data[name] for name, key in self.keys.items()}
        return {key: amount for key, amount in typed.items() if amount is not None}

    def watched(self) -> Iterator[forms.BoundField]:
        return (self[name] for name in self.keys)

    def _add(self, group: int | None, rule_set: RuleSet | None) -> forms.BoundField:
        key = group, rule_set.pk if rule_set else None
        name = "rate-{}-{}".format(*(part or 0 for part in key))
        field = WholeField(min_value=0, max_value=MAX_FEE, required=False)
        field.initial, field.label = self.stored.get(key), gettext("For the whole day")
        if rule_set:
            field.label = gettext("A game of %(rule)s") % {"rule": rule_set.name}
            field.widget.attrs["placeholder"] = gettext("As everyone")
        self.fields[name], self.keys[name] = field, key
        return self[name]
