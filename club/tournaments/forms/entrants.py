"""Adding entrants, and changing one."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from club.base.edit_form import EditForm
from club.base.forms import AmountField, Form, WholeField
from club.base.text import fingerprint
from club.ledger.models import MAX_TABLE
from club.members.forms.picker import MembersField
from club.members.models import Account
from club.members.roster import search_members
from club.seasons.models import MAX_COUNTRY, MAX_TEAM_NAME, Entrant
from club.tournaments.forms.fields import PastedField
from club.tournaments.pasting.entrants import MOST_HANDICAP, ROLES, EntryList, Line
from club.tournaments.progress import Progress
from club.tournaments.services.entrants import MAX_NUMBER, Entry, enter
from scoring import Refusal
from scoring.figures import POINTS_PER_PT, as_pt


class AddEntrantsForm(Form):
    everyone = forms.BooleanField(required=False)
    members = MembersField(label=gettext_lazy("Who is playing?"), required=False, may_add=True)

    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data)
        self.progress = progress
        regulars = search_members().filter(is_retired=False, is_guest=False, is_staff=False)
        self.others = regulars.exclude(pk__in=progress.entrants)
        count = self.others.count()
        self.fields["everyone"].label = _("Every member on the roster (%(count)s)") % {
            "count": count
        }
        if not 1 < count <= MAX_TABLE * progress.seats:
            del self.fields["everyone"]
        if data is None:  # Someone whom another phone has added meanwhile is no error.
            self.fields["members"].exclude = list(progress.entrants)  # type: ignore[attr-defined]

    def save(self, by: Account | None) -> int:
        everyone = self.others if self.cleaned_data.get("everyone") else []
        members = dict.fromkeys([*everyone, *self.cleaned_data["members"]])
        if not members:
            raise Refusal("bad_input", gettext_noop("Tick at least one name."))
        return enter(self.progress.tournament, list(map(Entry, members)), by)


class PasteEntrantsForm(Form):
    """It has a field for the role of each pasted column. Only what was previewed is saved."""

    text = PastedField(label=gettext_lazy("The entry list"))

    def __init__(self, data: QueryDict | None, progress: Progress) -> None:
        super().__init__(data.copy() if data else None)
        self.progress, self.lines = progress, list[Line]()
        self.columns: list[forms.BoundField] = []
        self.previewed = ""

    def clean(self) -> None:
        if "text" in self.cleaned_data:
            with self.showing_refusal():
                self._read(self.cleaned_data["text"])

    @property
    def problems(self) -> list[Line]:
        return [line for line in self.lines if line.problem]

    @property
    def guests(self) -> int:
        return sum(not (line.member or line.problem) for line in self.lines)

    @property
    def needs_columns(self) -> bool:
        """Whether a column is unused or may be misread, or the organiser is changing them."""
        is_settled = self.data.get("previewed") in ("", self.previewed)
        return bool(self.problems) or not is_settled or not all(c.data for c in self.columns)

    @property
    def is_confirmed(self) -> bool:
        return "add" in self.data and self.data.get("previewed") == self.previewed

    def save(self, by: Account | None) -> int:
        return enter(self.progress.tournament, [line.entry for line in self.lines], by)

    def _read(self, text: str) -> None:
        pasted, mark = EntryList(text), fingerprint(text)
        is_same_text = self.data.get("previewed", "").startswith(mark)
        roles = []
        for at, guess in enumerate(pasted.roles):
            chosen = self.data.get(name := f"column_{at}")
            roles.append(chosen if is_same_text and chosen in ROLES else guess)
            self.data[name] = roles[-1]  # type: ignore[index]
            widget = forms.Select({"data-submit-on-change": True})
            label = pasted.sample(at)
            self.fields[name] = forms.ChoiceField(
                label=label, choices=ROLES, required=False, widget=widget
            )
            self.columns.append(self[name])
        self.lines, self.previewed = pasted.lines(roles), " ".join([mark, *roles, "."])


class EntrantForm(EditForm):
    number = WholeField(label=ROLES["number"], min_value=1, max_value=MAX_NUMBER, required=False)
    country = forms.CharField(label=ROLES["country"], max_length=MAX_COUNTRY, required=False)
    team = forms.CharField(
        label=ROLES["team"],
        max_length=MAX_TEAM_NAME,
        required=False,
        widget=forms.TextInput({"list": "teams"}),
    )
    handicap = AmountField(
        label=ROLES["handicap"],
        help_text=gettext_lazy("It is added to their total once."),
        min_value=-MOST_HANDICAP,
        max_value=MOST_HANDICAP,
        decimal_places=1,
        required=False,
    )
    fixed_table = WholeField(
        label=gettext_lazy("Always at table"),
        help_text=gettext_lazy(
            "For someone who can’t move. It holds for rounds drawn from now on."
        ),
        min_value=1,
        max_value=MAX_TABLE,
        required=False,
    )
    is_filler = forms.BooleanField(
        label=gettext_lazy("A filler: plays only to complete a table, and takes no rank"),
        required=False,
    )

    def __init__(self, data: QueryDict | None, progress: Progress, entrant: Entrant) -> None:
        stored: dict[str, Any] = {name: getattr(entrant, name, "") for name in self.base_fields}
        team = progress.teams.get(entrant.member.pk)
        stored |= {"team": team and team.name, "handicap": as_pt(entrant.handicap) or None}
        super().__init__(data, initial=stored)
        self.progress, self.entrant = progress, entrant

    def save(self, by: Account | None) -> None:
        handicap = int((self.cleaned_data["handicap"] or 0) * POINTS_PER_PT)
        entry = Entry(self.entrant.member, self.cleaned_data | {"handicap": handicap})
        enter(self.progress.tournament, [entry], by)
