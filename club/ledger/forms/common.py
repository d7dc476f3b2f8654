from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.members.models import MAX_REASON, Member
from club.members.roster import in_reading_order, search_members


def offer_members(form: Form, name: str, blank: str, but: Member | None = None) -> None:
    """In the order of their readings, which no database can sort by."""
    members = (member for member in in_reading_order(search_members()) if member != but)
    choices = [("", blank), *((member.pk, member.label) for member in members)]
    form.fields[name].widget.choices = choices


def reason_field(*, required: bool) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=required)


class ReasonForm(Form):
    reason = reason_field(required=False)
