"""The import page's form. The browser sends the file with every change, so none is ever stored."""

import hashlib
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from club.base.dates import FIRST_DAY, LAST_DAY
from club.base.forms import DayField, Form, WholeField
from club.base.parsing import parse_id
from club.imports.choices import Choices
from club.imports.files import ENCODINGS
from club.imports.layout import ROLES, SHAPES, Layout
from club.imports.summary import ORDER_NAMES, UNIT_NAMES
from club.ledger.models import RuleSet


def _choice(label: Any, options: dict[str, Any]) -> forms.ChoiceField:
    choices = [("", _("Work it out")), *options.items()]
    return forms.ChoiceField(label=label, choices=choices, required=False)


class ImportForm(Form):
    rules = forms.ModelChoiceField(
        RuleSet.objects.filter(is_retired=False), label=_("Rule"), empty_label=None, required=False
    )
    encoding = _choice(_("Encoding"), dict(ENCODINGS))
    unit = _choice(_("Unit of table points"), UNIT_NAMES)
    values = _choice(
        _("The figures are"), {"points": _("Table points"), "results": _("Settled results only")}
    )
    date_order = _choice(_("Order of dates"), ORDER_NAMES)
    day = DayField(label=_("Day of games that have none"), required=False)
    year = WholeField(
        label=_("Year of the top row"),
        required=False,
        min_value=FIRST_DAY.year,
        max_value=LAST_DAY.year,
    )
    small_hours = forms.BooleanField(
        label=_("Move games in the small hours to the evening before"), required=False
    )
    accept_unbalanced = forms.BooleanField(label=_("Import them as they are"), required=False)
    skip_bad_rows = forms.BooleanField(
        label=_("Skip these rows, and import the rest"), required=False
    )

    def __init__(self, posted: QueryDict, data: bytes) -> None:
        self.digest = hashlib.sha256(data).hexdigest()[:16]
        # What was said about one file doesn't hold for the next.
        self.posted = (
            posted.copy() if posted.get("digest") == self.digest else QueryDict(mutable=True)
        )
        super().__init__(self.posted)

    @property
    def by_hand(self) -> set[int]:
        return {at for text in self.posted.getlist("by_hand") if (at := parse_id(text)) is not None}

    @property
    def choices(self) -> Choices:
        self.is_valid()  # A field that is refused shows why, and counts as left empty.
        said = {name: value for name, value in self.cleaned_data.items() if name != "rules"}
        listed = [
            at for text in self.posted.getlist("listed") if (at := parse_id(text)) is not None
        ]
        names = zip(self.posted.getlist("spelling"), self.posted.getlist("same_as"), strict=False)
        return Choices(
            **said,
            used={at: str(at) in self.posted.getlist("used") for at in listed},
            layouts={at: layout for at in self.by_hand if (layout := self._layout(at))},
            same_as={name: meant for name, meant in names if meant},
        )

    def _layout(self, at: int) -> Layout | None:
        shape = self.posted.get(f"shape{at}", "")
        roles = [
            role if role in ROLES else "" for role in self.posted.get(f"roles{at}", "").split(",")
        ]
        for column, role in enumerate(self.posted.getlist(f"role{at}")[: len(roles)]):
            roles[column] = role if role in ROLES else ""
        header = (parse_id(self.posted.get(f"header{at}")) or 0) - 1
        return Layout(shape, header, tuple(roles)) if shape in SHAPES else None
