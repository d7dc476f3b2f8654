"""Choosing awards: a tick for each, with its name and its terms folded away."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.base.edit_form import EditForm
from club.base.forms import WholeField
from club.league.awards.prizes import name_of
from club.league.models import MAX_AWARD_NAME, Award
from club.ledger.house_events import house_events
from club.ledger.models import RuleVersion
from club.members.models import Club
from scoring.standings.award_kinds import EVERY_NTH, USUAL_KINDS, AwardKind, event_kind, kinds_under
from scoring.standings.awards import EVERYONE

_MOST_PLACES, _MOST_GAMES, _LONGEST_RUN = 10, 9999, 100
_TERMS = ("name", "run", "places", "min_games")


@dataclass(frozen=True)
class AwardChoice:
    tick: forms.BoundField
    terms: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.terms)


class AwardsForm(EditForm):
    use_required_attribute = False  # A browser can't point at a field that is folded away.

    def __init__(
        self, data: Mapping[str, Any] | None, awards: Sequence[Award], rule_sets: Q, club: Club
    ) -> None:
        """Offers what suits the rules that `rule_sets` filters, and whatever is chosen already."""
        super().__init__(data)
        rules = [version.rules for version in RuleVersion.objects.filter(rule_sets)]
        own = [event_kind(event.count_key) for event in house_events(rule_sets)]
        kinds = [*kinds_under(rules, club.counted_events), *own]
        self.kinds = {kind.key: kind for kind in (*kinds, *(x.terms.of_kind for x in awards))}
        chosen = {award.kind: award for award in awards}
        self.usual = {*USUAL_KINDS, *chosen, *(kind.key for kind in own)}
        for key, kind in self.kinds.items():
            award = chosen.get(key) or Award.of_kind(kind)
            self.fields[key] = forms.BooleanField(
                label=name_of(award),
                help_text=_(kind.about),
                initial=key in chosen,
                required=False,
            )
            for name, field in _term_fields(kind):
                field.initial = getattr(award, name)
                self.fields[f"{key}-{name}"] = field

    def usual_choices(self) -> list[AwardChoice]:
        return [self._choice(key) for key in self.kinds if key in self.usual]

    def other_choices(self) -> list[AwardChoice]:
        return [self._choice(key) for key in self.kinds if key not in self.usual]

    def clean(self) -> None:
        """What is typed under an award that is not ticked is out of sight, and can't be wrong."""
        for key in self.kinds:
            if not self.cleaned_data.get(key):
                for name in _TERMS:
                    self.errors.pop(f"{key}-{name}", None)

    def awards(self) -> list[Award]:
        """The ticked ones, not yet saved."""
        awards = [Award.of_kind(kind) for key, kind in self.kinds.items() if self.cleaned_data[key]]
        for award in awards:
            for name in _TERMS:
                if (typed := self.cleaned_data.get(f"{award.kind}-{name}")) is not None:
                    setattr(award, name, typed)
        return awards

    def _choice(self, key: str) -> AwardChoice:
        names = (f"{key}-{name}" for name in _TERMS)
        return AwardChoice(self[key], [self[name] for name in names if name in self.fields])


def _term_fields(kind: AwardKind) -> Iterator[tuple[str, forms.Field]]:
    name = forms.CharField(label=_("Name of the award"), max_length=MAX_AWARD_NAME, required=False)
    name.widget.attrs["placeholder"] = name_of(Award.of_kind(kind))
    yield "name", name
    if kind.run:
        label = _("Every how many places") if kind.key == EVERY_NTH else _("Games in a row")
        yield "run", WholeField(label=label, min_value=2, max_value=_LONGEST_RUN, required=False)
    if kind.places is not None:
        yield "places", _places_field(kind)
    least = WholeField(label=_("Games needed"), min_value=0, max_value=_MOST_GAMES, required=False)
    least.widget.attrs["placeholder"] = _("Automatic") if kind.is_mean else "0"
    if kind.is_mean:
        least.help_text = _("If empty, a third of what a regular plays, or what a rank needs.")
    yield "min_games", least


def _places_field(kind: AwardKind) -> forms.Field:
    choices = [
        (n, ngettext("The best", "The best %(count)s", n) % {"count": n})
        for n in range(1, _MOST_PLACES + 1)
    ]
    if kind.unit == "times":
        choices.append((EVERYONE, _("Everyone with one or more")))
    return forms.TypedChoiceField(
        label=_("Who gets it"), choices=choices, coerce=int, empty_value=None, required=False
    )
