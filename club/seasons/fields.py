"""Inputs that the season's forms share."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from club.base.dates import parse_day
from club.base.text import say
from club.members.models import Member
from club.members.roster import in_reading_order, search_members
from scoring import Refusal

_LONGEST_LIST = 5000  # characters


class Chips(forms.CheckboxSelectMultiple):
    template_name = "seasons/widgets/chips.html"


class IdsField(forms.TypedMultipleChoiceField):
    widget = Chips

    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=int, required=False, **options)

    def clean(self, value: Any) -> list[int]:
        return sorted(set(super().clean(value)))


class DaysField(forms.CharField):
    """Dates as text, one to a line or with commas between."""

    widget = forms.Textarea(attrs={"rows": 4, "placeholder": "2026-04-04\n2026-04-18"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=_LONGEST_LIST, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        try:
            return [str(parse_day(day)) for day in re.findall(r"[^\s,，、]+", super().clean(value))]
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal), "invalid") from None


def members_on_offer(chosen: Iterable[int] = ()) -> list[Member]:
    """Guests follow the members. The retired are offered only if they are chosen already."""
    kept = set(chosen)
    offered = (each for each in search_members() if not each.is_retired or each.pk in kept)
    return sorted(in_reading_order(offered), key=lambda member: member.is_guest)


def as_choices(members: Iterable[Member], *, blank: bool = False) -> list[tuple[Any, Any]]:
    """Each label is the member, so that the list can be searched by readings too."""
    return [*([("", _("Choose"))] if blank else []), *((each.pk, each) for each in members)]
