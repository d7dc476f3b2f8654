"""Inputs that the season's forms share."""

import re
import unicodedata
from datetime import date
from typing import Any

from django import forms

from club.base.dates import parse_day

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

    widget = forms.Textarea(attrs={"rows": 4, "placeholder": "4/4\n4/18"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=_LONGEST_LIST, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value


def parse_days(text: str, first: date) -> list[str]:
    """Returns ISO dates from text such as 2026-09-05, 2026年9月5日(土) and 9/5.

    One with no year is the first such day from `first` on.
    """
    days: list[date] = []
    bare = re.sub(r"\(.*?\)", " ", unicodedata.normalize("NFKC", text))
    for typed in re.findall(r"[^\s,、]+", re.sub(r"[年月] *", "/", bare).replace("日", " ")):
        if found := re.fullmatch(r"(\d\d?)[-/](\d\d?)", typed):
            month_day = int(found[1]), int(found[2])
            year = first.year + (month_day < (first.month, first.day))
            typed = f"{year}/{typed}"
        days.append(parse_day(typed, "match_days"))
    return list(map(str, days))
