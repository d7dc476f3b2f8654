"""The form for adding and changing a member. `roster` checks what is typed."""

from functools import cached_property
from typing import Any, cast

from django import forms
from django.db.models.functions import Length
from django.utils.translation import gettext_lazy as _

from club.base import hooks
from club.base.edit_form import EditForm
from club.base.forms import Form, NotesField
from club.members.house_rules import charges_fees
from club.members.models import MAX_MEMBER_NOTE, MAX_NAME, MAX_NUMBER, MAX_TAG, Group, Member
from club.members.status import COLUMNS


def _text(**attrs: object) -> forms.TextInput:
    # The browser would offer the name of whoever holds the phone.
    return forms.TextInput({"autocomplete": "off", **attrs})


class NewMemberForm(Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, widget=_text())
    reading = forms.CharField(
        label=_("Reading"),
        help_text=_("In kana. It is used for searching and for the order of lists."),
        max_length=MAX_NAME,
        required=False,
        widget=_text(),
    )
    number = forms.CharField(
        label=_("Member number"), max_length=MAX_NUMBER, required=False, widget=_text()
    )
    group = forms.ModelChoiceField(
        Group.objects.all(), label=_("Group"), empty_label="–", required=False
    )
    nickname = forms.CharField(
        label=_("Nickname"), max_length=MAX_NAME, required=False, widget=_text()
    )
    tag = forms.CharField(
        label=_("A word to tell two of one name apart"),
        help_text=_("Such as a first name or a town. It is shown in brackets after the name."),
        max_length=MAX_TAG,
        required=False,
        widget=_text(),
    )
    is_guest = forms.BooleanField(label=_("Guest: recorded, but not ranked"), required=False)
    is_staff = forms.BooleanField(label=_("Staff: listed, but not ranked"), required=False)
    pays_no_fee = forms.BooleanField(label=_("Pays no table fee"), required=False)
    country = forms.CharField(
        label=_("Country"), max_length=MAX_NAME, required=False, widget=_text()
    )
    starting_grade = forms.ChoiceField(
        label=_("Starting grade"),
        help_text=_("The grade that they held before their first game in Jancho."),
        required=False,
    )
    note = NotesField(
        MAX_MEMBER_NOTE, rows=3, label=_("Private note"), help_text=_("Only staff can see it.")
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.initial.get("pays_no_fee") or charges_fees():
            self.fields["is_staff"].help_text = _("Ticking this also waives their table fee.")
        else:
            del self.fields["pays_no_fee"]
        if not Group.objects.exists():
            del self.fields["group"]
        if grades := [name for names in hooks.GRADE_NAMES for name in names()]:
            cast(forms.ChoiceField, self.fields["starting_grade"]).choices = [*enumerate(grades)]
        else:
            del self.fields["starting_grade"]
        self.highest_number = _highest_number()
        if self.highest_number and not self.initial.get("number"):
            hint = _("The highest so far is %(number)s.") % {"number": self.highest_number}
            self.fields["number"].help_text = hint

    def clean_starting_grade(self) -> int:
        return int(self.cleaned_data["starting_grade"] or 0)

    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.folded]

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.folded]

    @cached_property
    def folded(self) -> set[str]:
        rare = {"nickname", "tag", "is_staff", "pays_no_fee", "country", "starting_grade", "note"}
        return rare if self.highest_number else rare | {"number"}


def _highest_number() -> str:
    numbered = Member.objects.exclude(number_key=None)
    highest = numbered.order_by(Length("number_key"), "number_key").last()
    return highest.number if highest else ""


class MemberForm(EditForm, NewMemberForm):
    is_retired = forms.BooleanField(
        label=_("Retired: no longer offered for new games"),
        help_text=_("Their games and results stay."),
        required=False,
    )
    in_past_too = forms.BooleanField(
        label=_("Group, guest and staff were like this in the past too"),
        help_text=_("To correct a mistake. It can change who won a year that has ended."),
        required=False,
    )

    def __init__(self, *args: Any, offers_past: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not offers_past:
            del self.fields["in_past_too"]

    def clean_in_past_too(self) -> list[str]:
        """The fields that it is about: those being changed, or with none of those all three."""
        changed = [name for name in COLUMNS if name in self.changed_data]
        return (changed or [*COLUMNS]) if self.cleaned_data["in_past_too"] else []

    @cached_property
    def folded(self) -> set[str]:
        is_used = {
            "number": self.highest_number,
            "is_staff": Member.objects.filter(is_staff=True).exists(),
            "country": self.initial.get("country"),
            "starting_grade": self.initial.get("starting_grade"),
            "note": self.initial.get("note"),
            "in_past_too": False,
        }
        return {name for name in is_used if not is_used[name]}
