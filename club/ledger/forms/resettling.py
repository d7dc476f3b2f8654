from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.dates import FIRST_DAY
from club.base.forms import DayField, Form
from club.base.templatetags.jancho import day_name
from club.ledger.models import RuleSet, RuleVersion
from club.ledger.resettling import Resettling

MAX_RESETTLED = 25_000  # They are all held in memory, and settling them holds the write lock.


class VersionField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        values = {"name": obj.rule_set.name, "number": obj.number}
        if obj.applies_from == FIRST_DAY:
            return gettext("%(name)s, version %(number)s") % values
        values["day"] = day_name(obj.applies_from)
        return gettext("%(name)s, version %(number)s (from %(day)s)") % values


class ResettlingForm(Form):
    rule_set = forms.ModelChoiceField(
        RuleSet.objects.all(), label=_("The games played under"), empty_label=None
    )
    first = DayField(label=_("First day"))
    last = DayField(label=_("Last day"))
    version = VersionField(
        RuleVersion.objects.select_related("rule_set").order_by("-pk"),
        label=_("Settle them again under"),
        empty_label=None,
    )

    def clean(self) -> None:
        if self.errors:
            return
        if self.wanted.first > self.wanted.last:
            self.add_error("last", gettext("The last day is before the first."))
        elif self.wanted.games[MAX_RESETTLED:].exists():
            sentence = gettext("At most %(most)s games can be settled at once. Choose fewer days.")
            self.add_error("last", sentence % {"most": f"{MAX_RESETTLED:,}"})

    @property
    def wanted(self) -> Resettling:
        return Resettling(**self.cleaned_data)
