"""Drawing rounds, pasting them in, and fitting them to who is here now."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from club.base.forms import Form, WholeField
from club.members.forms.picker import MembersField
from club.members.models import Account
from club.seasons.models import METHODS as DAY_METHODS
from club.tournaments.drawing import OWN_PLAN, spare_seats, with_seats_exchanged
from club.tournaments.forms.fields import PastedField
from club.tournaments.pasting.plan import read_plan
from club.tournaments.progress import Progress
from club.tournaments.services import draws
from scoring import Refusal
from scoring.seating import MAX_ROUNDS, Method

METHODS = DAY_METHODS | {
    Method.SWISS.value: gettext_lazy("By standings, avoiding repeats (Swiss)"),
    OWN_PLAN: gettext_lazy("Your own plan"),
}
_EXCHANGE = 0  # in place of the first round to draw again


class SeatingForm(Form):
    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data)
        self.progress = progress

    def save(self, by: Account | None) -> int:
        """Returns the number of the round to show."""
        raise NotImplementedError


class SpareSeatsForm(SeatingForm):
    """Asks about the last table only when the players don't divide into whole ones."""

    spare = forms.ChoiceField(widget=forms.RadioSelect, required=False)
    fillers = MembersField(label=gettext_lazy("Who fills in"), required=False)

    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data, progress)
        fields: dict[str, Any] = self.fields
        if not (needed := spare_seats(progress)):
            del fields["spare"], fields["fillers"]
            return
        resting = sum(len(group) % progress.seats for group in progress.groups)
        counts = {"players": len(progress.to_seat), "fillers": needed, "resting": resting}
        fields["spare"].label = _("%(players)s players don’t make whole tables") % counts
        fields["spare"].choices = {
            "fillers": _("Add fillers (%(fillers)s), who take no rank") % counts,
            "sit_out": _("Sit out in turn (%(resting)s a round), and so play fewer games") % counts,
        }
        fields["fillers"].exclude = [pk for pk, e in progress.entrants.items() if not e.is_filler]
        has_rested = progress.rounds and progress.rounds[-1].resting
        self.initial["spare"] = "sit_out" if has_rested else "fillers"

    @property
    def spare_options(self) -> dict[str, Any]:
        asked = self.cleaned_data
        return {"sit_out": asked.get("spare") == "sit_out", "fillers": asked.get("fillers", ())}


class DrawForm(SpareSeatsForm):
    method = forms.ChoiceField(label=gettext_lazy("How to draw"), widget=forms.RadioSelect)
    rounds = WholeField(
        label=gettext_lazy("Rounds to draw now"), min_value=1, max_value=MAX_ROUNDS, required=False
    )
    anyway = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data, progress)
        drawn = len(progress.rounds)
        has_standings = 0 < drawn == progress.played
        offered = [each.value for each in Method if has_standings or not each.needs_standings]
        self.fields["method"].choices = {key: METHODS[key] for key in offered}  # type: ignore[attr-defined]
        last = progress.rounds[-1].method if drawn else ""
        self.initial["method"] = last if last in offered else Method.RARELY.value
        left = max(progress.tournament.planned_rounds - drawn, 1)
        self.initial["rounds"] = 1 if progress.cuts else left  # Another cut may follow.
        label = _("Go by the standings as they are, though results are missing (%(count)s)")
        self.fields["anyway"].label = label % {"count": len(progress.tables_out)}
        if not (has_standings and progress.tables_out):
            del self.fields["anyway"]

    def save(self, by: Account | None) -> int:
        method, rounds = self.cleaned_data["method"], self.cleaned_data["rounds"] or 1
        if Method(method).needs_standings:
            rounds = 1  # The page hides the number.
            if not self.cleaned_data.get("anyway", True):
                sentence = gettext_noop("Enter the missing results first, or tick this.")
                raise Refusal("bad_input", sentence, field="anyway")
        draws.draw_rounds(self.progress, method, rounds, by, **self.spare_options)
        return len(self.progress.rounds) + 1


class RefitForm(SpareSeatsForm):
    first = forms.TypedChoiceField(
        label=gettext_lazy("What to do with the rounds that have not begun"),
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={
            "required": gettext_lazy("Choose one."),
            "invalid_choice": gettext_lazy("That round has begun by now. Choose again."),
        },
    )

    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data, progress)
        self.later = progress.rounds[progress.begun :]
        choices = dict(self._choices())
        self.fields["first"].choices = choices  # type: ignore[attr-defined]
        is_planned = any(each.method == OWN_PLAN for each in self.later) and _EXCHANGE in choices
        # With no clock, only the organiser knows whether people have sat down to the next round.
        if progress.tournament.round_minutes:
            self.initial["first"] = _EXCHANGE if is_planned else self.later[0].number

    def _choices(self) -> Iterator[tuple[int, str]]:
        progress, number = self.progress, self.later[0].number
        names = {"round": self.later[0].name, "next": self.later[:2][-1].name}
        yield number, _("Draw again from %(round)s") % names
        if progress.is_outdated and all(with_seats_exchanged(progress, r) for r in self.later):
            yield _EXCHANGE, _("Keep the tables, and change only the seats of who came or left")
        if self.later[1:]:
            label = _("%(round)s is being played: draw again from %(next)s")
        else:
            label = _("%(round)s is being played: leave it as it is")
        yield number + 1, label % names

    def save(self, by: Account | None) -> int:
        first, options = self.cleaned_data["first"], self.spare_options
        if first == _EXCHANGE:
            draws.exchange_seats(self.progress, by, options["fillers"])
        else:
            draws.redraw(self.progress, first, by, **options)
        return int(min(first or self.later[0].number, self.later[-1].number))


class PlanForm(SeatingForm):
    layout = forms.ChoiceField(
        label=gettext_lazy("What is on each row"),
        choices={
            "table": gettext_lazy("A table’s players, from East"),
            "player": gettext_lazy("A player, and their table in each round"),
        },
        initial="table",
        widget=forms.RadioSelect,
    )
    text = PastedField(label=gettext_lazy("The plan, with entrants’ numbers or names"))

    def save(self, by: Account | None) -> int:
        by_player = self.cleaned_data["layout"] == "player"
        plan = read_plan(self.progress, self.cleaned_data["text"], by_player=by_player)
        draws.add_plan(self.progress, plan, by)
        return len(self.progress.rounds) + 1
