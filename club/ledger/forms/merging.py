from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.ledger.forms.common import offer_members
from club.members.models import Member
from club.members.roster import search_members


class MergeForm(Form):
    into = forms.ModelChoiceField(search_members(), label=_("The member who remains"))

    def __init__(self, *args: Any, member: Member) -> None:
        super().__init__(*args)
        offer_members(self, "into", gettext("Choose"), but=member)
