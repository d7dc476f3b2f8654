from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.apps import apps
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.forms import DayField, Form
from club.base.pt_or_points import MeantField, ask_if_unclear
from club.ledger.forms.common import amount_field, reason_field
from club.ledger.models import Adjustment, RuleSet, RuleVersion
from club.members.forms.picker import MemberField
from club.members.models import Club
from scoring.figures import STEP
from scoring.shapes import tenths

# By name, since the seasons are an app above this one.
_COMPETITIONS = apps.get_model("seasons", "Competition").objects


class AdjustmentForm(Form):
    member = MemberField(label=_("Member"))
    total = amount_field(label=_("Amount in pt"), help_text=_("-20 or ▲20 for a penalty."))
    meant = MeantField()
    marks = amount_field(
        label=_("Marks"), marks=True, help_text=_("Such as ×2. It changes only the marks column.")
    )
    day = DayField(label=_("Date"))
    rule_set = forms.ModelChoiceField(RuleSet.objects.all(), label=_("Rule"), empty_label=None)
    competition = forms.ModelChoiceField(
        _COMPETITIONS.filter(is_removed=False, finished=None, is_tournament=False),
        label=_("Season"),
        empty_label=_("Every season of that date"),
        help_text=_("It counts in the club’s own standings either way."),
        required=False,
    )
    reason = reason_field(required=True)

    def __init__(self, *args: Any, today: date, **options: Any) -> None:
        super().__init__(*args, **options)
        self.today, self.fields["day"].initial = today, today
        if not any(version.rules.counts_marks for version in RuleVersion.objects.all()):
            del self.fields["marks"]
        if not (Club.load().has_league and self.fields["competition"].queryset.exists()):  # type: ignore[attr-defined]
            del self.fields["competition"]
        if len(rule_sets := RuleSet.objects.all()) == 1:
            self.fields["rule_set"].widget = forms.HiddenInput()
            self.fields["rule_set"].initial = rule_sets[0]
        ask_if_unclear(self, "total")

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > self.today:
            raise forms.ValidationError(gettext("That day has not come yet."))
        return day

    @property
    def adjustment(self) -> Adjustment:
        data = self.cleaned_data
        amounts = (data.get("meant", data["total"]), data.get("marks"))
        total, marks = (tenths(amount or Decimal(0)) for amount in amounts)
        chosen = {name: data.get(name) for name in ("member", "rule_set", "day", "competition")}
        return Adjustment(total=total * STEP, marks=marks, **chosen)
