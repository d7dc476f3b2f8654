from typing import Any

from django import forms

_MOST_PASTED = 200_000  # characters


class PastedField(forms.CharField):
    """Cells from a spreadsheet. Tabs at either end are empty cells, so nothing is stripped."""

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false"})
        super().__init__(max_length=_MOST_PASTED, strip=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        text = "\n".join((super().to_python(value) or "").splitlines())
        return text if text.strip() else ""
