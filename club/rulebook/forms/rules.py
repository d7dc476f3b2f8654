"""A rule file as a form. `scoring` alone decides what is valid."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from club.base.forms import Form, WholeField
from club.base.text import error_message
from club.rulebook.forms.fields import PriceField, RowField, UnitInput, play_field
from club.rulebook.play_terms import POINTS, TERMS
from club.rulebook.terms import CHOICES, HINTS, LABELS, floaters_label
from club.rulebook.wording import show_amount, show_size
from scoring import Refusal, Rules
from scoring.figures import show_points
from scoring.rules import MAX_NAME, PRICED_IN_UNIT

FLOATERS = "uma_by_floaters"
PLAY_KEYS = {f"play_{key}": key for key in TERMS}
_POINTS = ("start", "return_points", "floor", "float_line")
_BLANK_MEANS_NONE = ("floor", "float_line")
_UNITS = {"pt": "pt", "marks": "○×"}


class RuleForm(Form):
    """Edits `base`, or only some of its keys. Once the form is valid, `rules` is the outcome.

    In `only`, "uma_by_floaters" stands for the lone floater's row and the rows that `base` has.
    The number of players is always that of `base`, and so is a key of `[play]` that isn't sent.
    """

    rules: Rules
    use_required_attribute = False  # A browser can't point at a field that is folded away.

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        base: Rules,
        only: Collection[str] | None = None,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.base = base
        self.unit = _UNITS.get(self.data.get(self.add_prefix("unit"), ""), _UNITS[base.unit])
        counts = range(base.players + 1) if only is None else sorted({1, *base.uma_by_floaters})
        wanted = only is None or FLOATERS in only
        self.floater_rows = {f"{FLOATERS}_{count}": count for count in counts if wanted}
        for key in LABELS:
            if key != "players" and (only is None or key in only):
                self.fields[key] = self._field(key)
            if key == "uma":
                self.fields.update(self._floater_fields())
        if only is None:
            self._add_play_fields()

    def clean(self) -> None:
        typed = {key: self._blank_as_zero(key, value) for key, value in self.cleaned_data.items()}
        while True:  # `scoring` names one fault at a time, and the form shows them all.
            try:
                self.rules = self._applied(typed)
                return
            except Refusal as refusal:
                name = refusal.field.replace(".", "_")
                if name not in self.errors:
                    self._refuse_in_plain_words(name, refusal)
                if name not in typed:
                    return
                del typed[name]

    def _applied(self, typed: Mapping[str, Any]) -> Rules:
        values = {key: value for key, value in typed.items() if key in LABELS}
        play = {key: typed[name] for name, key in PLAY_KEYS.items() if name in typed}
        rows = self.base.uma_by_floaters | {
            count: typed.get(name) for name, count in self.floater_rows.items()
        }
        filled = {count: row for count, row in rows.items() if row}
        return self.base.changed(**values, uma_by_floaters=filled, play=dict(self.base.play) | play)

    def _blank_as_zero(self, key: str, value: object) -> object:
        stays_none = key in _BLANK_MEANS_NONE or key in self.floater_rows
        return 0 if value is None and not stays_none else value

    def _refuse_in_plain_words(self, name: str, refusal: Refusal) -> None:
        key, _dot, part = refusal.field.partition(".")
        if key == "play":
            label = str(TERMS[part].label)
        else:
            label = floaters_label(int(part)) if part else str(LABELS[key])
        worded = Refusal(refusal.code, refusal.template, field=label, **refusal.values)
        self.add_error(name if name in self.fields else None, error_message(worded))

    def _field(self, key: str) -> forms.Field:
        value = getattr(self.base, key)
        words: dict[str, Any] = {"label": LABELS[key], "help_text": HINTS.get(key, "")}
        if key == "name":
            return forms.CharField(max_length=MAX_NAME, initial=value, **words)
        if key == "uma":
            return self._row_field(value, **words)
        if key in CHOICES:
            choices = list(CHOICES[key].items())
            return forms.ChoiceField(
                choices=choices, widget=forms.RadioSelect, initial=value, **words
            )
        if key in _POINTS:
            keyboard = "text" if key == "floor" else "numeric"  # Number pads have no minus.
            return WholeField(
                widget=UnitInput(str(POINTS), keyboard),
                required=key not in _BLANK_MEANS_NONE,
                initial=None if value is None else show_points(value),
                **words,
            )
        return self._price_field(key, required=False, initial=show_size(value), **words)

    def _price_field(self, key: str, **options: Any) -> forms.Field:
        if key in PRICED_IN_UNIT:
            widget = UnitInput(self.unit, "decimal", follows=True)
            return PriceField(marks=True, widget=widget, **options)
        if key in ("chip_value", "chombo"):
            return PriceField(widget=UnitInput("pt", "decimal"), **options)
        return WholeField(
            widget=UnitInput("pt" if key == "mark_value" else "", "numeric"), **options
        )

    def _add_play_fields(self) -> None:
        for name, key in PLAY_KEYS.items():
            self.fields[name] = play_field(TERMS[key], getattr(self.base.play, key))
        if self.is_bound:
            unsent = {self.add_prefix(name): self.fields[name].initial for name in PLAY_KEYS}
            self.data = unsent | dict(self.data.items())

    def _floater_fields(self) -> Iterator[tuple[str, forms.Field]]:
        for name, count in self.floater_rows.items():
            row = self.base.uma_by_floaters.get(count, ())
            hint = _("When only one player floats. Leave it blank to use the usual uma.")
            words = {"label": floaters_label(count), "help_text": hint if count == 1 else ""}
            yield name, self._row_field(row, required=False, **words)

    def _row_field(self, row: Sequence[Decimal], **options: Any) -> RowField:
        shown = [show_amount(amount, self.base) for amount in row]
        return RowField(self.base.players, self.unit, initial=shown or None, **options)
