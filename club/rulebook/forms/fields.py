"""Inputs for a rule's amounts, with the unit beside them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from club.base.forms import AmountField, WholeField
from club.rulebook.play_terms import Term
from scoring.figures import show_points
from scoring.standings.measures import MEASURES


class UnitInput(forms.TextInput):
    """A text box with its unit beside it. With `follows`, it tracks the form's `unit` field."""

    template_name = "rulebook/widgets/amount.html"

    def __init__(self, unit: str, inputmode: str = "text", *, follows: bool = False) -> None:
        super().__init__({"inputmode": inputmode, "autocomplete": "off"})
        self.beside = {"unit": unit, "follows": follows}

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | self.beside


class PriceField(AmountField):
    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        # A cost of three marks is written ×3 by the payer and ○3 by the receiver.
        text = "" if value is None else str(value).strip()
        return super().to_python(text.replace("×", "○") if self.marks else text)


class RowInput(forms.MultiWidget):
    template_name = "rulebook/widgets/row.html"

    def __init__(self, players: int, unit: str) -> None:
        # The full keyboard, because a phone's number pad has no minus.
        super().__init__([forms.TextInput({"autocomplete": "off"}) for _place in range(players)])
        self.unit = unit

    def decompress(self, value: Any) -> list[None]:
        return [None] * len(self.widgets)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        for place, box in enumerate(context["widget"]["subwidgets"], 1):
            box["place"] = _(MEASURES[f"place_{place}"].label)
        return context | {"unit": self.unit}


class RowField(forms.MultiValueField):
    """An amount for each place. A row that is left blank gives None."""

    def __init__(self, players: int, unit: str, **options: Any) -> None:
        boxes = [AmountField(marks=True, required=False) for _place in range(players)]
        super().__init__(boxes, widget=RowInput(players, unit), require_all_fields=False, **options)

    def compress(self, data_list: Sequence[Decimal | None]) -> tuple[Decimal | None, ...] | None:
        if all(amount is None for amount in data_list):
            return None
        if None in data_list:
            sentence = _("Fill in every place, with 0 where nothing is paid.")
            raise forms.ValidationError(sentence, "incomplete")
        return tuple(data_list)


def play_field(term: Term, value: Any) -> forms.Field:
    words: dict[str, Any] = {"label": term.label, "help_text": term.hint, "required": False}
    if not term.choices:
        widget = UnitInput(str(term.unit), "numeric")
        return WholeField(widget=widget, initial=show_points(value), **words)
    by_text = {str(choice): choice for choice in term.choices}
    return forms.TypedChoiceField(
        choices=list(term.choices.items()),
        coerce=by_text.__getitem__,
        empty_value=value,
        widget=forms.RadioSelect,
        initial=str(value),
        **words,
    )
