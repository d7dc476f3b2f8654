"""Editing a ladder: a small form for each grade, and one more for a grade to add."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form, WholeField
from club.base.text import check_line, match_key
from club.league.models import MAX_GRADE_NAME, Grade
from scoring.standings.measures import MEASURES
from scoring.standings.tally import PLACES

MOST_GRADES, _MOST_POINTS = 40, 1_000_000


class GradeForm(Form):
    name = forms.CharField(label=_("Name of the grade"), max_length=MAX_GRADE_NAME)
    start = WholeField(label=_("Points at the start"), min_value=0, max_value=_MOST_POINTS)
    promotion = WholeField(label=_("Promoted at"), min_value=1, max_value=_MOST_POINTS)
    can_drop = forms.BooleanField(label=_("Demoted on falling below 0"), required=False)

    def __init__(self, players: int, ladder: Sequence[Grade], **options: Any) -> None:
        super().__init__(**options)
        self.players = players
        for key in PLACES[:players]:
            self.fields[key] = WholeField(
                label=gettext(MEASURES[key].label),
                min_value=-_MOST_POINTS,
                max_value=_MOST_POINTS,
                widget=forms.TextInput({"autocomplete": "off"}),  # A number pad has no minus.
            )
        if self.empty_permitted:
            above = [
                (n, gettext("Above %(grade)s") % {"grade": x}) for n, x in enumerate(ladder, 1)
            ]
            self.fields["position"] = forms.TypedChoiceField(
                label=gettext("Where it goes"),
                choices=[*above[::-1], (0, gettext("At the bottom"))],
                coerce=int,
                initial=len(ladder),
            )

    @property
    def places(self) -> list[forms.BoundField]:
        return [self[key] for key in PLACES[: self.players]]

    def clean(self) -> None:
        with self.showing_refusal():
            check_line(self.cleaned_data.get("name", ""), "name", MAX_GRADE_NAME)
        start, promotion = map(self.cleaned_data.get, ("start", "promotion"))
        if start and promotion and promotion <= start:
            self.add_error("promotion", gettext("This must be more than the starting points."))

    def grade(self) -> Grade:
        typed = {key: self.cleaned_data[key] for key in self.base_fields}
        by_place = [self.cleaned_data[field.name] for field in self.places]
        return Grade(players=self.players, by_place=by_place, **typed)


class _LadderFormSet(forms.BaseFormSet):  # type: ignore[type-arg]
    def add_fields(self, form: GradeForm, index: int | None) -> None:
        super().add_fields(form, index)
        if "DELETE" in form.fields:
            form.fields["DELETE"].label = gettext("Remove this grade")

    def clean(self) -> None:
        if any(self.errors):
            return
        names = [grade.name for grade in self.grades()]
        if not names:
            raise forms.ValidationError(gettext("Keep at least one grade."))
        keys = [match_key(name) for name in names]
        if twice := [name for name, key in zip(names, keys, strict=True) if keys.count(key) > 1]:
            raise forms.ValidationError(
                gettext("Two grades are called %(name)s.") % {"name": twice[0]}
            )

    def grades(self) -> list[Grade]:
        """The ladder as it was typed, the lowest grade first, and not yet saved."""
        rows = list(self.initial_forms)
        for added in self.extra_forms:
            if added.has_changed():
                rows.insert(added.cleaned_data["position"], added)
        return [row.grade() for row in rows if not row.cleaned_data.get("DELETE")]


def ladder_form(data: QueryDict | None, players: int, ladder: Sequence[Grade]) -> _LadderFormSet:
    formset = forms.formset_factory(
        GradeForm,
        _LadderFormSet,
        can_delete=True,
        can_delete_extra=False,
        max_num=MOST_GRADES,
        absolute_max=MOST_GRADES,
        validate_max=True,
    )
    initial = [
        {key: getattr(grade, key) for key in GradeForm.base_fields}
        | dict(zip(PLACES, grade.by_place, strict=False))
        for grade in ladder
    ]
    made = formset(data, initial=initial, form_kwargs={"players": players, "ladder": ladder})
    assert isinstance(made, _LadderFormSet)
    return made
