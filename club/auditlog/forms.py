from django import forms
from django.utils.translation import gettext_lazy as _

from club.auditlog.sentences import KINDS
from club.base.forms import DayField, Form
from club.members.forms.picker import MemberField
from club.members.models import Account


class LogFilter(Form):
    kind = forms.ChoiceField(
        label=_("Kind of change"),
        choices=[("", _("All")), *((key, label) for key, (label, _codes) in KINDS.items())],
        required=False,
    )
    by = forms.ModelChoiceField(
        Account.objects.order_by("pk"), label=_("Made by"), empty_label=_("All"), required=False
    )
    member = MemberField(label=_("Member"), blank=_("All"), required=False)
    first = DayField(label=_("First day"), required=False)
    last = DayField(label=_("Last day"), required=False)
