"""Form fields for what people type, and the one look that all forms share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext as _

from club.base.dates import parse_day
from club.base.parsing import typed_number
from club.base.text import error_message
from scoring import Refusal


class FormRenderer(TemplatesSetting):
    form_template_name = "base/form.html"
    field_template_name = "base/field.html"


class Form(forms.Form):
    def refuse(self, refusal: Refusal) -> None:
        """Show a service's refusal beside the field that it names, or above the form."""
        self.add_error(
            refusal.field if refusal.field in self.fields else None, error_message(refusal)
        )

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Shows a `Refusal` on the next page, for a button that has no form to show it."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, error_message(refusal))


def _plain_digits(value: Any, *, marks: bool = False) -> str:
    text = "" if value is None else str(value).strip()
    if not text:
        return ""
    number = typed_number(text, marks=marks)
    if number is None:
        sentence = _("“%(text)s” is not a number.")
        raise forms.ValidationError(sentence, "invalid", {"text": text[:20]})
    return str(number)


class WholeField(forms.IntegerField):
    # A number input would refuse ▲ and full-width digits before the server saw them.
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        return super().to_python(_plain_digits(value))


class AmountField(forms.DecimalField):
    """A decimal field. With `marks` it also accepts ○3 and ×1."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def __init__(self, *, marks: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.marks = marks

    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        return super().to_python(_plain_digits(value, marks=self.marks))


class ParsedField(forms.Field):
    """A value that is read by a function that raises `Refusal`."""

    def __init__(self, parse: Callable[[str], Any], **options: Any) -> None:
        super().__init__(**options)
        self.parse = parse

    def to_python(self, value: Any) -> Any:
        try:
            return self.parse(str(value)) if value else None
        except Refusal as refusal:
            raise forms.ValidationError(error_message(refusal), "invalid") from None


class DayField(ParsedField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})

    def __init__(self, **options: Any) -> None:
        super().__init__(parse_day, **options)


class NotesField(forms.CharField):
    """Several lines of text, with a line break counted as one character."""

    def __init__(self, max_length: int, rows: int = 9, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(max_length=max_length, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())
