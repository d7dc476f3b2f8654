from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.auditlog.sentences import KINDS
from club.base.forms import DayField, Form
from club.ledger.forms.common import offer_members
from club.members.models import Account
from club.members.roster import search_members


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
        offer_members(self, "member", gettext("All"))
