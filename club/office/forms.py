from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.apps import apps
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.dates import FIRST_DAY
from club.base.forms import AmountField, DayField, Form
from club.base.pt_or_points import MeantField, ask_if_unclear
from club.base.templatetags.jancho import day_name
from club.ledger.models import Adjustment, RuleSet, RuleVersion
from club.ledger.resettling import Resettling
from club.members.models import MAX_REASON, Account, Club, Member
from club.members.roster import in_reading_order, search_members
from club.office.sentences import KINDS
from scoring.figures import STEP
from scoring.game import MAX_STATED
from scoring.shapes import tenths

# By name, since the seasons are an app above this one.
_COMPETITIONS = apps.get_model("seasons", "Competition").objects
MAX_RESETTLED = 25_000  # They are all held in memory, and settling them holds the write lock.


def _offer_members(form: Form, name: str, blank: str, but: Member | None = None) -> None:
    """In the order of their readings, which no database can sort by."""
    members = (member for member in in_reading_order(search_members()) if member != but)
    choices = [("", blank), *((member.pk, member.label) for member in members)]
    form.fields[name].widget.choices = choices


def _reason(*, required: bool) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=required)


def _amount(**options: Any) -> AmountField:
    options |= {"min_value": -MAX_STATED, "max_value": MAX_STATED, "decimal_places": 1}
    return AmountField(required=False, **options)


class ReasonForm(Form):
    reason = _reason(required=False)


class AdjustmentForm(Form):
    member = forms.ModelChoiceField(search_members(), label=_("Member"))
    total = _amount(label=_("Amount in pt"), help_text=_("-20 or ▲20 for a penalty."))
    meant = MeantField()
    marks = _amount(
        label=_("Marks"), marks=True, help_text=_("Such as ×2. It changes only the marks column.")
    )
    day = DayField(label=_("Date"))
    rule_set = forms.ModelChoiceField(RuleSet.objects.all(), label=_("Rule"), empty_label=None)
    competition = forms.ModelChoiceField(
        _COMPETITIONS.filter(is_removed=False, finished=None),
        label=_("Season"),
        empty_label=_("Every season of that date"),
        help_text=_("It counts in the club’s own standings either way."),
        required=False,
    )
    reason = _reason(required=True)

    def __init__(self, *args: Any, today: date, **options: Any) -> None:
        super().__init__(*args, **options)
        self.today, self.fields["day"].initial = today, today
        _offer_members(self, "member", gettext("Choose"))
        if not any(version.rules.counts_marks for version in RuleVersion.objects.all()):
            del self.fields["marks"]
        if not (Club.load().has_league and self.fields["competition"].queryset.exists()):  # type: ignore[attr-defined]
            del self.fields["competition"]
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


class MergeForm(Form):
    into = forms.ModelChoiceField(search_members(), label=_("The member who remains"))

    def __init__(self, *args: Any, member: Member) -> None:
        super().__init__(*args)
        _offer_members(self, "into", gettext("Choose"), but=member)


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


class LogFilter(Form):
    kind = forms.ChoiceField(
        label=_("Kind of change"),
        choices=[("", _("All")), *((key, label) for key, (label, _codes) in KINDS.items())],
        required=False,
    )
    by = forms.ModelChoiceField(
        Account.objects.order_by("pk"), label=_("Made by"), empty_label=_("All"), required=False
    )
    member = forms.ModelChoiceField(search_members(), label=_("Member"), required=False)
    first = DayField(label=_("First day"), required=False)
    last = DayField(label=_("Last day"), required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        _offer_members(self, "member", gettext("All"))
