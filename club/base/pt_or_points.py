"""Asking what is meant by an amount in pt that looks like table points, such as -8000."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.parsing import typed_number
from scoring.figures import POINTS_PER_PT, as_pt, show_pt


class _Question(forms.RadioSelect):
    """Not `required` in the browser, since correcting the amount also answers the question."""

    def use_required_attribute(self, initial: Any) -> bool:
        return False


class MeantField(forms.TypedChoiceField):
    """A choice, in pt, that replaces the amount. The bound form must call `ask_if_unclear`."""

    def __init__(self) -> None:
        sentence = _(
            "That looks like table points, and 1,000 of those are 1 pt. Choose one to save."
        )
        super().__init__(
            label=_("Which did you mean?"),
            coerce=Decimal,
            widget=_Question,
            error_messages=dict.fromkeys(("required", "invalid_choice"), sentence),
        )


def ask_if_unclear(form: forms.Form, amount: str) -> None:
    """Keeps the form's field `meant` only if a new, whole amount of 1,000 or more was typed."""
    field = form[amount]
    number = typed_number((field.data or "").strip())
    most = field.field.max_value  # type: ignore[attr-defined]
    if (
        not number
        or number == field.initial
        or number % 1
        or not POINTS_PER_PT <= abs(number) <= most
    ):
        del form.fields["meant"]
        return
    in_points = (int(number), int(number) * POINTS_PER_PT)
    choices = [(str(as_pt(points)), f"{show_pt(points)} pt") for points in in_points]
    form.fields["meant"].choices = choices  # type: ignore[attr-defined]
