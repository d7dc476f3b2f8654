"""The form on which the owner reviews what erasing a person will rewrite."""

import re
from dataclasses import replace
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.base.text import fingerprint
from club.ledger.erasing import lines_to_review
from club.ledger.redaction import Erasure, ErasureLine, fold
from club.ledger.spellings import erasure_of, own_spellings
from club.members.models import Member, entries_of

MAX_ADDED = 400
MAX_TICKS = 900  # Django takes 1,000 fields in one form.


class ErasureRow(NamedTuple):
    line: ErasureLine
    key: str
    is_ticked: bool
    is_fixed: bool  # past `MAX_TICKS`
    has_match: bool


class EraseForm(Form):
    """The button "look" shows the lines again, and so does any change to what they are."""

    added = forms.CharField(
        label=_("Other ways the name was written"),
        help_text=_("Such as a pet name or a misspelling. Put a comma between them."),
        max_length=MAX_ADDED,
        required=False,
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )
    name = forms.CharField(required=False, widget=forms.TextInput(attrs={"autocomplete": "off"}))

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data)
        self.member, self.sent = member, data or QueryDict()
        self.fields["name"].label = gettext("To confirm, type “%(name)s”") % {"name": member.name}
        typed = re.split("[,，、\n]", self.sent.get("added", "")[:MAX_ADDED])
        known = (each.text for each in own_spellings(entries_of(member.current_id)))
        self.likely = [text for text in dict.fromkeys(known) if len(text) > 1]
        self.chosen = [text for text in self.likely if text in self.sent.getlist("likely")]
        self.offered = erasure_of(member, [*self.chosen, *map(str.strip, typed)])
        self.rows = self._rows(lines_to_review(self.offered))
        self.shown = " ".join(row.key for row in self.rows if not row.is_fixed)
        self.previewed = fingerprint([row.line for row in self.rows if row.line.is_sure])

    @property
    def erasure(self) -> Erasure:
        overruled = (row.line for row in self.rows if row.is_ticked != row.line.is_sure)
        return replace(self.offered, overruled=frozenset(overruled))

    @property
    def is_confirmed(self) -> bool:
        return self.is_valid() and "look" not in self.sent

    @property
    def suggestions(self) -> list[str]:
        """The likely spellings that would blot more if they were taken to mean the person."""
        lines = (row.line for row in self.rows)
        left = [line.after if line.is_sure else line.before for line in lines]
        found = {fold(each.text) for text in left for each, *_span in self.offered.find(text)}
        return [text for text in self.likely if text in self.chosen or fold(text) in found]

    @property
    def groups(self) -> dict[str, list[ErasureRow]]:
        return {
            "sure": [row for row in self.rows if row.line.is_sure],
            "doubtful": [row for row in self.rows if row.has_match and not row.line.is_sure],
            "unmatched": [row for row in self.rows if not row.has_match],
        }

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        is_right = fold(name) in (fold(self.member.name), fold(self.member.label))
        if not is_right and "look" not in self.sent:
            sentence = gettext("Nothing was erased. Type the name as it is shown.")
            raise forms.ValidationError(sentence)
        return name

    def clean(self) -> None:
        if "look" not in self.sent and self.sent.get("previewed") != self.previewed:
            sentence = gettext(
                "Nothing was erased yet, because the lines to be rewritten have changed. "
                "Check them, then confirm again."
            )
            raise forms.ValidationError(sentence)

    def _rows(self, lines: list[ErasureLine]) -> list[ErasureRow]:
        """A line keeps the owner's tick. One that they have not seen yet has its default."""
        shown, ticked = set(self.sent.get("shown", "").split()), set(self.sent.getlist("lines"))
        rows = []
        for number, line in enumerate(lines):
            key, has_match = fingerprint(line), any(self.offered.find(line.before))
            is_ticked = key in ticked if key in shown else line.is_sure
            rows.append(ErasureRow(line, key, is_ticked, number >= MAX_TICKS, has_match))
        return rows
