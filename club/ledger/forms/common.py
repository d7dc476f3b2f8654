from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.members.models import MAX_REASON


def reason_field(*, required: bool) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=required)


class ReasonForm(Form):
    reason = reason_field(required=False)
