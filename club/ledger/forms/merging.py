from typing import Any

from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.members.forms.picker import MemberField
from club.members.models import Member


class MergeForm(Form):
    into = MemberField(label=_("The member who remains"))

    def __init__(self, *args: Any, member: Member) -> None:
        super().__init__(*args)
        self.fields["into"].exclude = [member.pk]  # type: ignore[attr-defined]
