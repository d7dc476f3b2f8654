"""The form on which the owner ranks a reopened month differently."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from club.base.dates import Month
from club.base.edit_form import EditForm
from club.ledger.models import MonthClose
from club.ledger.month_terms import guests_among, kept_terms, members_in
from club.members.forms.settings import SettingsForm
from club.members.models import MAX_REASON
from club.members.roster import in_reading_order


class TermsForm(EditForm):
    rank_by = SettingsForm.base_fields["rank_by"]
    then_by = SettingsForm.base_fields["then_by"]
    and_then_by = SettingsForm.base_fields["and_then_by"]
    min_games = SettingsForm.base_fields["min_games"]
    guests = forms.TypedMultipleChoiceField(
        label=_("Guests in this month"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=False)

    def __init__(self, data: QueryDict | None, close: MonthClose) -> None:
        members = in_reading_order(members_in(Month.from_code(close.month)))
        guests = guests_among(members, close)
        initial = kept_terms(close) | {"guests": sorted(guests)}
        super().__init__(data, initial=initial)
        if any(member.is_staff for member in members):
            self.fields["guests"].label = _("Guests and staff in this month")
        members.sort(key=lambda member: member.pk not in guests)
        self.fields["guests"].choices = [(each.pk, each.label) for each in members]  # type: ignore[attr-defined]

    def clean_guests(self) -> set[int]:
        return set(self.cleaned_data["guests"])
