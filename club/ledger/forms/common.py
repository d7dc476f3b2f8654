from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.forms import AmountField, Form
from club.members.models import MAX_REASON
from scoring.game import MAX_STATED


def amount_field(**options: Any) -> AmountField:
    options |= {"min_value": -MAX_STATED, "max_value": MAX_STATED, "decimal_places": 1}
    return AmountField(required=False, **options)


def reason_field(*, required: bool) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=required)


class ReasonForm(Form):
    reason = reason_field(required=False)
