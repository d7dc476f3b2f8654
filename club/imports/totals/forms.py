"""The answers beside a preview of totals, the grid for typing them, and past titles and yakuman."""

import csv
import hashlib
import io
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.forms import DayField, Form
from club.imports.files import ENCODINGS
from club.imports.totals.dating import Days, year_days
from club.imports.totals.reading import Answers
from club.league.periods import Period
from club.league.query import KINDS
from club.ledger.models import MAX_HONOUR_NAME, PastHonour, RuleSet
from club.members.forms.picker import MemberField
from club.members.models import Club

_YEARS_OFFERED = 50


def _choice(label: Any, *choices: tuple[str, Any], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, **options)


def _year_field(club: Club, blank: str) -> forms.TypedChoiceField:
    latest = club.year_of(club.today())
    years = range(latest, latest - _YEARS_OFFERED, -1)
    choices = [("", blank), *((year, Period.of_year(year, club).label) for year in years)]
    return forms.TypedChoiceField(
        label=_("Which year"), choices=choices, coerce=int, empty_value=None, required=False
    )


class AnswersForm(Form):
    """The browser sends the file with every change, so none is ever stored."""

    prefix = "totals"  # It can stand inside the form that imports games.
    rules = forms.ModelChoiceField(
        RuleSet.objects.all(), label=_("Rule"), empty_label=None, required=False
    )
    encoding = _choice(_("Encoding"), ("", _("Choose")), *ENCODINGS.items())
    date_order = _choice(
        _("Order of dates"),
        ("dmy", _("day, month, year")),
        ("mdy", _("month, day, year")),
        widget=forms.RadioSelect,
    )
    changed = _choice(
        _("The earlier totals"),
        ("replace", _("Void them, and use these")),
        ("add", _("Keep them too: they are of other games")),
        widget=forms.RadioSelect,
    )
    with_games = _choice(
        _("The totals of those who have games"),
        ("skip", _("Leave those totals out")),
        ("add", _("Add them: they are of other games")),
        widget=forms.RadioSelect,
    )

    def __init__(self, posted: QueryDict, data: bytes, club: Club) -> None:
        self.club, self.digest = club, hashlib.sha256(data).hexdigest()[:16]
        self.posted = posted
        if posted.get("totals-digest") != self.digest:  # It was said of another table.
            self.posted = QueryDict(mutable=True)
            self.posted["totals-rules"] = posted.get("totals-rules", "")
        super().__init__(self.posted)
        self.fields["year"] = _year_field(club, gettext("As the table says"))

    def answers(self) -> Answers:
        self.is_valid()  # A field that is refused shows why, and counts as left empty.
        said = dict(self.cleaned_data)
        year = said.pop("year", None)
        said.pop("rules", None)
        return Answers(
            day=year_days(year, self.club)[0] if year else None,
            meanings=self._pairs("heading", "meaning"),
            same_as=self._pairs("spelling", "same_as"),
            **said,
        )

    def _pairs(self, *names: str) -> dict[str, str]:
        asked, given = (self.posted.getlist(f"totals-{name}") for name in names)
        return {key: answer for key, answer in zip(asked, given, strict=False) if answer}


class YearOrDayForm(Form):
    day = DayField(label=_("Or one evening"), required=False)

    def __init__(self, posted: QueryDict | None, club: Club, **options: Any) -> None:
        super().__init__(posted, **options)
        self.club, self.fields["year"] = club, _year_field(club, gettext("Choose"))
        self.fields["year"].initial = club.year_of(club.today()) - 1

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["year"] or self.cleaned_data["day"]):
            self.add_error("year", gettext("Choose a year."))

    @property
    def days(self) -> Days:
        day = self.cleaned_data["day"]
        return (day, day) if day else year_days(self.cleaned_data["year"], self.club)


class GridForm(YearOrDayForm):
    def as_file(self, keys: Sequence[str]) -> bytes:
        """The lines that were filled in, as a table for the one reader."""
        when = self.cleaned_data["day"] or self.cleaned_data["year"]
        posted: QueryDict = self.data  # type: ignore[assignment]
        columns = [posted.getlist(f"grid-{key}") for key in ("name", *keys)]
        typed = zip_longest(*columns, fillvalue="")
        rows = [(*row, when) for row in typed if "".join(row[1:]).strip()]
        text = io.StringIO()
        csv.writer(text, "excel-tab").writerows([("name", *keys, "date"), *rows])
        return text.getvalue().encode("utf-8-sig") if rows else b""


class HonourForm(YearOrDayForm):
    member = MemberField(label=_("Member"))
    name = forms.CharField(max_length=MAX_HONOUR_NAME, required=False)
    players = forms.TypedChoiceField(label=_("Kind of game"), choices=KINDS.items(), coerce=int)

    def __init__(self, posted: QueryDict | None, club: Club, kind: str) -> None:
        super().__init__(posted, club)
        self.kind = kind
        name = self.fields["name"]
        if kind == PastHonour.Kind.TITLE:
            name.label, name.help_text = _("Name of the title"), _("Leave it empty for a champion.")
            self.fields["day"].widget = forms.HiddenInput()
        else:
            name.label, self.fields["day"].label = _("Name of the hand"), _("The day, if known")
        self.fields["players"].initial = 4 if club.four_player else 3
        if club.four_player != club.three_player:
            self.fields["players"].widget = forms.HiddenInput()
        self.order_fields(["member", "year", "day", "name"])

    @property
    def honour(self) -> PastHonour:
        chosen = {key: self.cleaned_data[key] for key in ("member", "name", "players")}
        return PastHonour(kind=self.kind, first=self.days[0], last=self.days[1], **chosen)
