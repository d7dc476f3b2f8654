"""A form over stored values, which someone else may change while it is open."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from club.base.forms import Form

SEEN = "seen_values"
_LONGEST_SHOWN = 80


class EditForm(Form):
    """Detects concurrent edits. `initial` must be read under the write lock, as in a `once` view.

    If that is no longer what the page showed, the form is invalid and says what has changed. It
    comes back with those changes and with what was typed, and can then be saved. A template that
    lays the fields out itself adds `{{ form.seen_values }}`.

    A disabled field is watched but not edited.
    """

    is_stale = False

    def watched(self) -> Iterator[forms.BoundField]:
        return iter(self)

    def stored_labels(self, field: forms.BoundField) -> list[str]:
        if isinstance(field.field, forms.BooleanField):
            return [_("ticked") if field.initial else _("not ticked")]
        if hasattr(field.field, "labels"):  # It has too many choices to list.
            return list(field.field.labels(_stored(field)))
        labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
        return [str(labels.get(text, text)) for text in _stored(field)]

    def describe(self, field: forms.BoundField) -> str:
        """Returns a sentence that gives the field's stored value."""
        value = Truncator(", ".join(self.stored_labels(field))).chars(_LONGEST_SHOWN) or _("blank")
        return _("“%(field)s” is now: %(value)s.") % {"field": field.label, "value": value}

    @property
    def seen_values(self) -> SafeString:
        marks = {field.name: _mark(field, _stored(field)) for field in self.watched()}
        return format_html('<input type="hidden" name="{}" value="{}">', SEEN, json.dumps(marks))

    def full_clean(self) -> None:
        changed = self._take_in_changes() if self.is_bound else []
        super().full_clean()
        if changed:
            self.is_stale = True
            lines = [
                _("This was changed after you opened the page, so nothing was saved."),
                *map(self.describe, changed),
                _("What you entered is kept. Check it, then send it again."),
            ]
            self.add_error(None, linebreaksbr("\n".join(lines)))

    def _take_in_changes(self) -> list[forms.BoundField]:
        """Merges others' edits into the posted data. Returns the fields to check again."""
        seen, changed = self._read_seen(), []
        if seen is None or not isinstance(self.data, QueryDict):
            return []
        self.data = data = self.data.copy()
        for field in self.watched():
            stored, typed, was = _stored(field), _texts(field.data), seen.get(field.name)
            if was == _mark(field, stored):
                continue
            if was is None:  # The page had no such field.
                data.setlist(field.html_name, stored)
            elif field.field.disabled:
                changed.append(field)
            elif isinstance(was, list):
                old, mine = set(_texts(was)), set(typed)
                merged = sorted(set(stored) - (old - mine) | (mine - old))
                data.setlist(field.html_name, merged)
                changed += [field] if merged != typed else []
            elif typed != stored:
                data.setlist(field.html_name, stored if was == _mark(field, typed) else typed)
                changed.append(field)
        return changed

    def _read_seen(self) -> dict[str, Any] | None:
        with suppress(ValueError, RecursionError):
            if isinstance(seen := json.loads(self.data.get(SEEN, "")), dict):
                return seen
        return None


def _stored(field: forms.BoundField) -> list[str]:
    return _texts(field.field.prepare_value(field.initial))


def _texts(value: Any) -> list[str]:
    """Normalises a value, so that a stored one and a posted one can be compared."""
    values = value if isinstance(value, list) else [value]
    texts = (str(each) for each in values if each is not None and each is not False)
    return sorted({"\n".join(text.strip().splitlines()) for text in texts} - {""})


def _mark(field: forms.BoundField, texts: list[str]) -> list[str] | str:
    """Returns a hash of the value, or the ticked choices, so that two people's can be merged."""
    if isinstance(field.field.widget, forms.CheckboxSelectMultiple | forms.MultipleHiddenInput):
        return texts
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:12]
