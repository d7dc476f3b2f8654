"""A season's settings. A name and two dates are enough: the rest is folded away."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.forms import AmountField, DayField, WholeField
from club.base.pt_or_points import MeantField, ask_if_unclear
from club.league.query import KINDS
from club.ledger.models import RuleSet, RuleVersion
from club.members.forms.picker import MembersField
from club.seasons.forms.fields import DaysField, IdsField, parse_days
from club.seasons.forms.ranking import ORDER, RankingForm, order_fields, pop_order
from club.seasons.models import MAX_SEASON_NAME, Competition, Team
from club.seasons.selectors import sources_of, teams_in
from scoring.figures import STEP, as_marks, as_pt
from scoring.shapes import MAX_AMOUNT, tenths

_MOST = 9999
_OPEN = ("name", "first", "last", "carry", "teams")
_FOLDED = (
    (_("Which games count"), ("players", "rule_sets")),
    (_("Entrants"), ("entrants", "whole_tables")),
    (_("Ranking"), (*ORDER, "min_games", "counting", "best")),
    (_("Match days"), ("columns", "match_days")),
    (_("Promotion, cut and relegation"), ("promoted", "division_above", "cut", "relegated")),
    (_("Substitutes"), ("substitutes", "fixed_total", "meant", "fixed_marks")),
)


def _count(label: Any, help_text: Any = "") -> WholeField:
    return WholeField(
        label=label, help_text=help_text, min_value=0, max_value=_MOST, required=False
    )


def _amount(label: Any, **options: Any) -> AmountField:
    options |= {"min_value": -MAX_AMOUNT, "max_value": MAX_AMOUNT, "decimal_places": 1}
    return AmountField(label=label, required=False, **options)


def _radios(label: Any, choices: Any, **options: Any) -> forms.ChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


class SeasonForm(RankingForm):
    use_required_attribute = False  # A browser can't point at a field that is folded away.

    name = forms.CharField(label=_("Name of the season"), max_length=MAX_SEASON_NAME)
    first = DayField(label=_("First day"))
    last = DayField(label=_("Last day"))
    carry = _radios(_("Carried over from the stage before"), Competition.Carry.choices)
    teams = IdsField(label=_("Teams that go on"), help_text=_("Their players come with them."))
    players = _radios(_("Kind of game"), list(KINDS.items()), coerce=int)
    rule_sets = IdsField(label=_("Rules"), help_text=_("With none chosen, every rule counts."))
    entrants = MembersField(
        label=_("Entrants"),
        required=False,
        help_text=_("With nobody chosen, everyone but guests and staff takes part."),
    )
    whole_tables = forms.BooleanField(
        label=_("Count a game only if everyone at the table is an entrant or a substitute"),
        required=False,
    )
    min_games = _count(_("Games needed for a rank"))
    counting = _radios(_("Results that go into the total"), Competition.Counting.choices)
    best = _count(_("How many games"))
    columns = _radios(_("What makes a match day"), Competition.Columns.choices)
    match_days = DaysField(label=_("The listed days"), help_text=_("One date to a line."))
    promoted = _count(_("How many are promoted"))
    division_above = forms.ModelChoiceField(
        Competition.objects.none(),
        label=_("The division above"),
        help_text=_("The next stages of the two then exchange the promoted and the relegated."),
        required=False,
    )
    cut = _count(_("The last rank that goes through"), _("To a semi-final or a final."))
    relegated = _count(
        _("How many are relegated"), _("Where there are teams, these lines are for the teams.")
    )
    substitutes = _radios(
        _("A substitute’s seat"),
        Competition.Substitutes.choices,
        help_text=_("Enter the game under whoever played, then mark them on the game’s page."),
    )
    fixed_total = _amount(_("The fixed result, in pt"), help_text=_("Such as -30 or ▲30."))
    meant = MeantField()
    fixed_marks = _amount(_("The fixed result, in marks"), marks=True)

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        season: Competition,
        entrants: Iterable[int] | None,
        going_on: Sequence[Team] | None = None,
    ) -> None:
        """`going_on` is given for a new stage: the teams to propose."""
        super().__init__(data, initial=_initial(season, entrants or (), going_on or ()))
        self.season = season
        offered = self._choices(is_new_stage=going_on is not None)
        for name, choices in offered.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        others = Competition.objects.listed().exclude(pk=season.pk)
        self.fields["division_above"].queryset = others  # type: ignore[attr-defined]
        if season.takes_qualifiers:
            self.fields["entrants"].help_text = _(
                "Those who qualify are ticked, and follow any correction to the earlier table. "
                "Whoever you add or take out stays so."
            )
        has_marks = any(version.rules.counts_marks for version in RuleVersion.objects.all())
        is_needed = {
            "carry": season.follows,
            "players": not season.follows,
            "teams": offered["teams"],
            "division_above": others.exists(),
            "fixed_marks": has_marks,
        }
        for name in (name for name, needed in is_needed.items() if not needed):
            del self.fields[name]
        ask_if_unclear(self, "fixed_total")

    def clean_entrants(self) -> list[int]:
        return sorted(member.pk for member in self.cleaned_data["entrants"])

    def open_fields(self) -> list[forms.BoundField]:
        return self._present(_OPEN)

    def folds(self) -> Iterator[tuple[str, list[forms.BoundField], bool]]:
        """Yields each collapsible section's title and fields, and whether it starts open."""
        for title, names in _FOLDED:
            fields = self._present(names)
            has_division = "division_above" in names and self.initial["division_above"]
            yield str(title), fields, has_division or any(field.errors for field in fields)

    def filled(self) -> Competition:
        """The season with what was typed, not yet saved."""
        typed = dict(self.cleaned_data)
        typed["order"] = pop_order(typed)
        typed["fixed_total"] = typed.pop("meant", typed["fixed_total"])
        for name, step in (("fixed_total", STEP), ("fixed_marks", 1)):
            typed[name] = tenths(typed[name]) * step if typed.get(name) else 0
        typed["match_days"] = parse_days(typed["match_days"], typed["first"])
        self.season.division_above = typed.pop("division_above", None)
        typed.pop("teams", None)
        del typed["entrants"]
        for name, value in typed.items():
            setattr(self.season, name, 0 if value is None else value)
        return self.season

    def _present(self, names: Sequence[str]) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def _choices(self, *, is_new_stage: bool) -> dict[str, list[tuple[Any, Any]]]:
        sources = sources_of(self.season) if is_new_stage else ()
        teams = [team for source, _zone in sources for team in teams_in(source)]
        return {
            "rule_sets": [(rule_set.pk, rule_set.name) for rule_set in RuleSet.objects.all()],
            "teams": [(team.pk, team.name) for team in teams],
        }


def _initial(season: Competition, entrants: Iterable[int], teams: Sequence[Team]) -> dict[str, Any]:
    stored = {
        name: getattr(season, name, None) or None
        for name in SeasonForm.base_fields
        if name not in ("teams", "entrants")
    }
    return stored | {
        **order_fields(season.order),
        "entrants": sorted(entrants),
        "teams": [team.pk for team in teams],
        "division_above": season.division_above_id,
        "fixed_total": as_pt(season.fixed_total) or None,
        "fixed_marks": as_marks(season.fixed_marks) or None,
    }
