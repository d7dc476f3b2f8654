"""The form on which the owner ranks a reopened month differently."""

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from club.base.dates import Month
from club.base.edit_form import EditForm
from club.ledger.forms.common import reason_field
from club.ledger.models import MonthClose
from club.ledger.month_terms import kept_terms, members_in, unranked_in
from club.members.finding import SHOWN
from club.members.forms.picker import MembersField
from club.members.forms.settings import SettingsForm


class TermsForm(EditForm):
    rank_by = SettingsForm.base_fields["rank_by"]
    then_by = SettingsForm.base_fields["then_by"]
    and_then_by = SettingsForm.base_fields["and_then_by"]
    min_games = SettingsForm.base_fields["min_games"]
    guests = MembersField(label=_("Guests in this month"), required=False)
    reason = reason_field(required=False)

    def __init__(self, data: QueryDict | None, close: MonthClose) -> None:
        month = Month.from_code(close.month)
        members = self.members = members_in(month)
        unranked = unranked_in(month, close)
        # A parlor's month has more of those than a form can carry, and they stay guests.
        self.walk_ins = {each.pk for each in unranked if each.walked_in_on}
        listed = sorted({each.pk for each in unranked} - self.walk_ins)
        super().__init__(data, initial=kept_terms(close) | {"guests": listed})
        if members.filter(is_staff=True).exists():
            self.fields["guests"].label = _("Guests and staff in this month")
        named = members.filter(walked_in_on=None)
        self.fields["guests"].likely = lambda: [*named[:SHOWN]]  # type: ignore[attr-defined]

    def clean_guests(self) -> set[int]:
        played = self.members.values_list("pk", flat=True)
        chosen = {member.pk for member in self.cleaned_data["guests"]}
        return chosen.intersection(played) | self.walk_ins
