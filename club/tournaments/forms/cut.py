"""Who goes on to a final, and with how much."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.base.parsing import parse_id
from club.members.models import Account
from club.seasons.models import Competition, Cut
from club.tournaments.forms.draws import SeatingForm
from club.tournaments.progress import Progress
from club.tournaments.services.cuts import contenders, cut_line, make_cut
from club.tournaments.services.draws import draw_rounds
from scoring.seating import Method


class CutForm(SeatingForm):
    size = forms.TypedChoiceField(label=gettext_lazy("Who goes on"), coerce=int)
    tied = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Level on the line: tick who goes on"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    carry = forms.ChoiceField(
        label=gettext_lazy("Points that they take with them"),
        choices=Competition.Carry.choices[::-1],
        initial=Competition.Carry.ALL,
        widget=forms.RadioSelect,
    )
    others_play_on = forms.BooleanField(
        label=gettext_lazy("The others play on, for the places below"), required=False
    )

    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data, progress)
        self.rows = contenders(progress, len(progress.cuts), progress.begun)
        seats = progress.seats
        fields: dict[str, Any] = self.fields
        fields["size"].choices = {
            size: (
                _("The top %(count)s") if size > seats else _("The top %(count)s: a final table")
            )
            % {"count": size}
            for size in range(seats, len(self.rows), seats)
        }
        line = cut_line(self.rows, parse_id(self.data.get("size")) or seats)
        fields["tied"].choices = {row.member.pk: row.member.label for row in line.tied}
        if not line.tied:
            del fields["tied"]

    def save(self, by: Account | None) -> int:
        """A single table is drawn at once, as there is nothing to ask."""
        asked = self.cleaned_data
        cut = Cut(carry=asked["carry"], others_play_on=asked["others_play_on"])
        make_cut(self.progress, cut, asked["size"], by, asked.get("tied", ()))
        now = Progress(cut.tournament)
        if len(now.to_seat) == now.seats:
            draw_rounds(now, Method.RARELY, 1, by)
        return cut.after + 1
