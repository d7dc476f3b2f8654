"""The form on which the owner ranks a reopened month differently."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from club.base.dates import Month
from club.base.edit_form import EditForm
from club.ledger.models import MonthClose
from club.ledger.month_terms import guests_among, kept_terms, members_in
from club.members.finding import SHOWN
from club.members.forms.picker import MembersField
from club.members.forms.settings import SettingsForm
from club.members.models import MAX_REASON


class TermsForm(EditForm):
    rank_by = SettingsForm.base_fields["rank_by"]
    then_by = SettingsForm.base_fields["then_by"]
    and_then_by = SettingsForm.base_fields["and_then_by"]
    min_games = SettingsForm.base_fields["min_games"]
    guests = MembersField(label=_("Guests in this month"), required=False)
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=False)

    def __init__(self, data: QueryDict | None, close: MonthClose) -> None:
        members = members_in(Month.from_code(close.month))
        initial = kept_terms(close) | {"guests": sorted(guests_among(members, close))}
        super().__init__(data, initial=initial)
        if any(member.is_staff for member in members):
            self.fields["guests"].label = _("Guests and staff in this month")
        self.played = {member.pk for member in members}
        self.fields["guests"].likely = lambda: members[:SHOWN]  # type: ignore[attr-defined]

    def clean_guests(self) -> set[int]:
        return {member.pk for member in self.cleaned_data["guests"]} & self.played
